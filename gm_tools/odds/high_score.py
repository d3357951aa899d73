"""Who ends with the highest of several independent scores, and with how many level."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

# The chance of being a winner alone, as one of two, as one of three, and so on.
Wins = Sequence[float]

_NEGLIGIBLE = 1e-16


def share(wins: Wins) -> float:
    return sum(chance / winners for winners, chance in enumerate(wins, 1))


def contest(scores: Sequence[Mapping[Any, float]]) -> list[Wins]:
    """Each player's wins, from the chance of each score that they may end with."""
    wins, below = [[0.0] * len(scores) for _ in scores], [0.0] * len(scores)
    for score in sorted(set().union(*scores)):
        players = [(lower, chances.get(score, 0.0)) for lower, chances in zip(below, scores, strict=True)]
        everyone = _level(players)
        for place, (lower, level) in enumerate(players):
            if level and everyone:
                # Division loses accuracy where the score is likelier than all lower ones.
                is_safe = lower >= level
                rivals = _without(everyone, lower, level) if is_safe else _level(players[:place] + players[place + 1 :])
                for tied, chance in enumerate(rivals[: len(scores)]):
                    wins[place][tied] += level * chance
            below[place] += level
    return [*wins]


def _level(players: Iterable[tuple[float, float]]) -> list[float]:
    """The chance that nobody is above a score, by how many are on it. Each is below it or on it with these chances."""
    counts = [1.0]
    for lower, level in players:
        counts = [same * lower + fewer * level for same, fewer in zip([*counts, 0.0], [0.0, *counts], strict=True)]
        while counts and counts[-1] < _NEGLIGIBLE:
            counts.pop()
    return counts


def _without(counts: list[float], lower: float, level: float) -> list[float]:
    """Takes one player back out of what `_level` gave."""
    last = 0.0
    return [last := max((chance - last * level) / lower, 0.0) for chance in counts]
