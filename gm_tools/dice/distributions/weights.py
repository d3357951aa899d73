"""Sums and mixtures of independent results, in whole-number weights.

Whole results are the powers of a polynomial whose coefficients are the weights, so adding results multiplies
polynomials. Packed side by side into one integer, the coefficients are all multiplied by one `*`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import lcm, log2, prod
from typing import Any, TypeVar

from gm_tools.dice.distributions.budget import Budget, product_steps

Result = TypeVar("Result")
Weights = dict[Any, int]
"""Each possible result, and a weight above zero in proportion to its chance."""


def weight_bits(weights: Weights) -> float:
    return log2(sum(weights.values()))


def all_whole(weights: Weights) -> bool:
    return {*map(type, weights)} == {int}


def from_row(lowest: int, row: Iterable[int]) -> Weights:
    return {result: weight for result, weight in enumerate(row, lowest) if weight}


def slot_bytes(bits: float) -> int:
    return int(bits + 1) // 8 + 1


def pack(weights: Weights, slot: int) -> int:
    row = (weights.get(result, 0) for result in range(min(weights), max(weights) + 1))
    return int.from_bytes(b"".join([weight.to_bytes(slot, "little") for weight in row]), "little")


def unpack(packed: int, slot: int, lowest: int) -> Weights:
    data = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    return from_row(lowest, [int.from_bytes(data[at : at + slot], "little") for at in range(0, len(data), slot)])


def mapped(weights: dict[Result, int], function: Callable[[Result], Any]) -> Weights:
    results: Weights = {}
    for result, weight in weights.items():
        changed = function(result)
        results[changed] = results.get(changed, 0) + weight
    return results


def combined(
    first: Weights, second: Weights, function: Callable[[Any, Any], Any], budget: Budget, steps: float
) -> Weights:
    """`function`, which takes `steps` a call, of every pair of results."""
    budget.spend(len(first) * len(second) * (steps + product_steps(weight_bits(first), weight_bits(second))))
    results: Weights = {}
    for left, left_weight in first.items():
        for right, right_weight in second.items():
            result = function(left, right)
            results[result] = results.get(result, 0) + left_weight * right_weight
    return results


def mixed(parts: Sequence[tuple[int, Weights]], budget: Budget) -> Weights:
    """One of the parts, each chosen in proportion to the number beside it."""
    scaled = [(share, sum(weights.values()), weights) for share, weights in parts if share]
    if len(scaled) == 1:
        return scaled[0][2]
    common = 1
    for share, total, weights in scaled:
        bits = common.bit_length() + share.bit_length()
        budget.spend(2 + (len(weights) + 4) * (0.3 + product_steps(bits, total.bit_length())))
        common = lcm(common, total)
    budget.foresee(max(len(weights) for _, weights in parts), common.bit_length())
    results: Weights = {}
    for share, total, weights in scaled:
        factor = common // total * share
        for result, weight in weights.items():
            results[result] = results.get(result, 0) + weight * factor
    return results


def added(first: Weights, second: Weights, budget: Budget) -> Weights:
    """The sum of two whole results."""
    pairs = len(first) * len(second)
    if not pairs:
        return {}
    if pairs > 60:
        bits = weight_bits(first), weight_bits(second)
        slot = slot_bytes(sum(bits))
        spans = max(first) - min(first) + 1, max(second) - min(second) + 1
        steps = sum(spans) * 0.8 + product_steps(spans[0] * slot * 8, spans[1] * slot * 8)
        if steps < pairs * (0.2 + product_steps(*bits)):
            budget.spend(steps)
            return unpack(pack(first, slot) * pack(second, slot), slot, min(first) + min(second))
    return combined(first, second, int.__add__, budget, 0.3)


def extreme(entries: Sequence[Weights], highest: bool, budget: Budget) -> Weights:
    """The highest or lowest of several results: the chance that none passes a value is a plain product."""
    values = {value for entry in entries for value in entry}
    bits = sum(map(weight_bits, entries))
    budget.spend(len(values) * (len(entries) * (0.5 + product_steps(bits, bits / len(entries))) + 1))
    budget.spend(0 if all(map(all_whole, entries)) else len(values) * (20 + 2 * len(entries)))
    results: Weights = {}
    so_far, before = [0] * len(entries), 0
    for value in sorted(values, reverse=not highest):
        so_far = [weight + entry.get(value, 0) for weight, entry in zip(so_far, entries, strict=True)]
        if (within := prod(so_far)) > before:
            results[value], before = within - before, within
    return results


def repeated(die: Weights, count: int, budget: Budget, period: int = 0) -> Weights:
    """The sum of `count` like whole results. `period` is the sides of a die that may explode on its top face."""
    if count < 2:
        return die if count else {0: 1}
    lowest, span = min(die), max(die) - min(die)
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
            return from_row(lowest * count, _unrolled(terms, die[lowest] ** count, length))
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
    row = [first]
    for k in range(1, length):
        total = 0
        for back, fixed, growing in earlier:
            if back > k:
                break
            total += (fixed - k * growing) * row[-back]
        row.append(total // (k * leading))
    return row
