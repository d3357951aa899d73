"""Reads each line of a chat by itself, with grammars/chat.lark."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from gm_tools.chat import channels, ffxiv, rolls, stamps
from gm_tools.chat.messages import YOU, HeardRoll, Message, Presence
from gm_tools.chat.openings import Openings
from gm_tools.engine.requests import BARE_DICE
from gm_tools.parsers import load_parser
from gm_tools.text import harmless, squeezed

if TYPE_CHECKING:
    from lark import Lark, Token

# Discord's longest message.
LONGEST_LINE = 4_000
_CROSS_WORLD = "\ue05d"
_IRC_CODES_AND_GLYPHS = re.compile("\x03(?:[0-9]{1,2}(?:,[0-9]{1,2})?)?|[\x02\x0f\x11\x16\x1d-\x1f\ue000-\uf8ff]")


class Line(Struct, gc=False):
    """`kind` is the terminal that tells its format, and `message` what the line means if it stands alone."""

    kind: str
    message: Message
    # Whom a line of Avrae's mentions.
    mention: str = ""
    source: str = ""
    # Whether the message's text is like a dice bot's answer in one line.
    has_bot_roll: bool = False

    def typed_by(self, speaker: str, stamp: str = "", latest: float | None = None) -> Message:
        """The line as a part of somebody's message, whatever it looks like."""
        roll = rolls.flawed(self.message.roll, rolls.TYPED) if speaker and self.message.roll else None
        return Message(speaker, self.source, roll, stamp, latest)


def read_lines(raw_lines: Iterable[str], openings: Openings | None = None) -> list[Line]:
    """Blank lines are left out, and lines that are alike are one object. A log's `openings` are used, and added to."""
    openings, sources = openings or Openings(), [*filter(None, map(_cleaned, raw_lines))]
    lines: dict[str, Line] = {}
    unknown = []
    for source in dict.fromkeys(sources):
        if len(source) <= LONGEST_LINE and (known := openings.recall(source)):
            lines[source] = Line(*known, "", source.replace("\t", " "))
        else:
            unknown.append(source)
    lines.update(zip(unknown, _parsed(unknown, openings), strict=True))
    return [lines[source] for source in sources]


def _parsed(sources: list[str], openings: Openings) -> list[Line]:
    if not sources:
        return []
    # A line that had to be cut is marked as an event, since its start alone could mean something else.
    text = "\n".join(source if len(source) <= LONGEST_LINE else "* cut" for source in sources)
    lines: Any = _parser().parse(text + "\n", "log")
    for line, source in zip(lines, sources, strict=True):
        line.source = source[:LONGEST_LINE].replace("\t", " ")
        if len(source) > LONGEST_LINE:
            line.message = Message("", line.source)
        elif line.message.speaker and not line.message.roll:
            openings.learn(source, line.kind, line.message)
    return [*lines]


def fields(terminal: str, text: str, after: str = "") -> dict[str, str]:
    """What the grammar marks in a terminal. Empty if the text is not that terminal."""
    pattern, names = _pattern(terminal)
    groups = found.groups() if (found := pattern.fullmatch(after + text, len(after))) else ()
    return {name: value for name, value in zip(names, groups, strict=False) if value is not None}


def _cleaned(line: str) -> str:
    """Tabs stay for now, as WeeChat's columns need them."""
    line = line[: 2 * LONGEST_LINE]
    if not line.replace("\t", " ").isprintable():
        line = _IRC_CODES_AND_GLYPHS.sub("", line.replace(_CROSS_WORLD, "@"))
    if not (line.isascii() and line.isprintable()):
        line = "\t".join(map(harmless, line.split("\t")))
    return line.strip()


@cache
def _parser() -> "Lark":
    return load_parser("chat", _Build(), ["log"])


@cache
def _pattern(terminal: str) -> tuple[re.Pattern[str], list[str]]:
    pattern = _parser().get_terminal(terminal).pattern.to_regexp()
    return re.compile(pattern), re.findall(r"\(\?#(\w+)\)", pattern)


@lru_cache(maxsize=1024)
def _name(text: str) -> str:
    return ffxiv.with_world_apart(" ".join(text.split()).removesuffix(" (GM)"))


def _speaker(found: dict[str, str]) -> str:
    return YOU if "self" in found else _name(found.get("who", ""))


@lru_cache(maxsize=1024)
def _sender(terminal: str, text: str) -> tuple[str, str, str]:
    """The kind of line, its speaker and its channel."""
    # A terminal may look back at the end of a time.
    found = fields(terminal, text, after="0  ")
    marked = next((name for name in ("party", "alliance", "say", "yell", "tell") if name in found), "")
    if "whisper" in found:
        return "WHISPER", _speaker(found), channels.TELL
    return terminal, _speaker(found), channels.named(found.get("channel", marked))


@lru_cache(maxsize=4096)
def _roll(terminal: str, text: str) -> tuple[str, HeardRoll]:
    """The roller, if the text names one, and the roll."""
    found = fields(terminal, text)
    face, sides = int(found["face"]), int(found.get("sides", BARE_DICE))
    is_whole_die = int(found.get("lowest", 1)) == 1 and (sides > 0 or "sides" not in found)
    return _speaker(found), HeardRoll((sides,), (face,), face, "" if is_whole_die else "its range does not start at 1")


def _message(speaker: str, text: str, roll: HeardRoll | None, stamp: str, channel: str = "") -> Message:
    latest = stamps.latest(stamp) if stamp else None
    return Message(speaker, text.replace("\t", " ").strip(), roll, stamp, latest, channel=channel)


def _stamp(token: "Token | None") -> str:
    return token.strip("[] \t") if token else ""


def _logged(stamp: str, sender: "Token", body: "Token") -> Message:
    """These loggers name every line's channel, which shows whether a roll is real."""
    found, text = fields(sender.type, sender), str(body)
    label = ffxiv.act_channel(found["code"]) if "code" in found else found["channel"]
    channel, stamp = channels.named(label), found.get("stamp", stamp)
    speaker = YOU if squeezed(label) in channels.TELLS_SENT else _speaker(found)
    if "checksum" in found:
        text, has_checksum, rest = text.rpartition("|")
        if not has_checksum:
            return _message("", rest, None, stamp)
    if body.type not in ("ROLL", "DICE"):
        return _message(speaker if channel in channels.SPOKEN else "", text, None, stamp, channel)
    roller, roll = _roll(body.type, text + "\n" if "checksum" in found else text)
    if roller and channel == channels.RANDOM:
        return _message(roller, text, roll, stamp, channel)
    flaw = rolls.TYPED if roller or channel not in channels.GROUPS else ""
    return _message(speaker, text, rolls.flawed(roll, flaw) if speaker else None, stamp, channel)


def _has_dice_command(kind: str, speaker: str, channel: str) -> bool:
    """World of Warcraft has a `[Party]` too, but its names are one word."""
    return kind in ("GROUP_SENDER", "NAMED") or (channel in channels.GROUPS and " " in speaker)


class _Build:
    def log(self, lines: list[Line]) -> list[Line]:
        return lines

    def said(self, children: list[Any]) -> Line:
        stamp, sender, body = children
        if sender.type == "LOGGER":
            return Line("LOGGER", _logged(_stamp(stamp), sender, body))
        (kind, speaker, channel), roll, mention = _sender(sender.type, sender.value), None, ""
        if body.type == "MENTION":
            mention = _speaker(fields(body.type, body))
        elif body.type in ("ROLL", "DICE") and speaker:
            is_rolled = body.type == "DICE" and _has_dice_command(kind, speaker, channel)
            roll = rolls.flawed(_roll(body.type, body.value)[1], "" if is_rolled else rolls.TYPED)
        message = _message(speaker, body, roll, _stamp(stamp), channel)
        return Line(kind, message, mention, has_bot_roll=body.type == "BOT_ROLL")

    def moved(self, children: list[Any]) -> Line:
        stamp, body = children
        found = fields(body.type, body)
        presence = Presence(found["who"], "left" in found, found.get("new", ""))
        return Line("EVENT", replace(_message("", body, None, _stamp(stamp)), presence=presence))

    def rolled(self, children: list[Any]) -> Line:
        stamp, body = children
        roller, roll = _roll(body.type, body.value)
        return Line("ROLL", _message(roller, body, roll, _stamp(stamp)))

    def unsaid(self, children: list[Any]) -> Line:
        stamp, body = children
        if body.type == "CLOCK" or body.value == "\n":
            return Line("CLOCK", _message("", "", None, body.strip() or _stamp(stamp)))
        mention = _speaker(fields(body.type, body)) if body.type == "MENTION" else ""
        message = _message("", body, None, _stamp(stamp), channels.SYSTEM if body.type == "EVENT" else "")
        has_bot_roll = body.type == "BOT_ROLL" and not stamp
        return Line("EVENT" if stamp else body.type, message, mention, has_bot_roll=has_bot_roll)

    def header(self, children: list[Any]) -> Line:
        """Discord's "Today" becomes "Yesterday" overnight, so the day is no part of the stamp."""
        kind, found = children[0].type, fields(children[0].type, children[0])
        latest = stamps.latest(found.get("day", "") + found["stamp"], month_first=kind == "EXPORT_HEADER")
        return Line(kind, Message(" ".join(found["who"].split()), "", None, found["stamp"], latest))
