"""The sources of live chat that are on, and switching each on and off. Each is imported only when it is used."""

from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from gm_tools.app.requests import Reached
from gm_tools.app.said import HostsPlace
from gm_tools.commands.effects import FollowLog, SwitchHost, WatchClipboard
from gm_tools.errors import Refusal
from gm_tools.hosts.base_hub import LiveSources
from gm_tools.hosts.bots import Bots
from gm_tools.hosts.foundry import pairing
from gm_tools.hosts.live.source import Source, SourcesHub
from gm_tools.hosts.live.watcher import Watcher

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
        self.followed: FollowLog | None = None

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

    def _follow(self, asked: FollowLog) -> str:
        from gm_tools.hosts.live.follower import Follower

        present, path = self.get("follow"), Path(asked.path) if asked.path else None
        if isinstance(present, Follower) and present.tail.path == path:
            present.sieve.keep_to(asked.channels)
        else:
            self._use("follow", Follower(self._hub, path, asked.channels) if path else None)
            self._hub.copier.outbox.is_echoed = False
        self.followed = asked if path else None
        only = f", only {', '.join(asked.channels)}" if asked.channels else ""
        return f"Following {path}{only}. /follow off stops it." if path else "No log is followed now."
