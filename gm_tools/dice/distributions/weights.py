"""Independent results in whole-number weights: changed, paired, mixed or compared."""

from collections.abc import Callable, Sequence
from itertools import accumulate, repeat
from math import gcd, lcm, log2
from operator import mul, sub
from typing import Any, TypeVar

from gm_tools.dice.distributions.budget import Budget, product_steps

Result = TypeVar("Result")
Weights = dict[Any, int]
"""Each possible result, and a weight above zero in proportion to its chance."""


def weight_bits(weights: Weights) -> float:
    return log2(sum(weights.values()))


def all_whole(weights: Weights) -> bool:
    return {*map(type, weights)} == {int}


def mapped(weights: dict[Result, int], function: Callable[[Result], Any]) -> Weights:
    results: Weights = {}
    for result, weight in weights.items():
        changed = function(result)
        results[changed] = results.get(changed, 0) + weight
    return results


def negated(weights: Weights) -> Weights:
    return {-result: weight for result, weight in weights.items()}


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
        # A share often holds most of its part's total already. Every later step is quicker for the shorter weights.
        common = lcm(common, total // gcd(share, total))
    budget.foresee(max(len(weights) for _, weights in parts), common.bit_length())
    results: Weights = {}
    for share, total, weights in scaled:
        factor = common * share // total
        for result, weight in weights.items():
            results[result] = results.get(result, 0) + weight * factor
    return results


def extreme(entries: Sequence[Weights], highest: bool, budget: Budget) -> Weights:
    """The highest or lowest of several results: the chance that none passes a value is a plain product."""
    values = {value for entry in entries for value in entry}
    bits = sum(map(weight_bits, entries))
    budget.spend(len(values) * (len(entries) * (0.5 + product_steps(bits, bits / len(entries))) + 1))
    budget.spend(0 if all(map(all_whole, entries)) else len(values) * (20 + 2 * len(entries)))
    in_order = sorted(values, reverse=not highest)
    within = [1] * len(values)
    for entry in entries:
        within = [*map(mul, within, accumulate(map(entry.get, in_order, repeat(0))))]
    return {value: weight for value, weight in zip(in_order, map(sub, within, [0, *within]), strict=True) if weight}
