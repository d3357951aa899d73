"""What has been said that one host has yet to pass on, in order, and with a pause before each later scene."""

import time
from collections.abc import Callable

from gm_tools.app.requests import Reached
from gm_tools.app.said import Said
from gm_tools.hosts.live.source import Alarm, SourcesHub

SCENE_SECONDS = 5.0


class Feed:
    """The campaign keeps the place that the host has confirmed, so a lost connection or a kill loses nothing.

    It is used under the hub's lock, and `on_scene` is called under it when a scene that was held falls due.
    """

    def __init__(self, hub: SourcesHub, host: str, on_scene: Callable[[], None]) -> None:
        self._hub, self._host, self._on_scene = hub, host, on_scene
        self._sent = self._released = 0
        self._timer: Alarm | None = None
        hub.answer_safely(Reached(host, 0))

    @property
    def is_holding(self) -> bool:
        return self._timer is not None

    def send_again(self) -> None:
        """What was taken and never confirmed may not have arrived."""
        self._sent = 0

    def take(self, *, hurry: bool = False) -> dict[int, Said]:
        """What is to be passed on now, by number. New narration hurries the scenes before it."""
        waiting = {n: said for n, said in self._hub.app.waiting_for(self._host, time.time()).items() if n > self._sent}
        latest = max((n for n, said in waiting.items() if said.to is None and not said.goes_on), default=0)
        for number, said in waiting.items():
            if said.goes_on and number > max(latest, self._released) and not hurry:
                self._hold(number)
                break
            self.stop()
            self._sent = number
        return {number: said for number, said in waiting.items() if number <= self._sent}

    def confirm(self, number: int) -> None:
        """Everything up to this has arrived."""
        if number <= self._sent:
            self._hub.answer_safely(Reached(self._host, number))

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _hold(self, number: int) -> None:
        def release() -> None:
            with self._hub.lock:
                # A timer that was already waiting for the lock cannot be cancelled.
                if self._timer is timer:
                    self._released, self._timer = number, None
                    self._on_scene()

        if not self._timer:
            timer = self._timer = self._hub.after(SCENE_SECONDS, release)
