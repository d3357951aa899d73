"""Finds the pastes that a terminal does not mark: Windows 10's console marks none, and no other does mid-command."""

import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager

from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from gm_tools.hosts.clipboard import with_halves_joined

# No hand types this fast, and no terminal pastes this slowly.
QUIET_SECONDS = 0.02
# Between two reads the prompt draws itself, which makes a pause seem longer.
_DRAWING_SECONDS = 0.04
_MORE_THAN_TYPED = 64
ENTER = (Keys.ControlM, Keys.ControlJ)
_TEXT_OF: dict[str, str] = {Keys.ControlM: "\r", Keys.ControlJ: "\n", Keys.Tab: "\t", Keys.Backspace: "\b"}


class BurstInput(Input):
    """The terminal's keys, in which a burst of chat is one paste. `is_typing` says whether text is the GM's own."""

    def __init__(self, terminal: Input, is_typing: Callable[[str], bool]) -> None:
        self._terminal, self._is_typing = terminal, is_typing
        self._half = ""
        # The characters that were passed on a moment ago, which may turn out to be the start of a burst.
        self._lead, self._lead_at = "", 0.0
        self._held: list[KeyPress] | None = None

    def hold(self, queue: deque[KeyPress]) -> None:
        """Takes the keys out of `queue`, and keeps them and all later ones until `release`."""
        self._held = self._held or []
        reports = self._apart_from_held([*queue])
        queue.clear()
        queue += reports

    def release(self) -> list[KeyPress]:
        keys, self._held = self._held or [], None
        return keys

    def read_keys(self) -> list[KeyPress]:
        return self._apart_from_held(self._keys_or_paste())

    def _apart_from_held(self, keys: list[KeyPress]) -> list[KeyPress]:
        """The terminal's reports of where its cursor is are never held, since the prompt may be waiting for one."""
        if self._held is None:
            return keys
        self._held += (key for key in keys if key.key != Keys.CPRResponse)
        return [key for key in keys if key.key == Keys.CPRResponse]

    def _keys_or_paste(self) -> list[KeyPress]:
        keys = self._read()
        is_marked = any(key.key == Keys.BracketedPaste for key in keys)
        lead = "" if is_marked or time.monotonic() - self._lead_at > _DRAWING_SECONDS else self._lead
        # On Windows, prompt_toolkit may itself mark each piece of a long paste.
        if is_marked and len(keys) == 1 and sys.platform != "win32":
            return keys
        if self._may_go_on(lead + _text(keys)):
            keys += self._rest_of_burst()
        text = lead + _text(keys)
        self._lead, self._lead_at = text if text.isprintable() else "", time.monotonic()
        is_one_line = len(text.strip().splitlines()) < 2
        # A tab in a line of chat is no request to complete it.
        if (is_one_line and "\t" not in text.strip()) or self._is_typing(text):
            return _one_enter_a_line(keys)
        reports = [key for key in keys if key.key == Keys.CPRResponse]
        paste = [*[KeyPress(Keys.Backspace)] * len(lead), KeyPress(Keys.BracketedPaste, text.replace("\b", ""))]
        if is_one_line and text.endswith(("\r", "\n")):
            paste.append(KeyPress(Keys.ControlM, "\r"))
        return reports + paste

    def _may_go_on(self, text: str) -> bool:
        """A key, or one whole command, is answered without waiting for more."""
        lines = text.splitlines(keepends=True)
        if len(lines) == 1 and text.endswith(("\r", "\n")):
            return not self._is_typing(text)
        return len(lines) > 1 or len(text) > _MORE_THAN_TYPED

    def _rest_of_burst(self) -> list[KeyPress]:
        keys: list[KeyPress] = []
        last_at = time.monotonic()
        while not self.closed:
            if more := self._read():
                keys += more
                last_at = time.monotonic()
            elif time.monotonic() - last_at > QUIET_SECONDS:
                break
            else:
                time.sleep(QUIET_SECONDS / 10)
        return keys

    def _read(self) -> list[KeyPress]:
        """Windows sends an emoji as two halves, which may even come in different reads."""
        keys = []
        for key in self._terminal.read_keys():
            if isinstance(key.key, Keys) and key.key != Keys.BracketedPaste:
                keys.append(key)
                continue
            text, self._half = with_halves_joined(self._half + key.data), ""
            if "\ud800" <= text[-1:] <= "\udbff":
                text, self._half = text[:-1], text[-1]
            keys += [KeyPress(key.key, text)] if key.key == Keys.BracketedPaste else map(KeyPress, text)
        return keys

    def flush_keys(self) -> list[KeyPress]:
        return self._apart_from_held(self._terminal.flush_keys())

    def fileno(self) -> int:
        return self._terminal.fileno()

    def typeahead_hash(self) -> str:
        return self._terminal.typeahead_hash()

    @property
    def closed(self) -> bool:
        return self._terminal.closed

    def raw_mode(self) -> AbstractContextManager[None]:
        return self._terminal.raw_mode()

    def cooked_mode(self) -> AbstractContextManager[None]:
        return self._terminal.cooked_mode()

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        return self._terminal.attach(input_ready_callback)

    def detach(self) -> AbstractContextManager[None]:
        return self._terminal.detach()


def _text(keys: list[KeyPress]) -> str:
    """Arrows and the like leave no trace."""
    return "".join(
        _TEXT_OF.get(key.key, "") if isinstance(key.key, Keys) and key.key != Keys.BracketedPaste else key.data
        for key in keys
    )


def _one_enter_a_line(keys: list[KeyPress]) -> list[KeyPress]:
    """A blank line, or the second half of a Windows line end, would say that the narration has been pasted."""
    before = [None, *(key.key for key in keys)]
    return [key for last, key in zip(before, keys, strict=False) if not (last in ENTER and key.key in ENTER)]
