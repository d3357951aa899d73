"""Finds how much of a paste was read before, by lining it up with what was heard.

Evidence is counted in bits. A message that matches gains the odds against its being said again, and one that has to be
left out of either side costs.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from heapq import nlargest
from itertools import accumulate
from math import inf, log2

from gm_tools.chat.memory import Heard
from gm_tools.chat.messages import Message
from gm_tools.rules.requests import faces_of

# A reading that is this much less likely than the best is ruled out.
_RULED_OUT = log2(1_000)
# Talk may be cut short or missing from another copy. Any greater difference is a jump.
_SLIP, _JUMP = 3, 16
_MOST_SLIPS = 3
_TIMED, _LONG_TALK, _TOTAL = 24, 14, 3
# A match may begin at this many of a message's latest places in what was heard.
_PLACES_TRIED = 4
# Further into a paste than this, only so many places are followed, or a line repeated 1,000 times would be slow.
_PLACES_KEPT = 8


def rarity(message: Message, is_routine: bool) -> float:
    """A command or a line of narration `is_routine`."""
    if message.stamp.count(":") > 1:
        return _TIMED
    if message.roll:
        return sum(log2(len(faces_of(die)) or 1) for die in message.roll.dice[:8]) if message.roll.faces else _TOTAL
    return 1 if is_routine else min(len(message.text), _LONG_TALK)


def first_unread(heard: Sequence[Heard], pasted: Sequence[Heard], rarity_at: Callable[[int], float]) -> list[int]:
    """Each place at which the new part of the paste may begin, the likeliest first."""
    places: dict[int, list[int]] = defaultdict(list)
    for place, (mark, _) in enumerate(heard):
        places[mark].append(place)
    left_out = [0, *accumulate(_cost(is_firm) for _, is_firm in heard)]
    following = [*(mark for mark, _ in heard[1:]), None]
    # The evidence for each beginning, and for each place in `heard` that the paste may have got to.
    beginnings, reached = {0: 0.0}, dict[int, float]()
    best = unmatched = 0.0
    for at, (mark, is_firm) in enumerate(pasted):
        matches = {}
        if mark in places:
            # Talk that has been repeated may well be repeated again.
            gain = rarity_at(at) if is_firm or len(places[mark]) == 1 else min(rarity_at(at), _SLIP)
            tried = places[mark][-_PLACES_TRIED if unmatched < _SLIP - _JUMP else 0 :]
            for place in {places[mark][0], *tried, *(last + 1 for last in reached if following[last] == mark)}:
                before = max(best - _JUMP, unmatched, -left_out[place] if place <= _MOST_SLIPS else -inf)
                for last in range(place - 1 - _MOST_SLIPS, place):
                    if last in reached:
                        before = max(before, reached[last] - left_out[place] + left_out[last + 1])
                matches[place] = before + gain
        unmatched -= _cost(is_firm)
        best = max([best, *matches.values()])
        passed = {place: score - _cost(is_firm) for place, score in reached.items()}
        reached = {place: score for place, score in passed.items() if score > best - _JUMP}
        for place, score in matches.items():
            reached[place] = max(score, reached.get(place, -inf))
            if at + 1 == len(pasted) or following[place] != pasted[at + 1][0]:
                rest = min(left_out[-1] - left_out[place + 1], _JUMP)
                beginnings[at + 1] = max(score - rest, beginnings.get(at + 1, -inf))
        if min(at, len(reached)) > _PLACES_KEPT:
            reached = dict(nlargest(_PLACES_KEPT, reached.items(), key=lambda entry: entry[::-1]))
    least = max(beginnings.values()) - _RULED_OUT
    return sorted((at for at, score in beginnings.items() if score > least), key=lambda at: -beginnings[at])


def _cost(is_firm: bool) -> int:
    return _JUMP if is_firm else _SLIP
