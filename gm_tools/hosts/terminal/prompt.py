"""The interactive prompt. Replies may come from any thread, and appear above what is being typed."""

import asyncio
import gc
from collections import deque
from contextlib import closing, suppress
from functools import cached_property
from threading import Thread, current_thread, main_thread
from typing import TYPE_CHECKING

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import create_input
from prompt_toolkit.input.typeahead import get_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.utils import get_cwidth

from gm_tools.app.requests import Pasted
from gm_tools.app.standing import Board
from gm_tools.hosts.clipboard import with_plain_line_ends
from gm_tools.hosts.hub import Hub
from gm_tools.hosts.reply import Reply
from gm_tools.hosts.storage.folder import data_folder
from gm_tools.hosts.terminal import pastes, status
from gm_tools.hosts.terminal.bursts import ENTER, BurstInput
from gm_tools.hosts.terminal.completer import TableCompleter, complete_now
from gm_tools.hosts.terminal.greeting import greet
from gm_tools.hosts.terminal.history import History
from gm_tools.hosts.terminal.layout import PROMPT, layout_for
from gm_tools.text import script_lines

if TYPE_CHECKING:
    from gm_tools.hosts.terminal.display import Display
    from gm_tools.hosts.terminal.rows import Row

NOT_RUN = "Lines that arrive together with chat are never run as your commands. If one was yours, type it again."
FEWEST_BOARD_ROWS = 4


def run_prompt(hub: Hub) -> int:
    Prompt(hub).run()
    return 0


class Prompt:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._unprinted: deque[list[Row]] = deque()
        # The typed line, for as long as nothing has been printed under it.
        self._above: str | None = None
        # The line came along with the one before, so the GM has had no time to paste in between.
        self._is_typed_ahead = False
        self._status: list[status.Field] = []
        self._board: Board | None = None
        keys = KeyBindings()
        keys.add(Keys.BracketedPaste)(self._take_paste)
        keys.add(Keys.Tab)(complete_now)
        keys.add(Keys.F2)(self._admit)
        self._input: PromptSession[str] = PromptSession(
            PROMPT,
            history=History(data_folder() / "prompt-history"),
            completer=TableCompleter(hub),
            key_bindings=keys,
            include_default_pygments_style=False,
            input=BurstInput(create_input(), self._is_typing),
        )
        self._input.app.layout = layout_for(self._input, self._below_prompt)
        self._warming = Thread(target=self._warm_up, daemon=True)
        self._input.app.after_render += self._start_warming
        hub.listeners.append(self._show)
        hub.is_at_prompt = True
        if hub.clipboard:
            hub.clipboard.complain = lambda message: self._print(self._display.notes([message]))

    @cached_property
    def _display(self) -> "Display":
        # Imported late, so that the prompt need not wait for rich.
        from rich.console import Console

        from gm_tools.hosts.terminal.display import Display

        return Display(Console())

    def run(self) -> None:
        greet(self._hub, self._input.app.output.get_size().columns)
        # One event loop serves every line, since making one is slow.
        with suppress(EOFError), closing(asyncio.new_event_loop()) as loop:
            while self._take_turn(loop):
                pass
        self._flush()

    def _take_turn(self, loop: asyncio.AbstractEventLoop) -> bool:
        """False once the GM has asked to leave."""
        typed = None
        try:
            # Ctrl-C arrives as a key here, and setting up a signal handler for each line is slow.
            typed = loop.run_until_complete(self._input.prompt_async(pre_run=self._begin_line, handle_sigint=False))
            if "\n" in typed.strip():
                return self._submit_paste(typed)
            self._above = typed
            return typed.lstrip().startswith("#") or not self._hub.submit(typed, by_itself=self._is_typed_ahead).quit
        except KeyboardInterrupt:
            if typed is not None:
                print()
                self._print(self._display.notes(["Stopped. /history shows the last thing that was done."]))
                self._update_status()
            return True

    def _begin_line(self) -> None:
        """Keys typed ahead wait until the history is loaded, or Up would find nothing."""
        app = self._input.app
        # A small window has no room for the narration, the board and a long menu.
        self._input.reserve_space_for_menu = 3 if self._board else 6
        self._flush_above_prompt()
        keys = get_typeahead(app.input)
        self._is_typed_ahead = any(key.key in ENTER for key in keys)
        if keys:
            app.current_buffer.load_history_if_not_yet_loaded()
            app.create_background_task(self._press(keys))

    async def _press(self, keys: list[KeyPress]) -> None:
        self._input.app.key_processor.feed_multiple(keys)
        self._input.app.key_processor.process_keys()

    def _is_typing(self, burst: str) -> bool:
        with self._hub.lock:
            return pastes.is_typing(self._hub.app.table, burst)

    def _take_paste(self, event: KeyPressEvent) -> None:
        """Chat is read at once, and never enters the line that is being typed."""
        hub, text = self._hub, with_plain_line_ends(event.data)
        if "\n" not in text.strip():
            event.current_buffer.insert_text(text.replace("\n", ""))
            return
        with hub.lock:
            if pastes.is_chat(hub.app.table, text):
                hub.submit(Pasted(text))
                if pastes.has_commands(hub.app.table, text):
                    self._print(self._display.notes([NOT_RUN]))
                return
        event.current_buffer.insert_text(text)

    def _admit(self, _: KeyPressEvent) -> None:
        """Leaves alone the line that is being typed."""
        self._hub.submit("/admit")

    def _submit_paste(self, text: str) -> bool:
        """Several commands at once. False if one of them asks to leave."""
        for place, (_, line) in enumerate(script_lines(text.split("\n"))):
            self._print(self._display.source(line))
            self._above = line
            if self._hub.submit(line, by_itself=place > 0).quit:
                return False
        return True

    def _show(self, reply: Reply) -> None:
        """The hub holds its lock while it calls this."""
        hub, clipboard, display = self._hub, self._hub.clipboard, self._display
        self._update_status()
        is_typed = self._has_the_screen()
        if reply.refusal:
            is_above = self._above == reply.line and not self._unprinted if is_typed else True
            rows = display.refusal(reply.line, reply.refusal, is_above)
        else:
            rows = display.told(reply, hub.app.table.roster.name)
        notes = display.notes(reply.notes)
        self._print(rows if is_typed or not (rows or notes) else display.source(reply.line) + rows)
        landed = bool(reply.copy and clipboard and clipboard.takes_copies())
        self._print(display.copied(reply, landed, hub.copier.outbox) + notes)

    def _print(self, rows: "list[Row]") -> None:
        """Only the main thread writes to the screen."""
        if rows:
            self._unprinted.append(rows)
        if self._has_the_screen():
            self._flush()
        elif loop := self._input.app.loop:
            # If the prompt has just closed, the next one prints these rows.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._flush_above_prompt)

    def _has_the_screen(self) -> bool:
        return current_thread() is main_thread() and not self._input.app.is_running

    def _flush_above_prompt(self) -> None:
        if self._unprinted and self._input.app.is_running:
            run_in_terminal(self._flush)
        self._input.app.invalidate()

    def _flush(self) -> None:
        while self._unprinted:
            self._above = None
            self._display.print(self._unprinted.popleft())

    def _update_status(self) -> None:
        with self._hub.lock:
            self._status = status.fields(self._hub)
            self._board = None if self._hub.app.table.settings.board == "off" else self._hub.app.board()

    def _below_prompt(self) -> StyleAndTextTuples:
        """The board takes at most a third of the window."""
        rows, columns = self._input.app.output.get_size()
        line = status.fitted(self._status, columns - 1)
        shown: StyleAndTextTuples = [("reverse", line + " " * (columns - 1 - get_cwidth(line)))]
        if self._board and rows // 3 >= FEWEST_BOARD_ROWS:
            from gm_tools.hosts.terminal import board

            shown[:0] = board.for_the_prompt(board.board_rows(self._board, columns - 1, rows // 3))
        return shown

    def _start_warming(self, _: object) -> None:
        """The status line loads the games, so it follows once the prompt is on the screen."""
        if self._warming.ident is None:
            self._update_status()
            self._input.app.invalidate()
            self._warming.start()

    def _warm_up(self) -> None:
        """Loads what the first command needs while the GM is still typing it."""
        # The lock keeps two threads from importing the same modules in different orders.
        with self._hub.lock:
            from gm_tools.hosts.terminal.warming import warm_up

            warm_up(self._hub.app.table)
            self._display.notes([""])
            self._hub.sources.bots.warm_up()
            self._hub.sources.reopen_link()
            self._hub.sources.reopen_hosts()
            self._hub.follow_again()
            self._hub.set_alarm()
        # Spares the collector a walk through every loaded module in the middle of a command.
        gc.freeze()
        gc.enable()
