"""The totals of one dice term, by the quickest method that fits its modifiers."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, comb, log

from gm_tools.dice.distributions.budget import Budget, TooLarge
from gm_tools.dice.distributions.keeping import Level, kept_ranks, plain_end, ranked
from gm_tools.dice.distributions.one_die import ADDING_DICE, DieWeights, OneDie, worth_of
from gm_tools.dice.distributions.sums import added, plain_sum, repeated
from gm_tools.dice.distributions.weights import Weights, mapped, mixed
from gm_tools.dice.limits import MAX_DICE
from gm_tools.dice.throws import Rules
from gm_tools.dice.tree import EXPLOSIONS, KEEP_OR_DROP, REPEATING, ROLLING, Modifier, Number

_RAREST = 10**9
"""Explosions are followed until going on is as rare as one in this many."""

Modifiers = tuple[Modifier, ...]


class Term:
    """`count` dice. `cut` is at least the chance of explosions that were not followed.

    `most_dice` is the most that are rolled, leaving aside such rare runs.
    """

    cut: Number = 0

    def __init__(self, count: int, faces: range, budget: Budget) -> None:
        self._count, self._faces, self._budget = count, faces, budget
        self.most_dice = count

    def totals(self, modifiers: Modifiers) -> Weights:
        count, faces = self._count, self._faces
        if modifiers and modifiers[-1].name == "ms":
            margin, one_more = (Rules(modifiers[-1:]).apply(None, [total])[0] for total in (0, 1))
            sign = one_more - margin
            return mapped(self.totals(modifiers[:-1]), lambda total: margin + sign * total)
        if not count:
            return {0: 1}
        if not modifiers:
            return plain_sum(faces, count, self._budget)
        others = [modifier for modifier in modifiers if modifier.name not in KEEP_OR_DROP]
        if not others:
            ranks = kept_ranks(count, modifiers)
            if len(ranks) == count:
                return plain_sum(faces, count, self._budget)
            if ranks and (ranks.start == 0 or ranks.stop == count):
                return plain_end(faces, count, len(ranks), ranks.start == 0, self._budget)
        die = OneDie(faces, self._depth(others), self._budget)
        capped = [modifier for modifier in others if modifier.name in ROLLING and modifier.amount is not None]
        if len(others) < len(modifiers):
            found = None if capped else self._kept(die, modifiers)
        elif not capped:
            found = repeated(die.total(die.fresh, modifiers), count, self._budget, len(faces))
        elif capped == others[:1] and capped[0].name in ("r", "rr", "x", "xo"):
            found = self._capped(die, modifiers[0], modifiers[1:])
        else:
            found = None
        return found or self._enumerated(modifiers)

    def _depth(self, modifiers: Sequence[Modifier]) -> int:
        """How many explosions of one die to follow. Also sets `cut` and `most_dice`."""
        depth, faces, alive = 0, self._faces, self._count
        rolling = [modifier for modifier in modifiers if modifier.name in ROLLING]
        for place, modifier in enumerate(rolling):
            run = 1
            if modifier.amount is None and modifier.name in REPEATING:
                self._budget.spend(len(faces))
                if going := sum(map(modifier.test(faces[-1]), faces)):
                    run = max(1, ceil(log(_RAREST) / log(len(faces) / going)) - 1)
                if run > MAX_DICE or (depth and modifier.name in EXPLOSIONS):
                    raise TooLarge
                if modifier.name in EXPLOSIONS:
                    # After other rolling, the die that starts a run may be likelier to match than a fresh one.
                    rolls = run if place else run + 1
                    depth, self.cut = run, Fraction(alive * going**rolls, len(faces) ** rolls)
            extra = alive * run if modifier.amount is None else modifier.amount
            self.most_dice += extra
            alive += extra * (modifier.name in ADDING_DICE)
        return depth

    def _kept(self, die: OneDie, modifiers: Modifiers) -> Weights | None:
        places = [place for place, modifier in enumerate(modifiers) if modifier.name in KEEP_OR_DROP]
        before, after = modifiers[: places[0]], modifiers[places[0] :]
        # Clamps and counts leave scores alone, so they may as well come after all the keeping.
        if any(modifier.name in ROLLING for modifier in modifiers[places[0] : places[-1]]):
            return None
        if before and before[0].name == "x" and not any(modifier.name in ROLLING for modifier in modifiers[1:]):
            return self._exploded_then_kept(die, modifiers[0], modifiers[1:])
        dice = die.fresh
        for modifier in before:
            if modifier.name in ADDING_DICE:
                return None
            dice = die.changed(dice, modifier)
        # Where dice tie and yet differ, the order in which they were rolled decides.
        if len({each[0] for each in dice}) < len(dice):
            return None
        return ranked(_levels(die, dice, after), self._count, kept_ranks(self._count, after), self._budget)

    def _exploded_then_kept(self, die: OneDie, explosion: Modifier, later: Modifiers) -> Weights | None:
        """However many dice explode, just `count` do not. If one kind outranks the other, each is kept by itself."""
        count, sides, budget = self._count, len(self._faces), self._budget
        hits, others = die.split(die.fresh, explosion)
        if not hits or not (min(hits) > max(others) or max(hits) < min(others)):
            return None
        hits_lead = min(hits) > max(others)
        upper, lower = (_levels(die, dice, later) for dice in ((hits, others) if hits_lead else (others, hits)))
        parts: list[tuple[Fraction, Weights]] = []
        left = Fraction(1)
        while left * _RAREST > 1:
            extra = len(parts)
            budget.spend(50 + count + extra)
            ranks, border = kept_ranks(count + extra, later), extra if hits_lead else count
            high = ranked(upper, border, range(ranks.start, min(ranks.stop, border)), budget)
            low = ranked(
                lower, count + extra - border, range(max(0, ranks.start - border), ranks.stop - border), budget
            )
            ways = comb(count + extra - 1, extra) * len(hits) ** extra * len(others) ** count
            parts.append((Fraction(ways, sides ** (count + extra)), added(high, low, budget)))
            left -= parts[-1][0]
        self.cut, self.most_dice = left, count + len(parts)
        parts.append((left, parts[-1][1]))
        return mixed([(int(chance * sides**self.most_dice), totals) for chance, totals in parts], budget)

    def _capped(self, die: OneDie, modifier: Modifier, later: Modifiers) -> Weights:
        """A reroll or explosion with a cap. `rest[n]` is the sum of the dice so far, if they may use n of the cap."""
        budget, cap, again = self._budget, modifier.amount or 0, modifier.name in ("rr", "x")
        cap = cap if again else min(cap, self._count)
        budget.spend(self._count * (cap + 1) * 30)
        hits, others = die.split(die.fresh, modifier)
        plain, other = die.total(die.fresh, later), die.total(others, later)
        hit = die.total(hits, later) if modifier.name in ADDING_DICE else {0: 1}
        rest = [{0: 1}] * (cap + 1)
        for _ in range(self._count):
            row = [added(plain, rest[0], budget)]
            for allowed in range(1, cap + 1):
                matched = added(hit, row[-1] if again else added(plain, rest[allowed - 1], budget), budget)
                row.append(mixed([(len(hits), matched), (len(others), added(other, rest[allowed], budget))], budget))
            rest = row
        return rest[cap]

    def _enumerated(self, modifiers: Modifiers) -> Weights:
        """Every sequence of faces, through the roller itself."""
        faces, count, budget = self._faces, self._count, self._budget
        steps = 4 + (3 + count) * len(modifiers)
        endless = any(each.name in REPEATING and each.amount is None for each in modifiers)
        if endless or len(faces) ** count > budget.left / steps:
            raise TooLarge
        script, used, rules = [faces[0]] * count, count, Rules(modifiers, faces[-1])

        def roll_again() -> list[int]:
            nonlocal used
            budget.spend(4)
            used += 1
            if used > len(script):
                script.append(faces[0])
            return [script[used - 1]]

        by_length: dict[int, Weights] = {}
        while script:
            budget.spend(steps)
            used = count
            total, _ = rules.apply(None, script[:count], roll_again)
            totals = by_length.setdefault(used, {})
            totals[total] = totals.get(total, 0) + 1
            while script and script[-1] == faces[-1]:
                script.pop()
            if script:
                script[-1] += 1
                script += [faces[0]] * (count - len(script))
        longest = max(by_length)
        parts = [(sum(row.values()) * len(faces) ** (longest - length), row) for length, row in by_length.items()]
        return mixed(parts, budget)


def _levels(die: OneDie, dice: DieWeights, modifiers: Modifiers) -> list[Level]:
    later = tuple(modifier for modifier in modifiers if modifier.name not in KEEP_OR_DROP)
    highest_first = sorted(dice, reverse=True)
    return [(dice[each], die.total({each: 1}, later) if later else {worth_of(each): 1}) for each in highest_first]
