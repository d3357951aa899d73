"""Recognises the simple expressions that games can ask for die by die."""

from gm_tools.dice import limits
from gm_tools.dice.parsing import parse
from gm_tools.dice.tree import Brackets, Chain, Dice, Labelled, Node, Signed


def plain_dice(text: str) -> tuple[int, ...] | None:
    """The sides of each die, if `text` is only unmodified numbered dice added together."""
    tree, _ = parse(text)
    sides: list[int] = []
    numbers: list[int] = []
    return tuple(sides) if _collect(tree, 1, sides, numbers) and not numbers else None


def dice_and_bonus(text: str) -> tuple[tuple[int, ...], int] | None:
    """As `plain_dice`, with whole numbers added or subtracted as the bonus. None if there is a comment."""
    tree, comment = parse(text)
    sides: list[int] = []
    numbers: list[int] = []
    return (tuple(sides), sum(numbers)) if _collect(tree, 1, sides, numbers) and not comment else None


def _collect(node: Node, sign: int, sides: list[int], numbers: list[int]) -> bool:
    """Adds the node's dice and numbers to the lists. False if it holds anything else."""
    match node:
        case int():
            numbers.append(sign * node)
            return True
        case Dice(int(count), int(die), (), at) if sign > 0:
            if len(sides) + count > limits.MAX_DICE:
                raise limits.too_many_dice(at)
            sides += [die] * count
            return True
        case Brackets(inner) | Labelled(inner) | Signed("+", inner):
            return _collect(inner, sign, sides, numbers)
        case Signed("-", inner):
            return _collect(inner, -sign, sides, numbers)
        case Chain(first, steps):
            return _collect(first, sign, sides, numbers) and all(
                operator in "+-" and _collect(Signed(operator, operand), sign, sides, numbers)
                for operator, operand, _ in steps
            )
    return False
