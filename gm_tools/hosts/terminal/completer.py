"""Tab: the core's completions, and this computer's files and campaigns."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from prompt_toolkit.buffer import CompletionState
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyPressEvent

from gm_tools import limits
from gm_tools.hosts.hub import Hub
from gm_tools.hosts.storage import folder

if TYPE_CHECKING:
    from gm_tools.app.completion import Offer, Offers

_FOLDER_ENTRIES = 5_000


class TableCompleter(Completer):
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        # Keys that came together with Enter ask for completions only once the line is empty again.
        if complete_event.text_inserted and not line:
            return
        if "\n" not in document.text and len(line) <= limits.LINE_LENGTH:
            with self._hub.lock:
                # Imported late, so that the prompt need not wait for every command.
                from gm_tools.app.completion import completions

                found = completions(self._hub.app.table, line, _paths, _campaigns)
            yield from (Completion(offer.text, -offer.replaces, display_meta=offer.about) for offer in found)


def complete_now(event: KeyPressEvent) -> None:
    """Tab. The built-in one works in the background, and is lost if other keys arrive with it."""
    buffer = event.current_buffer
    if not buffer.complete_state:
        found = [*buffer.completer.get_completions(buffer.document, CompleteEvent(completion_requested=True))]
        buffer.complete_state = CompletionState(buffer.document, found) if found else None
    buffer.complete_next()


def _paths(typed: str) -> "list[Offer]":
    """Completes the last part of a path, which may have spaces in it and a quote before it."""
    from gm_tools.app.completion import matching

    parent, start = os.path.split(typed.lstrip().lstrip("\"'"))
    offers: Offers = {}
    with suppress(OSError, RuntimeError, ValueError), os.scandir(Path(parent).expanduser()) as entries:
        for entry in islice(entries, _FOLDER_ENTRIES):
            if start.startswith(".") or not entry.name.startswith("."):
                offers[entry.name + os.sep * entry.is_dir()] = ""
    return matching(dict(sorted(offers.items())), start)


def _campaigns() -> list[str]:
    return [path.stem for path in folder.campaigns()]
