"""What the grammar made of each line of a built-in sheet, kept so that later runs need not load the grammar."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pkgutil import get_data
from typing import Any

from gm_tools.kept import kept_answers

# The answers so far for the sheet that is being read, by question. None for a sheet that is not kept.
_answers: ContextVar[dict[str, Any] | None] = ContextVar("answers", default=None)


@contextmanager
def keeping(name: str) -> Iterator[None]:
    """Keeps the grammar's answers under this name while a sheet is read."""
    grammar = zlib.crc32(get_data("gm_tools.grammars", "sheet.lark") or b"")
    with kept_answers(f"{name}-{grammar:08x}") as answers:
        token = _answers.set(answers)
        try:
            yield
        finally:
            _answers.reset(token)


def kept(question: str, ask: Callable[[], Any]) -> Any:
    """The tree, or the yes or no, that the grammar gives."""
    if (answers := _answers.get()) is None:
        return ask()
    if question not in answers:
        answers[question] = _as_lists(ask())
    return _as_tree(answers[question])


def _as_lists(node: Any) -> Any:
    """A tree or a token in a form that can be stored."""
    if node is None or isinstance(node, bool):
        return node
    if hasattr(node, "type"):
        return [node.type, str(node), node.start_pos, node.end_pos]
    return [str(node.data), [*map(_as_lists, node.children)]]


def _as_tree(plain: Any) -> Any:
    from lark import Token, Tree

    match plain:
        case [kind, text, start, end]:
            return Token(kind, text, start_pos=start, end_pos=end)
        case [rule, children]:
            return Tree(rule, [*map(_as_tree, children)])
    return plain
