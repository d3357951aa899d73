"""One pass over some chat: finds whose each roll or command is, carries it out, and keeps the account."""

from collections import Counter
from contextlib import suppress
from typing import TYPE_CHECKING

from gm_tools import limits
from gm_tools.chat import speakers
from gm_tools.chat.account import Account, quoted
from gm_tools.chat.messages import Message
from gm_tools.commands import heard_actions
from gm_tools.commands.choices import awaited
from gm_tools.commands.intent import command_in, verb_in
from gm_tools.errors import Refusal
from gm_tools.rules.requests import Seat
from gm_tools.text import listed

if TYPE_CHECKING:
    from gm_tools.commands.session import Session


class _OnlyTrying(Exception):
    pass


class Reading:
    def __init__(self, session: "Session") -> None:
        self._session, self._table = session, session.table
        self.account = Account()
        self._named: dict[str, list[Seat]] = {}
        # Questions and free rolls, which add to the narration and change nothing.
        self._asides = Counter[Seat]()
        self._answered: set[tuple[Seat, str]] = set()

    def seats_of(self, message: Message) -> list[Seat]:
        """A first name is not enough for a bet, which waits for /admit."""
        seats = self._seats_named(message.speaker)
        if seats or verb_in(message.text) == "bet":
            return seats
        player = heard_actions.known_by_first_name(self._table, message.speaker)
        return [player.id] if player else []

    def would_count(self, message: Message) -> bool:
        campaign, outcome = self._table.campaign, self._session.outcome
        before, card, chat_bet, changes = campaign.mark(), len(outcome.card), outcome.chat_bet, False
        for seat in self.seats_of(message):
            with suppress(Refusal, _OnlyTrying), self._table.attempt():
                heard_actions.carry_out(self._session, seat, message, command_in(message.text))
                changes |= campaign.mark() > before
                raise _OnlyTrying
        del outcome.card[card:]
        outcome.chat_bet = chat_bet
        return changes

    def doubt(self, message: Message, names: set[str]) -> str:
        """What to ask the GM if it matters who said this, and that cannot be told among the speakers' `names`."""
        speaker, seats = message.speaker, self.seats_of(message)
        # The awaited die, at the awaited moment, is proof enough of a first name. A word that anyone can say is not.
        by_first_name = seats and not self._seats_named(speaker)
        is_unsure = len(seats) > 1 or (by_first_name and (not message.roll or speakers.has_rival(speaker, names)))
        if not (is_unsure and self.would_count(message)):
            return ""
        whose = listed(map(self._table.roster.name, seats), "or")
        return f"Is {quoted(message)} from {whose}? Answer with /count{' NAME' * (len(seats) > 1)} or /skip."

    def take(self, message: Message, seats: list[Seat]) -> bool:
        """True if it counted."""
        line = None if message.roll else command_in(message.text)
        if len(seats) != 1:
            why = "That name fits more than one player."
            self.account.skip(message, why if seats else heard_actions.stranger(self._table, message, line))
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
        report.notes += self.account.lines()
        if self.account.counted:
            self._session.outcome.counted = self.account.summary
            if any(wait.dice for wait in self._table.dealer.waits()) and not report.wait_changed:
                report.note(f"Now {awaited(self._table)}.")

    def _carry_out(self, seat: Seat, message: Message, line: str | None) -> None:
        table, card = self._table, self._session.outcome.card
        records, rolls, card_lines = table.campaign.mark(), len(table.report.rolls), len(card)
        with table.attempt():
            heard_actions.carry_out(self._session, seat, message, line)
            if line and table.campaign.mark() == records:
                self._asides[seat] += 1
                if self._asides[seat] > limits.ASIDES:
                    del card[card_lines:]
                    raise Refusal(f"A player gets {limits.ASIDES} answers and free rolls from one paste.")
                if len(table.report.rolls) == rolls:
                    self._answered.add((seat, line.casefold()))

    def _seats_named(self, speaker: str) -> list[Seat]:
        if speaker not in self._named:
            self._named[speaker] = heard_actions.seats_named(self._table, speaker)
        return self._named[speaker]

    def _learn_name(self, name: str, seat: Seat) -> None:
        if not self._seats_named(name):
            heard_actions.learn_name(self._table, name, seat)
            self._named = {}
