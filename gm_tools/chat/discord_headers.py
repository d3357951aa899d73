"""The name and time above a Discord message, as copied from the client or written by DiscordChatExporter."""

import re
from functools import lru_cache

from msgspec import Struct

from gm_tools.chat import stamps
from gm_tools.chat.lines import Line, fields

# A name, a server tag, and a badge or role icon can each stand on a line of their own above the time.
MOST_LINES = 4
# What follows a name: a server tag, a role's icon, or a badge.
_TRIMMING = r"\[[^\[\]]{1,4}\](?: ?,(?: ?Server Tag: .*)?)?|Role icon, .*|APP|BOT|OP"
_TRIMMINGS = re.compile(rf"(?:(?:{_TRIMMING}) ?){{0,3}}")
_NAME = re.compile(
    rf"(.+?)((?:(?: |(?=\[)|(?<=[Aa]vrae)|(?<=[Rr]ollem)|(?<=Maiden)|(?<=#\d{{4}}))(?:{_TRIMMING})){{0,3}})"
)
_BADGE = re.compile(r"(?:APP|BOT)$")
_EXPORTED = re.compile(
    r"\[(\d{1,4}[-./](?:\d\d?|[A-Z][a-z]{2})[-./]\d{1,4},? )"
    r"(\d\d?:\d\d(?: ?[AaPp]\.?[Mm]\.?)?)\] (.{1,80}?)(?: \(pinned\))?"
)


class DiscordHeader(Struct, frozen=True, gc=False):
    """It takes up `length` lines. `day` is empty or ends in a space, and `trimmings` are what follows the name."""

    name: str
    day: str
    time: str
    length: int = 1
    trimmings: str = ""
    is_exported: bool = False

    @property
    def may_be_a_bot(self) -> bool:
        """An export has no badges, but it has user names, which nobody can share."""
        return self.is_exported or bool(_BADGE.search(self.trimmings))

    @property
    def latest(self) -> float | None:
        return stamps.latest(self.day + self.time)


def copied(line: Line, following: list[Line], *, is_certain: bool) -> DiscordHeader | None:
    """The header that starts at this line. Where it `is_certain` to be Discord, a name may look like anything."""
    if (is_certain or line.kind == "DISCORD_HEADER") and (found := _time_line(line)):
        parts = _NAME.fullmatch(found["who"])
        name, trimmings = parts.groups() if parts else ("", "")
        return DiscordHeader(name, found["day"], found["stamp"], 1, trimmings.strip())
    if not (is_certain or line.kind == "TEXT"):
        return None
    between: list[str] = []
    for below in following:
        found = _time_line(below)
        between.append(found["who"] if found else below.source)
        if not _TRIMMINGS.fullmatch(between[-1]):
            return None
        if found and (parts := _NAME.fullmatch(" ".join(line.source.split()))):
            trimmings = " ".join([parts[2], *between]).strip()
            return DiscordHeader(parts[1], found["day"], found["stamp"], 1 + len(between), trimmings)
    return None


def exported(line: Line, following: list[Line], *, is_certain: bool) -> DiscordHeader | None:
    """Other logs can have such a time too, but then the next line has one as well."""
    if not (is_certain or (may_be_exported(line) and following and not _has_a_time(following[0]))):
        return None
    found = _EXPORTED.fullmatch(line.source)
    return DiscordHeader(found[3], found[1], found[2], is_exported=True) if found else None


def may_be_exported(line: Line) -> bool:
    return line.kind == "EVENT" and bool(_EXPORTED.fullmatch(line.source)) and line.message.text[0] not in "*-"


def _has_a_time(line: Line) -> bool:
    return bool(line.message.stamp) and line.kind != "DISCORD_HEADER" and not may_be_exported(line)


def _time_line(line: Line) -> dict[str, str]:
    return _parts_of_time_line(line.source) if "—" in line.source else {}


@lru_cache(maxsize=256)
def _parts_of_time_line(source: str) -> dict[str, str]:
    found = fields("DISCORD_HEADER", source + "\n")
    return found and {**found, "who": " ".join(found["who"].split())}
