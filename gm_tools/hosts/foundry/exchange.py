"""Joins the hub to the GM's Foundry tabs. It knows only frames, so it needs no socket and no thread."""

import secrets
from collections.abc import Callable
from typing import Generic, TypeVar

from gm_tools.app import requests
from gm_tools.app.said import Said
from gm_tools.chat.messages import HeardRoll
from gm_tools.chat.rolls import COMMENTED
from gm_tools.hosts.foundry.actors import ActorSheets
from gm_tools.hosts.foundry.audience import HOST, Audience, id_of
from gm_tools.hosts.foundry.protocol import (
    Actors,
    Frame,
    FromTab,
    Input,
    Notice,
    Post,
    Posted,
    Thrown,
    Update,
    Users,
    Welcome,
)
from gm_tools.hosts.live.feed import Feed
from gm_tools.hosts.live.remote import RESTARTED, Outcome, Remote
from gm_tools.hosts.live.source import SourcesHub
from gm_tools.hosts.live.suspense import SKIP
from gm_tools.hosts.reply import Reply
from gm_tools.narration.spans import lines_of
from gm_tools.narration.targets import TARGETS

Tab = TypeVar("Tab")


class Exchange(Generic[Tab]):
    """A source for the hub. A tab is whatever `send` can send to, and the one that has been linked longest leads.

    `_id` is new for each link and campaign, so that a command meant for another is refused.
    """

    deals_alone = False

    def __init__(self, hub: SourcesHub, send: Callable[[Tab, Frame], None]) -> None:
        self._hub, self._send = hub, send
        self._tabs: list[Tab] = []
        self._audience = Audience(hub)
        self._remote = Remote(hub)
        self._actor_sheets = ActorSheets(hub)
        self._is_stopped = self._has_updated = False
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
        self._actor_sheets.read(None)
        self._is_stopped = True
        self._tabs.clear()
        self._hub.stop_listening(self._pass_on)

    def finish(self) -> None:
        """Each input is carried out as it arrives, so only scenes can be waiting."""
        with self._hub.lock:
            self._update([], hurry=True, is_last=True)

    def joined(self, tab: Tab) -> None:
        with self._hub.lock:
            if not self._is_stopped:
                self._tabs.append(tab)
                self._send(tab, Welcome(self._id, lead=len(self._tabs) == 1))
                if len(self._tabs) == 1:
                    self._hub.tell("Foundry is linked. Narration goes there now, and is not copied.")

    def left(self, tab: Tab) -> None:
        with self._hub.lock:
            if tab in self._tabs:
                if tab == self._tabs[0]:
                    self._audience.dismiss()
                    self._actor_sheets.read(None)
                    self._feed.send_again()
                    for successor in self._tabs[1:2]:
                        self._send(successor, Welcome(self._id, lead=True))
                self._tabs.remove(tab)
                if not self._tabs:
                    self._hub.tell("The link to Foundry is down. Narration is copied, and posted once it is back.")

    def received(self, tab: Tab, frame: FromTab) -> None:
        """A tab answers each welcome with its users, and that gets it whatever has not been posted."""
        with self._hub.lock:
            if tab not in self._tabs:
                return
            if isinstance(frame, Posted):
                self._feed.confirm(frame.said)
            elif isinstance(frame, Actors):
                if tab == self._tabs[0]:
                    self._take_reading(frame)
            elif isinstance(frame, Users):
                if tab == self._tabs[0]:
                    self._audience.admit(frame.users)
                    self._update([])
            elif (user := self._audience.user(frame.user)) and self._remote.gate.is_new(user, frame.id):
                self._take(user, frame)

    def _join_campaign(self) -> None:
        self._id, self._app = secrets.token_hex(6), self._hub.app
        self._feed = Feed(self._hub, HOST, lambda: self._update([]))
        self._actor_sheets.read_again()

    def _take_reading(self, frame: Actors) -> None:
        notes = self._actor_sheets.read(frame.world)
        self._update(self._asides(notes) if notes else [])
        if notes:
            self._hub.tell("\n".join(notes))

    def _asides(self, notes: list[str]) -> list[Notice]:
        return [Notice(id_of(gm), "aside", lines_of(*notes)) for gm in self._audience.users.values() if gm.is_gm]

    def _take(self, user: requests.User, given: Input) -> None:
        if user.is_gm and given.line == SKIP.line and self._feed.is_holding:
            self._update([], hurry=True)
            return
        self._has_updated = False
        if given.link == self._id or given.roll:
            asked = requests.Thrown(_heard(given.roll)) if given.roll else requests.Typed(given.line)
            outcome = self._remote.take(user, asked, self._audience.users, request=given.request)
        else:
            outcome = Outcome(RESTARTED)
        if outcome.refusal:
            self._update([Notice(id_of(user), "refusal", lines_of(outcome.refusal))])
        elif outcome.aside:
            self._update([Notice(id_of(user), "whisper", outcome.aside)])
        elif not self._has_updated:
            # A reply that says nothing is not passed round, but may have changed a view.
            self._update([])

    def _pass_on(self, reply: Reply) -> None:
        """Every reply comes here first, whoever caused it. A GM gets the notes on their own command and a player's."""
        if self._app is not self._hub.app:
            self._feed.stop()
            self._join_campaign()
        if not reply.ok:
            return
        sender, notes = self._remote.sender, reply.notes_beside_buttons
        if not (sender and notes):
            self._update([])
        elif sender.is_gm:
            self._update([Notice(id_of(sender), "note", lines_of(*notes))])
        else:
            self._update(self._asides(notes))

    def _update(self, notices: list[Notice], *, hurry: bool = False, is_last: bool = False) -> None:
        """Sends the views that have changed, and whatever has been said that is not on its way yet."""
        if not (self._tabs and self._audience.users):
            return
        self._has_updated, entries = True, self._feed.take(hurry=hurry)
        shown, whispers = self._audience.news(self._id, entries, is_holding=self._feed.is_holding)
        posts = [_post(number, said) for number, said in entries.items() if said.to is None]
        if shown or entries or notices or is_last:
            self._send(self._tabs[0], Update(shown, posts, notices + whispers, max(entries, default=0), is_last))
        # A sheet must not give away an ending that is still being told.
        if not self._feed.is_holding and (writes := self._actor_sheets.next_writes()):
            self._send(self._tabs[0], writes)


def _heard(roll: Thrown) -> HeardRoll:
    if not (roll.plain and roll.dice):
        return HeardRoll((), (), 0, "it is not plain dice")
    if roll.commented:
        return HeardRoll((), (), 0, COMMENTED)
    return HeardRoll(roll.dice, roll.faces, sum(roll.faces), "it was not rolled in public" if roll.private else "")


def _post(number: int, said: Said) -> Post:
    """An id has the time in it, since a campaign that is restored gives its numbers out again."""
    lines = TARGETS[HOST].localised(said.lines)
    return Post(f"{int(said.at * 1000)}-{number}", said.about, said.title, lines, [*said.rolls], said.step, said.undone)
