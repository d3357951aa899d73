"""Decides which chat is read: each message once, in order, and none from before the table asked for it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from gm_tools import limits
from gm_tools.app.listening import actions
from gm_tools.app.listening.chat_pass import ChatPass
from gm_tools.app.listening.intent import Ear, verb_of
from gm_tools.app.listening.overheard import Channels
from gm_tools.app.listening.pastes import LOOKED_BACK, PASSED_OVER, Paste, is_too_early
from gm_tools.app.listening.questions import Question, Unsettled, doubt_about
from gm_tools.app.listening.speakers import without_labels
from gm_tools.app.listening.stray_rolls import StrayRolls
from gm_tools.campaign.store import Campaign
from gm_tools.chat import claims, memory
from gm_tools.chat.cues import Cues
from gm_tools.chat.messages import Message
from gm_tools.chat.pace import Pace
from gm_tools.commands.registry import Context
from gm_tools.engine.requests import Seat
from gm_tools.errors import Refusal

_TOO_EARLY = "That was before the table asked for it. If it was not, use /count."
_LEFT_OUT = "You left that out."
_UNNAMED = "The chat does not show whose that is. Copy from the name of whoever asked for it."


class ChatMemory:
    """What a window remembers of chat from one request to the next, besides what is `Unsettled`."""

    def __init__(self, campaign: Campaign) -> None:
        self.own_narration = memory.OwnNarration(campaign)
        self.pace, self.channels = Pace(), Channels()
        self.pasted_at = 0.0


class Listener:
    """Reads chat within one request."""

    def __init__(self, context: Context, remembered: ChatMemory) -> None:
        self._context, self._table, self._remembered = context, context.table, remembered
        self.said, self._pace = remembered.own_narration, remembered.pace
        self._ear = Ear(context.table)

    @property
    def question(self) -> Question | None:
        return self._table.campaign.get(Unsettled).question

    @question.setter
    def question(self, question: Question | None) -> None:
        self._table.campaign.update(Unsettled, question=question)

    @property
    def skipped(self) -> Sequence[tuple[Message, str]]:
        return self._table.campaign.get(Unsettled).skipped

    @skipped.setter
    def skipped(self, skipped: Sequence[tuple[Message, str]]) -> None:
        self._table.campaign.update(Unsettled, skipped=skipped)

    def read_typed(self, message: Message) -> None:
        """The GM has seen the answer to each line before they type the next."""
        if not self.question:
            self._pace.forget()
        self.read_new([message], is_typed=True)

    def read_new(self, messages: Sequence[Message], *, is_typed: bool = False) -> None:
        """Messages that this window cannot have read before: typed, or new in a log."""
        now, messages = self._context.now, without_labels(self._table, messages)
        self._table.roster.note_locals(message.speaker for message in messages)
        messages = [replace(one, informed=now) if one.informed is None else one for one in self._unclaimed(messages)]
        with self._pass(is_live=not is_typed) as chat_pass:
            if held := self.question:
                room = max(limits.HELD_MESSAGES - len(held.messages), 0)
                self.question = replace(held, messages=[*held.messages, *messages[:room]])
            else:
                self._work_through(chat_pass, messages, is_paste=False)

    def read_paste(self, messages: Sequence[Message]) -> None:
        paste = Paste(self._table, without_labels(self._table, messages), self._is_action)
        self._table.roster.note_locals(message.speaker for message in paste.messages)
        if self.question and not paste.has_actions_of(self.question):
            raise Refusal(f"Answer this first, and then give that chat again. {self.question.text}")
        self.question, self._remembered.pasted_at = None, self._context.now
        with self._pass() as chat_pass:
            starts = paste.line_up(chat_pass, self.said.includes)
            if not min(starts):
                # The answer may stand in chat that neither copy has.
                self._pace.forget()
            self._read_from(chat_pass, paste, starts)

    def answer(self, counts: bool, seat: Seat | None = None) -> None:
        """The GM's word on the open question or, with none open, on what was skipped last."""
        question, self.question = self.question, None
        with self._pass() as chat_pass:
            if question is None:
                self._try_again(chat_pass)
            elif question.seats:
                first, *rest = question.messages
                if seat is None:
                    chat_pass.turn_away(first)
                counted = self._take(chat_pass, first, [] if seat is None else [seat])
                self._table.report.heard.append((memory.mark(first), counted))
                self._work_through(chat_pass, rest, question.is_paste)
            elif question.later_starts:
                paste = Paste(self._table, question.messages, self._is_action)
                self._read_from(chat_pass, paste, [0] if counts else question.later_starts)
            else:
                self._settle_doubt(chat_pass, question, counts)

    def drop_question(self) -> None:
        if self.question:
            self._table.report.note("The table has moved on, so the chat that you were asked about stays unread.")
        self.question = None
        self._pace.forget()

    def concerns_us(self, message: Message) -> bool:
        """False for text that only looks like chat, such as `Password: swordfish`."""
        is_known = message.speaker and actions.seats_named(self._table, message.speaker)
        meaning = self._ear.meaning(message.text, [])
        bets = message.speaker and meaning.is_sure and verb_of(meaning.line) == "bet" and not message.text.isdecimal()
        return bool(is_known or message.roll or bets) and not self.said.includes(message)

    @contextmanager
    def _pass(self, *, is_live: bool = False) -> Iterator[ChatPass]:
        self._table.report.is_from_chat = True
        chat_pass, asked = self._new_pass(is_live=is_live), self.question
        yield chat_pass
        if chat_pass.account.skipped or chat_pass.account.counted:
            self.skipped = chat_pass.account.skipped
        if (offers := chat_pass.tell_gm(partial(self._is_surely_ours, chat_pass))) or chat_pass.account.skipped:
            self._table.campaign.update(Unsettled, offers=offers)
        if self.question and not (asked and is_live):
            self._table.report.note(self.question.text)

    def _new_pass(self, *, is_live: bool = False) -> ChatPass:
        return ChatPass(self._context, self._ear, self._remembered.channels, is_live=is_live)

    def _unclaimed(self, messages: Sequence[Message]) -> list[Message]:
        """Leaves out the rolls and commands that another window has had from the same log."""
        places = [place for place, message in enumerate(messages) if self._is_action(message)]
        ours = claims.claim(self._table.campaign, [messages[place] for place in places], self._context.now)
        taken = {place for place, is_ours in zip(places, ours, strict=True) if not is_ours}
        for place in sorted(taken):
            if word := self._new_pass().choice_in(messages[place]):
                self._pace.hear_choice(messages[place].speaker, word, self._context.now, is_answered_here=False)
        return [message for place, message in enumerate(messages) if place not in taken]

    def _settle_doubt(self, chat_pass: ChatPass, question: Question, counts: bool) -> None:
        """One answer does for all the messages under a header."""
        first = question.messages[0]
        doubted = [*takewhile(lambda one: one.doubt == first.doubt, question.messages)] if first.doubt else [first]
        rest = question.messages[len(doubted) :]
        if counts:
            if not first.doubt:
                self._pace.forget()
                self._pace.expect_no_narration()
            rest = [*(replace(message, doubt="") for message in doubted), *rest]
        else:
            for message in doubted:
                self._table.report.heard.append((memory.mark(message), False))
                if self._is_action(message):
                    chat_pass.account.skip(message, _LEFT_OUT)
        self._work_through(chat_pass, rest, question.is_paste, is_resumed=True)

    def _take(self, chat_pass: ChatPass, message: Message, seats: list[Seat]) -> bool:
        before, word = self._table.campaign.mark(), chat_pass.choice_in(message)
        counted = chat_pass.take(message, seats)
        if self._table.campaign.mark() > before and counted:
            if word:
                self._pace.hear_choice(message.speaker, word, self._context.now)
            elif message.roll:
                # Everyone has seen what a die in the chat shows.
                self._pace.forget()
        return counted

    def _try_again(self, chat_pass: ChatPass) -> None:
        """Once a name has been mended, /count is meant for its rolls, and not for older ones above them."""
        skipped, self.skipped, heard = self.skipped, (), self._table.report.heard
        timely = [message for message, why in skipped if why not in (_TOO_EARLY, PASSED_OVER)]
        is_mended, remembered = any(map(chat_pass.would_count, timely)), len(heard)
        self._pace.forget()
        self._work_through(chat_pass, timely if is_mended else [message for message, _ in skipped], is_paste=False)
        del heard[remembered:]

    def _is_action(self, message: Message) -> bool:
        if not message.speaker:
            return False
        is_telling = message.roll or self._ear.may_be_command(self._ear.as_said_by(message.speaker, message.text))
        return bool(is_telling) and not self.said.includes(message)

    def _is_surely_ours(self, chat_pass: ChatPass, message: Message) -> bool:
        """`Mira folds` from Mira on her turn may be her move, or old narration that a GM who plays her has pasted."""
        if not self.said.includes(message):
            return False
        if not chat_pass.overheard.is_awaited(message.speaker):
            return True
        own_words = self._ear.as_said_by(message.speaker, message.text)
        return own_words == message.text or not self._ear.may_be_command(own_words)

    def _is_move(self, chat_pass: ChatPass, message: Message) -> bool:
        """Whether it is a roll, or a command as the table stands now."""
        return self._is_action(message) and bool(message.roll or chat_pass.line_of(message))

    def _read_from(self, chat_pass: ChatPass, paste: Paste, starts: Sequence[int]) -> None:
        """Reads from the first of `starts`, or asks if the table would differ by another."""
        if question := paste.question_about(chat_pass, starts):
            self.question = question
        else:
            chat_pass.account.repeated = starts[0]
            self._work_through(chat_pass, paste.messages[starts[0] :], is_paste=True)

    def _first_play(self, chat_pass: ChatPass, messages: Sequence[Message]) -> int:
        """Bets above the first roll or choice of a round in play were most likely for that round."""
        plays = (
            place
            for place, message in enumerate(messages)
            if self._is_move(chat_pass, message) and not chat_pass.is_bet(message)
        )
        return next(plays, 0) if self._table.dealer.in_round else 0

    def _work_through(
        self, chat_pass: ChatPass, messages: Sequence[Message], is_paste: bool, *, is_resumed: bool = False
    ) -> None:
        cues = Cues(self._table.campaign, messages) if is_paste else None
        is_unplaced = cues and not (cues.have_the_deal or chat_pass.account.repeated or is_resumed)
        dealt_at = self._first_play(chat_pass, messages) if is_unplaced else 0
        strays = StrayRolls(self._table, lambda at: at < dealt_at or bool(cues and cues.is_too_early(at, False)))
        skipped = chat_pass.account.skipped
        for place, message in enumerate(messages):
            counted = False
            if why := is_paste and strays.reason_for(message, place):
                chat_pass.account.skip(message, why)
            elif self._is_move(chat_pass, message):
                if cues and (is_too_early(cues, chat_pass, messages, place) or place < dealt_at):
                    chat_pass.account.skip(message, _TOO_EARLY)
                elif doubt := doubt_about(chat_pass, message, self._pace, self._remembered.pasted_at):
                    self.question = Question(doubt, messages[place:], is_paste)
                    return
                elif doubt := chat_pass.doubt(message, seats := chat_pass.seats_of(message)):
                    self.question = Question(doubt, messages[place:], is_paste, seats)
                    return
                else:
                    counted = self._take(chat_pass, message, seats)
                if skipped and skipped[-1][0] is message:
                    strays.remember(message, place, skipped[-1][1])
            elif message.presence:
                chat_pass.comings.hear(message.presence)
                chat_pass.look_afresh()
            elif message.roll and not message.speaker:
                chat_pass.account.skip(message, _UNNAMED)
            else:
                is_recent = len(messages) - place <= LOOKED_BACK
                is_heeded = is_recent or chat_pass.overheard.is_from_awaited(message)
                if (is_recent or self._pace.has_choices) and self._is_surely_ours(chat_pass, message):
                    self._pace.hear_narration()
                    self._remembered.channels.hear_narration(message)
                elif is_heeded and not (cues and cues.is_too_early(place, is_bet=False)):
                    chat_pass.overheard.hear(message)
            self._table.report.heard.append((memory.mark(message), counted and is_paste))
