"""DiscordChatExporter's JSON and CSV files. They show where each message ends, so no header in them can be forged."""

import csv
import re
from datetime import datetime
from io import StringIO

from msgspec import DecodeError, Struct, json

from gm_tools.chat.dice_bots import DiceBots, is_dice_bot
from gm_tools.chat.discord import AVRAE_COMMAND, Avrae, is_avrae
from gm_tools.chat.lines import LONGEST_LINE, read_lines
from gm_tools.chat.messages import Message
from gm_tools.errors import Refusal
from gm_tools.text import harmless

_START = re.compile(r'[\s\ufeff]*(?:(\{)\s*"guild":|"?AuthorID"?([,;]))')


class _Author(Struct, gc=False):
    name: str


class _Post(Struct, gc=False):
    author: _Author
    timestamp: str
    content: str


class _Export(Struct):
    messages: list[_Post]


def read_export(text: str) -> list[Message] | None:
    """None for any other text."""
    if not (start := _START.match(text)):
        return None
    text = text.lstrip("\ufeff \r\n")
    try:
        return _messages(json.decode(text, type=_Export).messages if start[1] else _rows(text, start[2]))
    except (DecodeError, csv.Error, KeyError, ValueError, OverflowError, OSError) as error:
        raise Refusal(f"That export from Discord cannot be read ({error}). Export it again as plain text.") from error


def _rows(text: str, delimiter: str) -> list[_Post]:
    rows = csv.DictReader(StringIO(text, newline=""), delimiter=delimiter, restval="")
    return [_Post(_Author(row["Author"]), row["Date"], row["Content"]) for row in rows if row["Author"]]


def _messages(posts: list[_Post]) -> list[Message]:
    """As in a copy, each line is a message."""
    messages: list[Message] = []
    avrae, bots = Avrae(messages), DiceBots()
    for post in posts:
        name, texts = harmless(post.author.name), post.content.split("\n")
        latest = datetime.fromisoformat(post.timestamp).timestamp()
        if not (is_avrae(name) or is_dice_bot(name)):
            for text in filter(None, (harmless(text).strip()[:LONGEST_LINE] for text in texts)):
                bots.hear(name, text)
                messages.append(Message("" if AVRAE_COMMAND.match(text) else name, text, None, post.timestamp, latest))
            continue
        for line in read_lines(texts):
            if line.has_bot_roll and not line.message.speaker:
                messages.append(bots.answer(line, name, latest, is_bot=is_dice_bot(name)))
            elif not avrae.take(line) and line.kind == "MENTION":
                avrae.begin(line, name, latest, is_bot=is_avrae(name))
    return messages
