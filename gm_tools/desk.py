"""The one place where front ends meet: inputs take turns, and each reply goes to the clipboard and the listeners."""

from collections.abc import Callable
from threading import RLock

from gm_tools.clipboard import Clipboard
from gm_tools.commands.reply import Reply
from gm_tools.commands.session import Session
from gm_tools.errors import Refusal


class Desk:
    def __init__(self, session: Session, clipboard: Clipboard | None) -> None:
        self.session = session
        session.desk = self
        self.clipboard = clipboard
        # Held by whoever reads or changes the table.
        self.lock = RLock()
        self.listeners: list[Callable[[Reply], None]] = []

    def submit(self, line: str) -> Reply:
        """A line of the GM's."""
        return self.serve(line, lambda: self.session.run(line))

    def serve(self, line: str, answer: Callable[[], Reply]) -> Reply:
        with self.lock:
            try:
                reply = answer()
            except Exception as fault:
                why = f"gm-tools hit a fault of its own ({type(fault).__name__}: {fault}). Nothing was changed."
                reply = Reply(line, Refusal(why, gm_only=True))
            if reply.copy and self.clipboard:
                self.clipboard.copy(reply.copy)
            for listener in self.listeners:
                listener(reply)
            return reply

    def close(self) -> None:
        with self.lock:
            self.session.close()
        if self.clipboard:
            self.clipboard.close()
