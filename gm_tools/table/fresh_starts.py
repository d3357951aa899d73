"""At an open table, the House now and then gives a small purse to a player who has lost everything."""

from collections.abc import Sequence
from math import ceil

from gm_tools.campaign.records import Trait
from gm_tools.engine.requests import Seat
from gm_tools.table.actors.records import actor_of
from gm_tools.table.table import Table

# Small and slow, so that losing everything still stings.
SHARE_OF_WELCOME, MINUTES_BETWEEN = 10, 10


class FreshStart(Trait, frozen=True):
    """When the House last gave one to this player, or to one who may be the same person."""

    at: float = 0.0


def is_needed(table: Table, seat: Seat) -> bool:
    """Whether a player has nothing staked, and too little to bet. A character sheet's coins are the GM's to give."""
    player, bets = table.roster[seat], table.bets
    if not table.settings.admits_all or player.purse is None or player.style or actor_of(table.campaign, seat):
        return False
    least = (bets.seating.game and bets.rules(bets.game)["min"]) or table.bank.currency.main.value
    return player.purse < min(least, _purse(table)) and not table.where_staked(seat)


def minutes_to_wait(table: Table, seat: Seat, now: float, others: Sequence[Seat] = ()) -> int:
    """The `others` may be the same person, and so they all share one wait."""
    latest = max(table.campaign.get(FreshStart, str(each)).at for each in (seat, *others))
    return max(ceil(MINUTES_BETWEEN - (now - latest) / 60), 0)


def give_if_due(table: Table, seat: Seat, now: float, others: Sequence[Seat]) -> None:
    if is_needed(table, seat) and not minutes_to_wait(table, seat, now, others):
        table.bank.set_purse(seat, _purse(table))
        for each in (seat, *others):
            table.campaign.put(FreshStart(now), str(each))
        table.report.tell("fresh-start", who=seat, amount=_purse(table))


def _purse(table: Table) -> int:
    """Whole main coins, where the welcome purse has any."""
    welcome, coin = table.bank.welcome_purse, table.bank.currency.main.value
    return min(ceil(welcome / SHARE_OF_WELCOME / coin) * coin, welcome)
