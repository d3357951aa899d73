"""One pass over some chat: finds whose each roll or command is, carries it out, and keeps the account."""

from collections import Counter
from contextlib import nullcontext, suppress

from gm_tools import limits
from gm_tools.app.listening import actions
from gm_tools.app.listening.intent import command_in, verb_in
from gm_tools.app.listening.speakers import Comings
from gm_tools.chat.account import Account, quoted
from gm_tools.chat.messages import Message
from gm_tools.commands.registry import Context
from gm_tools.engine.requests import Seat
from gm_tools.errors import Refusal
from gm_tools.spelling import halves
from gm_tools.table import applicants, recognition
from gm_tools.table.wording import awaited

_MOST_ASKED_ABOUT = 6


class _OnlyTrying(Exception):
    pass


class ChatPass:
    """`account` is what the GM is told of it at the end."""

    def __init__(self, context: Context, *, is_live: bool = False) -> None:
        self._context, self._table, self._is_live = context, context.table, is_live
        self.account, self.comings = Account(), Comings(context.table)
        # Those who, on the GM's word, are not the player whom they resemble.
        self._strangers: set[str] = set()
        # Questions and free rolls, which add to the narration and change nothing.
        self._asides = Counter[Seat]()
        self._answered: set[tuple[Seat, str]] = set()

    def seats_of(self, message: Message) -> list[Seat]:
        """The sender, or else those to ask the GM about. A likeness is not enough for a bet, which waits for /admit."""
        who = actions.who_is(self._table, message.speaker)
        if who.is_sure:
            return who.seats
        if message.speaker in self._strangers or verb_in(self._table, message.text) == "bet":
            return []
        seats = sorted(who.seats, key=lambda seat: not self._table.is_playing_anywhere(seat))[:_MOST_ASKED_ABOUT]
        return seats if any(self._would_count_for(seat, message) for seat in seats) else []

    def would_count(self, message: Message) -> bool:
        return any(self._would_count_for(seat, message) for seat in self.seats_of(message))

    def _would_count_for(self, seat: Seat, message: Message) -> bool:
        campaign = self._table.campaign
        before, changes = campaign.mark(), False
        with suppress(Refusal, _OnlyTrying), self._table.attempt():
            actions.carry_out(self._context, seat, message, command_in(self._table, message.text))
            changes = campaign.mark() > before
            raise _OnlyTrying
        return changes

    def doubt(self, message: Message, seats: list[Seat]) -> str:
        """What to ask the GM if the name is only like that of these, which are the `seats_of` the message."""
        if not seats or actions.who_is(self._table, message.speaker).is_sure:
            return ""
        answer = "/count NAME" if seats[1:] else "/count"
        return f"Is {quoted(message)} from {self._table.roster.either(seats)}? Answer with {answer} or /skip."

    def turn_away(self, message: Message) -> None:
        """The GM has said that its speaker is not the player whom they resemble."""
        self._strangers.add(message.speaker)

    def take(self, message: Message, seats: list[Seat]) -> bool:
        """True if it counted."""
        line = None if message.roll else command_in(self._table, message.text)
        if not seats and actions.is_welcome(self._table, message, line):
            seats = [applicants.welcome(self._table, message.speaker)]
        if len(seats) != 1:
            self.account.skip(message, actions.stranger(self._table, message, line))
            return False
        # A question is answered once in a paste, however often it was asked.
        if line and (seats[0], line.casefold()) in self._answered:
            return False
        before = self._table.campaign.mark()
        try:
            self._carry_out(seats[0], message, line)
        except Refusal as refusal:
            self.account.skip(message, refusal.message)
            return False
        self.account.counted.append((self._table.roster.name(seats[0]), message))
        if self._table.campaign.mark() > before:
            self._learn_name(message.speaker, seats[0])
        return True

    def tell_gm(self) -> None:
        report = self._table.report
        report.join_bets()
        self.comings.tell_gm()
        report.notes += self.account.lines()
        if self.account.counted:
            self._table.report.counted = self.account.summary
            if any(wait.dice for wait in self._table.dealer.waits()) and not report.wait_changed:
                report.note(f"Now {awaited(self._table)}.")

    def _carry_out(self, seat: Seat, message: Message, line: str | None) -> None:
        table = self._table
        records, rolls = table.campaign.mark(), len(table.report.rolls)
        limit = table.limiting_talk(str(seat), self._context.now) if self._is_live and line else nullcontext()
        with table.attempt(), limit:
            actions.carry_out(self._context, seat, message, line)
            if line and table.campaign.mark() == records:
                self._asides[seat] += 1
                if self._asides[seat] > limits.ASIDES:
                    raise Refusal(f"A player gets {limits.ASIDES} answers and free rolls from one paste.")
                if len(table.report.rolls) == rolls:
                    self._answered.add((seat, line.casefold()))

    def _learn_name(self, name: str, seat: Seat) -> None:
        if halves(name) or not actions.who_is(self._table, name).is_sure:
            recognition.learn(self._table, name, seat)
