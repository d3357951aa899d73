"""Totals in the games that race to 21."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from gm_tools.engine.requests import HandOf, Seat, Term

BEST = 21


def is_soft(values: Sequence[int]) -> bool:
    return 1 in values and sum(values) + 10 <= BEST


def total(values: Sequence[int]) -> int:
    return sum(values) + 10 if is_soft(values) else sum(values)


def spoken_total(values: Sequence[int]) -> Term:
    points = total(values)
    return Term("soft" if sum(values) < points < BEST else "hard", points)


def is_natural(values: Sequence[int]) -> bool:
    return len(values) == 2 and total(values) == BEST


def house_draws(values: Sequence[int], soft17: str) -> bool:
    return total(values) < 17 or (total(values) == 17 and is_soft(values) and soft17 == "hit")


def against(mine: int, theirs: int, win: Fraction | int) -> Fraction | int:
    """The multiplier for a hand of one strength against the House's."""
    return 1 if mine == theirs else win if mine > theirs else 0


class Hand(Struct, frozen=True):
    """One hand and its stake. `number` counts a player's hands from 1 once they have split, and is 0 until then."""

    who: Seat
    stake: int
    values: tuple[int, ...] = ()
    cards: tuple[str, ...] = ()
    number: int = 0

    @property
    def split(self) -> HandOf | None:
        return HandOf(self.who, self.number) if self.number else None

    @property
    def holder(self) -> Seat | HandOf:
        return self.split or self.who

    @property
    def is_blackjack(self) -> bool:
        return not self.number and is_natural(self.values)

    @property
    def is_bust(self) -> bool:
        return sum(self.values) > BEST

    @property
    def is_pair(self) -> bool:
        return len(self.values) == 2 and self.values[0] == self.values[1]
