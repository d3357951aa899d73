"""The interactive prompt. It takes the GM's lines and pastes, and keeps the status line below them."""

import asyncio
import gc
from collections import deque
from contextlib import closing, suppress
from threading import Thread

from prompt_toolkit import PromptSession
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import create_input
from prompt_toolkit.input.typeahead import get_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.utils import get_cwidth

from gm_tools.app.requests import Pasted
from gm_tools.app.standing import Board
from gm_tools.commands.effects import SlowNote
from gm_tools.hosts.base_hub import SLOW_NOTE_SECONDS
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
from gm_tools.hosts.terminal.printer import Printer
from gm_tools.text import script_lines

NOT_RUN = "Lines that arrive together with chat are never run as your commands. If one was yours, type it again."
FEWEST_BOARD_ROWS = 4


def run_prompt(hub: Hub) -> int:
    Prompt(hub).run()
    return 0


class Prompt:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        # The line came along with the one before, so the GM has had no time to paste in between.
        self._is_typed_ahead = False
        self._status: list[status.Field] = []
        self._board: Board | None = None
        self._keys = BurstInput(create_input(), self._is_typing)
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
            input=self._keys,
        )
        self._printer = Printer(hub, self._input.app)
        self._input.default_buffer.accept_handler = self._accept
        self._input.app.layout = layout_for(self._input, self._below_prompt)
        self._warming = Thread(target=self._warm_up, daemon=True)
        self._input.app.after_render += self._start_warming
        hub.listeners.append(self._show)
        hub.is_at_prompt = True
        if hub.clipboard:
            hub.clipboard.complain = self._printer.note

    def run(self) -> None:
        greet(self._hub, self._input.app.output.get_size().columns)
        app = self._input.app
        # One prompt serves every line, since closing it and making the next takes as long as most commands do.
        with closing(asyncio.new_event_loop()) as loop, suppress(EOFError):
            while True:
                try:
                    # Ctrl-C must be able to stop a slow command, so its signal is not turned into a key.
                    loop.run_until_complete(self._input.prompt_async(pre_run=self._begin_line, handle_sigint=False))
                except KeyboardInterrupt:
                    # As a key, Ctrl-C has dropped the line and closed the prompt, and a new one follows.
                    if app.is_running:
                        raise
        self._printer.flush()

    def _accept(self, buffer: Buffer) -> bool:
        """Enter. It empties the line, and later keys wait until the command has been carried out."""
        app = self._input.app
        self._keys.hold(app.key_processor.input_queue)
        app.create_background_task(self._take_turn(buffer.text))
        return False

    async def _take_turn(self, typed: str) -> None:
        async with self._printer.prompt_away():
            try:
                self._submit(typed)
                self._begin_line()
            except Exception as ending:
                self._input.app.erase_when_done = True
                self._input.app.exit(exception=ending)

    def _submit(self, typed: str) -> None:
        """One command, or several that were pasted. It raises EOFError if one of them asks to leave."""
        printer = self._printer
        try:
            printer.print(printer.display.typed(PROMPT, typed))
            if "\n" in typed.strip():
                for place, (_, line) in enumerate(script_lines(typed.split("\n"))):
                    printer.print(printer.display.source(line))
                    self._submit_line(line, by_itself=place > 0)
            elif not typed.lstrip().startswith("#"):
                self._submit_line(typed, by_itself=self._is_typed_ahead)
        except KeyboardInterrupt:
            print()
            printer.note("Stopped. /history shows the last thing that was done.")
            self._update_status()

    def _submit_line(self, line: str, *, by_itself: bool) -> None:
        self._printer.above = line
        if self._hub.submit(line, by_itself=by_itself).quit:
            raise EOFError

    def _begin_line(self) -> None:
        """Keys typed ahead wait until the history is loaded, or Up would find nothing."""
        app = self._input.app
        # A small window has no room for the narration, the board and a long menu.
        self._input.reserve_space_for_menu = 3 if self._board else 6
        self._keys.hold(deque(get_typeahead(app.input)))
        app.current_buffer.load_history_if_not_yet_loaded()
        app.create_background_task(self._press_held_keys())

    async def _press_held_keys(self) -> None:
        keys = self._keys.release()
        self._is_typed_ahead = any(key.key in ENTER for key in keys)
        if keys:
            self._input.app.key_processor.feed_multiple(keys)
            self._input.app.key_processor.process_keys()
        self._printer.flush_above_prompt()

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
                    self._printer.note(NOT_RUN)
                return
        event.current_buffer.insert_text(text)

    def _admit(self, _: KeyPressEvent) -> None:
        """Leaves alone the line that is being typed."""
        self._hub.submit("/admit")

    def _show(self, reply: Reply) -> None:
        self._update_status()
        if any(isinstance(effect, SlowNote) for effect in reply.effects):
            self._hub.after(SLOW_NOTE_SECONDS, self._learn_words)
        self._printer.show(reply)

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

    def _learn_words(self) -> None:
        """A game has just been opened."""
        with self._hub.lock:
            from gm_tools.hosts.terminal.warming import learn_words

            learn_words(self._hub.app.table)

    def _warm_up(self) -> None:
        """Loads what the first command needs while the GM is still typing it."""
        # The lock keeps two threads from importing the same modules in different orders.
        with self._hub.lock:
            from gm_tools.hosts.terminal.warming import warm_up

            warm_up(self._hub.app.table)
            self._printer.display.notes([""])
            self._hub.sources.bots.warm_up()
            self._hub.sources.reopen_link()
            self._hub.sources.reopen_hosts()
            self._hub.follow_again()
            self._hub.set_alarm()
        # Spares the collector a walk through every loaded module in the middle of a command.
        gc.freeze()
        gc.enable()
