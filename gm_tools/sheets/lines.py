"""Cuts a sheet, as people save it, into its lines and the blocks that are indented under them."""

import re
from collections.abc import Iterator

from msgspec import Struct, field

from gm_tools.errors import Refusal
from gm_tools.sheets import limits
from gm_tools.text import harmless

# What a word processor puts in place of the keys that were pressed.
_TYPED = str.maketrans({"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "–": "-", "—": "-", "\ufeff": None})
_BULLET = re.compile(r"([-*+•◦▪‣·\uf0b7]|\d{1,3}[.)]) ")
_COMMENT = re.compile(r'^((?:[^"#]|"[^"]*")*?)(?:^|\s)#.*')
_TAB_STOP = 4


class Line(Struct):
    """One line of a sheet, with the `block` under it. `text` has single spaces, and no comment or bullet."""

    number: int
    text: str
    indent: int = 0
    block: list["Line"] = field(default_factory=list)

    def fault(self, why: str, at: int = 0) -> "SheetFault":
        return SheetFault(self, why, at)

    @property
    def words(self) -> str:
        """The text in lower case outside quotes, with every character in its place, and no closing full stop."""
        if self.text.isascii() and '"' not in self.text:
            return self.text.lower().rstrip(".! ")
        lowered = re.sub(r'"[^"]*"|[^"]', lambda found: found[0] if found[0][1:] else found[0].lower()[0], self.text)
        return lowered.rstrip(".! ")

    def check_nothing_under(self) -> None:
        if self.block:
            raise self.block[0].fault("This is indented under a line that takes nothing under it.")

    def walk(self) -> Iterator["Line"]:
        yield self
        for line in self.block:
            yield from line.walk()


class SheetFault(Refusal):
    """A refusal that quotes the line, and points at the place."""

    def __init__(self, line: Line, why: str, at: int) -> None:
        super().__init__(f"Line {line.number}: {why}\n    {line.text}\n    {' ' * min(at, len(line.text))}^")
        self.line = line


def read_lines(text: str) -> list[Line]:
    """The lines at the left edge, each with its block."""
    if len(text) > limits.CHARACTERS:
        raise Refusal(f"That is too long for a rule sheet: the limit is {limits.CHARACTERS:,} characters.")
    top = Line(0, "", -1)
    above = [top]
    for line in _lines(text):
        while line.indent <= above[-1].indent:
            above.pop()
        if len(above) > limits.DEPTH:
            raise line.fault(f"This is indented too deeply: the limit is {limits.DEPTH} levels.")
        above[-1].block.append(line)
        above.append(line)
    if not top.block:
        raise Refusal("The sheet is empty. It starts with a title, such as: High Roll, for a pot")
    return top.block


def _lines(text: str) -> Iterator[Line]:
    for number, raw in enumerate(text.translate(_TYPED).splitlines(), 1):
        spaced = harmless(raw.expandtabs(_TAB_STOP))
        words = " ".join(spaced.split())
        if len(words) > limits.LINE_LENGTH:
            raise Line(number, words[:60] + "...").fault(f"A line has at most {limits.LINE_LENGTH} characters.")
        words = _COMMENT.sub(r"\1", words).strip() if "#" in words else words
        if bullet := _BULLET.match(words):
            words = words[bullet.end() :]
        # A row of dashes under a title says nothing, and nor does the fence that a chat puts round code.
        if words.strip("-=_*` "):
            yield Line(number, words, len(spaced) - len(spaced.lstrip()))
