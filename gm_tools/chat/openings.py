"""Remembers what the grammar made of a line's opening, which is its time and sender, so that it is parsed only once.

A long log is mostly talk by the same few people. Nothing here decides what a line means: a line is recalled only if
the parser has read another that opens alike, and found that all the rest of that one was words.
"""

import re

from msgspec import Struct

from gm_tools.chat import stamps
from gm_tools.chat.messages import Message

_PARTS = re.compile(
    r"(00\||\w++ \[|)"  # what stands before the time,
    r"([^:<(\t|]{0,24}+:\d\d[-+:.\d]*+|)"  # the time,
    r"(\|\w{4}\|[^|]*+\||\] ChatLog 00:\w{4}:[^:]*+:|.[^:>)\t]*+(?:[:>)]++[ \t]++|\t|:(?![/\\\d])))"  # the sender,
    r"(\S.*)"  # and the words.
)
# Every roll has a number near its end, or a bot's mark.
_DIGIT = re.compile(r"\d")
_NEAR_THE_END = 20
# No roll is as plain as this: each has a bracket, an exclamation mark or a letter of another language.
_PLAIN_WORDS = re.compile(r"[A-Za-z0-9 ,.'?]*")
_AS_ZEROS = str.maketrans("123456789", "0" * 9)
_MOST_KEPT = 5_000

_Key = tuple[str, str, str]


class _Opening(Struct, frozen=True, gc=False):
    kind: str
    speaker: str
    channel: str
    stamp: slice


class Openings:
    """Those of one log."""

    def __init__(self) -> None:
        self._known: dict[_Key, _Opening] = {}

    def recall(self, line: str) -> tuple[str, Message] | None:
        """The kind of line and its message, if it is talk with a known opening."""
        if not (self._known and (parts := _split(line)) and (opening := self._known.get(parts[0]))):
            return None
        stamp = line[opening.stamp]
        latest = stamps.latest(stamp) if stamp else None
        return opening.kind, Message(opening.speaker, parts[1], None, stamp, latest, channel=opening.channel)

    def learn(self, line: str, kind: str, message: Message) -> None:
        """`kind` and `message` are the parser's reading of a line that has a speaker and no roll."""
        if not (len(self._known) < _MOST_KEPT and (parts := _split(line))):
            return
        (before, time, _), words = parts
        start = line.find(message.stamp)
        stamp = slice(start, start + len(message.stamp))
        # The digits that a key leaves out must all be the time's.
        others = line[len(before) : start] + line[stamp.stop : len(before + time)]
        if words == message.text and not _DIGIT.search(others):
            self._known[parts[0]] = _Opening(kind, message.speaker, message.channel, stamp)


def _split(line: str) -> tuple[_Key, str] | None:
    """The opening, whatever its time, and the words. None if they could be anything but talk."""
    if not (parts := _PARTS.match(line)):
        return None
    before, time, sender, words = parts.groups()
    if before == "00|":
        words = words.rpartition("|")[0].rstrip()
    has_mark = "🎲" in line or "⟵" in words or ":game_die:" in line or "\t" in words
    may_be_roll = _DIGIT.search(words, max(len(words) - _NEAR_THE_END, 0)) and not _PLAIN_WORDS.fullmatch(words)
    if has_mark or not words or may_be_roll:
        return None
    return (before, time.translate(_AS_ZEROS), sender), words
