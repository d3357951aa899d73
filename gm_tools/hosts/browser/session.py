"""What the worker calls. A turn is `take`, then `saved` or `not_saved` if there were changes, then `outcome`."""

import gc
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Protocol

from msgspec import json

from gm_tools.errors import Refusal
from gm_tools.hosts.base_hub import fault_reply
from gm_tools.hosts.browser.pages import Pages
from gm_tools.hosts.browser.tavern import Tavern
from gm_tools.hosts.foundry.protocol import Writes

# How long the timers rest after a failed save, so that a full disk is not tried without end.
REST_SECONDS = 30.0


class Buffer(Protocol):
    """A `Uint8Array`, as Pyodide hands it over."""

    def to_bytes(self) -> bytes: ...


class Session:
    """Nothing that a turn has said is given out before its `outcome`. `stored` has the pages that the browser kept."""

    def __init__(
        self, folder: str, stored: Iterable[Buffer], seed: int | None = None, target: str | None = None
    ) -> None:
        self._pages, self._tavern = Pages([page.to_bytes() for page in stored]), Tavern(Path(folder), seed, target)
        self._call, self._refusal, self._rests_until = "", "", 0.0
        self._arguments: list[Any] = []
        self._result: object = None

    def take(self, call: str, arguments: str, file: Buffer | None = None) -> bool:
        """Calls a method of `Tavern` with any file, and then a JSON list. True if there are pages to store."""
        self._call, self._arguments, self._result, self._refusal = call, [], None, ""
        files = [b"".join(self._pages.stored)] if call == "open" else [] if file is None else [file.to_bytes()]
        modules = len(sys.modules)
        try:
            self._arguments = json.decode(arguments)
            self._result = getattr(self._tavern, call)(*files, *self._arguments)
        except Refusal as refusal:
            self._refusal = refusal.message
        except Exception as fault:
            self._refusal = str(fault_reply("", fault).refusal)
        if len(sys.modules) > modules:
            # Modules stay, so a later command must not wait while they are searched for garbage.
            gc.freeze()
        return self._tavern.is_open and self._pages.catch_up(self._tavern.hub.database)

    def to_store(self, is_whole: bool) -> tuple[int, list[tuple[int, bytes]]]:
        return self._pages.to_store(is_whole)

    def saved(self) -> None:
        self._pages.saved()
        self._rests_until = 0

    def not_saved(self, cause: str) -> None:
        """Takes the turn back and refuses it. One that only kept the books stands, and is stored with the next."""
        tavern, frame = self._tavern, self._arguments[0] if self._call == "frame" else {}
        if self._call in ("open", "link") or (frame and frame["type"] != "input"):
            return
        self._result, self._refusal = None, f"The GM's browser could not store that, so it did not count. {cause}"
        self._rests_until = time.time() + REST_SECONDS
        tavern.go_back_to(b"".join(self._pages.stored))
        self._pages.catch_up(tavern.hub.database)
        if tavern.page and frame:
            tavern.page.refuse(frame["user"], self._refusal)
        elif tavern.page and self._call == "wake":
            tavern.page.tell_gms(f"A timer ran out. {self._refusal}")

    def outcome(self) -> tuple[str, str, bytes | None, list[tuple[str, bytes]]]:
        """The turn's frames and the rest as JSON, its result if that is a file, and its downloads.

        `wake` is in seconds from now.
        """
        tavern, downloads, wake = self._tavern, [], None
        if tavern.is_open:
            downloads, tavern.hub.downloads = tavern.hub.downloads, []
            if (wake := tavern.hub.clock.seconds_to_next()) is not None:
                wake = max(wake, self._rests_until - time.time())
        file, result = (self._result, None) if isinstance(self._result, bytes) else (None, self._result)
        # A character sheet must not be changed before the campaign has stored that it asked for that.
        held = [] if self._pages.are_all_stored else [frame for frame in tavern.frames if isinstance(frame, Writes)]
        frames, tavern.frames[:] = [frame for frame in tavern.frames if frame not in held], held[-1:]
        told = json.encode({"value": result, "refusal": self._refusal, "wake": wake})
        return json.encode(frames).decode(), told.decode(), file, downloads
