"""Finds the creature that a name means, in a game where creatures compete in their owners' place."""

from gm_tools.commands.resolver import Tokens, joined
from gm_tools.engine.deal import Entrant
from gm_tools.errors import Refusal
from gm_tools.table.table import Table
from gm_tools.text import did_you_mean, folded


def entrant_keys(table: Table, name: str, competing: tuple[Entrant, ...] = ()) -> list[int]:
    """The entrants that go by this name, or by their owner's. Those `competing` come before the next round's."""
    for entrants in (competing, table.bets.seating.entrants):
        if named := [entrant.key for entrant in entrants if entrant.name and folded(entrant.name) == folded(name)]:
            return named
    return [*table.roster.matches(name)]


def entrant_key(table: Table, tokens: Tokens, *, in_this_round: bool = False) -> int:
    kind, competing = table.bets.game.entrants, table.dealer.run.deal.entrants if table.dealer.in_round else ()
    assert kind is not None
    keys = entrant_keys(table, joined(tokens), competing if in_this_round else ())
    if len(keys) > 1:
        raise Refusal(f"{joined(tokens)} fits more than one {kind.noun}. Use the whole name.", tokens[0].at)
    entrants = (*table.bets.entered(), *table.bets.seating.entrants, *competing)
    if not keys or keys[0] not in {entrant.key for entrant in entrants}:
        names = [entrant.name or table.roster.name(entrant.owner) for entrant in entrants]
        fix = did_you_mean(joined(tokens), names, "/bet NAME AMOUNT enters one.")
        raise Refusal(f"No {kind.noun} goes by {joined(tokens)}. {fix}", tokens[0].at)
    return keys[0]
