"""Timers without threads. The worker asks when the next is due, and comes back then."""

import time
from collections.abc import Callable


class Waiting:
    """Something that is to be done when it is `due`, unless it is cancelled."""

    def __init__(self, due: float, action: Callable[[], object]) -> None:
        self.due, self.action, self.is_over = due, action, False

    def cancel(self) -> None:
        self.is_over = True


class Clock:
    def __init__(self) -> None:
        self._waiting: list[Waiting] = []

    def after(self, seconds: float, action: Callable[[], object]) -> Waiting:
        self._waiting.append(Waiting(time.time() + seconds, action))
        return self._waiting[-1]

    def seconds_to_next(self) -> float | None:
        first = self._first()
        return max(first.due - time.time(), 0) if first else None

    def run_next(self) -> None:
        """If it is due."""
        if (first := self._first()) and first.due <= time.time():
            first.is_over = True
            first.action()

    def _first(self) -> Waiting | None:
        self._waiting = [each for each in self._waiting if not each.is_over]
        return min(self._waiting, key=lambda each: each.due, default=None)
