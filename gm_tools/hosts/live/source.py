"""What live sources of chat have in common, and what they need of the hub that they serve."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from threading import Event, Thread
from typing import Protocol

from msgspec import Struct

from gm_tools.app.app import App
from gm_tools.app.requests import Input, User
from gm_tools.hosts.copier import Copier
from gm_tools.hosts.reply import Reply

LAST_LOOK_SECONDS = 2.0
# The prompt gets to draw itself before a bot's library loads, which slows every other thread.
LOADING_PAUSE_SECONDS = 0.05


class Sender(Struct, frozen=True):
    """Whom an input is from, and where. See `Request`."""

    user: User | None = None
    present: Mapping[str, User] = {}
    table: str | None = None
    is_private: bool = True
    longest_aloud: int | None = None


THE_GM = Sender()


class Source(Protocol):
    """`label` and its `brief` form are for the status line."""

    @property
    def posts_narration(self) -> bool:
        """Whether it is putting narration before the players just now. See `SourcesHub.connection_changed`."""

    @property
    def deals_alone(self) -> bool:
        """Whether it runs the table with no GM at hand."""

    @property
    def label(self) -> str: ...

    @property
    def brief(self) -> str: ...

    def stop(self) -> None:
        """Called under the hub's lock, so it must not wait for a thread."""

    def finish(self) -> None:
        """Hands over what has arrived already, because the input has ended."""


class Alarm(Protocol):
    def cancel(self) -> None: ...


class SourcesHub(Protocol):
    """See `Hub`."""

    app: App
    copier: Copier
    listeners: list[Callable[[Reply], None]]
    is_at_prompt: bool

    @property
    def lock(self) -> AbstractContextManager[object]: ...

    def after(self, seconds: float, action: Callable[[], object]) -> Alarm:
        """Does something later. The action must take the lock itself."""

    def answer_safely(self, given: Input, sender: Sender = THE_GM, *, by_itself: bool = False) -> Reply: ...

    def connection_changed(self) -> None:
        """To be called when a source that deals alone loses or regains its players, so that the timers follow."""

    def take_secret_from_clipboard(self) -> str: ...

    def deliver_news(self, reply: Reply) -> None: ...

    def tell(self, note: str) -> None: ...

    def stop_listening(self, listener: Callable[[Reply], None]) -> None: ...

    def has_copied(self, text: str) -> bool: ...


class Poller:
    """A source that looks again and again, on a thread of its own, and holds the hub's lock only to hand over."""

    posts_narration = deals_alone = False

    def __init__(self, hub: SourcesHub) -> None:
        self._hub = hub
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

    def _hand_over(self, answer: Callable[[], Reply | None]) -> Reply | None:
        with self._hub.lock:
            if reply := None if self._stopped else answer():
                self._hub.deliver_news(reply)
            return reply

    def _tell(self, note: str) -> None:
        self._hand_over(lambda: Reply("", notes=[note]))
