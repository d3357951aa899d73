"""What has been heard in chat, and what we have said there ourselves."""

from collections import deque
from collections.abc import Iterable, Sequence
from functools import lru_cache
from zlib import crc32

from msgspec import json

from gm_tools.campaign.store import Campaign
from gm_tools.chat.messages import Message
from gm_tools.text import squeezed

HEARD_KEPT = 1_000
_SAID_KEPT = 5_000
_STEPS_RECALLED = 100
# Of each message: a checksum, and whether every copy is sure to have it, as for a pasted roll that counted. No text.
Heard = tuple[int, bool]


@lru_cache(maxsize=32_768)
def fingerprint(text: str) -> int:
    """The same however a chat has marked the text up."""
    return crc32(squeezed(text).encode())


def fingerprints(message: Message) -> list[int]:
    """A line of narration with a colon in it can look like a speaker and their words."""
    return [*map(fingerprint, (message.speaker + message.text, *message.text.split("\n")))]


def mark(message: Message) -> int:
    return crc32(f"{message.stamp}|{message.speaker}|{message.roll or message.text}".encode())


def heard(campaign: Campaign) -> list[Heard]:
    """What an undone step read counts as unread."""
    kept: list[Heard] = []
    for marks in campaign.heard.latest_first():
        kept[:0] = json.decode(marks, type=list[Heard])
        if len(kept) >= HEARD_KEPT:
            break
    return kept[-HEARD_KEPT:]


def last_read(campaign: Campaign) -> int:
    """How many of the latest messages that were heard came in one input."""
    return len(json.decode(next(campaign.heard.latest_first(), b"[]"), type=list[Heard]))


def remember(campaign: Campaign, marks: Sequence[Heard], step: int) -> None:
    """`step` is the one that this chat made, or 0."""
    campaign.heard.add(json.encode(marks[-HEARD_KEPT:]), step, HEARD_KEPT)


class OwnNarration:
    """Our own narration, a line at a time. After a restart, the latest steps bring it back."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._latest: deque[str] = deque(maxlen=_SAID_KEPT)
        self._fingerprints: set[int] | None = None

    def add(self, messages: Iterable[str]) -> None:
        for message in messages:
            self._latest += message.split("\n")

    def includes(self, message: Message) -> bool:
        if self._fingerprints is None:
            self._fingerprints = {fingerprint(t) for s in self._campaign.steps(_STEPS_RECALLED) for t in s.summary.told}
        while self._latest:
            self._fingerprints.add(fingerprint(self._latest.pop()))
        # A line without letters or digits could be anyone's.
        self._fingerprints.discard(fingerprint(""))
        return not self._fingerprints.isdisjoint(fingerprints(message))
