"""A line of narration, as pieces of text that each have a role. No piece holds markup."""

from typing import Literal, NamedTuple

Role = Literal["text", "strong", "name", "money", "die", "card", "red-card", "command"]


class Span(NamedTuple):
    text: str
    role: Role = "text"


Line = tuple[Span, ...]


def plain(line: Line) -> str:
    return "".join([f"[{text}]" if role == "die" else text for text, role in line])
