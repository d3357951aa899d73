"""The limit on guessing a code or a token."""

import time
from collections import deque

GUESSES_AN_ORIGIN, GUESSES_IN_ALL, GUESS_SECONDS = 5, 100, 60


class Guesses:
    """Counted by origin, a website or a computer, so that one that guesses cannot lock out one that has paired."""

    def __init__(self) -> None:
        self._wrong: deque[tuple[float, str]] = deque()
        self.paired: set[str] = set()

    def are_used_up(self, origin: str) -> bool:
        while self._wrong and self._wrong[0][0] < time.monotonic() - GUESS_SECONDS:
            self._wrong.popleft()
        is_crowded = len(self._wrong) >= GUESSES_IN_ALL and origin not in self.paired
        return is_crowded or sum(guesser == origin for _, guesser in self._wrong) >= GUESSES_AN_ORIGIN

    def add(self, origin: str) -> None:
        self._wrong.append((time.monotonic(), origin))
