"""Turns a syntax tree into the function that rolls it, so that a tree is looked through only once."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

from gm_tools.dice import limits
from gm_tools.dice.arithmetic import BY_ZERO, FUNCTIONS, OPERATORS, calculate, checked
from gm_tools.dice.faces import FaceSource
from gm_tools.dice.limits import MAX_DICE, MAX_RESULT
from gm_tools.dice.throws import Rules, Throw
from gm_tools.dice.tree import (
    ROLLING,
    SPECIAL_FACES,
    Brackets,
    Call,
    Chain,
    Dice,
    Labelled,
    Modifier,
    Node,
    Number,
    Pool,
    Signed,
    SpecialDie,
)
from gm_tools.errors import Refusal


class Tray:
    """Where the dice of one roll land.

    `faces` is every face as `source` gave it. `throws` has one entry for each dice term or pool, in the order that
    they end in the text.
    """

    __slots__ = ("faces", "source", "throws")
    source: FaceSource
    faces: list[int]
    throws: list[Throw]


Roller = Callable[[Tray], Number]
"""Rolls one part of a tree into the tray, and gives its total."""


def roller(node: Node) -> Roller:
    return _ROLLERS.get(type(node), _number)(node)


def whole_number(value: Number, what: str, at: int) -> int:
    """A computed number of dice or sides."""
    if not isinstance(value, int):
        raise Refusal(f"The number of {what} came to {value}. Make it whole with floor(), ceil() or round().", at)
    if value < 0:
        raise Refusal(f"The number of {what} came to {value}, which is below zero.", at)
    return value


def _number(number: Number) -> Roller:
    return lambda _: number


def _chain(node: Chain) -> Roller:
    first = roller(node.first)
    steps: list[tuple[Callable[[Number, Number], Number], Any, int]] = []
    for operator, operand, at in node.steps:
        steps.append((OPERATORS[operator], operand if type(operand) is int else roller(operand), at))

    def roll(tray: Tray) -> Number:
        total = first(tray)
        for operate, operand, at in steps:
            try:
                total = operate(total, operand if type(operand) is int else operand(tray))
            except ZeroDivisionError:
                raise Refusal(BY_ZERO, at) from None
            if type(total) is not int or abs(total) > MAX_RESULT:
                total = checked(total, at)
        return total

    return roll


def _call(node: Call) -> Roller:
    function, arguments = FUNCTIONS[node.function][0], [*map(roller, node.arguments)]
    return lambda tray: calculate(function, tuple([argument(tray) for argument in arguments]), node.at)


def _signed(node: Signed) -> Roller:
    inner = roller(node.inner)
    return (lambda tray: -inner(tray)) if node.sign == "-" else inner


def _inner(node: Brackets | Labelled) -> Roller:
    return roller(node.inner)


def _dice(node: Dice) -> Roller:
    number, sides, modifiers, at = node
    if type(number) is int and (type(sides) is int or isinstance(sides, str)):
        return _known_dice(number, sides, modifiers, at)
    count_of, sides_of = roller(number), sides if isinstance(sides, str) else roller(sides)

    def roll(tray: Tray) -> Number:
        count = whole_number(count_of(tray), "dice", at)
        if isinstance(sides_of, str):
            return _known_dice(count, sides_of, modifiers, at)(tray)
        die = whole_number(sides_of(tray), "sides", at)
        limits.check_sides(die, modifiers, at)
        return _known_dice(count, die, modifiers, at)(tray)

    return roll


@lru_cache(maxsize=512)
def _known_dice(count: int, die: int | SpecialDie, modifiers: tuple[Modifier, ...], at: int) -> Roller:
    shown = SPECIAL_FACES[die] if isinstance(die, str) else None
    sides, top_face = (die, die) if isinstance(die, int) else (len(SPECIAL_FACES[die]), SPECIAL_FACES[die][-1])

    def draw(tray: Tray, count: int) -> Sequence[int]:
        if len(tray.faces) + count > MAX_DICE:
            raise limits.too_many_dice(at)
        faces = tray.source(count, sides) if count else ()
        tray.faces += faces
        return _as_shown(faces, shown) if shown else faces

    def plain(tray: Tray) -> Number:
        results = draw(tray, count)
        tray.throws.append((die, results, None, None, ""))
        return sum(results)

    if not modifiers:
        return plain
    apply, rolls_more = Rules(modifiers, top_face).apply, any(each.name in ROLLING for each in modifiers)

    def modified(tray: Tray) -> Number:
        total, throw = apply(die, draw(tray, count), partial(draw, tray, 1) if rolls_more else tuple)
        tray.throws.append(throw)
        return total

    return modified


def _as_shown(faces: Sequence[int], shown: range) -> list[int]:
    return [shown[face - 1] for face in faces]


def _pool(node: Pool) -> Roller:
    entries, rules = [*map(roller, node.entries)], Rules(node.modifiers)

    def roll(tray: Tray) -> Number:
        throws, totals, throws_of_entry = tray.throws, [], []
        for entry in entries:
            before = len(throws)
            totals.append(entry(tray))
            throws_of_entry.append(range(before, len(throws)))
        total, throw = rules.apply(None, totals)
        counting = throw[3]
        for position, places in enumerate(throws_of_entry):
            if counting is not None and position not in counting:
                for place in places:
                    die, results, marks, _, sort = throws[place]
                    throws[place] = die, results, marks, (), sort
        throws.append(throw)
        return checked(total, node.at)

    return roll


_ROLLERS: dict[type, Callable[[Any], Roller]] = {
    Dice: _dice,
    Pool: _pool,
    Chain: _chain,
    Call: _call,
    Signed: _signed,
    Brackets: _inner,
    Labelled: _inner,
}
