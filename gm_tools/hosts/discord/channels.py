"""Sorts what is said at the tables into their channels' pages. Used under the hub's lock."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from gm_tools.app.requests import Noted, TableWanted
from gm_tools.app.said import Said
from gm_tools.app.views.shared import SharedView, shared_view_of, without_frame
from gm_tools.campaign.records import MAIN
from gm_tools.games import built_in_ids
from gm_tools.hosts.discord import pages, wording
from gm_tools.hosts.discord.pages import DiscordChannel, Page
from gm_tools.hosts.discord.screens import Controls, Draft, Games, Visitor
from gm_tools.hosts.live.source import SourcesHub
from gm_tools.narration.spans import Line
from gm_tools.narration.themes import built_in
from gm_tools.table import whereabouts


class Channels:
    """The open campaign's channels. The public fields are replaced whole, so any thread may read them."""

    def __init__(self, hub: SourcesHub) -> None:
        self._hub, self._app = hub, hub.app
        self._campaign = hub.app.table.campaign
        self._channels = {int(key): channel for key, channel in self._campaign.all(DiscordChannel).items()}
        self.drafts: Mapping[int, list[Draft]] = {}
        self.games: Games = {}
        self._shelf: object = None

    @property
    def are_any(self) -> bool:
        return bool(self._channels)

    def table_in(self, channel: int) -> str | None:
        table = self._channels[channel].table if channel in self._channels else None
        return table if table in self._campaign.tables() else None

    def has_channel(self, table: str) -> bool:
        return any(channel.table == table for channel in self._channels.values())

    def channel_of(self, table: str) -> int | None:
        """A table that has no channel is heard in that of the main table."""
        keys = {channel.table: key for key, channel in self._channels.items()}
        return keys.get(table, keys.get(MAIN))

    def has_table_in_server(self, server: int) -> bool:
        return any(channel.server == server for channel in self._channels.values())

    def open(self, visitor: Visitor) -> str:
        """Gives the visitor's channel a table, and its name."""
        taken = [channel.table for key, channel in self._channels.items() if key != visitor.channel]
        name = whereabouts.table_for_channel(self._campaign, visitor.channel_name, taken)
        if refusal := self._hub.answer_safely(TableWanted(name)).refusal:
            raise refusal
        self._keep(visitor.channel, DiscordChannel(name, visitor.server, (Page(),), ended=self.view(name).round))
        return name

    def forget(self, channel: int) -> None:
        """Its table stays, and goes to the next channel that asks for it."""
        self._channels.pop(channel, None)
        self._hub.answer_safely(Noted(DiscordChannel, str(channel), None))

    def view(self, table: str) -> SharedView:
        with self._campaign.at(table):
            return shared_view_of(self._app.table, self._app.announcer)

    def story(self, table: str, lines: Iterable[Line]) -> list[str]:
        """The open question is shown at the foot of the message, and goes when it is answered."""
        with self._campaign.at(table):
            return wording.rendered(without_frame(self._app.table, self._app.announcer, lines))

    def take_in(self, told: Mapping[int, Said]) -> None:
        """Adds the narration to the pages, and stores them."""
        for key, channel in self._channels.items():
            for number, said in told.items():
                if number > channel.said and key == self.channel_of(said.table):
                    is_own = said.table == channel.table
                    lines = self.story(said.table, said.lines) if is_own else wording.rendered(said.lines)
                    title = said.title if is_own else ""
                    channel = pages.with_lines(replace(channel, said=number), title, lines, goes_on=said.goes_on)
            self._keep(key, channel)

    def draft(self, *, is_holding: bool) -> None:
        """Drafts every message afresh. `is_holding` says that the end of a round's narration is still to come."""
        if (shelf := self._app.table.games) is not self._shelf:
            self._shelf = shelf
            # The menu may be too short for them all, and the GM's own games must not be the ones to fall off.
            games = sorted(shelf.values(), key=lambda game: game.id in built_in_ids())
            self.games = {game.id: (game.title, built_in(game, "card")["pitch"]) for game in games}
        self.drafts = {key: self._drafts_for(key, is_holding) for key in self._channels}

    def shown(self, key: int, draft: Draft, message: int) -> None:
        """This draft is on the screen, as that message. With 0 the message has gone, and is to be posted anew."""
        if not (channel := self._channels.get(key)):
            return
        kept = []
        for page in channel.pages:
            if page.key != draft.key:
                kept.append(page)
            elif not message:
                kept.append(replace(page, key=pages.new_key(), message=0))
            elif not draft.is_final:
                kept.append(replace(page, message=message, seen=draft.lines))
        if draft.is_final or message != draft.message:
            self._keep(key, replace(channel, pages=tuple(kept)))
        else:
            # How much has been seen can wait until something else is stored.
            self._channels[key] = replace(channel, pages=tuple(kept))

    def _drafts_for(self, key: int, is_holding: bool) -> list[Draft]:
        channel = self._channels[key]
        view = self.view(channel.table) if self.table_in(key) else None
        if view and view.is_in_round:
            channel = replace(channel, ended=None)
        elif view and view.round != channel.ended:
            channel = replace(channel, ended=view.round, is_over=True)
        footer, controls = self._below(view, is_holding and channel.is_over)
        *earlier, last = channel.pages
        last = replace(last, title=last.title or (view.title if view else ""))
        self._keep(key, pages.fitted(replace(channel, pages=(*earlier, last)), footer))
        *earlier, last = self._channels[key].pages
        return [*(_draft(page, [], None) for page in earlier), _draft(last, footer, controls)]

    def _below(self, view: SharedView | None, is_holding: bool) -> tuple[list[str], Controls]:
        if view is None:
            return ["", "This table is closed."], Controls()
        if is_holding:
            return ["", "*Wait for it…*"], Controls()
        games = {} if view.is_in_round else self.games
        return wording.footer(view), Controls(tuple(view.buttons), wording.seat_label(view), games)

    def _keep(self, key: int, channel: DiscordChannel) -> None:
        if channel != self._channels.get(key):
            self._channels[key] = channel
            self._hub.answer_safely(Noted(DiscordChannel, str(key), channel))


def _draft(page: Page, footer: list[str], controls: Controls | None) -> Draft:
    lines = page.cut + len(page.lines)
    return Draft(page.key, page.message, page.text(footer), controls or Controls(), lines, is_final=controls is None)
