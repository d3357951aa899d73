"""A spread gives the chance of each net that a player may end with."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from gm_tools.analysis.figures import Figure, Prospect
from gm_tools.engine.requests import Seat

Spread = dict[float, float]
Outcome = TypeVar("Outcome")
# Wins and losses that cancel out leave less than this in floats.
_DUST = 1e-6


def mixed(cases: Iterable[tuple[Mapping[Outcome, float], float]]) -> dict[Outcome, float]:
    """One of several cases, each with its chance. The outcomes need not be nets."""
    chances: dict[Outcome, float] = defaultdict(float)
    for case, weight in cases:
        for outcome, chance in case.items():
            chances[outcome] += weight * chance
    return chances


def evenly(cases: Iterable[Mapping[Outcome, float]]) -> dict[Outcome, float]:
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


def figure_of(name: str, spread: Spread, find_fair: Callable[[], str]) -> Figure:
    """The figure of a spread that is for a stake of 1."""
    return Figure(name, 1 + mean(spread), chance_of_profit(spread), find_fair=find_fair)


def prospect_of(who: Seat, spread: Spread) -> Prospect:
    return Prospect(who, chance_of_profit(spread), mean(spread))
