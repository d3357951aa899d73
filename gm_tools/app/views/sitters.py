"""Who is at the table, with their money, their bets and how the round went for them."""

from collections.abc import Iterator

from gm_tools.app.views.shapes import Sitter
from gm_tools.campaign.records import RoundSideBets
from gm_tools.engine.deal import BACKING, Bet, runner_of
from gm_tools.engine.game import Game
from gm_tools.engine.requests import HOUSE, Seat, Term
from gm_tools.engine.run import Run
from gm_tools.table.announcer import Announcer
from gm_tools.table.table import Table


def sitters(table: Table, announcer: Announcer, run: Run | None) -> Iterator[Sitter]:
    """`run` is the round that is drawn."""
    next_bets, progress = table.bets.seating.bets, table.dealer.progress
    side_bets = table.campaign.get(RoundSideBets).bets
    bets = (*run.deal.bets, *side_bets) if run else ()
    awaited = {wait.who: wait.hand.number if wait.hand else 0 for wait in table.dealer.waits()}
    for seat in dict.fromkeys(bet.who for bet in (*bets, *next_bets)):
        is_settled = run is not None and not progress.open and seat in progress.paid
        net = progress.received.get(seat, 0) - progress.paid.get(seat, 0) if is_settled else 0
        yield Sitter(
            seat,
            table.roster.name(seat),
            money_of(table, seat),
            is_npc=bool(table.roster[seat].style),
            is_awaited=seat in awaited,
            bets=tuple(_in_words(table, announcer, run.game, bet) for bet in bets if run and bet.who == seat),
            next_bets=tuple(_in_words(table, announcer, table.bets.game, bet) for bet in next_bets if bet.who == seat),
            result=(table.bank.currency.signed(net) if net else "even") if is_settled else "",
            has_won=net > 0,
            has_wagers=any(bet.wager for bet in bets if bet.who == seat),
            awaited_hand=awaited.get(seat, 0),
        )


def onlooker(table: Table, seat: Seat) -> Sitter:
    """Someone with no bet, who sees a seat of their own all the same."""
    return Sitter(seat, table.roster.name(seat), money_of(table, seat), is_npc=bool(table.roster[seat].style))


def money_of(table: Table, seat: Seat) -> str:
    player = table.roster[seat]
    if player.purse is not None:
        return table.bank.say(player.purse)
    return "" if seat == HOUSE else f"{table.bank.currency.signed(player.tab)} on the tab"


def _in_words(table: Table, announcer: Announcer, game: Game, bet: Bet) -> str:
    """`game` is the one that took the bet, which may since have been changed or removed."""
    amount = table.bank.say(bet.amount)
    if bet.wager == BACKING:
        backed = table.bets.entrant(bet.number or HOUSE)
        return f"{amount} on {backed.name or table.roster.name(backed.owner)}"
    if not bet.wager:
        return amount
    wager = runner_of(bet.wager) or announcer.narrator().plain(game, "{wager}", wager=Term(bet.wager, bet.number))
    return f"{amount} on {wager}"
