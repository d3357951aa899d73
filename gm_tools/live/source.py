"""What live sources of chat have in common."""

from collections.abc import Callable
from threading import Event, Thread
from typing import TYPE_CHECKING, Protocol

from gm_tools.commands.reply import Reply

if TYPE_CHECKING:
    from gm_tools.desk import Desk

LAST_LOOK_SECONDS = 2.0


class Source(Protocol):
    """`label` and its `brief` form are for the status line."""

    @property
    def label(self) -> str: ...

    @property
    def brief(self) -> str: ...

    def stop(self) -> None:
        """Called under the desk's lock, so it must not wait for a thread."""

    def finish(self) -> None:
        """Hands over what has arrived already, because the input has ended."""


class Poller:
    """A source that looks again and again, on a thread of its own, and holds the desk's lock only to hand over."""

    def __init__(self, desk: "Desk") -> None:
        self._desk = desk
        self._stopped = False
        self._ending = Event()
        self._thread = Thread(target=self._work, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped = True
        self._ending.set()

    def finish(self) -> None:
        self._ending.set()
        self._thread.join(LAST_LOOK_SECONDS)

    def _look(self) -> float:
        """Gives the seconds to wait before the next look."""
        raise NotImplementedError

    def _work(self) -> None:
        while not self._ending.wait(self._look()):
            pass
        while not self._stopped and not self._look():
            pass

    def _hand_over(self, line: str, answer: Callable[[], Reply | None]) -> Reply | None:
        return self._desk.overhear(line, lambda: None if self._stopped else answer())

    def _tell(self, note: str) -> None:
        self._hand_over("", lambda: Reply("", notes=[note]))
