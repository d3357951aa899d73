"""Discord's chat as copied from the client or exported, and Avrae's replies, copied or raw."""

import re

from msgspec.structs import replace

from gm_tools.chat import rolls, stamps
from gm_tools.chat.dice_bots import DiceBots, is_dice_bot
from gm_tools.chat.discord_headers import DiscordHeader
from gm_tools.chat.forgery import Header, Headers
from gm_tools.chat.lines import Line
from gm_tools.chat.messages import HeardRoll, Message

# An export begins and ends with a few lines between two of these.
EXPORT_RULE = "=" * 62
AVRAE_COMMAND = re.compile(r"!(?:r|roll|rr|rrr|multiroll|iterroll)(?:\s|$)", re.IGNORECASE)
_BOT = "avrae"
# Messages that follow each other within this time share the first one's header.
_GROUP_SECONDS = 8 * 60
# In an export, what follows one of these was not typed by the sender.
_ATTACHED = {
    EXPORT_RULE,
    *("{Attachments}", "{Components}", "{Embed}", "{Forwarded Message}", "{Reactions}", "{Stickers}"),
}
# A client that stays open over midnight may go on calling the day before "Today".
_MIDNIGHT_MINUTES = 20 * 60

_RESULT = re.compile(rf".*?: (?=[-+ \d(]{{0,40}}{rolls.DIE})(.*)")
_TOTAL = re.compile(rf"Total: ({rolls.NUMBER})")
_ITERATIONS = re.compile(r".*Rolling \d+ iterations.*")
_ITERATION = re.compile(rf"(.+) = ({rolls.NUMBER})")
_LAST_OF_ITERATIONS = re.compile(rf"{rolls.NUMBER} total\.|\d+ successes.*")
_PLAIN_TERM = re.compile(r"(\w+%?) \((\d+(?:, \d+)*)\)(?: \[[^\[\]:]*\])?")


class Avrae:
    """A reply is a mention, and then a result and its total, or the iterations of an !rr."""

    def __init__(self, messages: list[Message]) -> None:
        self.was_heard = False
        self._messages = messages
        self._roller, self._flaw = "", ""
        self._latest: float | None = None
        self._texts: list[str] | None = None

    def begin(self, line: Line, sender: str, latest: float | None, *, is_bot: bool) -> None:
        is_real = is_bot or not sender
        self._roller, self._flaw = (line.mention, "") if is_real else (sender, rolls.TYPED)
        self._texts, self._latest = [], latest
        self.was_heard |= is_real

    def take(self, line: Line) -> bool:
        """True if the line is a part of the reply above it."""
        if self._texts is None:
            return False
        texts, text = self._texts, " ".join(line.source.replace("*", "").replace("`", "").split())
        if not texts and not line.mention and (_ITERATIONS.fullmatch(text) or _RESULT.fullmatch(text)):
            texts.append(text)
            return True
        is_repeated = texts and _ITERATIONS.fullmatch(texts[0])
        if is_repeated and (iteration := _ITERATION.fullmatch(text)):
            self._add(text, iteration[1], iteration[2], has_comment=not texts[0].startswith("Rolling "))
            return True
        self._texts = None
        if texts and (result := _RESULT.fullmatch(texts[0])) and (total := _TOTAL.fullmatch(text)):
            self._add(f"{texts[0]}\n{text}", result[1], total[1], has_comment=not texts[0].startswith("Result: "))
            return True
        return bool(is_repeated and _LAST_OF_ITERATIONS.fullmatch(text))

    def _add(self, text: str, result: str, total: str, *, has_comment: bool) -> None:
        # No stamp: a copy that starts below the header must give the same message.
        roll = rolls.flawed(rolls.commented(_roll(result, int(total)), has_comment or "[" in result), self._flaw)
        self._messages.append(Message(self._roller, text, roll, "", self._latest))


class Discord:
    """Each line is a message of the header above it, since a copy does not show where one message ends."""

    def __init__(self, messages: list[Message], avrae: Avrae, headers: Headers, *, is_export: bool) -> None:
        self.is_export = is_export
        self._messages, self._avrae, self._headers = messages, avrae, headers
        self._speaker, self._stamp, self._is_bot, self._is_empty = "", "", False, False
        self._latest: float | None = None
        self._end_of_group: float | None = None
        self._bots, self._is_other_bot = DiceBots(), False
        self._days: dict[str, int] = {}
        self._minute = self._midnights = 0

    def begin(self, header: DiscordHeader) -> None:
        """Apps other than the dice bots speak for players."""
        self._speaker, self._is_bot = header.name, header.may_be_a_bot and is_avrae(header.name)
        self._is_other_bot = header.may_be_a_bot and is_dice_bot(header.name)
        self._stamp, self._latest = header.time, header.latest
        self._end_of_group = self._latest if self.is_export else self._latest and self._latest + _GROUP_SECONDS
        # A nickname can end in APP, but it cannot put that on a line of its own.
        look = (
            f"{header.trimmings.replace(',', '').split()} {header.length if self._is_bot or self._is_other_bot else ''}"
        )
        time = header.day + header.time
        self._headers.add(Header(header.name, time, self._order(header), _style(header), look, self._is_empty))
        self._is_empty = True

    def _order(self, header: DiscordHeader) -> tuple[int, ...]:
        """3/7 may be March or July, so dates are in the order in which they first appear."""
        minute = stamps.minute_of_day(header.time)
        if header.day[:1].isdigit():
            return 0, self._days.setdefault(header.day, len(self._days)), minute
        if header.day.startswith("Yesterday"):
            return 1, 0, minute
        self._midnights += self._minute - minute > _MIDNIGHT_MINUTES
        self._minute = minute
        return 2, self._midnights, minute

    def take(self, line: Line) -> None:
        self._is_empty = False
        if self.is_export and line.source in _ATTACHED:
            self._speaker, self._is_bot, self._is_other_bot = "", False, False
        if line.kind == "CLOCK":
            return
        if line.mention and self._speaker and not line.message.speaker:
            self._avrae.begin(line, self._speaker, self._latest, is_bot=self._is_bot)
        elif line.has_bot_roll and self._speaker and not line.message.speaker:
            self._messages.append(self._bots.answer(line, self._speaker, self._latest, is_bot=self._is_other_bot))
        else:
            # Some clients copy the time of each message in a group.
            if line.kind == "EVENT" and line.message.stamp:
                line = replace(line, source=line.message.text)
            is_noise = self._is_bot or self._is_other_bot or AVRAE_COMMAND.match(line.source)
            self._bots.hear("" if is_noise else self._speaker, line.source)
            self._messages.append(line.typed_by("" if is_noise else self._speaker, self._stamp, self._latest))
        self._latest = self._end_of_group


def _style(header: DiscordHeader) -> str:
    """The kind of clock, and then, for today, whether the client says so."""
    clock = "12" if header.time[-1] in "Mm." else "24"
    if not header.day:
        return f"{clock} bare"
    return f"{clock} today" if header.day.startswith("Today") else clock


def is_avrae(name: str) -> bool:
    return name.partition("#")[0].casefold() == _BOT


def _roll(result: str, total: int) -> HeardRoll:
    terms = [_PLAIN_TERM.fullmatch(term) for term in result.split(" + ")]
    if not all(terms):
        return rolls.modified(total)
    formula = "+".join(term[1] for term in terms if term)
    return rolls.from_faces(rolls.plain_terms(formula), [rolls.numbers_in(term[2]) for term in terms if term], total)
