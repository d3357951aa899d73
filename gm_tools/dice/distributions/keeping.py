"""Sums of the dice that are kept. Dice are ranked from 0, the highest."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from math import comb, lcm, log2
from operator import mul
from typing import Any

from gm_tools.dice.distributions.budget import Budget, product_steps
from gm_tools.dice.distributions.sums import from_row, pack, slot_bytes, unpack
from gm_tools.dice.distributions.weights import Weights, negated, weight_bits
from gm_tools.dice.tree import Modifier

Level = tuple[int, Weights]
"""The weight of one score, and what a kept die with that score adds to the total."""

# With more faces than this on all the dice together, their packed powers are slower than running sums.
_MOST_FACES_TO_PACK = 100


def kept_ranks(count: int, modifiers: Iterable[Modifier]) -> range:
    ranks = range(count)
    for name, amount, _, _ in modifiers:
        if amount and name in ("kh", "dl"):
            ranks = ranks[: amount if name == "kh" else -amount]
        elif amount and name in ("kl", "dh"):
            ranks = ranks[-amount if name == "kl" else amount :]
    return ranks


def plain_end(faces: range, count: int, keep: int, highest: bool, budget: Budget) -> Weights:
    """The sum of the `keep` highest or lowest of plain dice.

    Number the faces from 0, and say that the last die kept shows t and that `above` dice beat it. Those add
    (x (1 - x^m) / (1 - x)) ** above, where m faces lie over t. The numerator has few terms, and dividing by 1 - x is a
    running sum, which all values of t share.
    """
    sides, dropped = len(faces), count - keep
    bits = count * log2(sides)
    budget.foresee(sides * keep, bits)
    if keep == 1:
        return _first(faces[::-1] if highest else faces, [1] * sides, count, budget)
    if dropped == 1 and highest and sides * count <= _MOST_FACES_TO_PACK:
        return _without_lowest(faces, count, slot_bytes(bits), budget)
    budget.spend(sides * keep * keep * (0.2 + bits / 4000 + product_steps(bits, keep) / 2))
    row = [0] * (sides * keep)
    # For each t, the ways for the other dice to show t or less, with no more than `dropped` of them less.
    ways = [(t + 1) ** dropped for t in range(sides)]
    all_less = [0, *map(mul, ways, range(1, sides))]
    for above in range(keep - 1, -1, -1):
        overflow, signed = comb(count - above - 1, dropped), [comb(count, above)]
        for chosen in range(above):
            signed.append(signed[-1] * (chosen - above) // (chosen + 1))
        for t in range(sides):
            ways[t] = weight = (t + 1) * ways[t] - overflow * all_less[t]
            at, step = t * keep + above, sides - 1 - t
            for factor in signed:
                row[at] += weight * factor
                at += step
        if above:
            row = [*accumulate(row)]
    del row[(sides - 1) * keep + 1 :]
    return from_row(faces[0] * keep, row if highest else row[::-1])


def _without_lowest(faces: range, count: int, slot: int, budget: Budget) -> Weights:
    """The lowest die shows t in the rolls that have only faces from t up, less those that have only faces over t."""
    budget.spend(len(faces) * count * 0.3)
    width, sums, die, over_t = slot * 8, 0, 0, 0
    # From the top face down. Faces are counted from t, so each step down raises every die so far by one.
    for _ in faces:
        die = die << width | 1
        from_t = die**count
        sums, over_t = (sums << width * (count - 1)) + from_t - over_t, from_t << width * count
    return unpack(sums, slot, faces[0] * (count - 1))


def leading(dice: Sequence[Weights], copies: int, worths: Mapping[Any, int], keep: int, budget: Budget) -> Weights:
    """The sum of the first `keep` results, among unlike `dice` or among `copies` of one die.

    `worths` is what each score adds to the total, in the order that scores are kept. The last die kept shows t in the
    rolls where fewer than `keep` dice come before t, less those where fewer come before the next score. Each is a
    product over the dice, and the places that are left over are filled with t.
    """
    lowest, highest = min(worths.values()), max(worths.values())
    if next(iter(worths.values())) == highest > lowest:
        # Packed sums stay short for longer when they start from their low end.
        return negated(leading(dice, copies, {score: -worth for score, worth in worths.items()}, keep, budget))
    bits = sum(map(weight_bits, dice)) * copies
    slot = slot_bytes(bits)
    budget.spend(len(dice) * leading_steps(len(worths), highest - lowest, keep, bits))
    # For each die: the packed worths of the scores that have been passed, and the weight of those that have not.
    passed, waiting = [0] * len(dice), [sum(die.values()) for die in dice]
    sums, before = 0, _ways_ahead(passed, waiting, copies, keep)
    for score, worth in worths.items():
        shift = (worth - lowest) * slot * 8
        for place, die in enumerate(dice):
            if score in die:
                passed[place] += die[score] << shift
                waiting[place] -= die[score]
        after = _ways_ahead(passed, waiting, copies, keep)
        for ahead in range(keep):
            sums += (before[ahead] - after[ahead]) << (shift * (keep - ahead))
        before = after
    return unpack(sums, slot, lowest * keep)


def _ways_ahead(passed: list[int], waiting: list[int], copies: int, keep: int) -> list[int]:
    """For each number of dice below `keep`, the packed sums of just so many showing a score that has been passed."""
    ways, power = [waiting[0] ** copies] + [0] * (keep - 1), 1
    for ahead in range(1, min(keep, copies + 1)):
        power *= passed[0]
        ways[ahead] = comb(copies, ahead) * waiting[0] ** (copies - ahead) * power
    for place in range(1, len(passed)):
        for ahead in range(keep - 1, 0, -1):
            ways[ahead] = ways[ahead] * waiting[place] + ways[ahead - 1] * passed[place]
        ways[0] *= waiting[place]
    return ways


def leading_steps(scores: int, span: int, keep: int, bits: float) -> float:
    one_die = (span + 1) * slot_bytes(bits) * 8
    powers = product_steps(one_die * keep / 5, one_die / 2) if keep > 2 else 0
    each = 1 + one_die * keep / 20_000 + powers + product_steps(one_die * keep / 2, bits)
    return span * keep * 0.5 + scores * (2 + keep * each)


def ranked(levels: Sequence[Level], count: int, ranks: range, budget: Budget) -> Weights:
    """The sum of any run of ranks among like dice, whose `levels` come highest first."""
    if not ranks:
        return {0: 1}
    first, stop = ranks.start, ranks.stop
    if count - first < stop:
        levels, first, stop = levels[::-1], count - stop, count - first
    if not first and all(len(worth) == 1 for _, worth in levels):
        die, worths = dict(enumerate([weight for weight, _ in levels])), [min(worth) for _, worth in levels]
        span, bits = max(worths) - min(worths), count * weight_bits(die)
        if stop == 1:
            return _first(worths, [*die.values()], count, budget)
        if leading_steps(len(levels), span, stop, bits) < _dealing_steps(len(levels), span, 0, range(stop), bits):
            return leading([die], count, dict(enumerate(worths)), stop, budget)
    return _dealt(levels, count, range(first, stop), budget)


def _first(worths: Sequence[int], weights: Sequence[int], count: int, budget: Budget) -> Weights:
    """The worth of the first of like dice, whose scores have these `weights` in the order that they are kept."""
    bits = count * log2(sum(weights))
    budget.foresee(len({*worths}), bits)
    budget.spend(len(weights) * (1 + product_steps(bits, bits / 2)))
    totals: Weights = {}
    before = 0
    for worth, none_earlier in zip(reversed(worths), accumulate(reversed(weights)), strict=True):
        ways = none_earlier**count
        totals[worth], before = totals.get(worth, 0) + ways - before, ways
    return totals


def _dealing_steps(levels: int, span: int, widest_level: int, ranks: range, bits: float) -> float:
    slot_bits, length, pairs = slot_bytes(bits) * 8, span * len(ranks) + 1, ranks.stop * (ranks.stop + 3) / 2
    size, factor_bits = length * slot_bits, (bits + widest_level * len(ranks) * slot_bits) / 3
    each = 1.5 + size / 20_000 + product_steps(size / 4, factor_bits) + 2 * product_steps(bits, bits / 2)
    return length * 0.5 + levels * (5 + pairs * each)


def _dealt(levels: Sequence[Level], count: int, ranks: range, budget: Budget) -> Weights:
    """Deals dice to one level after another. `dealt[n]` holds the packed sums for the ways to have dealt n dice."""
    first, stop = ranks.start, ranks.stop
    common = lcm(*(sum(worth.values()) for _, worth in levels))
    ends = [(min(worth), max(worth)) for _, worth in levels]
    lowest, highest = min(low for low, _ in ends), max(high for _, high in ends)
    if ends[0][0] > ends[-1][0] and ends[0][1] > ends[-1][1]:
        # As in `leading`, the low end comes first.
        return negated(_dealt([(weight, negated(worth)) for weight, worth in levels], count, ranks, budget))
    below = sum(weight for weight, _ in levels)
    bits = count * log2(below) + len(ranks) * log2(common)
    slot = slot_bytes(bits)
    budget.spend(_dealing_steps(len(levels), highest - lowest, max(high - low for low, high in ends), ranks, bits))
    dealt, finished = [1] + [0] * (stop - 1), 0
    for weight, worth in levels:
        below -= weight
        factor = common if len(worth) == 1 else pack(worth, slot) * (common // sum(worth.values()))
        shift = (min(worth) - lowest) * slot * 8
        factors = [factor**kept for kept in range(len(ranks) + 1)]
        # Downwards, so that what this level deals is not dealt to it again.
        for done in range(stop - 1, -1, -1):
            if not (sums := dealt[done]):
                continue
            left, start = count - done, max(done, first)
            finishing = (below + weight) ** left - below**left
            for more in range(1, stop - done):
                ways, kept = comb(left, more) * weight**more, max(0, done + more - start)
                finishing -= ways * below ** (left - more)
                dealt[done + more] += (sums * (ways * factors[kept])) << (shift * kept)
            finished += (sums * (finishing * factors[stop - start])) << (shift * (stop - start))
    return unpack(finished, slot, lowest * len(ranks))
