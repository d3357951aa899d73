"""Decides which chat is read: each message once, in order, and none from before the table asked for it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from gm_tools import limits
from gm_tools.chat import memory, overlap
from gm_tools.chat.account import quoted
from gm_tools.chat.cues import Cues
from gm_tools.chat.messages import Message
from gm_tools.commands import heard_actions
from gm_tools.commands.intent import command_in, verb_in
from gm_tools.commands.reading import Reading
from gm_tools.errors import Refusal
from gm_tools.rules.requests import Seat

if TYPE_CHECKING:
    from gm_tools.commands.session import Session

_TOO_EARLY = "That was before the table asked for it. If it was not, use /count."
_PASSED_OVER = "No earlier paste had that, but it is above chat that was read. /count counts it."
_LOOKED_BACK = 50


class Question(Struct, frozen=True):
    """Reading has stopped before `messages`.

    Either one of `seats` may have said the first, or the unread ones may begin only at one of `later_starts`.
    """

    text: str
    messages: Sequence[Message]
    is_paste: bool
    seats: Sequence[Seat] = ()
    later_starts: Sequence[int] = ()


class Hearing:
    def __init__(self, session: "Session") -> None:
        self._session, self._table = session, session.table
        self.said = memory.Said(session.table.campaign)
        self.question: Question | None = None
        # The rolls and commands that were skipped last and why, for /count.
        self.skipped: Sequence[tuple[Message, str]] = ()

    def read_new(self, messages: Sequence[Message]) -> None:
        """Messages that cannot have been read before: typed, or new in a log."""
        with self._reading() as reading:
            if held := self.question:
                room = max(limits.HELD_MESSAGES - len(held.messages), 0)
                self.question = replace(held, messages=[*held.messages, *messages[:room]])
            else:
                self._work_through(reading, messages, is_paste=False)

    def read_paste(self, messages: Sequence[Message]) -> None:
        pasted = [(memory.mark(message), self._is_action(message)) for message in messages]
        if self.question and not self._has_actions_of(self.question, pasted):
            raise Refusal(f"Answer this first, and then give that chat again. {self.question.text}")

        def rarity_at(place: int) -> float:
            return overlap.rarity(messages[place], pasted[place][1] or self.said.includes(messages[place]))

        self.question, heard = None, memory.heard(self._table.campaign)
        starts = overlap.first_unread(heard, pasted, rarity_at)
        with self._reading() as reading:
            if len(heard) < memory.HEARD_KEPT:
                self._point_out_unread(reading, messages, min(starts), {mark for mark, _ in heard})
            self._read_from(reading, messages, starts)

    def answer(self, counts: bool, seat: Seat | None = None) -> None:
        """The GM's word on the open question or, with none open, on what was skipped last."""
        question, self.question = self.question, None
        with self._reading() as reading:
            if question is None:
                self._try_again(reading)
            elif question.seats:
                first, *rest = question.messages
                counted = reading.take(first, [] if seat is None else [seat])
                self._session.outcome.heard.append((memory.mark(first), counted))
                self._work_through(reading, rest, question.is_paste)
            else:
                self._read_from(reading, question.messages, [0] if counts else question.later_starts)

    def drop_question(self) -> None:
        if self.question:
            self._table.report.note("The table has moved on, so the chat that you were asked about stays unread.")
        self.question = None

    def concerns_us(self, message: Message) -> bool:
        """False for text that only looks like chat, such as `Password: swordfish`."""
        is_known = message.speaker and heard_actions.seats_named(self._table, message.speaker)
        is_bet = message.speaker and verb_in(message.text) == "bet"
        return bool(is_known or message.roll or is_bet) and not self.said.includes(message)

    @contextmanager
    def _reading(self) -> Iterator[Reading]:
        self._session.outcome.from_chat = True
        reading = Reading(self._session)
        yield reading
        if reading.account.skipped or reading.account.counted:
            self.skipped = reading.account.skipped
        reading.tell_gm()
        if self.question:
            self._table.report.note(self.question.text)

    def _try_again(self, reading: Reading) -> None:
        """Once a name has been mended, /count is meant for its rolls, and not for older ones above them."""
        skipped, self.skipped, heard = self.skipped, (), self._session.outcome.heard
        timely = [message for message, why in skipped if why not in (_TOO_EARLY, _PASSED_OVER)]
        is_mended, remembered = any(map(reading.would_count, timely)), len(heard)
        self._work_through(reading, timely if is_mended else [message for message, _ in skipped], is_paste=False)
        del heard[remembered:]

    def _is_action(self, message: Message) -> bool:
        return bool(message.speaker and (message.roll or command_in(message.text))) and not self.said.includes(message)

    def _has_actions_of(self, question: Question, pasted: Sequence[memory.Heard]) -> bool:
        marks = (mark for mark, _ in pasted)
        return all(memory.mark(message) in marks for message in question.messages if self._is_action(message))

    def _point_out_unread(self, reading: Reading, messages: Sequence[Message], end: int, known: set[int]) -> None:
        """An earlier copy may have begun a line too low."""
        places = [p for p in range(max(end - _LOOKED_BACK, 0), end) if memory.mark(messages[p]) not in known]
        for place in self._telling(reading, messages, places):
            reading.account.skip(messages[place], _PASSED_OVER)

    def _telling(self, reading: Reading, messages: Sequence[Message], places: Sequence[int]) -> Iterator[int]:
        """The places of the messages that would change the table if they were read now."""
        if actions := [place for place in places if self._is_action(messages[place])]:
            cues = Cues(self._table.campaign, messages)
            timely = (place for place in actions if not cues.is_too_early(place, _is_bet(messages[place])))
            yield from (place for place in timely if reading.would_count(messages[place]))

    def _read_from(self, reading: Reading, messages: Sequence[Message], starts: Sequence[int]) -> None:
        """Reads from the first of `starts`, or asks if the table would differ by another."""
        if (place := next(self._telling(reading, messages, range(min(starts), max(starts))), None)) is None:
            reading.account.repeated = starts[0]
            self._work_through(reading, messages[starts[0] :], is_paste=True)
            return
        start = max(other for other in starts if other <= place)
        doubt = f"{quoted(messages[place])} may have been read before."
        text = f"{doubt} /count takes it as new, and /skip goes on without it."
        later = [other - start for other in starts if other > start]
        self.question = Question(text, messages[start:], is_paste=True, later_starts=later)

    def _first_play(self, messages: Sequence[Message]) -> int:
        """Bets above the first roll or choice of a round in play were most likely for that round."""
        plays = (place for place, message in enumerate(messages) if self._is_action(message) and not _is_bet(message))
        return next(plays, 0) if self._table.dealer.in_round else 0

    def _work_through(self, reading: Reading, messages: Sequence[Message], is_paste: bool) -> None:
        cues = Cues(self._table.campaign, messages) if is_paste else None
        names = {message.speaker for message in messages}
        dealt_at = self._first_play(messages) if cues and not (cues.have_the_deal or reading.account.repeated) else 0
        for place, message in enumerate(messages):
            counted = False
            if self._is_action(message):
                if cues and (cues.is_too_early(place, _is_bet(message)) or place < dealt_at):
                    reading.account.skip(message, _TOO_EARLY)
                elif doubt := reading.doubt(message, names):
                    self.question = Question(doubt, messages[place:], is_paste, reading.seats_of(message))
                    return
                else:
                    counted = reading.take(message, reading.seats_of(message))
            self._session.outcome.heard.append((memory.mark(message), counted and is_paste))


def _is_bet(message: Message) -> bool:
    return not message.roll and verb_in(message.text) in ("bet", "rebet", "unbet")
