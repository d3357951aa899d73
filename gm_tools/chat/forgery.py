"""Finds what gives away a header that was typed inside somebody else's message."""

from collections import Counter, defaultdict
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from gm_tools.chat.messages import Message

_LONGEST_NAME = 40


class Header(Struct, frozen=True, gc=False):
    """The name and time above a message. `order` sorts as the times do, and is empty if there is no telling.

    A client writes every time in one `style`, and shows one person with one `look`: the same tag and badges.
    """

    name: str
    time: str
    order: tuple[float, ...]
    style: str = ""
    look: str = ""
    is_below_nothing: bool = False

    @property
    def shown(self) -> str:
        return f"{self.name[:_LONGEST_NAME]}, {self.time}"


class Headers:
    """Those of one log. The first is trusted, since there is no message above it that it could be a part of."""

    def __init__(self, messages: list[Message]) -> None:
        self._messages = messages
        self._first: Header | None = None
        # The last header that has been judged and the doubt about it, and then each new one with its first message.
        self._judged: tuple[Header, str] | None = None
        self._new: list[tuple[Header, int]] = []
        self._looks: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, header: Header) -> None:
        """The messages that follow stand under it."""
        self._looks[header.name][header.look] += 1
        if self._first is None:
            self._first, self._judged = header, (header, "")
        else:
            self._new.append((header, len(self._messages)))

    def mark_doubts(self) -> None:
        """Gives each message the doubt about its header. The caller then takes all the messages away."""
        if not (self._first and self._judged):
            return
        first, (above, doubt) = self._first, self._judged
        headers, starts = [header for header, _ in self._new], [start for _, start in self._new]
        newest_above = accumulate([above, *headers], _newer)
        # A time from before the first header is plainly the wrong one, and casts no doubt on those above it.
        oldest_below: list[Header | None] = [None]
        for header in reversed(headers[1:]):
            oldest = oldest_below[-1]
            is_older = header.order and header.order >= first.order and (not oldest or header.order < oldest.order)
            oldest_below.append(header if is_older else oldest)
        doubts = [doubt]
        for header, newest, oldest in zip(headers, newest_above, reversed(oldest_below), strict=False):
            sign = self._sign(header, first, newest, oldest)
            doubts.append(sign and f'Its header, "{header.shown}", may be typed in another\'s message: {sign}.')
        for doubt, start, end in zip(doubts, [0, *starts], [*starts, len(self._messages)], strict=True):
            if doubt:
                self._messages[start:end] = [replace(message, doubt=doubt) for message in self._messages[start:end]]
        self._judged, self._new = ([above, *headers][-1], doubts[-1]), []

    def _sign(self, header: Header, first: Header, newest_above: Header, oldest_below: Header | None) -> str:
        if header.order and header.order < newest_above.order:
            return f'the times are out of order, as "{newest_above.shown}" stands above it'
        if oldest_below and oldest_below.order < header.order:
            return f'the times are out of order, as "{oldest_below.shown}" stands below it'
        if header.is_below_nothing:
            return "the header just above it has no message of its own"
        if not (header.style.startswith(first.style) or first.style.startswith(header.style)):
            return f'its time is not written like "{first.time}"'
        looks = self._looks[header.name]
        if len(looks) > 1 and 2 * looks[header.look] <= looks.total():
            return "that name has another tag or badge elsewhere in this chat"
        return ""


def _newer(one: Header, other: Header) -> Header:
    return one if one.order > other.order else other
