"""The table's side of the Discord dealer: it follows what is said, and keeps the GM told of the connection."""

import asyncio
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import ParamSpec, TypeVar

from msgspec.structs import replace

from gm_tools.app.requests import User
from gm_tools.app.views.shared import accounts_of
from gm_tools.engine.requests import Seat
from gm_tools.hosts.discord import unsent, wording
from gm_tools.hosts.discord.channels import Channels
from gm_tools.hosts.discord.gm_account import GmAccount
from gm_tools.hosts.discord.screens import HOST, Answer, Command, Draft, Games, Press, Visitor
from gm_tools.hosts.discord.visits import Visits
from gm_tools.hosts.live.feed import Feed
from gm_tools.hosts.live.source import LAST_LOOK_SECONDS, SourcesHub
from gm_tools.hosts.reply import Reply

P = ParamSpec("P")
T = TypeVar("T")
# Slash commands, View Channel, Send Messages, and Send Messages in Threads.
_GRANTS = f"scope=bot+applications.commands&permissions={1 << 10 | 1 << 11 | 1 << 38}"
_WHISPERS_KEPT = 200
_UNREACHABLE = "Discord cannot be reached. The tables wait, and gm-tools keeps trying."


class Dealer:
    """Its methods are used under the hub's lock, which Discord's thread never waits for: it asks through `in_turn`.

    That thread reads `drafts` and `games`, takes from `whispers`, and has `wake` called when there is news for it.
    It sets `is_up_to_date` when Discord shows every draft. A whisper is an account and what to show it.
    """

    def __init__(self, hub: SourcesHub) -> None:
        self._hub, self._turns = hub, ThreadPoolExecutor(1)
        self.wake: Callable[[], object] = lambda: None
        self.whispers: deque[tuple[str, Answer]] = deque(maxlen=_WHISPERS_KEPT)
        self.is_up_to_date = Event()
        self.is_stopped = self.is_refused = False
        self._is_connected = self._has_greeted = self._has_complained = False
        self.link = ""
        self.gm = GmAccount(hub)
        self._join_campaign()
        hub.listeners.insert(0, self._pass_on)

    @property
    def label(self) -> str:
        return "dealing on Discord" if self._is_connected else "Discord not connected"

    @property
    def brief(self) -> str:
        return "Discord" if self._is_connected else "no Discord"

    @property
    def deals_alone(self) -> bool:
        return self._channels.are_any

    @property
    def posts_narration(self) -> bool:
        return self._is_connected and bool(self.drafts.keys() - self._blocked)

    @property
    def drafts(self) -> Mapping[int, list[Draft]]:
        return self._channels.drafts

    @property
    def games(self) -> Games:
        return self._channels.games

    def reaches(self, table: str) -> bool:
        return self._is_connected and self._channels.channel_of(table) not in (None, *self._blocked)

    def catch_up(self) -> None:
        self._update()

    def stop(self) -> None:
        self.is_stopped = True
        self._feed.stop()
        self._hub.stop_listening(self._pass_on)
        self.wake()

    def finish(self) -> None:
        with self._hub.lock:
            self._update(hurry=True)
        if self.posts_narration:
            self.is_up_to_date.wait(LAST_LOOK_SECONDS)

    async def in_turn(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | None:
        """Does the work under the hub's lock, in the order of asking. Gives None if it could not be done."""

        def locked() -> T | None:
            with self._hub.lock:
                try:
                    return None if self.is_stopped else work(*args, **kwargs)
                except Exception as fault:
                    self.tell_of_fault(fault)
                    return None

        return None if self.is_stopped else await asyncio.get_running_loop().run_in_executor(self._turns, locked)

    def answer(self, visitor: Visitor, asked: Command | Press) -> Answer:
        """With it come the private answers that they have yet to get."""
        self.gm.recognise(visitor)
        answer = self.visits.answer(user := self.gm.user_of(visitor), visitor, asked)
        earlier = [line for line in unsent.waiting(self._hub, user.account) if line not in answer.lines]
        return replace(answer, lines=[*earlier, *answer.lines])

    def delivered(self, account: str, lines: Sequence[str]) -> None:
        unsent.drop(self._hub, account, lines)

    def tell(self, note: str) -> None:
        self._hub.tell(note)

    def tell_of_fault(self, fault: BaseException) -> None:
        self.tell(f"The Discord dealer hit a fault of its own ({type(fault).__name__}: {fault}). It goes on.")

    def logged_in(self, application: int, owner: int) -> None:
        self.gm.owner = owner
        self._update()
        self.link = f"https://discord.com/oauth2/authorize?client_id={application}&{_GRANTS}"

    def _invite(self, news: str) -> None:
        """The link is copied too, since a narrow window breaks it in two."""
        steps = [
            f"1. Add the bot to your server with this link, which you can paste into a browser:\n{self.link}",
            "2. On Discord, type /play in the channel that is to have the table.",
        ]
        self._hub.deliver_news(Reply("", notes=["\n".join((news, *steps))], copy=self.link))

    def connected(self, name: str) -> None:
        if not self._has_greeted:
            self._has_greeted, self._has_complained = True, False
            if self.deals_alone:
                self.tell(f"{name} is dealing on Discord. /discord off stops it.")
            else:
                self._invite(f"{name} is dealing on Discord.")
        self._is_connected = True
        self._reach_has_changed()

    def disconnected(self) -> None:
        """Discord asks for a new connection now and then, so this alone is no news."""
        self._is_connected = False
        self._reach_has_changed()

    def lost(self) -> None:
        if not self._is_connected:
            self._complain(_UNREACHABLE)

    def refused(self) -> None:
        self.is_refused = self._has_complained = True
        self.disconnected()
        self.tell(
            "Discord does not take that token. On the bot's page, press Reset Token and Copy. Then type /discord."
        )

    def shown(self, channel: int, draft: Draft, message: int) -> None:
        self._channels.shown(channel, draft, message)
        self._update()
        if channel in self._blocked:
            self._blocked.remove(channel)
            self._reach_has_changed()

    def cannot_post(self, channel: int, why: str = "") -> None:
        """Without a reason, Discord has not answered."""
        if channel not in self._blocked:
            self._blocked.add(channel)
            where = f"the channel of the table {self._channels.table_in(channel) or 'that is closed'}"
            self._complain(f"The bot cannot post in {where}. {why}. Nothing is lost." if why else _UNREACHABLE)
            self._reach_has_changed()

    def channel_has_gone(self, channel: int) -> None:
        if table := self._channels.table_in(channel):
            self.tell(f"The channel of the table {table} has gone from Discord. Its bets and its round are kept.")
        self._channels.forget(channel)
        self._blocked.discard(channel)
        self._reach_has_changed()

    def _complain(self, note: str) -> None:
        """One outage shows in several ways, and gets one line."""
        if note != _UNREACHABLE or not self._has_complained:
            self.tell(note)
        self._has_complained = True

    def _reach_has_changed(self) -> None:
        if self._has_complained and self._is_connected and not self._blocked:
            self._has_complained = False
            self.tell("The dealer is back on Discord.")
        self._hub.connection_changed()
        self._update()

    def _join_campaign(self) -> None:
        self._app = self._hub.app
        self._blocked: set[int] = set()
        self._channels = Channels(self._hub)
        self.visits = Visits(self._hub, self._channels)
        self._feed = Feed(self._hub, HOST, self._update)
        self.gm.load()

    def _pass_on(self, reply: Reply) -> None:
        """Every reply comes here first, whoever caused it. Its sender gets their own secrets with their answer."""
        if self._app is not self._hub.app:
            self._feed.stop()
            self._join_campaign()
        if not reply.ok:
            return
        sender = self.visits.sender
        for seat, lines in reply.secrets.items():
            for account in self._accounts_of(seat):
                self._hub.copier.mark_delivered(seat, lines)
                if not (sender and sender.account == account):
                    self.whispers.append((account, Answer(wording.rendered(lines))))
        # The GM may be looking at Discord and not at the prompt.
        gm = User(self.gm.account, "", is_gm=True)
        news = self.visits.seats.news_for_the_gm(gm, reply.notes)
        if news.lines and sender and not sender.is_gm:
            self.whispers.append((gm.account, news))
        self._update()

    def _accounts_of(self, seat: Seat) -> list[str]:
        return [account for account in accounts_of(self._app.table, seat) if account.startswith(f"{HOST}:")]

    def _update(self, *, hurry: bool = False) -> None:
        taken, before = self._feed.take(hurry=hurry), self.drafts
        for said in taken.values():
            for account in self._accounts_of(said.to) if said.to else ():
                unsent.keep(self._hub, account, wording.rendered(said.lines))
        if taken:
            self._channels.take_in({number: said for number, said in taken.items() if said.to is None})
            self._feed.confirm(max(taken))
        self._channels.draft(is_holding=self._feed.is_holding)
        if self.drafts != before:
            self.is_up_to_date.clear()
        self.wake()
