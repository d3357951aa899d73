"""Who ends with the highest of several independent scores, and with how many level."""

from collections.abc import Iterable, Mapping, Sequence
from math import comb
from typing import Any

from gm_tools.analysis.tallies import with_another, without_one

# The chance of being a winner alone, as one of two, as one of three, and so on.
Wins = Sequence[float]

_NEGLIGIBLE = 1e-16


def share(wins: Wins) -> float:
    """The part of the pot that these wins are worth."""
    return sum(chance / winners for winners, chance in enumerate(wins, 1))


def chance_among(wins: Wins, most: int) -> float:
    """The chance of being one of at most so many winners."""
    return sum(wins[:most], 0.0)


def share_of_score(below: float, level: float, rivals: int) -> float:
    """The share that a score wins, against rivals who each end below it or on it with these chances."""
    return sum((below + level) ** ahead * below ** (rivals - ahead) for ahead in range(rivals + 1)) / (rivals + 1)


def contest(scores: Sequence[Mapping[Any, float]]) -> list[Wins]:
    """Each player's wins, from the chance of each score that they may end with."""
    if scores[1:] and all(own is scores[0] for own in scores):
        return [_among_equals(scores[0], len(scores))] * len(scores)
    wins, below = [[0.0] * len(scores) for _ in scores], [0.0] * len(scores)
    for score in sorted(set().union(*scores)):
        players = [(lower, chances.get(score, 0.0)) for lower, chances in zip(below, scores, strict=True)]
        everyone = _level(players)
        for place, (lower, level) in enumerate(players):
            if level and everyone:
                if lower >= level:
                    rivals = without_one(everyone, lower, level)
                else:
                    rivals = _level(players[:place] + players[place + 1 :])
                for tied, chance in enumerate(rivals[: len(scores)]):
                    wins[place][tied] += level * chance
            below[place] += level
    return [*wins]


def _among_equals(scores: Mapping[Any, float], players: int) -> Wins:
    wins, below = [0.0] * players, 0.0
    for _, level in sorted(scores.items()):
        for tied in range(players):
            wins[tied] += comb(players - 1, tied) * level ** (tied + 1) * below ** (players - 1 - tied)
        below += level
    return wins


def _level(players: Iterable[tuple[float, float]]) -> list[float]:
    """The chance that nobody is above a score, by how many are on it. Each is below it or on it with these chances."""
    counts = [1.0]
    for lower, level in players:
        counts = with_another(counts, lower, level)
        while counts and counts[-1] < _NEGLIGIBLE:
            counts.pop()
    return counts
