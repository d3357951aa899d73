"""The exact odds of Deathroll, from the number of rolls that it takes to get a 1."""

from functools import lru_cache
from math import log
from operator import mul

from gm_tools.analysis import pots
from gm_tools.analysis.figures import Prospects
from gm_tools.analysis.in_hand import InHand
from gm_tools.engine.requests import BARE_DICE, Roll, faces_of
from gm_tools.engine.run import Run

# Even from a million, the chance of more rolls than this is too small for a float to notice.
_MOST_ROLLS = 90
# Past this many terms of a sum, a formula is as good and far quicker.
_TERMS_ADDED = 500


def now(run: Run, in_hand: InHand) -> Prospects:
    assert isinstance(run.request, Roll)
    (throw,), seats = run.request.throws, run.request.view.seats
    from_roller, turn = _gets_the_one(throw.dice[0], len(seats)), seats.index(throw.who)
    ones = from_roller[-turn:] + from_roller[:-turn]
    wins = ones if len(run.deal.seats) == 1 else _last_left(ones, run.deal.rules["start"] or BARE_DICE)
    shares, pot, paid = dict(zip(seats, wins, strict=True)), pots.pot_of(run), pots.paid(run)
    chances = {who: share * (pot > paid[who]) for who, share in shares.items()}
    return Prospects(pots.prospects(run, shares, chances), "The first 1 wins." if len(run.deal.seats) == 1 else "")


before = pots.as_dealt(now)


def _last_left(ones: list[float], start: int) -> list[float]:
    """Each seat's chance of the pot, given its chance of being the next one out."""
    wins = [1.0]
    for seats in range(2, len(ones) + 1):
        outs = ones if seats == len(ones) else _gets_the_one(start, seats)
        # A seat moves up a place when one before it goes out.
        moved_up, stayed = [0.0, *wins], [*wins, 0.0]
        wins = [sum(outs[:seat]) * moved_up[seat] + sum(outs[seat + 1 :]) * stayed[seat] for seat in range(seats)]
    return wins


def _gets_the_one(die: int, seats: int) -> list[float]:
    """Each seat's chance of the 1, from the one about to roll. A bare die's 0 is rolled again, and changes nothing."""
    lengths = _lengths(faces_of(die)[-1])
    return [sum(lengths[seat::seats]) for seat in range(seats)]


@lru_cache(maxsize=64)
def _lengths(sides: int) -> list[float]:
    """The chance that the 1 comes with the first roll, the second, and so on.

    Each face j from 2 up comes k times with chance (1 - 1/j) / j**k, whatever the others do. So these are the
    coefficients of the product of (j - 1) / (j - z), which Newton's identities give from the sums of powers of 1/j.
    """
    sums, lengths = [_power_sum(sides, power) for power in range(1, _MOST_ROLLS)], [1 / sides]
    for misses in range(1, _MOST_ROLLS):
        lengths.append(sum(map(mul, sums, reversed(lengths))) / misses)
    return lengths


def _power_sum(last: int, power: int) -> float:
    """The sum of 1 / j**power for j from 2. The Euler-Maclaurin formula gives the far terms, to 12 places."""
    near = min(last, _TERMS_ADDED)

    def up_to(j: float) -> float:
        integral = log(j) if power == 1 else j ** (1 - power) / (1 - power)
        return integral + j**-power / 2 - power * j ** (-power - 1) / 12

    return sum(float(j) ** -power for j in range(2, near + 1)) + (up_to(last) - up_to(near))
