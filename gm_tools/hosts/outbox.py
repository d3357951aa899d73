"""What is on the clipboard, and what waits for it. Narration is kept until there is a sign that it was pasted."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from gm_tools.engine.requests import Seat
from gm_tools.narration import packing
from gm_tools.narration.packing import Part
from gm_tools.narration.spans import Line
from gm_tools.narration.targets import Target
from gm_tools.text import squeezed

# Bounds the work for a GM who has stopped pasting.
_MOST_JOINED = 50


class Paste(Struct, frozen=True):
    """A part, and where it came from. One that has no `target`, a macro or a whisper, is never joined to another.

    `opens` marks the first part of an input's narration. `step` is that input's place in the history, and `round`
    the number of the round that it moved on, if any. `only_bets` marks what the deal will tell again.
    `question` is the text at its end that asks players for a move.
    """

    part: Part
    target: Target | None = None
    line_end: str = "\n"
    opens: bool = True
    by_itself: bool = False
    step: int = 0
    round: int = 0
    only_bets: bool = False
    is_whisper: bool = False
    question: str = ""


class Outbox:
    """A method that answers with text means that the text is to be copied now."""

    def __init__(self) -> None:
        # These are on the clipboard together, and not known to have been pasted.
        self.unpasted: list[Paste] = []
        self.waiting: deque[Paste] = deque()
        # The narration that was copied last.
        self.last = ""
        # Whether a followed log has shown our narration, and so can be trusted to show the next.
        self.is_echoed = False
        self._moved_on_echo = False
        # Whispered answers to players' own questions, and the lines that have been copied for each name.
        self.answers: dict[Seat, list[Line]] = {}
        self.sent: set[tuple[str, Line]] = set()
        # The whispers of several messages that have been begun, and how many of those have been copied.
        self._begun: dict[tuple[Seat, Part], int] = {}

    def post(self, pastes: Sequence[Paste]) -> str | None:
        """New narration. What came by itself goes behind the clipboard's, while the GM's own act moves that on."""
        if not pastes:
            return None
        if pastes[0].round:
            self._drop_questions()
        if pastes[0].by_itself:
            self.waiting += pastes
            return self._fill()
        self._take_as_pasted()
        # The GM has gone on, so the pauses in what still waits have had their moment.
        overdue = len(self.waiting)
        self.waiting += pastes
        return self._fill(overdue)

    def next(self) -> str | None:
        """The GM's word that the clipboard has been pasted."""
        if self._moved_on_echo and self.unpasted:
            # The log was quicker than the key, which was meant for the part before.
            self._moved_on_echo = False
            return self.last
        self.unpasted = []
        return self._fill()

    def see(self, chat: Iterable[str]) -> None:
        """New text in a followed log. Whatever of ours has turned up there was pasted."""
        if not self.unpasted:
            return
        text, start, seen = squeezed("".join(chat)), 0, 0
        for place, paste in enumerate(self.unpasted, 1):
            words = squeezed(max(packing.spoken(paste.part), key=len))
            if words and (found := text.find(words, start)) >= 0:
                start, seen = found + len(words), place
        if seen:
            self.is_echoed, self._moved_on_echo = True, seen == len(self.unpasted) and bool(self.waiting)
            self.waiting.extendleft(reversed(self.unpasted[seen:]))
            self.unpasted = []

    def resume(self) -> str | None:
        """What waits, if the clipboard is free for it."""
        return None if self.unpasted else self._fill(is_asked=False)

    def owed(self) -> list[Paste]:
        """The narration that is known not to have been pasted."""
        return [*self._unseen(), *self.waiting]

    def skip_to_latest(self) -> str | None:
        pastes = [paste for paste in (*self.unpasted, *self.waiting) if not paste.is_whisper]
        start = max((place for place, paste in enumerate(pastes) if paste.opens), default=0)
        self.unpasted, self.waiting = [], deque(pastes[start:])
        return self._fill()

    def retell(self, pastes: Sequence[Paste], number: int) -> str | None:
        """A whole round goes first, in place of what still waits of it."""
        self._take_as_pasted()
        self.drop(lambda paste: paste.round == number)
        self.waiting.extendleft(reversed(pastes))
        return self._fill()

    def drop(self, is_outdated: Callable[[Paste], bool]) -> None:
        self.unpasted = [paste for paste in self.unpasted if paste.is_whisper or not is_outdated(paste)]
        self.waiting = deque(paste for paste in self.waiting if not is_outdated(paste))

    def forget_backlog(self) -> None:
        """Keeps only what waits of the latest narration."""
        while any(paste.opens for paste in islice(self.waiting, 1, None)):
            self.waiting.popleft()

    def clear(self) -> None:
        self.unpasted, self.waiting = [], deque()

    def again(self) -> str:
        """The narration that was copied last takes the place of any whisper."""
        self.unpasted = [paste for paste in self.unpasted if not paste.is_whisper]
        return self.last

    def whisper(self, seat: Seat, messages: Part) -> tuple[str, int]:
        """The next message, and how many are left. A whisper is sent once its last message has been copied."""
        place = self._begun.pop((seat, messages), 0)
        if left := len(messages) - place - 1:
            self._begun[seat, messages] = place + 1
        else:
            self.answers.pop(seat, None)
        self._take_as_pasted()
        self.unpasted, self._moved_on_echo = [Paste((messages[place],), is_whisper=True)], False
        return messages[place], left

    def hold_answers(self, answers: dict[Seat, list[Line]]) -> None:
        self.answers |= {seat: self.answers.get(seat, []) + lines for seat, lines in answers.items()}

    def _drop_questions(self) -> None:
        """The round has moved on, and its new narration asks whatever is still to be asked."""
        self.unpasted = [*filter(None, map(_without_question, self.unpasted))]
        self.waiting = deque(filter(None, map(_without_question, self.waiting)))

    def _take_as_pasted(self) -> None:
        """But what came by itself may have come as the GM typed, and a log that would show it has not."""
        self.waiting.extendleft(reversed(self._unseen()))
        self.unpasted = []

    def _unseen(self) -> list[Paste]:
        return [paste for paste in self.unpasted if paste.by_itself and self.is_echoed]

    def _fill(self, overdue: int = 0, *, is_asked: bool = True) -> str | None:
        """Adds to the clipboard as much of what waits as one paste holds, up to a pause."""
        before = len(self.unpasted)
        while self.waiting and len(self.unpasted) < _MOST_JOINED:
            may_join = self.waiting[0].opens or len(self.unpasted) < overdue
            if self.unpasted and not (may_join and _joined([*self.unpasted, self.waiting[0]])):
                break
            self.unpasted.append(self.waiting.popleft())
        if len(self.unpasted) == before:
            return None
        self._moved_on_echo = self._moved_on_echo and not is_asked
        self.last = self.unpasted[0].line_end.join(_joined(self.unpasted))
        return self.last


def _without_question(paste: Paste) -> Paste | None:
    """None if it has nothing else. A question that was cut between two messages stays."""
    *earlier, last = paste.part
    if not (paste.question and paste.target and last.endswith(paste.question)):
        return paste
    rest = last.removesuffix(paste.question).removesuffix(paste.target.between_lines)
    part = (*earlier, rest) if rest.removeprefix(paste.target.opening) else (*earlier,)
    return replace(paste, part=part, question="") if part else None


def _joined(pastes: Sequence[Paste]) -> Part:
    """Empty if one paste cannot hold them all."""
    first, *rest = pastes
    if not rest:
        return first.part
    if first.target is None or any(paste.target is not first.target for paste in rest):
        return ()
    return packing.joined([paste.part for paste in pastes], first.target)
