"""What modifiers make of one die and of the dice that it brings in: `throws`, for every face at once."""

from collections.abc import Iterable
from functools import partial

from gm_tools.dice.distributions.budget import Budget
from gm_tools.dice.distributions.sums import added
from gm_tools.dice.distributions.weights import Weights, mapped, mixed
from gm_tools.dice.tree import CLAMPS, ROLLING, Modifier, Test

# Rerolls and `!!` leave one die in the place of one. These leave more.
ADDING_DICE = ("x", "xo", "!p")

Die = tuple[int, int | None, bool, bool]
"""(score, worth, failed, missed). Comparisons read the score. The worth is None until a clamp or a count sets it."""

DieWeights = dict[Die, int]


class OneDie:
    """A die with these `faces`, which explodes at most `depth` times."""

    def __init__(self, faces: range, depth: int, budget: Budget) -> None:
        budget.spend(len(faces) * 2)
        self.fresh: DieWeights = _untouched(faces)
        self._top, self._depth, self._budget = faces[-1], depth, budget

    def split(self, dice: DieWeights, modifier: Modifier) -> tuple[DieWeights, DieWeights]:
        """Those that match, and those that do not."""
        self._budget.spend(5 + len(dice))
        matches = modifier.test(self._top)
        hits, others = {}, {}
        for die, weight in dice.items():
            if matches(die[0]):
                hits[die] = weight
            else:
                others[die] = weight
        return hits, others

    def total(self, dice: DieWeights, modifiers: tuple[Modifier, ...]) -> Weights:
        """What one of `dice` comes to, with the dice that it adds."""
        if not dice:
            return {}
        for place, modifier in enumerate(modifiers):
            if modifier.name in ADDING_DICE:
                return self._exploded(dice, modifier, modifiers[place + 1 :])
            dice = self.changed(dice, modifier)
        self._budget.spend(2 + len(dice))
        return mapped(dice, worth_of)

    def changed(self, dice: DieWeights, modifier: Modifier) -> DieWeights:
        """After a modifier that leaves one die in the place of one."""
        if modifier.name not in ROLLING:
            self._budget.spend(2 + len(dice) * 3)
            return mapped(dice, partial(_valued, modifier, modifier.test(self._top)))
        hits, others = self.split(dice, modifier)
        if not hits:
            return dice
        if modifier.name == "!!":
            run = self._run(modifier, ())
            self._budget.spend(len(hits) * len(run) * 2)
            sums = [
                (weight, {(score + more, worth, failed, missed): ways for more, ways in run.items()})
                for (score, worth, failed, missed), weight in hits.items()
            ]
            return mixed([*sums, (sum(others.values()), others)], self._budget)
        instead = self.fresh if modifier.name == "r" else self.split(self.fresh, modifier)[1]
        return mixed([(sum(hits.values()), instead), (sum(others.values()), others)], self._budget)

    def _exploded(self, dice: DieWeights, modifier: Modifier, later: tuple[Modifier, ...]) -> Weights:
        hits, others = self.split(dice, modifier)
        extra = self.total(self.fresh, later) if modifier.name == "xo" else self._run(modifier, later)
        exploded = added(self.total(hits, later), extra, self._budget)
        return mixed([(sum(hits.values()), exploded), (sum(others.values()), self.total(others, later))], self._budget)

    def _run(self, modifier: Modifier, later: tuple[Modifier, ...]) -> Weights:
        """The dice that one explosion adds: some that explode again, then one that does not or is the last allowed."""
        groups = self.split(self.fresh, modifier)
        going, stopping, sides = len(groups[0]), len(groups[1]), len(self.fresh)
        lowered = modifier.name == "!p"
        go, stop = (self.total(_untouched([die[0] - lowered for die in group]), later) for group in groups)
        if not going:
            return stop
        shares = [going**length * stopping * sides ** (self._depth - 1 - length) for length in range(self._depth)]
        if len(go) == 1 and (step := min(go)):
            self._budget.spend(self._depth * (1 + self._depth / 100))
            runs, run = {length * step: share for length, share in enumerate(shares)}, {self._depth * step: 1}
        else:
            parts, run = [], {0: 1}
            for share in shares:
                parts.append((share, run))
                run = added(run, go, self._budget)
            runs = mixed(parts, self._budget)
        stopped = added(runs, stop, self._budget)
        unstopped = going**self._depth
        return mixed([(sides**self._depth - unstopped, stopped), (unstopped, run)], self._budget)


def worth_of(die: Die) -> int:
    return die[0] if die[1] is None else die[1]


def _untouched(scores: Iterable[int]) -> DieWeights:
    return {(score, None, False, False): 1 for score in scores}


def _valued(modifier: Modifier, matches: Test, die: Die) -> Die:
    name, (score, worth, failed, missed) = modifier.name, die
    if name in CLAMPS:
        bound = modifier.amount or 0
        worth = bound if (score < bound if name == "min" else score > bound) else worth
    elif name in ("even", "odd"):
        worth = int(score % 2 == (name == "odd"))
    elif name in ("df", "sf"):
        failed = failed or (missed if modifier.target is None else matches(score))
        worth = (-1 if name == "df" else -score) if failed else worth
    else:
        hit = matches(score)
        worth, failed, missed = int(hit), hit and name == "cf", not hit and name != "cf"
    return score, worth, failed, missed
