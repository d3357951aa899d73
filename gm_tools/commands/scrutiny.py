"""Reading another character, accusing them, and the GM's look at every secret."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Any

from gm_tools.campaign.records import Loaded
from gm_tools.commands import resolver
from gm_tools.commands.characters import given_total, named_first, refuse_in_public
from gm_tools.commands.dispatch import where_they_play
from gm_tools.commands.registry import Call, command
from gm_tools.commands.resolver import Tokens
from gm_tools.commands.rights import Rights
from gm_tools.engine.cards import shown
from gm_tools.engine.requests import HOUSE, Roll, Seat, owner_of
from gm_tools.errors import Refusal
from gm_tools.table import accusations, insight, tells
from gm_tools.table.table import Table
from gm_tools.table.wording import wish_to_cheat
from gm_tools.text import listed


@command(
    Rights.PLAYER,
    "insight NAME OTHER [roll=N]",
    "a check that whispers how good another's hand is, and whether they cheat; a bad miss misleads",
    needs_mark=True,
)
def read(call: Call) -> None:
    refuse_in_public(call, "use insight")
    total, tokens = given_total(call)
    reader, other = _two_characters(call, tokens)
    with _at_their_table(call, reader, other):
        insight.read(call.table, reader, other, total)


@command(
    Rights.PLAYER,
    "accuse NAME OTHER [roll=N]",
    "accuses another of cheating, who is thrown out if it sticks, and is paid for the slander if not",
    needs_mark=True,
)
def accuse(call: Call) -> None:
    table, (total, tokens) = call.table, given_total(call)
    accuser, accused = _two_characters(call, tokens)
    with _at_their_table(call, accuser, accused):
        # Only the GM may be told of a palmed die that the accuser has not noticed.
        has_palmed = any(cheat.who == accused for cheat in table.cheats.of_round(is_next=True))
        if call.speaker is None and has_palmed and not insight.misdeeds(table, accused):
            raise accusations.not_dealt_yet(table, accused)
        accusations.accuse(table, accuser, accused, total)


def _two_characters(call: Call, tokens: Tokens) -> tuple[Seat, Seat]:
    """A player who speaks need not say their own name."""
    if not tokens:
        raise call.misused("Who?")
    first, rest = _character(call, tokens)
    if not rest and call.speaker is not None:
        return call.speaker, first
    if not rest:
        raise call.misused("That takes two names.")
    second, more = _character(call, rest[1:] if rest[1:] and resolver.is_word(rest[0], "on", "vs") else rest)
    if more:
        raise call.misused(f"{more[0].text} is more than two names.", more[0].at)
    if call.speaker not in (None, first):
        raise Refusal(f"You can only use /{call.command.name} for yourself.", tokens[0].at)
    return first, second


def _character(call: Call, tokens: Tokens) -> tuple[Seat, Tokens]:
    return named_first(call.table, tokens) or (resolver.known_player(call.table, tokens[:1]), tokens[1:])


def _at_their_table(call: Call, seat: Seat, other: Seat) -> AbstractContextManager[None]:
    """A player cannot reach across to another table."""
    return where_they_play(call.table, other if call.speaker is None and other != HOUSE else seat)


@command(Rights.GM, "peek", "every secret at the table, who has cheated and who noticed, for your eyes only")
def peek(call: Call) -> None:
    lines = [*_secret_dice(call.table), *_cheats(call.table), *_standing_secrets(call.table), *_tells(call)]
    call.note("\n".join(lines) or "There are no secrets at this table, and nobody has cheated.")


def _secret_dice(table: Table) -> Iterator[str]:
    if not table.dealer.in_round:
        return
    run, held = table.dealer.run, dict[Seat, list[int | str]]()
    answers: list[Any] = run.answers
    for place, who in run.hidden():
        request, answer = run.asked[place], answers[place]
        faces = answer[[throw.who for throw in request.throws].index(who)] if isinstance(request, Roll) else [answer]
        held.setdefault(owner_of(who), []).extend(faces)
    for seat, secrets in held.items():
        yield f"{table.roster.name(seat)} holds in secret: {' '.join(map(shown, secrets))}."


def _cheats(table: Table) -> Iterator[str]:
    name, latest = table.roster.name, "In this round" if table.dealer.in_round else "In the last round"
    for when, is_next in ((latest, False), ("For the next round", True)):
        for cheat in table.cheats.of_round(is_next=is_next):
            unused = "" if cheat.in_sleeve is None else ", not used yet"
            noticed = listed(map(name, cheat.noticed)) if cheat.noticed else "Nobody"
            yield f"{when}, {name(cheat.who)} {cheat.deed} (sleight {cheat.total}{unused}). {noticed} noticed."
    for (reader, other), each in insight.readings(table).items():
        falsely = "" if each.is_true or each.found == ("nothing",) else " falsely"
        yield f"{latest}, {name(reader)} read {name(other)}{falsely}: {', '.join(each.found)}."


def _standing_secrets(table: Table) -> Iterator[str]:
    for seat, dice in table.campaign.all(Loaded).items():
        yield f"{table.roster.name(int(seat))}'s dice are loaded: {dice.favours}."
    for asker, words in table.cheats.asked().items():
        yield f"{wish_to_cheat(table.roster.name(asker), words)} /allow or /deny answers."


def _tells(call: Call) -> Iterator[str]:
    """Those of the NPCs in the latest round. A tell is made up only when someone first needs it."""
    table = call.table
    for seat in table.dealer.progress.paid:
        if (tell := table.campaign.get(tells.Tell, str(seat))).habit and table.roster[seat].style:
            habit = call.announcer.plain("{who} {habit} with {meaning}", **tells.facts_of(seat, tell.habit, tell.means))
            knowing = listed(map(table.roster.name, tell.readers)) if tell.readers else "nobody"
            misled = f" A false tell misleads {listed(map(table.roster.name, tell.misled))}." if tell.misled else ""
            yield f"A tell, known to {knowing}: {habit}.{misled}"
