"""Sums of independent whole results.

Whole results are the powers of a polynomial whose coefficients are the weights, so adding results multiplies
polynomials. Packed side by side into one integer, the coefficients are all multiplied by one `*`.
"""

import itertools
import operator
import struct
from collections import defaultdict
from collections.abc import Sequence
from math import comb, log2

from gm_tools.dice.distributions.budget import Budget, product_steps
from gm_tools.dice.distributions.weights import Weights, combined, weight_bits

# The slots that `struct` reads and writes a whole row of at once.
_STRUCT_CODES = {2: "H", 4: "I", 8: "Q"}
# With more plain dice than this, a recurrence is quicker than a running sum for each die.
_MOST_RUNNING_SUMS = 20


def as_row(weights: Weights) -> list[int]:
    """The weight of every whole number from the lowest result to the highest."""
    return [*map(weights.get, range(min(weights), max(weights) + 1), itertools.repeat(0))]


def from_row(lowest: int, row: Sequence[int]) -> Weights:
    if all(row):
        return dict(enumerate(row, lowest))
    return {result: weight for result, weight in enumerate(row, lowest) if weight}


def slot_bytes(bits: float) -> int:
    """Room for any weight of that many bits."""
    return 2 if bits < 15 else 4 if bits < 31 else int(max(bits + 1, 56)) // 8 + 1


def pack(weights: Weights, slot: int) -> int:
    row = as_row(weights)
    if slot in _STRUCT_CODES:
        return int.from_bytes(struct.pack(f"<{len(row)}{_STRUCT_CODES[slot]}", *row), "little")
    return int.from_bytes(b"".join([weight.to_bytes(slot, "little") for weight in row]), "little")


def unpack(packed: int, slot: int, lowest: int) -> Weights:
    length = -(-packed.bit_length() // (8 * slot))
    data = packed.to_bytes(length * slot, "little")
    if slot in _STRUCT_CODES:
        return from_row(lowest, struct.unpack(f"<{length}{_STRUCT_CODES[slot]}", data))
    return from_row(lowest, [int.from_bytes(data[at : at + slot], "little") for at in range(0, len(data), slot)])


def added(first: Weights, second: Weights, budget: Budget) -> Weights:
    """The sum of two whole results."""
    if len(first) < len(second):
        first, second = second, first
    if len(second) < 2:
        budget.spend(1 + len(first) * 0.3)
        return {result + bonus: weight for bonus in second for result, weight in first.items()}
    if (pairs := len(first) * len(second)) > 20:
        for other, die in (first, second), (second, first):
            if len({*die.values()}) == 1 and _span(die) == len(die) and _span(other) < 2 * len(other):
                return _with_plain_die(other, die, budget)
    if pairs > 40:
        bits = weight_bits(first), weight_bits(second)
        slot = slot_bytes(sum(bits))
        lowest = min(first), min(second)
        spans = max(first) - lowest[0] + 1, max(second) - lowest[1] + 1
        steps = sum(spans) * 0.8 + product_steps(spans[0] * slot * 8, spans[1] * slot * 8)
        if steps < pairs * (0.3 + product_steps(*bits)):
            budget.spend(steps)
            return unpack(pack(first, slot) * pack(second, slot), slot, sum(lowest))
    return combined(first, second, operator.add, budget, 0.3)


def _span(weights: Weights) -> int:
    return int(max(weights) - min(weights)) + 1


def _with_plain_die(weights: Weights, die: Weights, budget: Budget) -> Weights:
    """Each sum has the weight of a run of results as long as the die, which is a difference of running sums."""
    budget.spend((len(weights) + len(die)) * (0.8 + weight_bits(weights) / 2000))
    margin = [0] * (len(die) - 1)
    sums = [*itertools.accumulate([0, *margin, *as_row(weights), *margin])]
    return from_row(min(weights) + min(die), [*map(operator.sub, sums[len(die) :], sums)])


def plain_sum(faces: range, count: int, budget: Budget) -> Weights:
    """The sum of plain dice, which is ((1 - x^sides) / (1 - x)) ** count. Dividing by 1 - x is a running sum."""
    sides = len(faces)
    length, bits = (sides - 1) * count + 1, count * log2(sides)
    budget.foresee(length, bits)
    if count == 1:
        return dict.fromkeys(faces, 1)
    if count > _MOST_RUNNING_SUMS:
        return repeated(dict.fromkeys(faces, 1), count, budget)
    budget.spend(length * (0.2 + count * 0.03))
    half = [0] * ((length + 1) // 2)
    for chosen, at in enumerate(range(0, len(half), sides)):
        half[at] = -comb(count, chosen) if chosen % 2 else comb(count, chosen)
    for _ in range(count):
        half = [*itertools.accumulate(half)]
    return from_row(faces[0] * count, _mirrored(half, length))


def _mirrored(half: list[int], length: int) -> list[int]:
    """The whole of a row that reads the same from either end."""
    return half + half[: length // 2][::-1]


def repeated(die: Weights, count: int, budget: Budget, period: int = 0) -> Weights:
    """The sum of `count` like whole results. `period` is the sides of a die that may explode on its top face."""
    if count < 2:
        return die if count else {0: 1}
    lowest, span = min(die), max(die) - min(die)
    if not span:
        return {lowest * count: 1}
    if span > 20 * len(die) ** 2:
        half = repeated(die, count // 2, budget)
        return added(added(half, half, budget), die if count % 2 else {0: 1}, budget)
    length, bits = span * count + 1, weight_bits(die) * count
    budget.foresee(length, bits)
    slot = slot_bytes(bits)
    packing_steps = length * 0.5 + product_steps(length * slot * 4, length * slot * 4)
    if packing_steps > 60 + 4 * len(die):
        terms = _recurrence({result - lowest: weight for result, weight in die.items()}, count, period, budget)
        steps = length * len(terms) * (0.2 + product_steps(bits, bits / count))
        if steps < packing_steps:
            budget.spend(steps)
            is_symmetric = (row := as_row(die)) == row[::-1]
            row = _unrolled(terms, die[lowest] ** count, (length + 1) // 2 if is_symmetric else length)
            return from_row(lowest * count, _mirrored(row, length) if is_symmetric else row)
    budget.spend(packing_steps)
    return unpack(pack(die, slot) ** count, slot, lowest * count)


def _recurrence(die: Weights, count: int, period: int, budget: Budget) -> list[tuple[int, int, int]]:
    """Terms (back, a, b), nearest first, such that the sum of (a - k * b) * row[k - back] is zero for every k.

    This is J. C. P. Miller's recurrence for a power of a polynomial, widened to a quotient Q / R: F = (Q / R) ** count
    has F' Q R = count F (Q' R - Q R'). With R = 1 - x, a run of equal weights leaves Q just two terms, and a second
    factor does the same for the falling runs of an exploding die.
    """
    divisors = [{0: 1}, {0: 1, 1: -1}]
    if period > 1:
        divisors.append({0: period, 1: -period, period: -1, period + 1: 1})
    budget.spend(len(die) * 6)
    quotients = []
    for divisor in divisors:
        product: Weights = defaultdict(int)
        for shift, factor in divisor.items():
            for power, weight in die.items():
                product[power + shift] += weight * factor
        quotients.append(({power: weight for power, weight in product.items() if weight}, divisor))
    dividend, divisor = min(quotients, key=lambda pair: len(pair[0]) * len(pair[1]))
    terms: dict[int, tuple[int, int]] = {}
    for power, weight in dividend.items():
        for shift, factor in divisor.items():
            back, both = power + shift, weight * factor
            fixed, growing = terms.get(back, (0, 0))
            terms[back] = fixed + (count * (power - shift) + back) * both, growing + both
    return sorted((back, *factors) for back, factors in terms.items() if any(factors))


def _unrolled(terms: list[tuple[int, int, int]], first: int, length: int) -> list[int]:
    (_, _, leading), *earlier = terms
    # Zeros stand for what lies before the row. An itemgetter gives a tuple only of two places or more.
    padding, looked_back = earlier[-1][0], operator.itemgetter(*[-back for back, _, _ in earlier], 0)
    factors = zip(*[itertools.count(fixed - growing, -growing) for _, fixed, growing in earlier], strict=False)
    row = [0] * padding + [first]
    for k, factors_at_k in zip(range(1, length), factors, strict=False):
        row.append(sum(map(operator.mul, factors_at_k, looked_back(row))) // (k * leading))
    return row[padding:]
