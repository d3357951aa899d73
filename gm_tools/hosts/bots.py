"""What the dealers on IRC and Discord have in common: one window runs each, and their tables wait for them."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from importlib.util import find_spec
from threading import Timer
from typing import NamedTuple, Protocol, cast

from gm_tools.campaign.records import Account
from gm_tools.errors import Refusal
from gm_tools.hosts.claims import claim
from gm_tools.hosts.live.source import Source, SourcesHub
from gm_tools.hosts.timers import after

OTHER_WINDOWS_SECONDS = 1.0


class _Platform(NamedTuple):
    title: str
    library: str


_PLATFORMS = {"irc": _Platform("IRC", "pydle"), "discord": _Platform("Discord", "discord")}


class Bot(Source, Protocol):
    def reaches(self, table: str) -> bool:
        """Whether its players can see that table just now."""

    def catch_up(self) -> None:
        """Another window has changed the campaign."""


class Bots:
    """The bots among `sources`. Used under the hub's lock."""

    def __init__(self, hub: SourcesHub, sources: dict[str, Source]) -> None:
        self._hub, self._sources = hub, sources
        self._claims: dict[str, sqlite3.Connection] = {}
        self._next_look: Timer | None = None

    @property
    def running(self) -> dict[str, Bot]:
        return {host: cast(Bot, source) for host, source in self._sources.items() if host in _PLATFORMS}

    def warm_up(self) -> None:
        """Loads our own side of each bot whose library is installed, so that its command answers at once."""
        for host, platform in _PLATFORMS.items():
            if find_spec(platform.library):
                import_module(f"gm_tools.hosts.{host}.switch")

    @contextmanager
    def switching(self, host: str) -> Iterator[None]:
        """Refuses while another window runs that bot. Two would count each bet twice, or tell half a round each."""
        if host in _PLATFORMS and host not in self._claims:
            if not (ours := claim(host)):
                where = _PLATFORMS[host].title
                raise Refusal(f"Another window of gm-tools is dealing on {where}, so /{host} works only there.")
            self._claims[host] = ours
        try:
            yield
        finally:
            self.follow_sources()

    def follow_sources(self) -> None:
        """To be called when one may have started or stopped."""
        for host in self._claims.keys() - self._sources.keys():
            self._claims.pop(host).close()
        if self._claims and not self._next_look:
            self._next_look = after(OTHER_WINDOWS_SECONDS, self._look_at_other_windows)

    def cut_off(self) -> frozenset[str]:
        """The tables that no dealer reaches, and those at which someone has a stake whose own dealer does not."""
        campaign, dealers = self._hub.app.table.campaign, {h: b for h, b in self.running.items() if b.deals_alone}
        found = set()
        for table in campaign.tables() if dealers else ():
            lost = {host for host, bot in dealers.items() if not bot.reaches(table)}
            if lost and (lost == dealers.keys() or not lost.isdisjoint(self._hosts_of_players(table))):
                found.add(table)
        return frozenset(found)

    def _hosts_of_players(self, name: str) -> set[str]:
        table = self._hub.app.table
        with table.campaign.at(name):
            staked = table.campaign.staked_players()
        ties = table.campaign.all(Account).items()
        return {account.partition(":")[0] for account, tie in ties if table.roster[tie.seat].id in staked}

    def _look_at_other_windows(self) -> None:
        with self._hub.lock:
            self._next_look = None
            self.follow_sources()
            # A file that cannot be read is reported by the next command.
            with suppress(Refusal):
                if self._claims and self._hub.app.table.campaign.is_behind():
                    self._hub.connection_changed()
                    for bot in self.running.values():
                        bot.catch_up()
