"""A spread gives the chance of each net that a player may end with."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from gm_tools.rules.requests import Faces, faces_of

Spread = dict[float, float]
# Wins and losses that cancel out leave less than this in floats.
_DUST = 1e-6


def mixed(cases: Iterable[tuple[Spread, float]]) -> Spread:
    """One of several spreads, each with its chance."""
    spread: Spread = defaultdict(float)
    for case, weight in cases:
        for net, chance in case.items():
            spread[net] += weight * chance
    return spread


def evenly(cases: Iterable[Spread]) -> Spread:
    listed = [*cases]
    return mixed((case, 1 / len(listed)) for case in listed)


def summed(first: Spread, second: Spread) -> Spread:
    """Two independent spreads together."""
    spread: Spread = defaultdict(float)
    for more, weight in second.items():
        for net, chance in first.items():
            spread[net + more] += weight * chance
    return spread


def scaled(spread: Spread, stake: float) -> Spread:
    return {net * stake: chance for net, chance in spread.items()}


def mean(spread: Spread) -> float:
    return sum(net * chance for net, chance in spread.items())


def chance_of_profit(spread: Spread) -> float:
    return sum(chance for net, chance in spread.items() if net > _DUST)


def throws(dice: tuple[int, ...], known: tuple[int | None, ...] = ()) -> list[Faces]:
    """The equally likely ways in which a throw can end, given the faces that are in hand."""
    held = known or (None,) * len(dice)
    return [*product(*(faces_of(die) if face is None else (face,) for die, face in zip(dice, held, strict=True)))]
