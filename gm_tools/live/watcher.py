"""Hands each new copy on the clipboard to the table."""

from contextlib import suppress
from typing import TYPE_CHECKING

from gm_tools.clipboard import read_clipboard
from gm_tools.commands.reply import Reply
from gm_tools.errors import Refusal
from gm_tools.live.source import Poller

if TYPE_CHECKING:
    from gm_tools.desk import Desk

POLL_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 30.0


class Watcher(Poller):
    def __init__(self, desk: "Desk") -> None:
        self.label, self.brief = "watching the clipboard", "watching"
        # Only a hash is kept, since a copy may be anything, a password included.
        self._last = hash(read_clipboard())
        self._pause = POLL_SECONDS
        super().__init__(desk)

    def pass_over(self, text: str) -> None:
        """This copy has been read in another way."""
        self._last = hash(text)

    def _look(self) -> float:
        try:
            text = read_clipboard()
        except Refusal as refusal:
            if self._pause == POLL_SECONDS:
                self._tell(f"{refusal} It is watched again when it works.")
            # A read that hangs leaves a thread behind, so they must become rare.
            self._pause = min(self._pause * 2, LONGEST_PAUSE_SECONDS)
            return self._pause
        self._pause = POLL_SECONDS
        # The clipboard can seem empty for a moment, while it changes hands.
        if text and hash(text) != self._last:
            self._hand_over("copied chat", lambda: self._hear(text))
        return self._pause

    def _hear(self, text: str) -> Reply | None:
        is_new, self._last = hash(text) != self._last, hash(text)
        if is_new and not self._desk.has_copied(text):
            with suppress(Refusal):
                return self._desk.session.hear_copy(text)
        return None
