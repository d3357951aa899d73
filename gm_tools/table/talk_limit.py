"""The limit on how fast one player can make a live table talk."""

from collections import deque

from gm_tools import limits
from gm_tools.errors import Refusal


class TalkLimit:
    """Counts what is neither a move nor a new bet: questions, free rolls, changed bets and refusals."""

    def __init__(self) -> None:
        self._times: dict[str, deque[float]] = {}
        self._warned: set[str] = set()

    def spend(self, who: str, now: float) -> bool:
        """False once they are over the limit."""
        times = self._times.pop(who, None) or deque(maxlen=limits.ANSWERS_A_PLAYER)
        self._times[who] = times
        if len(self._times) > limits.TALKERS_KEPT:
            self._warned.discard(oldest := next(iter(self._times)))
            del self._times[oldest]
        if len(times) == times.maxlen and times[0] > now - limits.ANSWER_SECONDS:
            return False
        times.append(now)
        self._warned.discard(who)
        return True

    def is_first_warning(self, who: str) -> bool:
        """A warning is talk too, so a chat gives it once."""
        is_first = who not in self._warned
        self._warned.add(who)
        return is_first


class TooFast(Refusal):
    """A player has gone over the limit. If it `is_repeated`, they have been told so already."""

    def __init__(self, *, is_repeated: bool = False) -> None:
        self.is_repeated = is_repeated
        super().__init__(
            f"Slow down: the table answers you {limits.ANSWERS_A_PLAYER} times in {limits.ANSWER_SECONDS} seconds. "
            "Your moves and new bets still count."
        )
