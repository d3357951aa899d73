"""Makes one player of two, also in the middle of a round."""

from msgspec.structs import replace

from gm_tools.campaign.records import KINDS, Player, Seating, Trait
from gm_tools.campaign.store import Campaign
from gm_tools.engine.deal import BACKING, Bet
from gm_tools.engine.requests import Seat
from gm_tools.errors import Refusal
from gm_tools.table import insight, past, tells
from gm_tools.table.checks import Skills
from gm_tools.table.extra_stakes import RoundPledges
from gm_tools.table.table import Table


def merge(table: Table, old: Seat, new: Seat) -> Seat:
    """The seat that has money in play lives on, under the new name."""
    roster, campaign = table.roster, table.campaign
    in_play = [seat for seat in (old, new) if _has_money_on_it(campaign, seat)]
    if len(in_play) == 2:
        raise Refusal("Both have money on the table. Merge them after the round, or /unbet one first.")
    slip, meant = roster.stored(old), roster.stored(new)
    kept, gone = (slip, meant) if in_play == [old] else (meant, slip)
    purse, tab = _pooled(kept, gone)
    if roster[kept.id].purse is None and purse is not None:
        with campaign.at(table.where_staked(kept.id) or campaign.table):
            _check_can_call(table, kept.id, purse, gone.name)
    sums = {field: getattr(kept, field) + getattr(gone, field) for field in ("net", "tonight", "gifts_tonight")}
    past.close_books(table, gone.id)
    _pool_character(campaign, gone.id, kept.id)
    roster.remove(gone.id)
    roster.update(
        kept.id,
        name=meant.name,
        aliases=(*slip.aliases, *meant.aliases),
        style=meant.style,
        purse=purse,
        tab=tab,
        played_tonight=kept.played_tonight or gone.played_tonight,
        results=kept.results.plus(gone.results),
        merged=(*kept.merged, gone.id, *gone.merged),
        **sums,
    )
    table.debts.pool(gone.id, kept.id)
    table.things.refile()
    for name in campaign.tables():
        with campaign.at(name):
            _reseat(campaign, gone.id, kept.id)
    return kept.id


def _pool_character(campaign: Campaign, gone: Seat, kept: Seat) -> None:
    """Where both have something of one kind, that of the seat that lives on is kept."""
    if bonuses := campaign.get(Skills, str(gone)).bonuses:
        campaign.put(Skills(bonuses | campaign.get(Skills, str(kept)).bonuses), str(kept))
    for kind in (kind for kind in KINDS.values() if issubclass(kind, Trait)):
        if str(gone) in campaign.all(kind) and str(kept) not in campaign.all(kind):
            campaign.put(campaign.get(kind, str(gone)), str(kept))
        campaign.delete(kind, str(gone))
    tells.pool_readers(campaign, gone, kept)
    insight.pool_seen_dice(campaign, gone, kept)


def _has_money_on_it(campaign: Campaign, seat: Seat) -> bool:
    for name in campaign.tables():
        with campaign.at(name):
            if seat in campaign.staked_players(or_backed=True):
                return True
    return False


def _reseat(campaign: Campaign, gone: Seat, kept: Seat) -> None:
    seating = campaign.get(Seating)
    last = (_moved(bet, gone, kept) for bet in seating.last_bets)
    in_order = sorted(seating.entrants, key=lambda entrant: entrant.key == kept)
    entrants = {kept if entrant.key == gone else entrant.key: entrant for entrant in in_order}
    reseated = replace(
        seating,
        last_bets=tuple({bet.spot: bet for bet in last}.values()),
        entrants=tuple(replace(entrant, key=key) for key, entrant in entrants.items()),
    )
    if reseated != seating:
        campaign.put(reseated)
    # The books of that round are closed, and its pledge is needed only so that /again can repeat it.
    pledges = {**campaign.get(RoundPledges).by_seat}
    if pledge := pledges.pop(gone, None):
        campaign.put(RoundPledges({kept: replace(pledge, bet=_moved(pledge.bet, gone, kept))} | pledges))


def _pooled(*players: Player) -> tuple[int | None, int]:
    """The purse and the tab. What was played on a tab for want of the purse goes through it, as far as it reaches."""
    purses = [player.purse for player in players if player.purse is not None]
    tab = sum(player.tab for player in players)
    if not purses:
        return None, tab
    moved = max(sum(player.tab for player in players if player.purse is None), -sum(purses))
    return sum(purses) + moved, tab - moved


def _check_can_call(table: Table, seat: Seat, purse: int, name: str) -> None:
    """A raise that was made against a tab must not force a fold from the purse that takes its place."""
    if (to_call := table.bets.to_call(seat)) > purse + table.bank.unused_pledge(seat):
        say = table.bank.say
        raise Refusal(
            f"That would leave {name} {say(purse)}, with {say(to_call)} to call. "
            f"Use /buyin {name} first, or /rename after the call or the round."
        )


def _moved(bet: Bet, gone: Seat, kept: Seat) -> Bet:
    backed = kept if bet.wager == BACKING and bet.number == gone else bet.number
    return replace(bet, who=kept if bet.who == gone else bet.who, number=backed)
