"""Reads chat into the table: each message once, in order, and none from before the table asked for it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from math import prod
from typing import TYPE_CHECKING

from msgspec import Struct

from gm_tools import limits
from gm_tools.campaign.records import Cue
from gm_tools.chat import memory, speakers
from gm_tools.chat.account import Account, quoted
from gm_tools.chat.messages import Message
from gm_tools.chat.overlap import SURE, Overlap, overlap
from gm_tools.commands import heard_actions
from gm_tools.commands.choices import awaited
from gm_tools.commands.intent import command_in
from gm_tools.errors import Refusal
from gm_tools.rules.requests import Seat, faces_of
from gm_tools.text import listed

if TYPE_CHECKING:
    from gm_tools.commands.session import Session

CLOCK_SLACK_SECONDS = 5
_TOO_EARLY = "That was before the table asked for it. If it was not, use /count."


class Question(Struct):
    """Reading has stopped before `messages`, of which the first `doubtful` need the GM's word."""

    text: str
    messages: list[Message]
    doubtful: int = 1
    seats: Sequence[Seat] = ()


class _OnlyTrying(Exception):
    pass


class Hearing:
    def __init__(self, session: "Session") -> None:
        self._session, self._table = session, session.table
        self.said = memory.Said(session.table.campaign)
        self.question: Question | None = None
        # The rolls and commands that were skipped last, for /count.
        self.skipped: list[Message] = []
        self._account = Account()
        self._seats: dict[str, list[Seat]] = {}

    def read_new(self, messages: Sequence[Message]) -> None:
        """Messages that cannot have been read before: typed, or new in a log."""
        self._begin()
        if self.question:
            self.question.messages += messages[: max(limits.HELD_MESSAGES - len(self.question.messages), 0)]
        else:
            self._work_through(messages)
        self._end()

    def read_paste(self, messages: Sequence[Message]) -> None:
        self._begin()
        self.question = None
        found = self._overlap(messages)
        doubtful = [message for message in messages[found.read : found.maybe] if self._is_action(message)]
        if first := next((message for message in doubtful if self._would_count(message)), None):
            text = f"{quoted(first)} may have been read before. /count takes it as new, and /skip goes on without it."
            self.question = Question(text, [*messages[found.read :]], found.maybe - found.read)
        else:
            self._account.repeated = found.maybe
            self._work_through(messages[found.maybe :], check_age=True)
        self._end()

    def answer(self, counts: bool, seat: Seat | None = None) -> None:
        """The GM's word on the open question or, with none open, on what was skipped last."""
        self._begin()
        question, self.question = self.question, None
        if question is None:
            self._work_through(self.skipped, again=True)
        elif question.seats:
            self._work_through(question.messages, first_by=seat if counts else -1)
        else:
            self._work_through(question.messages[0 if counts else question.doubtful :])
        self._end()

    def is_ours(self, message: Message) -> bool:
        return not self.said.fingerprints().isdisjoint(_fingerprints(message))

    def concerns_us(self, message: Message) -> bool:
        """False for text that only looks like chat, such as `Password: swordfish`."""
        is_known = message.speaker and heard_actions.seats_named(self._table, message.speaker)
        is_bet = heard_actions.verb_of(command_in(message.text) or "") == "bet"
        return bool(is_known or message.roll or (message.speaker and is_bet)) and not self.is_ours(message)

    def _begin(self) -> None:
        self._session.outcome.from_chat = True
        self._account, self._seats = Account(), {}

    def _end(self) -> None:
        report, account = self._table.report, self._account
        report.join_bets()
        report.notes += account.lines()
        if account.counted:
            self._session.outcome.counted = account.summary
            if any(wait.dice for wait in self._table.dealer.waits()) and not report.wait_changed:
                report.note(f"Now {awaited(self._table)}.")
        if self.question:
            report.note(self.question.text)

    def _is_action(self, message: Message) -> bool:
        is_action = message.speaker and (message.roll or command_in(message.text))
        return bool(is_action) and not self.is_ours(message)

    def _seats_named(self, speaker: str) -> list[Seat]:
        if speaker not in self._seats:
            self._seats[speaker] = heard_actions.seats_named(self._table, speaker)
        return self._seats[speaker]

    def _overlap(self, messages: Sequence[Message]) -> Overlap:
        """Copies of one chat can differ in their talk, so the rolls and commands alone get a second look."""
        heard, marks = memory.heard(self._table.campaign), [*map(memory.mark, messages)]
        whole = overlap([mark for mark, _ in heard], marks, lambda place: self._rarity(messages[place]))
        if whole.read or not heard:
            return whole
        places = [place for place, message in enumerate(messages) if self._is_action(message)]
        actions = [mark for mark, is_action in heard if is_action]
        found = overlap(actions, [marks[place] for place in places], lambda n: self._rarity(messages[places[n]]))
        ends = [0, *(place + 1 for place in places)]
        return Overlap(ends[found.read], ends[found.maybe]) if found.read else whole

    def _rarity(self, message: Message) -> int:
        if message.stamp.count(":") > 1:
            return SURE
        if message.roll:
            return prod(len(faces_of(die)) for die in message.roll.dice[:8]) if message.roll.faces else 10
        return 2 if self._is_action(message) or self.is_ours(message) else SURE

    def _would_count(self, message: Message, seats: Sequence[Seat] = ()) -> bool:
        campaign, outcome = self._table.campaign, self._session.outcome
        before, card, chat_bet, changes = campaign.mark(), len(outcome.card), outcome.chat_bet, False
        for seat in seats or self._seats_named(message.speaker):
            with suppress(Refusal, _OnlyTrying), self._table.attempt():
                heard_actions.carry_out(self._session, seat, message, command_in(message.text))
                changes |= campaign.mark() > before
                raise _OnlyTrying
        del outcome.card[card:]
        outcome.chat_bet = chat_bet
        return changes

    def _work_through(
        self, messages: Sequence[Message], *, check_age: bool = False, again: bool = False, first_by: Seat | None = None
    ) -> None:
        """`first_by` is the GM's word on who said the first message: below zero for nobody here."""
        cues = {kind: self._table.campaign.get(Cue, kind) for kind in ("bets", "wait")}
        anchors = {kind: _last_place(messages, cue.narration) if check_age else 0 for kind, cue in cues.items()}
        names, marks, answered = {message.speaker for message in messages}, [], set[tuple[Seat, str]]()
        for place, message in enumerate(messages):
            if is_action := self._is_action(message):
                line = None if message.roll else command_in(message.text)
                kind = "bets" if line and heard_actions.verb_of(line) in ("bet", "rebet", "unbet") else "wait"
                is_old = message.latest is not None and message.latest + CLOCK_SLACK_SECONDS < cues[kind].since
                if place < anchors[kind] or (check_age and is_old):
                    self._account.skip(message, _TOO_EARLY)
                elif not place and first_by is not None:
                    self._take(message, line, [first_by] if first_by >= 0 else [], answered)
                elif doubt := self._doubt(message, names):
                    self.question = Question(doubt[0], [*messages[place:]], seats=doubt[1])
                    break
                else:
                    self._take(message, line, self._speaker(message.speaker), answered)
            marks.append((memory.mark(message), is_action))
        if not again:
            self._session.outcome.heard += marks
        if skipped := {id(message) for group in self._account.skipped.values() for message in group}:
            self.skipped = [message for message in messages if id(message) in skipped]
        elif self._account.counted:
            self.skipped = []

    def _doubt(self, message: Message, names: set[str]) -> tuple[str, list[Seat]] | None:
        speaker, roster = message.speaker, self._table.roster
        seats = self._seats_named(speaker)
        if len(seats) > 1 and self._would_count(message, seats):
            whose = listed(map(roster.name, seats), "or")
            return f"Is {quoted(message)} from {whose}? Answer with /count NAME or /skip.", seats
        if not seats and (player := heard_actions.known_by_first_name(self._table, speaker)):
            alike = (name for name in names if speakers.first_name(name) == speakers.first_name(speaker))
            rivals = (n for n in alike if not (speakers.fitting(n, [speaker]) or speakers.fitting(speaker, [n])))
            if any(" " in name for name in rivals) and self._would_count(message, [player.id]):
                return f"Is {quoted(message)} from {player.name}? Answer with /count or /skip.", [player.id]
        return None

    def _speaker(self, name: str) -> list[Seat]:
        player = None if self._seats_named(name) else heard_actions.known_by_first_name(self._table, name)
        return [player.id] if player else self._seats_named(name)

    def _take(self, message: Message, line: str | None, seats: list[Seat], answered: set[tuple[Seat, str]]) -> None:
        table, account = self._table, self._account
        if len(seats) != 1:
            why = "That name fits more than one player." if seats else heard_actions.stranger(table, message, line)
            account.skip(message, why)
            return
        seat, before = seats[0], (table.campaign.mark(), len(table.report.rolls))
        if line and (seat, line.casefold()) in answered:
            return
        try:
            heard_actions.carry_out(self._session, seat, message, line)
        except Refusal as refusal:
            account.skip(message, refusal.message)
            return
        account.counted.append((table.roster.name(seat), message))
        # A question is answered once in a paste, however often it was asked.
        if line and before == (table.campaign.mark(), len(table.report.rolls)):
            answered.add((seat, line.casefold()))
        self._learn_name(message.speaker, seat)

    def _learn_name(self, name: str, seat: Seat) -> None:
        """From now on, no other Tavi is taken for this one."""
        if not self._seats_named(name) and "." not in name and len(name) <= limits.NAME_LENGTH:
            player = self._table.roster[seat]
            self._table.roster.update(seat, aliases=(*player.aliases, name))
            self._table.report.note(f"{name} now stands for {player.name}.")
            self._seats = {}


def _fingerprints(message: Message) -> list[int]:
    """A line of narration with a colon in it can look like a speaker and their words."""
    return [*map(memory.fingerprint, (message.speaker + message.text, *message.text.split("\n")))]


def _last_place(messages: Sequence[Message], narration: str) -> int:
    # Looking for one word first spares most messages their fingerprints.
    word = max(re.findall(r"[^\W_]+", narration), key=len, default="")
    likely = [place for place, message in enumerate(messages) if word and word in message.speaker + message.text]
    return next((p for p in reversed(likely) if memory.fingerprint(narration) in _fingerprints(messages[p])), 0)
