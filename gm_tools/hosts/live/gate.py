"""Stops an input that has come before, and a flood."""

import time
from collections import deque

from gm_tools.app.requests import User
from gm_tools.errors import Refusal

MOST_INPUTS, IN_SECONDS = 30, 5
_IDS_KEPT = 20_000


class Gate:
    """One for each host that takes input from afar."""

    def __init__(self) -> None:
        self._seen: dict[tuple[str, str], None] = {}
        self._times: dict[str, deque[float]] = {}

    def is_new(self, user: User, input_id: str) -> bool:
        if (user.account, input_id) in self._seen:
            return False
        self._seen[user.account, input_id] = None
        if len(self._seen) > _IDS_KEPT:
            del self._seen[next(iter(self._seen))]
        return True

    def check_rate(self, user: User) -> None:
        times = self._times.setdefault(user.account, deque(maxlen=MOST_INPUTS))
        if len(times) == MOST_INPUTS and times[0] > time.monotonic() - IN_SECONDS and not user.is_gm:
            raise Refusal(f"Slow down: the table takes {MOST_INPUTS} commands from you in {IN_SECONDS} seconds.")
        times.append(time.monotonic())
