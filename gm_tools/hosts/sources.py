"""The sources of live chat that are on, and switching each on and off. Each is imported only when it is used."""

import sqlite3
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from gm_tools.app.listening.questions import Unsettled
from gm_tools.app.requests import Reached
from gm_tools.app.said import HostsPlace
from gm_tools.commands.effects import FollowLog, SwitchHost, WatchClipboard
from gm_tools.errors import Refusal
from gm_tools.hosts.base_hub import LiveSources
from gm_tools.hosts.bots import Bots
from gm_tools.hosts.claims import claim
from gm_tools.hosts.foundry import pairing
from gm_tools.hosts.live.log_tail import Place
from gm_tools.hosts.live.source import Source, SourcesHub
from gm_tools.hosts.live.watcher import Watcher
from gm_tools.hosts.loose_ends import Bookmark

if TYPE_CHECKING:
    from gm_tools.hosts.live.follower import Follower

_HOSTS_OF_A_CAMPAIGN = {"irc", "discord", "web"}


class Switch(Protocol):
    """The module `switch` in a host's folder."""

    def switch(self, hub: SourcesHub, asked: SwitchHost, running: Source | None) -> tuple[Source | None, str]:
        """The source that is on from now on, and what to tell the GM."""

    def reopen(self, hub: SourcesHub) -> Source | None:
        """Starts the host as it was when gm-tools last stopped."""


def _switch_of(host: str) -> Switch:
    return cast(Switch, import_module(f"gm_tools.hosts.{host}.switch"))


class Sources(LiveSources):
    def __init__(self, hub: SourcesHub) -> None:
        self._hub, self.bots = hub, Bots(hub, self)
        self._followed: FollowLog | None = None
        self._claim: sqlite3.Connection | None = None

    @property
    def bookmark(self) -> Bookmark | None:
        """Chat that waits for the GM's answer is only in memory, so until then the log's place is not kept."""
        if not (self._followed and "follow" in self):
            return None
        campaign = self._hub.app.table.campaign
        place = None if campaign.get(Unsettled).question else cast("Follower", self["follow"]).place
        return Bookmark(self._followed, place, campaign.counter("revision"))

    def cut_off(self) -> frozenset[str]:
        return self.bots.cut_off()

    def switch(self, asked: FollowLog | WatchClipboard | SwitchHost) -> str:
        """Gives what to tell the GM."""
        if isinstance(asked, FollowLog):
            return self._follow(asked)
        if isinstance(asked, WatchClipboard):
            return self._watch(asked)
        with self.bots.switching(asked.host):
            source, note = _switch_of(asked.host).switch(self._hub, asked, self.get(asked.host))
            if source is not self.get(asked.host):
                self._use(asked.host, source)
        if not asked.on:
            # What is said while a host is off is not kept for it.
            self._hub.answer_safely(Reached(asked.host, None))
        return note

    def reopen_hosts(self) -> None:
        """Those that were serving this campaign when gm-tools last stopped."""
        for host in self._hub.app.table.campaign.all(HostsPlace).keys() & _HOSTS_OF_A_CAMPAIGN:
            self._reopen(host)

    def reopen_link(self) -> None:
        """The link to Foundry, if it was open when gm-tools last stopped. It belongs to no one campaign."""
        if pairing.load().is_on:
            self._reopen("foundry")

    def follow_again(self, bookmark: Bookmark) -> str:
        """Goes on with a log if it is sure which lines are new. Gives what to tell the GM."""
        log, revision = bookmark.log, self._hub.app.table.campaign.counter("revision")
        if bookmark.place and bookmark.revision == revision and self._claim_following():
            with suppress(Refusal):
                return f"You were following a log, and that goes on. {self._follow(log, bookmark.place)}"
        self._drop_idle_claim()
        named = f'"{log.path}"' + (f" only {', '.join(log.channels)}" if log.channels else "")
        return f"You were following a log. To catch up and go on, type:\n  /read {named}\n  /follow {named}"

    def pass_over(self, copied: str) -> None:
        """This copy has been read in another way."""
        if isinstance(watcher := self.get("watch"), Watcher):
            watcher.pass_over(copied)

    def finish(self) -> None:
        """Takes in the live chat that has arrived so far. Not under the lock."""
        for source in [*self.values()]:
            source.finish()

    def stop_all(self) -> None:
        for name in [*self]:
            self._use(name, None)
        self.bots.follow_sources()

    def _use(self, name: str, source: Source | None) -> None:
        if before := self.pop(name, None):
            before.stop()
        if source:
            self[name] = source
        self._drop_idle_claim()

    def _claim_following(self) -> bool:
        """Any window may follow a log when the GM says so, but none starts by itself while another has this claim."""
        with suppress(Refusal):
            self._claim = self._claim or claim("follow")
        return bool(self._claim)

    def _drop_idle_claim(self) -> None:
        if self._claim and "follow" not in self:
            self._claim.close()
            self._claim = None

    def _reopen(self, host: str) -> None:
        if host in self:
            return
        try:
            with self.bots.switching(host):
                self._use(host, _switch_of(host).reopen(self._hub))
        except Refusal as refusal:
            self._hub.tell(refusal.message)

    def _watch(self, asked: WatchClipboard) -> str:
        if asked.on != ("watch" in self):
            self._use("watch", Watcher(self._hub) if asked.on else None)
        if asked.on:
            return "Chat that you copy is read at once. /watch off stops it."
        return "The clipboard is not watched now."

    def _follow(self, asked: FollowLog, earlier: Place | None = None) -> str:
        from gm_tools.hosts.live.follower import Follower

        present, path = self.get("follow"), Path(asked.path) if asked.path else None
        if isinstance(present, Follower) and present.tail.path == path:
            present.sieve.keep_to(asked.channels)
        else:
            self._use("follow", Follower(self._hub, path, asked.channels, earlier) if path else None)
            self._hub.copier.outbox.is_echoed = False
        self._followed = asked if path else None
        if path:
            self._claim_following()
        only = f", only {', '.join(asked.channels)}" if asked.channels else ""
        return f"Following {path}{only}. /follow off stops it." if path else "No log is followed now."
