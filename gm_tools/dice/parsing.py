"""Text to syntax tree and comment."""

import re

from gm_tools.dice import limits, slips
from gm_tools.dice.advantage import with_leading_sign
from gm_tools.dice.shapes import binder_of
from gm_tools.dice.totals import total_test
from gm_tools.dice.tree import Brackets, Modifier, Node, Pool
from gm_tools.errors import Refusal

# One character for one, so that offsets still fit the text as it was typed.
_PASTED_CHARACTERS = {
    **str.maketrans("−–‐‑×✕·⋅∗÷∕’\u200b\u2060\ufeff", "----*****//'   "),
    **str.maketrans("﹣➖﹢➕✖", "--++*"),
    **{full_width: full_width - 0xFEE0 for full_width in range(0xFF01, 0xFF5F)},
}


def parse(text: str, target: str = "") -> tuple[Node, str]:
    """The tree and the comment. `target` is the chat whose dice the writer knows."""
    limits.check_size(text)
    if not text.isprintable() and (control := re.search(r"[\0-\b\x0e-\x1b\x7f-\x9f\ud800-\udfff]", text)):
        raise Refusal("There is an unprintable character here. Type the roll again.", control.start())
    notation = text if text.isascii() else as_notation(text)
    end: int | None
    if "=" in notation and (test := total_test(notation, target)):
        tree, found = test
        tree, end = Pool((tree,), (Modifier("cs", None, found[2], int(found[3])),), 0), found.end()
    else:
        bind, end = binder_of(notation)
        tree = bind(notation, target)
        if notation.lstrip()[0] in "+-[":
            tree = _without_opening(tree, notation, end)
    if end is None:
        return tree, ""
    return tree, " ".join(text[slips.comment_start(notation, end) :].split())


def _without_opening(tree: Node, notation: str, end: int | None) -> Node:
    """Takes off the brackets of an inline roll, and reads a leading sign that means advantage."""
    return tree.inner if type(tree) is Brackets and "[[" in notation else with_leading_sign(tree, notation[:end])


def as_notation(text: str) -> str:
    """`text` with pasted signs as plain ones. A long dash is a minus before a number, and punctuation before a word."""
    return re.sub(r"[‒—―](?=\s*(?:[0-9]|[dD][0-9])|(?:e?adv|dis)\b)", "-", text.translate(_PASTED_CHARACTERS))
