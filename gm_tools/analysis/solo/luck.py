"""The final scores of a hand that has no choices. A score that only grows may have no upper bound."""

from collections import defaultdict
from collections.abc import Hashable
from operator import mul
from typing import Any

from gm_tools.analysis.in_hand import Held
from gm_tools.analysis.positions import OutOfReach
from gm_tools.analysis.solo.player import Player, Spot
from gm_tools.sheets.dice_steps import Roll
from gm_tools.sheets.score_steps import ADD, Count

# The chance of a score beyond those that are followed is less than this, for each roll on the way.
_TAIL = 2e-13
_DEEPEST, _SUMS_A_UNIT = 150, 200


def tally_slot(player: Player) -> int | None:
    """The count that alone decides the pot, if the rules only ever add to it and never look at it."""
    *steps, win = player.steps
    reads = [*win.subject.reads]
    if len(reads) != 1 or not reads[0].startswith("count:"):
        return None
    slot = int(reads[0].removeprefix("count:"))
    is_read = any(read.endswith(reads[0]) for step in steps for read in step.reads)
    only_grows = all(step.how == ADD for step in steps if isinstance(step, Count) and step.slot == slot)
    return slot if only_grows and not is_read else None


class Tally:
    """Finds the scores of a hand from what is yet to be added to the count at `slot`.

    That does not depend on what the count is, so it is worked out from 0.
    """

    def __init__(self, player: Player, slot: int, favours: str) -> None:
        self._player, self._slot, self._favours = player, slot, favours
        # None marks a roll that is still being worked out.
        self._gains: dict[Hashable, list[float] | None] = {}

    def scores(self, spot: Spot, held: Held = ()) -> dict[Any, float]:
        player, spot = self._player, self._player.settled(spot)
        found: dict[Any, float] = defaultdict(float)
        for count, chance in enumerate(self._to_gain(*self._emptied(spot), held, 0), spot.hand.counts[self._slot]):
            if chance:
                end = Spot(len(player.steps) - 1, spot.hand.counting(self._slot, count), (), ())
                found[player.score(end)] += chance
        return found

    def _emptied(self, spot: Spot) -> tuple[Spot, tuple[int, ...]]:
        spot = spot._replace(hand=spot.hand.counting(self._slot, 0))
        return self._player.about_to_roll(spot) if isinstance(self._player.step_at(spot), Roll) else (spot, ())

    def _to_gain(self, kept: Spot, dice: tuple[int, ...], held: Held, depth: int) -> list[float]:
        """The chance of each gain, from 0 up."""
        if not isinstance(self._player.step_at(kept), Roll):
            return [1.0]
        if (key := (self._player.key(kept), dice, held)) not in self._gains and depth < _DEEPEST:
            self._gains[key] = None
            self._gains[key] = self._over_a_roll(kept, dice, held, depth)
        if (gains := self._gains.get(key)) is None:
            raise OutOfReach
        return gains

    def _over_a_roll(self, kept: Spot, dice: tuple[int, ...], held: Held, depth: int) -> list[float]:
        player, rolls = self._player, dict[Hashable, tuple[Spot, tuple[int, ...]]]()
        chances: dict[tuple[Hashable, int], float] = defaultdict(float)
        for after, chance in player.falls(kept, dice, held, self._favours):
            spot, next_dice = self._emptied(after)
            rolls[key := (player.key(spot), next_dice, ())] = spot, next_dice
            chances[key, after.hand.counts[self._slot]] += chance
        again, onward, own = dict[int, float](), defaultdict[int, float](float), (player.key(kept), dice, held)
        for (roll, gain), chance in chances.items():
            if gain < 0:
                raise OutOfReach
            if roll == own:
                again[gain] = chance
                continue
            later = self._to_gain(*rolls[roll], (), depth + 1)
            player.spend((gain + 4 * len(later)) // _SUMS_A_UNIT)
            for total, more in enumerate(later, gain):
                onward[total] += chance * more
        return self._with_repeats(onward, again)

    def _with_repeats(self, onward: dict[int, float], again: dict[int, float]) -> list[float]:
        """The chance of each gain, where a roll can lead back to itself.

        `again` has the chance of each gain that leads to the same roll, and `onward` that of all others.
        """
        if not onward:
            raise OutOfReach
        self._player.spend(max(again, default=0) // _SUMS_A_UNIT)
        repeats, moving = [again.get(gain, 0.0) for gain in range(1, max(again, default=0) + 1)], 1 - again.get(0, 0.0)
        tail, gains = sum(onward.values()) / (moving - sum(repeats)), list[float]()
        while tail > _TAIL:
            if len(gains) % _SUMS_A_UNIT == 0:
                self._player.spend(20 + len(repeats))
            gains.append((onward.get(len(gains), 0.0) + sum(map(mul, repeats, reversed(gains)))) / moving)
            tail -= gains[-1]
        return gains
