"""Palmed, turned and loaded dice, and the GM's word on a player's try."""

from collections.abc import Callable

from gm_tools.campaign.records import Loaded, Round
from gm_tools.commands import resolver
from gm_tools.commands.characters import actor, face_or_card, faces_and_cards, given_total, refuse_in_public
from gm_tools.commands.dispatch import where_they_play
from gm_tools.commands.grammar import tokenize
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rerolls import meant_dice
from gm_tools.commands.resolver import Tokens, joined
from gm_tools.commands.rights import Rights
from gm_tools.engine.cards import shown
from gm_tools.engine.loaded_dice import HIGH, LOW
from gm_tools.engine.requests import HOUSE, Event, Seat, faces_of
from gm_tools.errors import Refusal
from gm_tools.narration.spans import Span
from gm_tools.table import past
from gm_tools.table.chance import span
from gm_tools.table.cheats import AskedCheat, palming
from gm_tools.text import listed

OFF = "off"
_MOST_IN_A_ROUND = 100


@command(
    Rights.PLAYER,
    "cheat NAME FACE or OLD to NEW [roll=N]",
    "palms the next die or card, or turns one of the latest throw; a sleight check decides who sees it",
    also=("palm",),
    needs_mark=True,
)
def cheat(call: Call) -> None:
    table = call.table
    refuse_in_public(call, "cheat")
    total, tokens = given_total(call)
    seat, rest = actor(call, tokens)
    with where_they_play(table, seat):
        deed, do = _planned(call, seat, rest, total)
        rule = "on" if call.speaker is None else table.bets.conduct("cheating")
        if rule == OFF:
            raise Refusal("Cheating is not part of this game: the house rule is cheating=off.")
        if rule == "on":
            do()
            return
        table.campaign.put(AskedCheat(_round_meant(call, rest), joined(rest)), str(seat))
        name = table.roster.name(seat)
        # The GM's view has the request, unless it is from an onlooker at another table than theirs.
        is_in_view = table.where_staked(seat) or not table.campaign.tables()[1:]
        asks = f"{name} asks to cheat: {name} {deed}. /allow or /deny answers."
        table.report.note(asks, beside_buttons="" if is_in_view else None)
        table.report.add(Event("cheat-asked", {}, to=seat))


def _round_meant(call: Call, rest: Tokens) -> int:
    is_for_next = not call.table.dealer.in_round and len(rest) == 1
    return call.table.campaign.get(Round).number + is_for_next


def _planned(call: Call, seat: Seat, rest: Tokens, total: int | None) -> tuple[str, Callable[[], None]]:
    """What the cheat would be, and a function that does it. Whatever is wrong with it is refused now."""
    table, parts = call.table, resolver.split(rest, "to", "into", *resolver.ARROWS)
    if len(parts) not in (1, 2) or any(len(faces_and_cards(call, part)) != 1 for part in parts):
        raise call.misused("Name one face to palm, or one to turn and what it becomes.")
    if len(table.cheats.of_round(is_next=not table.dealer.in_round)) >= _MOST_IN_A_ROUND:
        raise Refusal(f"A round takes at most {_MOST_IN_A_ROUND} cheats.")
    ((new, token),) = faces_and_cards(call, parts[-1])
    if len(parts) == 1:
        _check_can_palm(call, seat)
        return palming(new), lambda: _palm(call, seat, new, total)
    (lying,) = meant_dice(call, seat, parts[0])
    if lying.die is None and not isinstance(new, str):
        raise Refusal(f"{new} is not a card such as AS or 10H.", token.at)
    if lying.die is not None and (isinstance(new, str) or new not in faces_of(lying.die)):
        raise Refusal(f"That die cannot show {shown(new)}: it has {span(lying.die)}.", token.at)
    if new == lying.face:
        raise Refusal(f"It shows {shown(new)} already.", token.at)
    deed = f"turns {shown(lying.face)} to {shown(new)}"

    def turn() -> None:
        table.cheats.turn(seat, deed, total)
        if not lying.is_secret:
            line = "card-slips" if lying.die is None else "die-tips"
            table.report.tell(line, who=seat, was=Span(shown(lying.face), "die"), die=new, card=new)
        past.change(table, seat, {lying: new}, unseen=lying.is_secret)
        _confirm(call, seat)

    return deed, turn


def _check_can_palm(call: Call, seat: Seat) -> None:
    table = call.table
    if table.dealer.in_round and seat != HOUSE and seat not in table.dealer.run.round.still_in:
        raise Refusal(f"{table.roster.name(seat)} is not in this round. After it, a die can be palmed for the next.")


def _palm(call: Call, seat: Seat, face: int | str, total: int | None) -> None:
    call.table.cheats.palm(seat, face, total)
    _confirm(call, seat)


def _confirm(call: Call, seat: Seat) -> None:
    """A player who asked for it learns that it is done, but not who saw."""
    if call.speaker is not None or call.command.name == "allow":
        call.table.report.add(Event("cheat-done", {}, to=seat))


@command(Rights.GM, "allow [NAME] [roll=N]", "lets a player's try at cheating go ahead")
@command(Rights.GM, "deny [NAME]", "turns down a player's try at cheating")
def answer_try(call: Call) -> None:
    table, (total, tokens) = call.table, given_total(call)
    asked = table.cheats.asked()
    if not tokens and len(asked) != 1:
        names = listed(map(table.roster.name, asked))
        raise call.misused(f"{names} have asked.") if asked else Refusal("Nobody at this table has asked to cheat.")
    seat = resolver.known_player(table, tokens) if tokens else next(iter(asked))
    with where_they_play(table, seat):
        if not (words := table.cheats.asked().get(seat)):
            raise Refusal(f"{table.roster.name(seat)} has not asked to cheat.")
        is_for = table.campaign.get(AskedCheat, str(seat)).round
        table.campaign.delete(AskedCheat, str(seat))
        if call.command.name == "deny":
            table.report.add(Event("cheat-denied", {}, to=seat))
        elif is_for != _round_meant(call, tokenize(words, 0)):
            raise Refusal("That try was for a round that is over. /deny turns it down.")
        else:
            _, do = _planned(call, seat, tokenize(words, 0), total)
            do()


@command(Rights.GM, "loaded NAME [high, low, FACE or off]", "has each of a player's dice secretly rolled twice")
def loaded(call: Call) -> None:
    table, (seat, rest) = call.table, actor(call, call.tokens)
    if word := joined(rest).casefold():
        if word not in (HIGH, LOW, OFF) and not isinstance(face_or_card(word), int):
            raise call.misused(f"Dice cannot favour {word}.", rest[0].at)
        if word == OFF:
            table.campaign.delete(Loaded, str(seat))
        else:
            table.campaign.put(Loaded(word if word.isalpha() else str(int(word))), str(seat))
    name, favours = table.roster.name(seat), table.cheats.loaded(seat)
    keeps = {HIGH: "the higher counts", LOW: "the lower counts"}.get(favours, f"a {favours} counts if either shows it")
    call.note(
        f"{name}'s dice are loaded: each is rolled twice, and {keeps}." if favours else f"{name}'s dice are honest."
    )
