"""Reads chat text into messages, telling its formats apart as it goes."""

import re
from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from gm_tools.chat import rolls, stamps
from gm_tools.chat.discord import AVRAE_COMMAND, BADGES, Avrae, Discord, is_avrae
from gm_tools.chat.foundry import Foundry
from gm_tools.chat.lines import Line, fields, header, read_lines
from gm_tools.chat.messages import Message
from gm_tools.chat.roll20 import NAMING, ROLLING, Roll20
from gm_tools.errors import Refusal

# str.splitlines would also split at IRC's codes for italics, and at separators that a player can type.
_LINE_END = re.compile(r"\r\n?|\n")
# "rolls a 4" may be the start of "rolls a 412."
_CUT_RANDOM = re.compile(r"(?: rolls? an?| würfelt eine| würfelst eine) +\d+ ?\Z")
_LINES_A_PARSE = 2_000
# A name and a badge can each stand on a line of their own above the time.
_HEADER_LINES = 3
_HEADERS = ("EXPORT_HEADER", "DISCORD_HEADER")
_WITHOUT_MESSAGE = ("SEPARATOR", "AGE", "CLOCK")
_AVRAE_LABELS = ("Result", "Total")


def read_chat(text: str) -> list[Message]:
    """A roll that the text ends in the middle of gives no message."""
    stream = ChatStream()
    messages = stream.feed(_LINE_END.split(text)) + stream.close()
    if messages and (roll := messages[-1].roll) and _CUT_RANDOM.search(text[-30:]):
        messages[-1] = replace(messages[-1], roll=rolls.flawed(roll, "the copy may end in the middle of it"))
    return messages


def read_line(line: str) -> Message | None:
    """None if the line is not chat."""
    lines = read_lines([line])
    if not lines:
        return None
    kind, message = lines[0].kind, lines[0].message
    if kind in _HEADERS or kind == "MENTION" or (kind in NAMING and ROLLING.match(message.text)):
        if rolled := [message for message in read_chat(line) if message.roll]:
            return rolled[0]
        raise Refusal("That is the first line of a longer message. Copy all of it and use /paste, or /read its file.")
    return message if message.text and kind not in ("TEXT", *_WITHOUT_MESSAGE) else None


class ChatStream:
    """Reads a log as it grows. Once a header has shown whose lines follow, no other format is looked for."""

    def __init__(self) -> None:
        self._messages: list[Message] = []
        self._held: list[Line] = []
        self._avrae, self._roll20 = Avrae(self._messages), Roll20(self._messages)
        self._under_header: Foundry | Discord | None = None

    def feed(self, lines: Iterable[str]) -> list[Message]:
        """`lines` are complete, with or without their line ends."""
        remaining = iter(lines)
        while batch := [*islice(remaining, _LINES_A_PARSE)]:
            self._held += read_lines(batch)
            self._work_through(hold=True)
        return self._released()

    def flush(self) -> list[Message]:
        """For when the log has gone quiet: gives what was kept back in case more of it followed."""
        self._work_through(hold=False)
        if isinstance(self._under_header, Foundry):
            self._under_header.flush()
        return self._released()

    def close(self) -> list[Message]:
        self._work_through(hold=False)
        if isinstance(self._under_header, Foundry):
            self._under_header.release()
        return self._released()

    def _released(self) -> list[Message]:
        messages = self._messages.copy()
        self._messages.clear()
        if self._avrae.was_heard:
            return [Message("", m.text, None, m.stamp) if _is_for_avrae(m) else m for m in messages]
        return messages

    def _work_through(self, *, hold: bool) -> None:
        lines, place = self._held, 0
        end = len(lines)
        while hold and end > max(len(lines) - _HEADER_LINES + 1, 0) and _depends_on_next(lines[end - 1]):
            end -= 1
        while place < end:
            line = lines[place]
            if self._avrae.take(line) or self._roll20.take_piece(line):
                place += 1
            elif length := self._take_header(line, lines[place + 1 : place + _HEADER_LINES]):
                place += length
            else:
                self._take(line)
                place += 1
        del lines[:place]

    def _take_header(self, line: Line, following: list[Line]) -> int:
        """How many lines the header has that starts here, if one does."""
        current = self._under_header
        next_kind = following[0].kind if following else ""
        if current is None and "EXPORT_HEADER" in (line.kind, line.kind == "SEPARATOR" and next_kind):
            if line.kind == "SEPARATOR":
                # The copy began within somebody's message.
                self._messages[:] = [Message("", message.text) for message in self._messages]
            self._under_header = Foundry(self._messages, is_export=True)
            self._under_header.take(line)
            return 1
        if isinstance(current, Discord) or current is None:
            if found := _discord_header(line, following, is_certain=current is not None):
                self._under_header = Discord(self._messages, self._avrae)
                self._under_header.begin(found[0])
                return found[1]
            if current or line.kind != "TEXT" or self._roll20.is_speaking:
                return 0
        elif current.is_export:
            return 0
        if next_kind != "AGE":
            return 0
        self._under_header = current or Foundry(self._messages, is_export=False)
        self._under_header.begin(Message(line.source, latest=stamps.before_now(following[0].source)))
        return 2

    def _take(self, line: Line) -> None:
        message = line.message
        if self._under_header:
            self._under_header.take(line)
        elif line.kind == "MENTION" or (line.mention and line.kind == "NAMED"):
            self._avrae.begin(line, message.speaker, message.latest, is_bot=is_avrae(message.speaker))
        elif line.kind == "NAMED" and message.speaker in _AVRAE_LABELS:
            self._messages.append(line.typed_by(""))
        elif not self._roll20.take(line) and line.kind not in _WITHOUT_MESSAGE:
            self._messages.append(message)


def _is_for_avrae(message: Message) -> bool:
    return bool(message.speaker and AVRAE_COMMAND.match(message.text))


def _depends_on_next(line: Line) -> bool:
    """True for what may be the start of a header, or a command that Avrae is about to answer."""
    if line.kind == "NAMED":
        return _is_for_avrae(line.message)
    return line.kind == "SEPARATOR" or (line.kind == "TEXT" and any(map(str.isalpha, line.source)))


def _discord_header(line: Line, following: list[Line], *, is_certain: bool) -> tuple[Message, int] | None:
    """The header and its number of lines. Where it `is_certain` to be Discord, a name may look like anything."""
    if line.kind == "DISCORD_HEADER":
        return line.message, 1
    if is_certain and "—" in line.source and (found := fields("DISCORD_HEADER", line.source + "\n")):
        return header("DISCORD_HEADER", found).message, 1
    if not following or not (is_certain or line.kind == "TEXT"):
        return None
    has_badge = following[0].source in BADGES
    last = following[-1 if has_badge else 0]
    if last.kind != "DISCORD_HEADER" or last.message.speaker not in ("", *BADGES):
        return None
    name = f"{line.source} {following[0].source if has_badge else last.message.speaker}".strip()
    return Message(name, "", None, last.message.stamp, last.message.latest), 2 + has_badge
