"""Finds how much of a paste was read before."""

from collections.abc import Callable, Sequence
from math import prod

from msgspec import Struct

# A match that would come about by chance less than once in this many tries is taken for an overlap.
SURE = 200
_LONGEST_COMPARED = 64


class Overlap(Struct, frozen=True):
    """Messages before `read` were read before. Those from there up to `maybe` may have been."""

    read: int = 0
    maybe: int = 0


def overlap(heard: Sequence[int], marks: Sequence[int], rarity: Callable[[int], int]) -> Overlap:
    """`marks` stand for the paste's messages, and `rarity(place)` is the odds against one being said again."""
    if not heard or not marks:
        return Overlap()

    def odds(end: int, length: int) -> int:
        return prod(map(rarity, range(end - length, end)))

    lengths = {end: _shared(heard, marks, end) for end, mark in enumerate(marks, 1) if mark == heard[-1]}
    longest = max(lengths.values(), default=0)
    # A paste that lies wholly in the middle of what was read had many places in which to match by chance.
    within = odds(len(marks), min(len(marks), _LONGEST_COMPARED)) if _contains(heard, marks) else 0
    if within >= SURE * len(heard):
        return Overlap(len(marks), len(marks))
    if sure := [end for end, length in lengths.items() if length == longest and odds(end, length) >= SURE]:
        return Overlap(sure[0], sure[-1])
    from_the_start = (end for end, length in lengths.items() if length == end)
    return Overlap(0, len(marks) if within >= SURE else max(from_the_start, default=0))


def _shared(heard: Sequence[int], marks: Sequence[int], end: int) -> int:
    """How many of the marks before `end` are the last ones heard."""
    most = min(len(heard), end, _LONGEST_COMPARED)
    return next((back for back in range(most) if heard[-1 - back] != marks[end - 1 - back]), most)


def _contains(heard: Sequence[int], marks: Sequence[int]) -> bool:
    starts = range(len(heard) - len(marks) + 1)
    return any(heard[start] == marks[0] and heard[start : start + len(marks)] == marks for start in starts)
