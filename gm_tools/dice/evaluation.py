"""Rolls a syntax tree."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from gm_tools.dice import limits
from gm_tools.dice.arithmetic import FUNCTIONS, OPERATORS, calculate
from gm_tools.dice.faces import FaceSource
from gm_tools.dice.throws import ModifiedThrow, Throw
from gm_tools.dice.tree import SPECIAL_FACES, Brackets, Call, Chain, Dice, Labelled, Node, Number, Pool, Signed
from gm_tools.errors import Refusal


def whole_number(value: Number, what: str, at: int) -> int:
    """A computed number of dice or sides."""
    if not isinstance(value, int):
        raise Refusal(f"The number of {what} came to {value}. Make it whole with floor(), ceil() or round().", at)
    if value < 0:
        raise Refusal(f"The number of {what} came to {value}, which is below zero.", at)
    return value


class Evaluation:
    """One roll of a tree. `throws` has one entry for each dice term or pool, in the order that they end in the text."""

    __slots__ = ("_source", "faces", "throws", "total")

    def __init__(self, tree: Node, source: FaceSource) -> None:
        self._source = source
        self.faces: list[int] = []
        self.throws: list[Throw] = []
        self.total = _VALUE_OF[type(tree)](self, tree)

    def _value(self, node: Node) -> Number:
        return _VALUE_OF[type(node)](self, node)

    def _chain(self, node: Chain) -> Number:
        first, steps = node
        total = _VALUE_OF[type(first)](self, first)
        for operator, operand, at in steps:
            value = operand if type(operand) is int else _VALUE_OF[type(operand)](self, operand)
            total = calculate(OPERATORS[operator], (total, value), at)
        return total

    def _call(self, node: Call) -> Number:
        return calculate(FUNCTIONS[node.function][0], tuple(map(self._value, node.arguments)), node.at)

    def _signed(self, node: Signed) -> Number:
        value = self._value(node.inner)
        return -value if node.sign == "-" else value

    def _inner(self, node: Brackets | Labelled) -> Number:
        return self._value(node.inner)

    def _draw(self, count: int, die: Any, at: int) -> Sequence[int]:
        """What `count` dice show. `die` is a number of sides, or a key of SPECIAL_FACES."""
        if type(die) is str:
            shown = SPECIAL_FACES[die]
            return [shown[face - 1] for face in self._draw(count, len(shown), at)]
        if len(self.faces) + count > limits.MAX_DICE:
            raise limits.too_many_dice(at)
        faces = self._source(count, die) if count else ()
        self.faces += faces
        return faces

    def _dice(self, node: Dice) -> Number:
        count, die, modifiers, at = node
        if type(count) is not int:
            count = whole_number(self._value(count), "dice", at)
        if not isinstance(die, (int, str)):
            die = whole_number(self._value(die), "sides", at)
            limits.check_sides(die, modifiers, at)
        results = self._draw(count, die, at)
        if not modifiers:
            self.throws.append(Throw(die, results))
            return sum(results)
        top_face = die if isinstance(die, int) else SPECIAL_FACES[die][-1]
        throw = ModifiedThrow(die, results, top_face, partial(self._draw, 1, die, at))
        self.throws.append(throw)
        return throw.apply(modifiers)

    def _pool(self, node: Pool) -> Number:
        totals, throws_of_entry = [], []
        for entry in node.entries:
            before = len(self.throws)
            totals.append(self._value(entry))
            throws_of_entry.append(self.throws[before:])
        throw = ModifiedThrow(None, totals)
        self.throws.append(throw)
        total = throw.apply(node.modifiers)
        for position in throw.discarded:
            for inner in throws_of_entry[position]:
                inner.discarded = range(len(inner.results))
        return calculate(Fraction, (total,), node.at)


# A table, since `match` tries each class in turn and this is the hot path.
_VALUE_OF: dict[type, Callable[[Evaluation, Any], Number]] = {
    int: lambda _, number: number,
    Fraction: lambda _, number: number,
    Dice: Evaluation._dice,
    Pool: Evaluation._pool,
    Chain: Evaluation._chain,
    Call: Evaluation._call,
    Signed: Evaluation._signed,
    Brackets: Evaluation._inner,
    Labelled: Evaluation._inner,
}
