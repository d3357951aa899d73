"""How stakes come back: from the House, or out of a pot."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from gm_tools.rules.game import Deal
from gm_tools.rules.requests import HOUSE, POT, HandOf, Move, Play, Seat, tell


def returned(stake: int, times: Fraction | int) -> int:
    return stake * times.numerator // times.denominator


def settle(who: Seat | HandOf, stake: int, times: Fraction | int, prefix: str = "", /, **facts: object) -> Play[int]:
    """Closes one stake against the House, tells `wins`, `pushes` or `loses`, and gives the profit."""
    back = returned(stake, times)
    yield Move(POT, HOUSE, stake)
    yield Move(HOUSE, who.who if isinstance(who, HandOf) else who, back)
    outcome = "wins" if times > 1 else "pushes" if times else "loses"
    yield tell(prefix + outcome, who=who, stake=stake, returned=back, profit=back - stake, times=times, **facts)
    return back - stake


def best(scores: Mapping[Seat, Any]) -> list[Seat]:
    top = max(scores.values())
    return [seat for seat, score in scores.items() if score == top]


class Pot:
    """Starts with the antes, which the table has already moved."""

    def __init__(self, deal: Deal) -> None:
        self.paid = {bet.who: bet.amount for bet in deal.bets if not bet.wager}
        self.rake: Fraction = deal.rules["rake"]

    @property
    def total(self) -> int:
        return sum(self.paid.values())

    def add(self, who: Seat, amount: int) -> Move:
        self.paid[who] = self.paid.get(who, 0) + amount
        return Move(who, POT, amount)

    def award(self, winners: Sequence[Seat]) -> Play[None]:
        rake = returned(self.total, self.rake)
        share, odd_coins = divmod(self.total - rake, len(winners))
        if rake:
            yield Move(POT, HOUSE, rake)
            yield tell("rake", rake=rake, pot=self.total)
        for place, who in enumerate(sorted(winners, key=[*self.paid].index)):
            back, stake = share + (place < odd_coins), self.paid[who]
            yield Move(POT, who, back)
            line = "takes-pot" if len(winners) == 1 else "shares-pot"
            yield tell(line, who=who, stake=stake, returned=back, profit=back - stake)
        if losses := {who: stake for who, stake in self.paid.items() if who not in winners}:
            yield tell("pot-losses", losses=losses)
