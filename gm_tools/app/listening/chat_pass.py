"""One pass over some chat: finds whose each roll or command is, carries it out, and keeps the account."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress

from gm_tools import limits
from gm_tools.app.listening import actions
from gm_tools.app.listening.intent import BET_VERBS, Ear, verb_of
from gm_tools.app.listening.meanings import TALK, Meaning
from gm_tools.app.listening.overheard import Channels, Offer, Overheard
from gm_tools.app.listening.replies import Replies
from gm_tools.app.listening.speakers import Comings
from gm_tools.chat.account import Account, quoted
from gm_tools.chat.channels import EMOTE
from gm_tools.chat.messages import Message
from gm_tools.commands import admitting
from gm_tools.commands.registry import Context
from gm_tools.engine.requests import HOUSE, Seat
from gm_tools.errors import Refusal
from gm_tools.spelling import halves, revealed
from gm_tools.table import applicants, recognition
from gm_tools.table.wording import awaited

_MOST_ASKED_ABOUT = 6


class _OnlyTrying(Exception):
    pass


def _as_heard(message: Message) -> str:
    return f"*{message.text.strip('*')}*" if message.channel == EMOTE else message.text


class ChatPass:
    """`account` is what the GM is told of it at the end."""

    def __init__(self, context: Context, ear: Ear, channels: Channels, *, is_live: bool = False) -> None:
        self._context, self._table, self._is_live = context, context.table, is_live
        self._ear, self._channels = ear, channels
        self._replies = Replies(context.table, context.now, is_live=is_live)
        self.account, self.comings, self.overheard = Account(), Comings(context.table), Overheard(context.table)
        # What messages mean while the table stands as it does.
        self._meanings: dict[Message, Meaning] = {}
        # Those who, on the GM's word, are not the player whom they resemble.
        self._strangers: set[str] = set()
        # Questions and free rolls, which add to the narration and change nothing.
        self._asides = Counter[Seat]()
        self._answered: set[tuple[Seat, str]] = set()

    def meaning(self, message: Message) -> Meaning:
        """A roll has none."""
        if message.roll:
            return TALK
        if message not in self._meanings:
            found = self._ear.meaning(_as_heard(message), actions.seats_named(self._table, message.speaker))
            is_astray = found.is_slight and self._channels.is_elsewhere(message)
            self._meanings[message] = Meaning(found.line) if is_astray else found
        return self._meanings[message]

    def line_of(self, message: Message) -> str | None:
        """The command that it is for sure."""
        meaning = self.meaning(message)
        return meaning.line if meaning.is_sure else None

    def is_bet(self, message: Message) -> bool:
        return verb_of(self.line_of(message) or "") in BET_VERBS

    def choice_in(self, message: Message) -> str:
        return self._ear.choice_in(line) if (line := self.line_of(message)) else ""

    def accept(self, offer: Offer) -> None:
        """The GM has said that it means what was guessed."""
        self._meanings[offer.message] = Meaning(offer.line, True)

    def seats_of(self, message: Message) -> list[Seat]:
        """The sender, or else those to ask the GM about. A likeness is not enough for a bet, which waits for /admit."""
        who = actions.who_is(self._table, message.speaker)
        if who.is_sure:
            return who.seats
        if message.speaker in self._strangers or verb_of(self.line_of(message) or "") == "bet":
            return []
        seats = sorted(who.seats, key=lambda seat: not self._table.is_playing_anywhere(seat))[:_MOST_ASKED_ABOUT]
        return seats if any(self._would_count_for(seat, message) for seat in seats) else []

    def would_count(self, message: Message) -> bool:
        return any(self._would_count_for(seat, message) for seat in self.seats_of(message))

    def _would_count_for(self, seat: Seat, message: Message) -> bool:
        campaign = self._table.campaign
        before, changes = campaign.mark(), False
        with suppress(Refusal, _OnlyTrying), self._table.attempt():
            actions.carry_out(self._context, seat, message, self.line_of(message))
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
        line = self.line_of(message)
        if not seats and actions.is_welcome(self._table, message, line):
            seats = [applicants.welcome(self._table, message.speaker)]
        elif not seats and actions.is_an_onlookers_question(self._table, message, line):
            seats = [HOUSE]
        if len(seats) != 1:
            self._turn_down_stranger(message, line)
            return False
        # A question is answered once in a paste, however often it was asked.
        if line and (seats[0], line.casefold()) in self._answered:
            return False
        before = self._table.campaign.mark()
        try:
            self._carry_out(seats[0], message, line)
        except Refusal as refusal:
            self.account.skip(message, refusal.message)
            if self._is_owed_a_reason(message):
                self._give_reason(seats[0], message, refusal)
            return False
        is_onlooker = seats[0] == HOUSE and actions.is_an_onlookers_question(self._table, message, line)
        self.account.counted.append(
            (revealed(message.speaker) if is_onlooker else self._table.roster.name(seats[0]), message)
        )
        if self._table.campaign.mark() > before:
            self._learn_name(message.speaker, seats[0])
            self._channels.hear_move(message)
            self.look_afresh()
        return True

    def look_afresh(self) -> None:
        """The table has changed, and with it what speech means."""
        self._meanings.clear()
        self.overheard.forget_who_is_awaited()

    def tell_gm(self, is_narration: Callable[[Message], bool]) -> Sequence[Offer]:
        """Gives the talk that they are offered as moves."""
        report = self._table.report
        report.join_bets()
        self.comings.tell_gm()
        report.notes += self.account.lines()
        if self.account.counted:
            self._table.report.counted = self.account.summary
            if any(wait.dice for wait in self._table.dealer.waits()) and not report.wait_changed:
                report.note(f"Now {awaited(self._table)}.")
        return self.overheard.tell_gm(self._guess, is_narration)

    def _guess(self, message: Message) -> str:
        """What talk may mean, if that would change the table. A letter in another channel is not worth asking about."""
        who = actions.who_is(self._table, message.speaker)
        line = self._ear.guess(_as_heard(message), who.seats)
        if not line or (who.seats and not who.is_sure) or len(line) == 1:
            return ""
        self._meanings[message] = Meaning(line, True)
        if who.seats:
            # A wager that would be refused is offered too, so that its player can be told why.
            is_wager = verb_of(line) == "bet" and self._ear.names_a_wager(message.text)
            return line if is_wager or self.would_count(message) else ""
        is_bet = verb_of(line) == "bet" and not admitting.objection(self._context, message.speaker, line)
        return line if is_bet else ""

    def _turn_down_stranger(self, message: Message, line: str | None) -> None:
        """A bet that /admit would refuse is refused now."""
        is_bet = verb_of(line or "") == "bet" and self._table.bets.seating.game
        why = admitting.objection(self._context, message.speaker, line) if line and is_bet else ""
        self.account.skip(message, why or actions.stranger(self._table, message, line))
        if why and self.meaning(message).is_understood:
            self._replies.to_stranger(message.speaker, why)

    def _give_reason(self, seat: Seat, message: Message, refusal: Refusal) -> None:
        """Where no whisper can reach them, they hear aloud what any stranger with that bet would."""
        context, name = self._context, self._table.roster.name(seat)
        is_out_of_reach = not context.announcer.target.can_whisper_to(context.announcer.addressee(seat))
        bet = self.line_of(message) if is_out_of_reach and self.is_bet(message) else None
        if bet and admitting.objection(context, name, bet) == refusal.message:
            self._replies.to_stranger(name, refusal.message)
        else:
            self._replies.to_player(seat, refusal)

    def _is_owed_a_reason(self, message: Message) -> bool:
        """A bet is, and so is a roll or a choice from someone who is awaited."""
        is_move = (message.roll or self.choice_in(message)) and self.overheard.is_awaited(message.speaker)
        return bool(is_move or self.is_bet(message)) and self.meaning(message).is_understood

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
        if halves(name) or self._table.roster.visitor(name) or not actions.who_is(self._table, name).is_sure:
            recognition.learn(self._table, name, seat)
