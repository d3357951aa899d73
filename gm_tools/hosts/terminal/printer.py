"""Prints above the prompt. Rows may come from any thread, but only the main thread writes to the screen."""

from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cached_property
from threading import current_thread, main_thread
from typing import TYPE_CHECKING

from prompt_toolkit import Application
from prompt_toolkit.application import in_terminal, run_in_terminal

from gm_tools.hosts.hub import Hub
from gm_tools.hosts.reply import Reply

if TYPE_CHECKING:
    from gm_tools.hosts.terminal.display import Display
    from gm_tools.hosts.terminal.rows import Row


class Printer:
    """`above` is the typed line, for as long as nothing has been printed under it."""

    def __init__(self, hub: Hub, prompt: Application[str]) -> None:
        self._hub, self._prompt = hub, prompt
        self._unprinted: deque[list[Row]] = deque()
        self._is_prompt_away = False
        self.above: str | None = None

    @cached_property
    def display(self) -> "Display":
        # Imported late, so that the prompt need not wait for rich.
        from rich.console import Console

        from gm_tools.hosts.terminal.display import Display

        return Display(Console())

    @asynccontextmanager
    async def prompt_away(self) -> AsyncIterator[None]:
        """Takes the prompt off the screen for a command, whose rows are then printed at once."""
        async with in_terminal():
            self._is_prompt_away = True
            try:
                yield
            finally:
                self._is_prompt_away = False

    def show(self, reply: Reply) -> None:
        """The hub holds its lock while it calls this."""
        hub, clipboard, display = self._hub, self._hub.clipboard, self.display
        is_typed = self._has_the_screen()
        if reply.refusal:
            is_above = self.above == reply.line and not self._unprinted if is_typed else True
            rows = display.refusal(reply.line, reply.refusal, is_above)
        else:
            rows = display.told(reply, hub.app.table.roster.name)
        notes = display.notes(reply.notes)
        self.print(rows if is_typed or not (rows or notes) else display.source(reply.line) + rows)
        landed = bool(reply.copy and clipboard and clipboard.takes_copies())
        self.print(display.copied(reply, landed, hub.copier.outbox) + notes)

    def note(self, text: str) -> None:
        self.print(self.display.notes([text]))

    def print(self, rows: "list[Row]") -> None:
        if rows:
            self._unprinted.append(rows)
        if self._has_the_screen():
            self.flush()
        elif loop := self._prompt.loop:
            # If the prompt has just closed, the next one prints these rows.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self.flush_above_prompt)

    def flush_above_prompt(self) -> None:
        if self._unprinted and self._prompt.is_running:
            run_in_terminal(self.flush)
        self._prompt.invalidate()

    def flush(self) -> None:
        while self._unprinted:
            self.above = None
            self.display.print(self._unprinted.popleft())

    def _has_the_screen(self) -> bool:
        return current_thread() is main_thread() and (self._is_prompt_away or not self._prompt.is_running)
