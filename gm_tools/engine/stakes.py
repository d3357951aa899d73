"""The money of one round: what each seat has put in, and how it comes back from the House or out of the pot."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from gm_tools.engine.board import Holder, Holding
from gm_tools.engine.deal import Deal
from gm_tools.engine.payouts import returned, shares
from gm_tools.engine.requests import HOUSE, POT, Event, HandOf, Move, Play, Seat, tell


class Stakes:
    """`paid` is what each seat has riding now. Bets on entrants are no part of it."""

    def __init__(self, deal: Deal, board: Mapping[Holder, Holding]) -> None:
        self._rules, self._board = deal.rules, board
        self.paid: dict[Seat, int] = {bet.who: bet.amount for bet in deal.bets if not bet.wager}
        # What each seat is out of pocket now, and the most that it has been. Winnings that ride again add nothing.
        self._outlay = {seat: deal.first_stake(seat) for seat in deal.seats}
        self._most_outlay = {**self._outlay}
        self._forfeited: set[Seat] = set()

    def copy(self, board: Mapping[Holder, Holding]) -> "Stakes":
        twin = Stakes.__new__(Stakes)
        twin._rules, twin._board = self._rules, board
        twin.paid, twin._forfeited = {**self.paid}, {*self._forfeited}
        twin._outlay, twin._most_outlay = {**self._outlay}, {**self._most_outlay}
        return twin

    @property
    def total(self) -> int:
        return sum(self.paid.values())

    def add(self, who: Seat, amount: int) -> Move:
        self.paid[who] = self.paid.get(who, 0) + amount
        outlay = self._outlay[who] = self._outlay.get(who, 0) + amount
        self._most_outlay[who] = max(outlay, self._most_outlay.get(who, 0))
        return Move(who, POT, amount)

    def settle(
        self, holder: Seat | HandOf, stake: int, times: Fraction | int, prefix: str = "", /, **facts: object
    ) -> Play[int]:
        """Closes one stake against the House, tells `wins`, `pushes` or `loses`, and gives the profit."""
        who = holder.who if isinstance(holder, HandOf) else holder
        if who in self._forfeited:
            return 0
        back = returned(stake, times)
        if "wager" not in facts:
            self.paid[who] -= stake
        self._outlay[who] -= back
        yield Move(POT, HOUSE, stake)
        yield Move(HOUSE, who, back)
        outcome = "wins" if times > 1 else "pushes" if times else "loses"
        yield _payout(prefix + outcome, holder, stake, back, self._board.get(holder), times=times, **facts)
        return back - stake

    def forfeit(self, who: Seat, wagered: int) -> Play[None]:
        """The House takes all that this seat has riding against it, and all that it has paid them in this round."""
        riding = self.paid.pop(who, 0) + wagered
        paid_out = self._most_outlay.pop(who, 0) - self._outlay.pop(who, 0)
        self._forfeited.add(who)
        yield Move(POT, HOUSE, riding)
        yield Move(who, HOUSE, paid_out)
        if riding + paid_out:
            yield tell("forfeits", who=who, amount=riding + paid_out)

    def award(self, winners: Sequence[Seat], hands: Mapping[Seat, Holding | None]) -> Play[None]:
        """Shares the pot, less the rake, among the winners. `hands` has what each of them won with."""
        rake = returned(self.total, self._rules["rake"])
        if rake:
            yield Move(POT, HOUSE, rake)
            yield tell("rake", rake=rake, pot=self.total)
        in_order = sorted(winners, key=[*self.paid].index)
        for who, back in zip(in_order, shares(self.total - rake, len(winners)), strict=True):
            yield Move(POT, who, back)
            yield _payout(_pot_line(winners), who, self.paid[who], back, hands.get(who))
        if losses := {who: stake for who, stake in self.paid.items() if who not in winners}:
            yield tell("pot-losses", losses=losses)

    def hand_back(self, fouled: Collection[Seat]) -> Play[None]:
        """Where a foul leaves no winner, the others get their own stakes, and share those of the fouled."""
        others = [who for who in self.paid if who not in fouled]
        forfeited = self.total - sum(self.paid[who] for who in others)
        for who, extra in zip(others, shares(forfeited, len(others)), strict=True):
            stake = self.paid[who]
            yield Move(POT, who, stake + extra)
            yield _payout(_pot_line(others), who, stake, stake + extra, None)


def _pot_line(takers: Collection[Seat]) -> str:
    return "takes-pot" if len(takers) == 1 else "shares-pot"


def _payout(line: str, who: Seat | HandOf, stake: int, back: int, hand: Holding | None, **facts: object) -> Event:
    """`gain` is the profit, to be put in words. `how` has the kind of hand and the score, as far as they are shown."""
    how = tuple(part for part in (hand.state, hand.score) if part is not None) if hand else ()
    return tell(line, who=who, stake=stake, returned=back, profit=back - stake, gain=back - stake, how=how, **facts)
