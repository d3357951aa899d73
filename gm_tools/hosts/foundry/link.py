"""Joins the hub to the GM's Foundry tabs. Of these, the one that has been linked longest speaks for us."""

import secrets

from websockets.asyncio.server import ServerConnection

from gm_tools.app import requests
from gm_tools.app.said import Said
from gm_tools.chat.messages import HeardRoll
from gm_tools.hosts.foundry.pairing import Pairing
from gm_tools.hosts.foundry.posts import HOST, number_of, posts_for
from gm_tools.hosts.foundry.protocol import Input, Notice, Posted, Update, Users, View, Welcome
from gm_tools.hosts.foundry.server import Server
from gm_tools.hosts.live.feed import Feed
from gm_tools.hosts.live.remote import Remote
from gm_tools.hosts.live.source import SourcesHub
from gm_tools.hosts.reply import Reply
from gm_tools.narration.spans import lines_of


class Link:
    """`_id` is new for each link and campaign, so that a command meant for another is refused."""

    deals_alone = False

    def __init__(self, hub: SourcesHub, pairing: Pairing) -> None:
        self._hub = hub
        self._tabs: list[ServerConnection] = []
        self._users: dict[str, requests.User] = {}
        self._remote = Remote(hub)
        self._is_stopped = False
        self.server = Server(pairing, self)
        self._join_campaign()
        hub.listeners.insert(0, self._pass_on)

    @property
    def posts_narration(self) -> bool:
        return bool(self._tabs)

    @property
    def label(self) -> str:
        return "Foundry linked" if self._tabs else "Foundry not linked"

    @property
    def brief(self) -> str:
        return "linked" if self._tabs else "unlinked"

    def stop(self) -> None:
        self.finish()
        self._feed.stop()
        self._is_stopped = True
        self._tabs.clear()
        self._hub.listeners[:] = [listener for listener in self._hub.listeners if listener != self._pass_on]
        self.server.stop()

    def finish(self) -> None:
        """Each input is carried out as it arrives, so only scenes can be waiting."""
        with self._hub.lock:
            if self._feed.is_holding:
                self._update([], hurry=True)

    def forget_place(self) -> None:
        """What is said while the link is switched off is not kept for it."""
        self._feed.forget_place()

    def joined(self, tab: ServerConnection) -> None:
        with self._hub.lock:
            if not self._is_stopped:
                self._tabs.append(tab)
                self.server.send(tab, Welcome(self._id, lead=len(self._tabs) == 1))
                if len(self._tabs) == 1:
                    self._hub.tell("Foundry is linked. Narration goes there now, and is not copied.")

    def left(self, tab: ServerConnection) -> None:
        with self._hub.lock:
            if tab in self._tabs:
                if tab is self._tabs[0]:
                    self._users = {}
                    for successor in self._tabs[1:2]:
                        self.server.send(successor, Welcome(self._id, lead=True))
                self._tabs.remove(tab)
                if not self._tabs:
                    self._hub.tell("The link to Foundry is down. Narration is copied, and posted once it is back.")

    def received(self, tab: ServerConnection, frame: Users | Input | Posted) -> None:
        """A tab answers each welcome with its users, and that gets it whatever has not been posted."""
        with self._hub.lock:
            if tab not in self._tabs:
                return
            if isinstance(frame, Posted):
                self._feed.confirm(number_of(frame.id))
            elif isinstance(frame, Users):
                if tab is self._tabs[0]:
                    users = (requests.User(f"{HOST}:{u.id}", u.name, u.character, u.is_gm) for u in frame.users)
                    self._users = {user.account: user for user in users}
                    self._feed.send_again()
                    self._update([])
            elif (user := self._users.get(f"{HOST}:{frame.user}")) and self._remote.gate.is_new(user, frame.id):
                self._take(user, frame)

    def _join_campaign(self) -> None:
        self._id, self._app = secrets.token_hex(6), self._hub.app
        self._feed = Feed(self._hub, HOST, lambda: self._update([]))

    def _take(self, user: requests.User, given: Input) -> None:
        asked: requests.Input = requests.Typed(given.line)
        if roll := given.roll:
            flaw = "" if roll.plain and roll.faces else "it is not plain dice"
            asked = requests.Thrown(HeardRoll(roll.dice, roll.faces, sum(roll.faces), flaw))
        if given.link == self._id or roll:
            refusal = self._remote.take(user, asked, self._users, request=given.request).refusal
        else:
            refusal = "The table was restarted before that arrived, so it did not count. Try again."
        if refusal:
            self._update([Notice(_id_of(user), "refusal", lines_of(refusal))])

    def _pass_on(self, reply: Reply) -> None:
        """Every reply comes here first, whoever caused it. A GM gets the notes on their own command and a player's."""
        if self._app is not self._hub.app:
            self._feed.stop()
            self._join_campaign()
        if reply.ok:
            sender = self._remote.sender
            readers = [u for u in self._users.values() if sender and u.is_gm and (u is sender or not sender.is_gm)]
            self._update([Notice(_id_of(gm), "note", lines_of(*reply.notes)) for gm in readers if reply.notes])

    def _update(self, notices: list[Notice], *, hurry: bool = False) -> None:
        """Sends every user's view, and whatever has been said that is not on its way yet."""
        if not (self._tabs and self._users):
            return
        entries = self._feed.take(hurry=hurry)
        shown = {}
        for user in self._users.values():
            view = self._app.view(user, self._users)
            # While a round's ending is still to be posted, nothing invites the next bet.
            status, buttons = ("Wait for it...", []) if self._feed.is_holding else (view.status, view.buttons)
            shown[_id_of(user)] = View(self._id, status, buttons, view.secrets, view.verbs)
            if view.seat:
                self._hub.copier.mark_sent(view.seat, view.secrets)
                notices += self._whisper(user, [said for said in entries.values() if said.to == view.seat])
        self.server.send(self._tabs[0], Update(shown, posts_for(entries, as_one=hurry), notices))

    def _whisper(self, user: requests.User, answers: list[Said]) -> list[Notice]:
        for said in answers:
            self._hub.copier.outbox.answers.pop(said.to or 0, None)
        return [Notice(_id_of(user), "whisper", [*said.lines]) for said in answers]


def _id_of(user: requests.User) -> str:
    return user.account.removeprefix(f"{HOST}:")
