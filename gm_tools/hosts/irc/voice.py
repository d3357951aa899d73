"""What the dealer says, in what order and how fast. The table's lines and secrets go first, and asides in between."""

import asyncio
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from gm_tools.app.requests import User
from gm_tools.app.said import Said
from gm_tools.app.standing import all_secrets
from gm_tools.campaign.records import Account, Round
from gm_tools.engine.requests import Seat
from gm_tools.hosts.irc import patter
from gm_tools.hosts.irc.client import Client
from gm_tools.hosts.irc.people import People
from gm_tools.hosts.irc.settings import HOST, Settings
from gm_tools.hosts.live.feed import Feed
from gm_tools.hosts.live.source import SourcesHub
from gm_tools.narration import packing
from gm_tools.narration.spans import Line
from gm_tools.narration.targets import Irc

LINE_BYTES, LINES_AT_ONCE = 512, 5
MOST_ASIDES, LINES_AN_ASIDE = 40, 8
# A server may give the dealer a longer host at any time, and a reader may take a longer nick before a line is sent.
_LONGEST_MASK, _LONGEST_NICK = 76, 32


class _Outgoing(NamedTuple):
    """`reader` is the key of a user. Their nick is looked up only as the line is sent, since it may change hands."""

    command: str
    params: tuple[str, ...]
    reader: str = ""


class Voice:
    """Everything but `speak` is used under the hub's lock.

    The table's lines go in batches, each followed by a PING. Its PONG shows that the server has passed them on.
    """

    def __init__(self, hub: SourcesHub, settings: Settings, client: Client, people: People) -> None:
        self._hub, self._settings, self._client, self._people = hub, settings, client, people
        self._loop, self._news = asyncio.get_running_loop(), asyncio.Event()
        self._feed: Feed | None = None
        self._app = hub.app
        self._batch: deque[_Outgoing] = deque()
        self._asides: deque[_Outgoing] = deque(maxlen=MOST_ASIDES)
        self._whispered: dict[str, list[Line]] = {}
        # Until the dealer has greeted the channel: whether it has been here before.
        self._greeting: bool | None = None
        self._last_round = self._whispered_round = 0
        self._blocking: set[str] = set()
        # The token of the PING that awaits its PONG, and the number of the last thing said before it.
        self._unconfirmed: tuple[str, int] | None = None
        self.source = ""

    @property
    def is_heard(self) -> bool:
        return self._feed is not None

    @property
    def nick(self) -> str:
        return str(self._client.nickname)

    def begin(self, *, is_return: bool) -> None:
        self._app, self._feed, self._greeting = self._hub.app, Feed(self._hub, HOST, self.wake), is_return

    def fall_silent(self) -> None:
        """What has not been confirmed is said again after the next `begin`."""
        if self._feed:
            self._feed.stop()
        self._feed = self._unconfirmed = None
        self._batch.clear()
        self._whispered.clear()

    def wake(self) -> None:
        # The loop is closed once the dealer has given up.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._news.set)

    def ask(self, command: str, *params: str) -> None:
        self._batch.append(_Outgoing(command, params))

    def tell(self, user: User, lines: Sequence[Line], *, is_reply: bool = False) -> None:
        """Whoever asks faster than they can be answered gets the latest lines, each once. A notice shows anywhere."""
        texts = self._packed(lines)
        if len(texts) > LINES_AN_ASIDE:
            texts[LINES_AN_ASIDE - 1 :] = ["(There is more than the dealer can send at once.)"]
        told = [_Outgoing("PRIVMSG" if is_reply else "NOTICE", (text,), user.account) for text in texts]
        if not all(each in self._asides for each in told):
            self._asides += told
        for stale in [each for each in self._asides if each.reader == user.account][:-LINES_AN_ASIDE]:
            self._asides.remove(stale)

    def redirect(self, before: User, now: User) -> None:
        """Answers that are still waiting follow a guest whose key has changed."""
        moved = [each._replace(reader=now.account) if each.reader == before.account else each for each in self._asides]
        self._asides = deque(moved, MOST_ASIDES)

    def turn_away(self, nick: str) -> None:
        """Outside the channel, the dealer could not see a nick change hands."""
        if not self._asides:
            self._asides.append(_Outgoing("NOTICE", (nick, f"Join {self._settings.channel} to play.")))

    def note_block(self, user: User) -> None:
        """The server would not deliver a private line. Only the channel is left to tell them so."""
        if user.account not in self._blocking and user.account in self._hub.app.table.campaign.all(Account):
            self._blocking.add(user.account)
            channel = self._settings.channel
            for text in self._packed(patter.blocked(user.name, self.nick), channel):
                self.ask("PRIVMSG", channel, text)

    def lift_block(self, user: User) -> None:
        if user.account in self._blocking:
            self._blocking.remove(user.account)
            self.whisper_again(user)

    def whisper_again(self, user: User) -> None:
        self._whispered.pop(user.account, None)

    def confirm(self, token: str) -> None:
        if self._feed and self._unconfirmed and self._unconfirmed[0] == token:
            (_, number), self._unconfirmed = self._unconfirmed, None
            if number and self._app is self._hub.app:
                self._feed.confirm(number)

    async def speak(self) -> None:
        """A few lines may go at once, and after those one at each beat of the pace."""
        pace, paid_until = self._settings.pace, 0.0
        while True:
            await asyncio.sleep(paid_until - time.monotonic() - (LINES_AT_ONCE - 1) * pace)
            self._news.clear()
            with self._hub.lock:
                words = self._next()
            if words:
                paid_until = max(paid_until, time.monotonic()) + pace
                await self._client.send(*words)
            else:
                await self._news.wait()

    def _next(self) -> tuple[str, ...]:
        if self._feed and self._app is not self._hub.app:
            self.fall_silent()
            self.begin(is_return=False)
        if self._feed and not (self._batch or self._unconfirmed):
            self._fill_batch(self._feed)
        while queue := self._batch or self._asides:
            command, params, reader = queue.popleft()
            if not reader:
                return command, *params
            if user := self._people.present.get(reader):
                return command, user.name, *params
            self._whispered.pop(reader, None)
        return ()

    def _fill_batch(self, feed: Feed) -> None:
        taken, channel = feed.take(), self._settings.channel
        lines = [line for said in taken.values() if said.to is None for line in said.lines]
        if not feed.is_holding:
            lines += self._own_words()
        self._batch += (_Outgoing("PRIVMSG", (channel, text)) for text in self._packed(lines, channel))
        self._batch += self._whispers([said for said in taken.values() if said.to is not None])
        if taken or self._batch:
            self._unconfirmed = str(time.monotonic_ns()), max(taken, default=0)
            self.ask("PING", self._unconfirmed[0])
            # However busy the table is, a refusal gets through in the end.
            if self._asides:
                self._batch.append(self._asides.popleft())

    def _own_words(self) -> list[Line]:
        """A greeting as the dealer comes in, and a call for bets once the last of a round has been told."""
        table, greeting, self._greeting = self._app.table, self._greeting, None
        number = table.campaign.get(Round).number
        has_ended = number != self._last_round and not table.dealer.in_round
        if has_ended:
            self._last_round = number
        if greeting is not None:
            return patter.entrance(self._app, is_return=greeting)
        is_empty = table.bets.seating.game and not table.bets.seating.bets
        return patter.next_round(self._app, number) if has_ended and is_empty else []

    def _whispers(self, answers: list[Said]) -> Iterator[_Outgoing]:
        """Each player's answers, and the secrets and hints that they have not had yet. The awaited come first."""
        app, ties = self._app, self._app.table.campaign.all(Account)
        secrets, hints = all_secrets(app.table, app.announcer), self._hints()
        # A new round may bring the very same dice.
        if (number := app.table.campaign.get(Round).number) != self._whispered_round:
            self._whispered, self._whispered_round = {}, number
        had, self._whispered = self._whispered, {}
        seats = {key: app.table.roster[ties[key].seat].id for key in self._people.present if key in ties}
        for key, seat in sorted(seats.items(), key=lambda pair: pair[1] not in hints):
            own, advice = secrets.get(seat, []), hints.get(seat, [])
            told = [line for said in answers if said.to == seat for line in said.lines]
            if own or advice or told:
                known, self._whispered[key] = (*had.get(key, ()), *told), own + advice
                self._hub.copier.mark_delivered(seat, own + advice)
                told += [line for line in own if line not in known]
                for command, lines in (("PRIVMSG", told), ("NOTICE", [line for line in advice if line not in known])):
                    yield from (_Outgoing(command, (text,), key) for text in self._packed(lines))

    def _hints(self) -> dict[Seat, list[Line]]:
        """For each seat that is awaited at any table, even if it gets none."""
        table = self._app.table
        found: dict[Seat, list[Line]] = {}
        for name in table.campaign.tables():
            with table.campaign.at(name):
                found |= {wait.who: self._app.announcer.advice(wait.who) for wait in table.dealer.waits()}
        return found

    def _packed(self, lines: Sequence[Line], channel: str = "") -> list[str]:
        """The server puts the sender before each line, and cuts what is then too long."""
        sender = max(len(self.source.encode()), len(self.nick) + _LONGEST_MASK)
        target = Irc(LINE_BYTES - sender - (len(channel.encode()) or _LONGEST_NICK) - len(": PRIVMSG  :\r\n"))
        worded = [*map(patter.without_slashes, target.localised(lines))]
        return [text for part in packing.parts(worded, target) for text in part]
