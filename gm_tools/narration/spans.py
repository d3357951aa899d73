"""A line of narration, as pieces of text that each have a role. No piece holds markup."""

from typing import Literal

from msgspec import Struct

Role = Literal["text", "strong", "name", "money", "die", "card", "red-card", "command", "roll"]


class Span(Struct, frozen=True, array_like=True, gc=False):
    """A piece of a line. The text of a `roll` is the sides of some dice, which each target turns into its command."""

    text: str
    role: Role = "text"


Line = tuple[Span, ...]


def lines_of(*texts: str) -> list[Line]:
    return [(Span(line),) for text in texts for line in text.split("\n")]


def plain(line: Line) -> str:
    return "".join([f"[{span.text}]" if span.role == "die" else span.text for span in line])
