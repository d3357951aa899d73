"""Recognises a test of a whole roll's total, as in `3d6>=15` or `1d20+5 >= 15`."""

import re

from gm_tools.dice.shapes import binder_of
from gm_tools.dice.tree import KEEP_OR_DROP, Chain, Dice, Node
from gm_tools.errors import Refusal

# Never < or > alone, which include their number in some tools and not in others.
# In `6d6r<=2` and `7d12cs>=9` the comparison is the modifier's, which shows without a parse.
_TEST = r"([^<>=#]*[^<>=#\s])(?<![rox!pf])(?<!cs)\s*([<>]=)\s*([0-9]{1,9})(?=$|[\s#]|[,;]\s)"


def total_test(notation: str, target: str) -> tuple[Node, re.Match[str]] | None:
    """The roll, and where its text, the comparison and the number stand. None if single dice may have been meant."""
    if not (found := re.match(_TEST, notation)):
        return None
    try:
        bind, end = binder_of(found[1])
        tree = bind(found[1], target)
    except Refusal:
        return None
    # A leading sign may be Dice Maiden's advantage.
    if end is not None or notation.lstrip()[0] in "+-":
        return None
    last = tree.steps[-1][1] if isinstance(tree, Chain) else tree
    if isinstance(last, Dice):
        is_plain = all(modifier.name in KEEP_OR_DROP for modifier in last.modifiers)
        return (tree, found) if is_plain and isinstance(last.sides, int) and int(found[3]) > last.sides else None
    return (tree, found) if isinstance(tree, Chain) and isinstance(last, int) else None
