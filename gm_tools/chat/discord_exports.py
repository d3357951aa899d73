"""DiscordChatExporter's JSON and CSV files, which are read as the plain text that it would have written."""

import csv
import re
from collections.abc import Iterator
from datetime import datetime
from io import StringIO

from msgspec import DecodeError, Struct, json

from gm_tools.chat.discord import EXPORT_RULE
from gm_tools.errors import Refusal
from gm_tools.text import harmless

_START = re.compile(r'[\s\ufeff]*(?:(\{)\s*"guild":|"?AuthorID"?([,;]))')
# Signs that cannot be seen are left out when a line is read, so they may stand anywhere.
_LIKE_A_HEADER = re.compile(r"[^\[]*+\[[^:\]]*+:")


class _Author(Struct):
    name: str


class _Post(Struct):
    author: _Author
    timestamp: str
    content: str


class _Export(Struct):
    messages: list[_Post]


def as_plain_text(text: str) -> str:
    """Any other text is given back as it is."""
    if not (start := _START.match(text)):
        return text
    text = text.lstrip("\ufeff \r\n")
    try:
        posts = json.decode(text, type=_Export).messages if start[1] else _rows(text, start[2])
        return "\n".join([EXPORT_RULE, "Guild: exported", EXPORT_RULE, *(line for p in posts for line in _lines(p))])
    except (DecodeError, csv.Error, KeyError, ValueError, OverflowError, OSError) as error:
        raise Refusal(f"That export from Discord cannot be read ({error}). Export it again as plain text.") from error


def _rows(text: str, delimiter: str) -> list[_Post]:
    rows = csv.DictReader(StringIO(text, newline=""), delimiter=delimiter, restval="")
    return [_Post(_Author(row["Author"]), row["Date"], row["Content"]) for row in rows if row["Author"]]


def _lines(post: _Post) -> Iterator[str]:
    """These files show where a message ends, so a header that was typed inside one is turned into a quotation."""
    if post.content.strip():
        time = datetime.fromisoformat(post.timestamp).astimezone().isoformat(" ", "minutes")[:16]
        yield f"[{time}] {harmless(post.author.name)}"
        for line in re.split(r"[\r\n]", post.content):
            yield f"> {line}" if _LIKE_A_HEADER.match(line) else line
