"""Hands a growing log's new messages to the table."""

import secrets
import time
from pathlib import Path

from msgspec.structs import replace

from gm_tools.app.requests import Heard
from gm_tools.chat.formats import ChatStream
from gm_tools.chat.messages import Message, Origin
from gm_tools.errors import Refusal, StorageRefusal
from gm_tools.hosts.live.log_tail import LogTail, Place
from gm_tools.hosts.live.sieve import Sieve
from gm_tools.hosts.live.source import Poller, SourcesHub
from gm_tools.hosts.reply import Reply
from gm_tools.text import counted

POLL_SECONDS = 0.1
# A message of several lines is over once the log has been quiet for this long.
QUIET_SECONDS = 0.3
QUIET_MID_LINE_SECONDS = 3.0
MISSING_SECONDS = 10.0
RETRY_SECONDS = 2.0
# Nobody pastes an answer or reads it aloud in less time than this.
PASTING_SECONDS = 3.0
_MISSED = "It was said while gm-tools was closed. Your answer goes for all that was said then."


class Follower(Poller):
    """`place` is how far the table has had the log, if that is known to the line. It changes under the hub's lock."""

    def __init__(
        self, hub: SourcesHub, path: Path, channels: tuple[str, ...] = (), earlier: Place | None = None
    ) -> None:
        self.label, self.brief = f"following {path.name}", "following"
        self.tail, self._stream = LogTail(path, earlier), ChatStream()
        self.place = self.tail.place
        self._missed: list[Message] = []
        self.sieve = Sieve(path.name, channels)
        self._origin = Origin(str(path.resolve()), secrets.randbits(32), time.time())
        self._unstored: list[Message] = []
        self._is_held_up = False
        self._last_lines = self._last_read = time.monotonic()
        self._told_missing = self._told_rewritten = False
        super().__init__(hub)

    def _look(self) -> float:
        try:
            self._unstored = self._unstored or self._new_messages()
        except Exception as fault:
            self._stream = ChatStream()
            self._tell(f"Some new lines of {self.tail.path.name} could not be read: {fault}")
        if self._unstored:
            self._hand_over(self._hear)
            if self._is_held_up:
                return RETRY_SECONDS
            self._unstored = []
        return 0 if self.tail.has_more else POLL_SECONDS

    def _new_messages(self) -> list[Message]:
        was_behind, lines, now = self.tail.is_behind, self._new_lines(), time.monotonic()
        messages, unsure = [], self.tail.unsure
        if unsure:
            doubt = f"{self.tail.path.name} has been cut or written again, and it had that line before."
            messages = self._stream.flush()
            again = self._stream.feed(lines[:unsure], time.time()) + self._stream.flush()
            messages += [replace(message, doubt=doubt) for message in again]
        if lines:
            messages, self._last_lines = messages + self._stream.feed(lines[unsure:], time.time()), now
        if self.tail.repeated and not self._told_rewritten:
            self._tell(
                f"{self.tail.path.name} has been written again. The lines that it had before do not count twice."
            )
        if lines or self.tail.repeated:
            self._told_rewritten = bool(self.tail.repeated and not lines)
        is_quiet = now - self._last_lines >= (QUIET_MID_LINE_SECONDS if self.tail.is_mid_line else QUIET_SECONDS)
        is_last_look = self._ending.is_set() and not self.tail.has_more
        if is_quiet or is_last_look:
            messages += self._stream.flush()
        messages = self.sieve.sift(self._all_missed(messages) if was_behind else messages)
        if complaint := self.sieve.complaint():
            self._tell(complaint)
        # Only at a prompt does a person pass the answer on. A program has it as soon as it is printed.
        informed = time.time() - (PASTING_SECONDS if self._hub.is_at_prompt else 0)
        return [replace(message, informed=informed, origin=self._origin) for message in messages]

    def _all_missed(self, more: list[Message]) -> list[Message]:
        """They come together once the log's end is reached, and move no money without the GM's word."""
        self._missed += more
        if self.tail.is_behind:
            return []
        missed, self._missed = self._missed + self._stream.flush(), []
        return [replace(message, doubt=message.doubt or _MISSED) for message in missed]

    def _new_lines(self) -> list[str]:
        try:
            lines = self.tail.read()
        except OSError as error:
            if not self._told_missing and time.monotonic() - self._last_read >= MISSING_SECONDS:
                self._told_missing = True
                self._tell(f"Cannot read {self.tail.path}: {error.strerror}. It is followed again when it is back.")
            return []
        self._last_read, self._told_missing = time.monotonic(), False
        return lines

    def _hear(self) -> Reply | None:
        """Messages that cannot be saved are kept for as long as that lasts, and the GM is told once."""
        reply = self._hub.answer_safely(Heard(self._unstored), by_itself=True)
        what, was_held_up = counted(len(self._unstored), "new line"), self._is_held_up
        self._is_held_up = isinstance(reply.refusal, StorageRefusal) and not self._ending.is_set()
        if not isinstance(reply.refusal, StorageRefusal):
            self.place = self.tail.place if self._stream.is_between_messages else None
        if self._is_held_up and was_held_up:
            return None
        if reply.refusal:
            fate = "The log is read on from there as soon as it can be saved."
            if not self._is_held_up:
                fate = f"They have not counted. Paste them, or use /read {self.tail.path}"
            reply.refusal = Refusal(f"{reply.refusal} That held up {what} of chat. {fate}", gm_only=True)
        return reply
