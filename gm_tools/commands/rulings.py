"""The GM's word on who is thrown out of a round, and who has won it."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_tools.commands import entrants, resolver
from gm_tools.commands.characters import actor
from gm_tools.commands.entrant_names import entrant_key, entrant_keys
from gm_tools.commands.registry import Call, command
from gm_tools.commands.resolver import Tokens
from gm_tools.commands.rights import Rights
from gm_tools.commands.wager_names import named_wager
from gm_tools.engine.deal import runner_of
from gm_tools.engine.game import Kind
from gm_tools.engine.requests import HOUSE, Contestant, Ruling
from gm_tools.engine.runners import FILLERS
from gm_tools.errors import Refusal
from gm_tools.table import past


@command(Rights.GM, "foul NAME", "throws someone out of the round, even after the payout; they lose their stakes")
def foul(call: Call) -> None:
    table = call.table
    if _has_entered_next(call):
        entrants.keep(table, replace(table.bets.entrant(_contestant(call, call.tokens)), fouled=True))
        call.note(f"{call.rest} will be thrown out when the round is dealt.")
        return
    if not table.dealer.may_change:
        raise Refusal("No round is in play, and no last one can still be changed. /unbet NAME hands back a bet.")
    run = past.changeable_round(table)
    if not call.tokens:
        raise call.misused("Who?")
    competing = [key for key in entrant_keys(table, call.rest.strip('"'), run.deal.entrants) if run.deal.entrants]
    if len(competing) == 1:
        who = competing[0]
    else:
        who, rest = actor(call, call.tokens)
        if rest:
            raise call.misused(f"{rest[0].text} is more than a name.", rest[0].at)
    if who not in (HOUSE, *run.round.order, *(run.deal.seats if run.game.has_runners else ())):
        raise Refusal(f"{call.rest} has no part in this round.", call.at)
    past.throw_out(table, who)


def _has_entered_next(call: Call) -> bool:
    """Between rounds, someone who has entered a creature for the next is thrown out of that one."""
    table = call.table
    if table.dealer.in_round or not (table.bets.seating.game and table.bets.game.entrants):
        return False
    keys, last = entrant_keys(table, call.rest.strip('"')), table.dealer.latest
    if not keys or keys[0] not in {each.key for each in table.bets.entered()}:
        return False
    # The House's entrants stay entered from round to round, and the next has not begun until someone bets on it.
    return bool(table.bets.seating.bets) or not (
        table.dealer.progress.may_reopen and last and keys[0] in last.round.order
    )


@command(Rights.GM, "winner NAME[, NAME]", "ends a round that you have decided in your own way; several share")
def winner(call: Call) -> None:
    table = call.table
    game = table.dealer.run.game if table.dealer.in_round else table.bets.game
    if not resolver.split(call.tokens):
        raise call.misused("Who?")
    if game.kind is not Kind.POT and not game.has_runners:
        raise Refusal(f"{game.title} has no pot to award. /give moves money, and /abort ends the round.")
    if not table.dealer.in_round:
        raise Refusal("No round is under way. /deal starts one. If dice would end it at once, set rolls=manual first.")
    standing = table.dealer.run.round.still_in
    first, *others = standing if resolver.is_everyone(call.tokens) else dict.fromkeys(_winners(call))
    table.dealer.rule(Ruling("winner", first, tuple(others)))


def _winners(call: Call) -> Iterator[Contestant]:
    """Commas part the names, and so does `and` unless it is within one."""
    table, run = call.table, call.table.dealer.run
    for part in resolver.split(call.tokens):
        is_one_name = entrant_keys(table, resolver.joined(part), run.deal.entrants)
        for name in [part] if is_one_name else resolver.split(part, "and", "&"):
            who = _runner(call, name) if run.game.has_runners else _contestant(call, name)
            if who not in run.round.still_in:
                raise Refusal(f"{resolver.joined(name)} is not standing in this round.", name[0].at)
            yield who


def _runner(call: Call, name: Tokens) -> Contestant:
    run = call.table.dealer.run
    words = [token for token in name if not resolver.is_word(token, *FILLERS)]
    wager, _ = named_wager(run.game.wagers_under(run.deal.rules), words, name[0].at)
    return next(runner.key for runner in run.deal.entrants if runner.name == runner_of(wager))


def _contestant(call: Call, name: Tokens) -> Contestant:
    if call.table.bets.game.entrants:
        return entrant_key(call.table, name, in_this_round=True)
    return resolver.known_player(call.table, name)
