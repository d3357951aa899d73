"""Talk that the GM should see: all that the awaited players say, and what may have been a bet."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from gm_tools.app.listening import actions
from gm_tools.campaign.records import Round
from gm_tools.chat.account import quoted
from gm_tools.chat.channels import SAY, TELL
from gm_tools.chat.messages import Message
from gm_tools.engine.requests import HOUSE, Seat
from gm_tools.table import whereabouts
from gm_tools.table.table import Table
from gm_tools.text import counted

_MOST_SHOWN, _MOST_GUESSED = 6, 250
_USUAL_CHANNELS = (SAY, "party")
# A table's name, its latest round, how far that has come, and the speaker's stake in the next.
Moment = tuple[str, int, int, int]


class Offer(Struct, frozen=True):
    """A message that may mean the command `line`. The GM can count it for as long as its `moment` lasts."""

    message: Message
    line: str
    moment: Moment


def moment_for(table: Table, speaker: str) -> Moment:
    seat = next(iter(actions.seats_named(table, speaker)), None)
    name = whereabouts.table_of(table, seat) if seat else table.campaign.table
    with table.campaign.at(name):
        answers = len(table.dealer.run.answers) if table.dealer.in_round else -1
        return name, table.campaign.get(Round).number, answers, table.bets.own_stake(seat)


class Channels:
    """Where the game is played, as far as a log shows: where our narration stood, and where each player last played."""

    def __init__(self) -> None:
        self._ours = ""
        self._by_speaker: dict[str, str] = {}

    def hear_narration(self, message: Message) -> None:
        if message.channel != TELL:
            self._ours = message.channel or self._ours

    def hear_move(self, message: Message) -> None:
        if message.channel and not message.roll:
            self._by_speaker[message.speaker] = message.channel

    def is_elsewhere(self, message: Message) -> bool:
        known = [*filter(None, (self._ours, self._by_speaker.get(message.speaker)))]
        return bool(message.channel) and message.channel not in (known or _USUAL_CHANNELS)


class Overheard:
    """The talk of one pass over some chat. Nothing is guessed until the end, and then only of the latest lines."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._talk: list[tuple[Message, Moment, bool]] = []
        self._moments: dict[str, Moment] = {}
        self._names: dict[str, str] | None = None
        self._awaited: dict[str, bool] = {}
        self._awaited_seats: list[Seat] | None = None

    def forget_who_is_awaited(self) -> None:
        self._awaited, self._moments, self._awaited_seats, self._names = {}, {}, None, None

    def is_awaited(self, speaker: str) -> bool:
        if (known := self._awaited.get(speaker)) is None:
            seats = self._seats()
            known = bool(seats and speaker) and any(seat in seats for seat in actions.seats_named(self._table, speaker))
            self._awaited[speaker] = known
        return known

    def is_from_awaited(self, message: Message) -> bool:
        return self.is_awaited(message.speaker) if message.speaker else bool(self._emoter(message))

    def hear(self, message: Message) -> None:
        if not message.speaker:
            if not (name := self._emoter(message)):
                return
            message = Message(name, f"*{message.text.lstrip('* ')[len(name) :].strip()}*")
        if (moment := self._moments.get(message.speaker)) is None:
            moment = self._moments[message.speaker] = moment_for(self._table, message.speaker)
        self._talk.append((message, moment, self.is_awaited(message.speaker)))

    def tell_gm(self, guess: Callable[[Message], str], is_narration: Callable[[Message], bool]) -> Sequence[Offer]:
        """Gives what is offered, which is one line at most from each speaker."""
        self._talk[-_MOST_GUESSED:] = [heard for heard in self._talk[-_MOST_GUESSED:] if not is_narration(heard[0])]
        offers: dict[str, Offer] = {}
        for message, moment, _ in reversed(self._talk[-_MOST_GUESSED:]):
            is_open = message.speaker not in offers and len(offers) < _MOST_SHOWN and not message.doubt
            if is_open and moment == moment_for(self._table, message.speaker) and (line := guess(message)):
                offers[message.speaker] = Offer(message, line, moment)
        offered = [offer.message for offer in offers.values()]
        talk = [message for message, _, is_awaited in self._talk if is_awaited and message not in offered]
        shown = [*map(quoted, talk[-_MOST_SHOWN:])]
        if unshown := len(talk) - len(shown):
            shown.insert(0, f"{counted(unshown, 'earlier line')} from awaited players")
        if shown:
            self._table.report.note(f"Taken as talk: {', '.join(shown)}.")
        if offers:
            doubts = "; ".join(f"{quoted(offer.message)} may mean {offer.line}" for offer in reversed(offers.values()))
            how = "y counts them all, and /count NAME one" if len(offers) > 1 else "y counts it"
            self._table.report.note(f"Taken as talk, but {doubts}. {how}.")
        return [*reversed(offers.values())]

    def _emoter(self, message: Message) -> str:
        """The awaited player whose emote it is, if any. In most logs that has no speaker, and begins with the name."""
        if self._names is None:
            self._names = {f"{name.casefold()} ": name for name in map(self._table.roster.name, self._seats())}
        text = message.text.lstrip("* ").casefold()
        return next((name for start, name in self._names.items() if text.startswith(start)), "")

    def _seats(self) -> list[Seat]:
        if self._awaited_seats is None:
            self._awaited_seats = []
            for name in self._table.campaign.tables():
                with self._table.campaign.at(name):
                    self._awaited_seats += (wait.who for wait in self._table.dealer.waits() if wait.who != HOUSE)
        return self._awaited_seats
