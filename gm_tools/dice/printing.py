"""Trees and throws as plain text."""

from gm_tools.dice.limits import MAX_DIGITS
from gm_tools.dice.throws import Throw
from gm_tools.dice.tree import Brackets, Call, Chain, Dice, Labelled, Modifier, Node, Number, Pool, Signed

# Stands where a throw is shown. The parser refuses this character, so no label holds one.
_GAP = "\0"
_FACE_NAMES: dict[object, dict[Number, str]] = {"F": {-1: "-1", 0: "0", 1: "+1"}, "c": {0: "tails", 1: "heads"}}
# Looking a face up is about twice as quick as writing it.
_COMMON_FACES: dict[Number, str] = {face: str(face) for face in range(101)}


def layout(tree: Node) -> str:
    """The normalised formula as a %-template, with a place for each throw."""
    return _write(tree).replace("%", "%%").replace(_GAP, " (%s)")


def formula(tree: Node) -> str:
    return _write(tree).replace(_GAP, "")


def write_number(number: Number) -> str:
    """A decimal where a short one is exact (3.5), or else a fraction (10/3)."""
    if number.denominator == 1 or 10**MAX_DIGITS % number.denominator:
        return str(number)
    whole, decimals = divmod(int(abs(number) * 10**MAX_DIGITS), 10**MAX_DIGITS)
    return f"{'-' if number < 0 else ''}{whole}.{decimals:0{MAX_DIGITS}}".rstrip("0")


def write_throw(throw: Throw) -> str:
    names = _FACE_NAMES.get(throw.die, _COMMON_FACES)
    words = [names.get(result) or write_number(result) for result in throw.results]
    if throw.marks:
        for position, mark in throw.marks.items():
            words[position] += " " + mark
    return ", ".join(words) or "no dice"


def _write(node: Node | str) -> str:
    if isinstance(node, (int, str)):
        return str(node)
    if isinstance(node, Dice):
        return f"{_write(node.number)}d{_write(node.sides)}{''.join(map(_write_modifier, node.modifiers))}{_GAP}"
    if isinstance(node, Chain):
        text = _write(node.first)
        for operator, operand, _ in node.steps:
            text += f" {operator} {_write(operand)}"
        return text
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
        return f"{{{', '.join(map(_write, node.entries))}}}{''.join(map(_write_modifier, node.modifiers))}{_GAP}"
    return write_number(node)


def _write_modifier(modifier: Modifier) -> str:
    name, amount, comparison, target = modifier
    text = name if amount is None else f"{name}{amount}"
    if target is None:
        return text
    return f"{text}{target}" if amount is None and comparison == "=" else f"{text}{comparison}{target}"
