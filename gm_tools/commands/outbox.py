"""What waits for the clipboard."""

from collections import deque
from collections.abc import Sequence

from gm_tools.narration.packing import Part
from gm_tools.narration.spans import Line
from gm_tools.rules.requests import Seat


class Outbox:
    def __init__(self) -> None:
        self.waiting: deque[Part] = deque()
        self.last: Part = ()
        # Whispered answers to players' own questions, and the lines that have been copied for each this round.
        self.answers: dict[Seat, list[Line]] = {}
        self.sent: set[tuple[Seat, Line]] = set()

    def copy(self) -> "Outbox":
        twin = Outbox()
        twin.waiting, twin.last, twin.answers, twin.sent = (
            deque(self.waiting),
            self.last,
            {**self.answers},
            {*self.sent},
        )
        return twin

    def hold_answers(self, answers: dict[Seat, list[Line]]) -> None:
        self.answers |= answers

    def mark_sent(self, seat: Seat, lines: Sequence[Line]) -> None:
        self.answers.pop(seat, None)
        self.sent |= {(seat, line) for line in lines}

    def was_sent(self, seat: Seat, lines: Sequence[Line]) -> bool:
        return seat not in self.answers and all((seat, line) in self.sent for line in lines)

    def replace(self, parts: Sequence[Part]) -> Part | None:
        self.waiting = deque(parts)
        return self.next()

    def queue(self, parts: Sequence[Part]) -> Part | None:
        """Gives a part to copy only if none was waiting before."""
        if not self.waiting:
            return self.replace(parts)
        self.waiting += parts
        return None

    def next(self) -> Part | None:
        if not self.waiting:
            return None
        self.last = self.waiting.popleft()
        return self.last
