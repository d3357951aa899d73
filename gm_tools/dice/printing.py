"""Trees and throws as plain text."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from gm_tools.dice.limits import MAX_DIGITS
from gm_tools.dice.throws import Throw
from gm_tools.dice.tree import CRIT_RANGES, Brackets, Call, Chain, Dice, Labelled, Modifier, Node, Number, Pool, Signed

# Stands where a throw is shown. The parser refuses this character, so no label holds one.
_GAP = "\0"


class _Numerals(dict[Number, str]):
    """The text of any number. Looking up a common one is much quicker than writing it."""

    def __missing__(self, number: Number) -> str:
        """A decimal where a short one is exact (3.5), or else a fraction (10/3)."""
        if number.denominator == 1 or 10**MAX_DIGITS % number.denominator:
            return str(number)
        whole, decimals = divmod(int(max(number, -number) * 10**MAX_DIGITS), 10**MAX_DIGITS)
        return f"{'-' if number < 0 else ''}{whole}.{decimals:0{MAX_DIGITS}}".rstrip("0")


write_number = _Numerals({number: str(number) for number in range(101)}).__getitem__
_WRITERS: dict[object, Callable[[Any], str]] = {
    None: write_number,
    "F": {-1: "-1", 0: "0", 1: "+1"}.__getitem__,
    "c": ("tails", "heads").__getitem__,
}


def layout(tree: Node) -> str:
    """The normalised formula as a %-template, with a place for each throw."""
    return _write(tree).replace("%", "%%").replace(_GAP, " (%s)")


def formula(tree: Node) -> str:
    return _write(tree).replace(_GAP, "")


def working(layout: str, throws: list[Throw]) -> str:
    """The layout with every result shown and marked."""
    shown = []
    for die, results, marks, _, sort in throws:
        write = write_number if type(die) is int else _WRITERS[die]
        if len(results) == 1 and not marks:
            shown.append(write(results[0]))
            continue
        words = [*map(write, results)]
        if marks:
            for position in marks:
                words[position] += " " + marks[position]
        if sort:
            words = _sorted(words, results, falling=sort == "sd")
        shown.append(", ".join(words) or "no dice")
    return layout % tuple(shown)


def _sorted(words: list[str], results: Sequence[Number], *, falling: bool) -> list[str]:
    return [words[position] for position in sorted(range(len(words)), key=results.__getitem__, reverse=falling)]


def _write(node: Node | str) -> str:
    if isinstance(node, Chain):
        text = _write(node.first)
        for operator, operand, _ in node.steps:
            text += f" {operator} {operand if type(operand) is int else _write(operand)}"
        return text
    if isinstance(node, Dice):
        number, sides = node.number, node.sides
        dice = f"{number}d{sides}" if type(number) is type(sides) is int else f"{_write(number)}d{_write(sides)}"
        return dice + _write_modifiers(node.modifiers) + _GAP if node.modifiers else dice + _GAP
    if isinstance(node, (int, str)):
        return str(node)
    if isinstance(node, Brackets):
        return f"({_write(node.inner)})"
    if isinstance(node, Signed):
        return node.sign + _write(node.inner)
    if isinstance(node, Labelled):
        inner = _write(node.inner)
        return f"{inner.removesuffix(_GAP)}[{node.label}]{_GAP if inner.endswith(_GAP) else ''}"
    if isinstance(node, Call):
        return f"{node.function}({', '.join(map(_write, node.arguments))})"
    if isinstance(node, Pool):
        return f"{{{', '.join(map(_write, node.entries))}}}{_write_modifiers(node.modifiers)}{_GAP}"
    return write_number(node)


@lru_cache(maxsize=256)
def _write_modifiers(modifiers: tuple[Modifier, ...]) -> str:
    text = ""
    for name, amount, comparison, target in modifiers:
        # Foundry has no spelling for these, and the dice that they match are marked.
        if name in CRIT_RANGES:
            continue
        text += name if amount is None else f"{name}{amount}"
        if target is not None:
            text += str(target) if amount is None and comparison == "=" else f"{comparison}{target}"
    return text
