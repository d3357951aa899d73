"""Operators and functions, on exact numbers."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from gm_tools.dice.limits import MAX_DENOMINATOR, MAX_DIGITS, MAX_RESULT
from gm_tools.dice.tree import Number
from gm_tools.errors import Refusal

BY_ZERO = "That divides by zero."
_TOO_LARGE = f"A result can be at most {MAX_RESULT:,}."
_TOO_FINE = "That fraction is too fine to keep. Use round() on part of it."


def _remainder(dividend: Number, divisor: Number) -> Number:
    """Takes the dividend's sign, as Foundry does and Python does not."""
    size = max(divisor, -divisor)
    return dividend % size if dividend >= 0 else -(-dividend % size)


def _power(base: Number, exponent: Number) -> Number:
    if exponent.denominator != 1:
        raise Refusal("pow needs a whole power. For a square root, use sqrt().")
    # Judged beforehand, since working out a huge power would take minutes.
    if abs(exponent.numerator) * math.log2(max(abs(base.numerator), base.denominator)) > 1_000:
        raise Refusal(_TOO_LARGE if (-1 < base < 1) == (exponent < 0) else _TOO_FINE)
    return Fraction(base) ** exponent.numerator


def _square_root(number: Number) -> Number:
    if number < 0:
        raise Refusal("A number below zero has no square root.")
    exact = Fraction(math.isqrt(number.numerator), math.isqrt(number.denominator))
    if exact * exact == number:
        return exact
    scale = 10**MAX_DIGITS
    return Fraction(math.isqrt(math.floor(number * scale * scale)), scale)


OPERATORS: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "%": _remainder,
}

FUNCTIONS: dict[str, tuple[Callable[..., Number], int | None]] = {
    "abs": (abs, 1),
    "ceil": (math.ceil, 1),
    "floor": (math.floor, 1),
    "max": (lambda *numbers: max(numbers), None),
    "min": (lambda *numbers: min(numbers), None),
    "pow": (_power, 2),
    "round": (lambda number: (2 * number + 1) // 2, 1),
    "sign": (lambda number: (number > 0) - (number < 0), 1),
    "sqrt": (_square_root, 1),
    "trunc": (math.trunc, 1),
}
"""Each function and how many numbers it takes; None for one or more."""


def calculate(function: Callable[..., Number], numbers: tuple[Number, ...], at: int) -> Number:
    """The `checked` result of the function. Refusals point to `at`."""
    try:
        result = function(*numbers)
    except ZeroDivisionError:
        raise Refusal(BY_ZERO, at) from None
    except Refusal as refusal:
        raise Refusal(refusal.message, at) from None
    return checked(result, at)


def checked(result: Number, at: int) -> Number:
    """The result, within the limits and an int when whole."""
    if not -MAX_RESULT <= result <= MAX_RESULT:
        raise Refusal(_TOO_LARGE, at)
    if result.denominator == 1:
        return result.numerator
    if result.denominator > MAX_DENOMINATOR:
        raise Refusal(_TOO_FINE, at)
    return result
