"""Finds how much of a paste was read before, by lining it up with what was heard.

Evidence is counted in bits. A message that matches gains the odds against its being said again, and one that has to be
left out of either side costs.
"""

from collections.abc import Callable, Sequence
from heapq import nlargest
from itertools import accumulate
from math import log2

from gm_tools.chat.memory import Heard
from gm_tools.chat.messages import Message
from gm_tools.engine.requests import faces_of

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
    lineup, evidence = _Lineup(heard), {0: 0.0}
    for at, (mark, is_firm) in enumerate(pasted):
        matches = lineup.matches(mark, is_firm, rarity_at(at)) if mark in lineup.places else {}
        lineup.move_on(matches, is_firm, narrow=at > _PLACES_KEPT)
        if not matches:
            continue
        # What was read does not end where the next messages match too.
        ends = [place for place in matches if at + 1 == len(pasted) or lineup.following[place] != pasted[at + 1][0]]
        if ends:
            evidence[at + 1] = max(matches[place] - lineup.cost_between(place, len(heard)) for place in ends)
    least = max(evidence.values()) - _RULED_OUT
    return sorted((at for at, bits in evidence.items() if bits > least), key=lambda at: -evidence[at])


class _Lineup:
    """Follows a paste through what was heard, a message at a time."""

    def __init__(self, heard: Sequence[Heard]) -> None:
        self.places: dict[int, list[int]] = {}
        for place, (mark, _) in enumerate(heard):
            self.places.setdefault(mark, []).append(place)
        self.following = [*(mark for mark, _ in heard[1:]), None]
        self._costs = [0, *accumulate(_cost(is_firm) for _, is_firm in heard)]
        # The evidence for each place that the paste may have got to, for the best so far, and for none yet.
        self._reached: dict[int, float] = {}
        self._best = self._unmatched = 0.0

    def cost_between(self, last: int, place: int) -> int:
        return min(self._costs[place] - self._costs[last + 1], _JUMP)

    def matches(self, mark: int, is_firm: bool, gain: float) -> dict[int, float]:
        """The evidence that the next message is the one at each place."""
        places = self.places[mark]
        if places[1:] and not is_firm:
            # Talk that has been repeated may well be repeated again.
            gain = min(gain, _SLIP)
        fresh = places if self._unmatched > -_JUMP else (places[0], *places[-_PLACES_TRIED:])
        onward = (last + 1 for last in self._reached if self.following[last] == mark)
        return {place: self._evidence_before(place) + gain for place in {*fresh, *onward}}

    def move_on(self, matches: dict[int, float], is_firm: bool, *, narrow: bool) -> None:
        self._unmatched -= _cost(is_firm)
        if not (matches or self._reached):
            return
        self._best = max([self._best, *matches.values()])
        passed = ((place, bits - _cost(is_firm)) for place, bits in self._reached.items())
        reached = {place: bits for place, bits in passed if bits > self._best - _JUMP}
        reached |= {place: max(bits, reached.get(place, bits)) for place, bits in matches.items()}
        if narrow and len(reached) > _PLACES_KEPT:
            reached = dict(nlargest(_PLACES_KEPT, reached.items(), key=lambda entry: entry[::-1]))
        self._reached = reached

    def _evidence_before(self, place: int) -> float:
        """The paste may jump here, begin here, begin above all that was heard, or come from just above."""
        bits = max(self._best - _JUMP, self._unmatched, -self.cost_between(-1, place))
        for last in range(place - 1 - _MOST_SLIPS, place):
            if last in self._reached:
                bits = max(bits, self._reached[last] - self.cost_between(last, place))
        return bits


def _cost(is_firm: bool) -> int:
    return _JUMP if is_firm else _SLIP
