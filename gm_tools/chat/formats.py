"""Reads chat text into messages, telling its formats apart as it goes."""

import re
from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from gm_tools.chat import discord_headers, rolls, stamps
from gm_tools.chat.dice_bots import DiceBots, is_dice_bot
from gm_tools.chat.discord import AVRAE_COMMAND, EXPORT_RULE, Avrae, Discord, is_avrae
from gm_tools.chat.discord_exports import read_export
from gm_tools.chat.forgery import Headers
from gm_tools.chat.foundry import Foundry
from gm_tools.chat.lines import Line, read_lines
from gm_tools.chat.messages import Message
from gm_tools.chat.openings import Openings
from gm_tools.chat.roll20 import NAMING, ROLLING, Roll20
from gm_tools.chat.roll20_archive import Archive
from gm_tools.errors import Refusal

# str.splitlines would also split at IRC's codes for italics, and at separators that a player can type.
_LINE_END = re.compile(r"\r\n?|\n")
# "rolls a 4" may be the start of "rolls a 412."
_CUT_RANDOM = re.compile(r"(?: rolls? an?| würfelt eine| würfelst eine) +\d+ ?\Z")
# A page starts on the first line, or below a title. Further down, it could be something that a player has typed.
_PAGE = re.compile(
    r"""(?:[^:<\n]*\n)?(?:<!doctype html|<!-- saved from|<html(?: \w+=|><|>$)|<div (?:class|id)=["'])""", re.I | re.M
)
_LINES_A_PARSE = 500
_HEADERS = ("EXPORT_HEADER", "DISCORD_HEADER")
_MAY_START_A_HEADER = (*_HEADERS, "SEPARATOR", "TEXT", "EVENT")
_WITHOUT_MESSAGE = ("SEPARATOR", "AGE", "CLOCK")
_AVRAE_LABELS = ("Result", "Total")


def read_chat(text: str, now: float) -> list[Message]:
    """A roll that the text ends in the middle of gives no message."""
    if (exported := read_export(text)) is not None:
        return exported
    stream = ChatStream()
    messages = stream.feed(_LINE_END.split(text), now) + stream.close()
    if stream.is_page and not messages:
        raise Refusal(
            "That web page has no Roll20 messages. Save Roll20's archive as a complete page, or copy its text."
            " From Discord, export as plain text."
        )
    if messages and (roll := messages[-1].roll) and _CUT_RANDOM.search(text[-30:]):
        messages[-1] = replace(messages[-1], roll=rolls.flawed(roll, "the copy may end in the middle of it"))
    return messages


def read_line(line: str, now: float) -> Message | None:
    """None if the line is not chat."""
    stamps.now.set(now)
    lines = read_lines([line])
    if not lines:
        return None
    kind, message = lines[0].kind, lines[0].message
    is_header = kind in _HEADERS or discord_headers.may_be_exported(lines[0])
    if is_header or kind in ("MENTION", "BOT_ROLL") or (kind in NAMING and ROLLING.match(message.text)):
        if rolled := [message for message in read_chat(line, now) if message.roll]:
            return rolled[0]
        raise Refusal("That is the first line of a longer message. Copy all of it and use /paste, or /read its file.")
    return message if message.text and kind not in ("TEXT", *_WITHOUT_MESSAGE) else None


class ChatStream:
    """Reads a log as it grows. Once a header has shown whose lines follow, no other format is looked for."""

    def __init__(self) -> None:
        self._messages: list[Message] = []
        self._held: list[Line] = []
        self._avrae, self._roll20 = Avrae(self._messages), Roll20(self._messages)
        self._headers = Headers(self._messages)
        self._under_header: Foundry | Discord | None = None
        self._openings = Openings()
        self._top: list[str] = []
        self._archive: Archive | None = None

    @property
    def is_page(self) -> bool:
        return self._archive is not None

    @property
    def is_between_messages(self) -> bool:
        """Whether all that was fed has been given, and a new stream could go on from here."""
        has_context = self._under_header or self._archive or self._roll20.is_speaking or self._avrae.was_heard
        return not (self._held or has_context)

    def feed(self, lines: Iterable[str], now: float) -> list[Message]:
        """`lines` are complete, with or without their line ends."""
        stamps.now.set(now)
        remaining = iter(lines)
        while batch := [*islice(remaining, _LINES_A_PARSE)]:
            if archive := self._archive or self._page_begun_by(batch):
                archive.feed("\n".join(batch) + "\n")
            else:
                self._held += read_lines(batch, self._openings)
                self._work_through(hold=True)
        return self._released()

    def _page_begun_by(self, lines: list[str]) -> Archive | None:
        if len(self._top) < 2:
            self._top += islice(filter(None, (line.strip("\ufeff \t\r\n") for line in lines)), 2 - len(self._top))
            if _PAGE.match("\n".join(self._top)):
                self._archive = Archive(self._messages)
        return self._archive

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
        self._headers.mark_doubts()
        messages = self._messages.copy()
        self._messages.clear()
        if self._avrae.was_heard:
            return [Message("", m.text, None, m.stamp) if _is_for_avrae(m) else m for m in messages]
        return messages

    def _work_through(self, *, hold: bool) -> None:
        lines, place = self._held, 0
        end = len(lines)
        while hold and end > max(len(lines) - discord_headers.MOST_LINES + 1, 0) and _depends_on_next(lines[end - 1]):
            end -= 1
        while place < end:
            line = lines[place]
            if self._avrae.take(line) or self._roll20.take_piece(line):
                place += 1
            elif (self._under_header or line.kind in _MAY_START_A_HEADER) and (
                length := self._take_header(line, lines[place + 1 : place + discord_headers.MOST_LINES])
            ):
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
            self._under_header = Foundry(self._messages, self._headers, is_export=True)
            self._under_header.take(line)
            return 1
        if isinstance(current, Discord) or current is None:
            if length := self._take_discord_header(current, line, following):
                return length
            if current or line.kind != "TEXT" or self._roll20.is_speaking:
                return 0
        elif current.is_export:
            return 0
        if next_kind != "AGE":
            return 0
        sidebar = current if isinstance(current, Foundry) else Foundry(self._messages, self._headers, is_export=False)
        self._under_header, age = sidebar, following[0].source
        sidebar.begin(Message(line.source, latest=stamps.before_now(age)), age)
        return 2

    def _take_discord_header(self, current: Discord | None, line: Line, following: list[Line]) -> int:
        """A log is a copy or an export throughout, so a header of the other kind is only somebody's words."""
        if not current and line.source == EXPORT_RULE and following and following[0].source.startswith("Guild: "):
            self._under_header = Discord(self._messages, self._avrae, self._headers, is_export=True)
            return 1
        header = None
        if not current or current.is_export:
            header = discord_headers.exported(line, following, is_certain=bool(current))
        if not (header or (current and current.is_export)):
            header = discord_headers.copied(line, following, is_certain=bool(current))
        if header is None:
            return 0
        discord = current or Discord(self._messages, self._avrae, self._headers, is_export=header.is_exported)
        discord.begin(header)
        self._under_header = discord
        return header.length

    def _take(self, line: Line) -> None:
        message = line.message
        if self._under_header:
            self._under_header.take(line)
        elif line.kind == "MENTION" or (line.mention and line.kind == "NAMED"):
            self._avrae.begin(line, message.speaker, message.latest, is_bot=is_avrae(message.speaker))
        elif line.has_bot_roll and line.kind in ("BOT_ROLL", "NAMED") and not self._roll20.is_speaking:
            is_bot = is_dice_bot(message.speaker)
            self._messages.append(DiceBots().answer(line, message.speaker, message.latest, is_bot=is_bot))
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
    if line.kind == "TEXT":
        return line.source.startswith(("[", EXPORT_RULE)) or any(map(str.isalpha, line.source))
    return line.kind == "SEPARATOR" or discord_headers.may_be_exported(line)
