"""Works out what each page is sent, which is only what its user may know."""

import secrets
import time
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from gm_tools.app import joining
from gm_tools.app.requests import User
from gm_tools.app.said import Said
from gm_tools.app.standing import all_secrets
from gm_tools.app.views import View
from gm_tools.hosts.live.feed import Feed
from gm_tools.hosts.live.source import SourcesHub
from gm_tools.hosts.live.suspense import Suspense
from gm_tools.hosts.web.page import Page
from gm_tools.hosts.web.protocol import Door, Notice, Shown
from gm_tools.hosts.web.tokens import HOST
from gm_tools.table import door

# A page that comes back is sent this many of its latest whispers again, if they are no older than this.
WHISPERS_AGAIN, WHISPER_SECONDS = 3, 15 * 60


class Painter:
    """For one campaign, under the hub's lock. `link` tells its views from those of another, or of an earlier start.

    The feed is never confirmed, so the campaign keeps the latest things said, and with them the whispers.
    """

    def __init__(self, hub: SourcesHub, on_scene: Callable[[], None]) -> None:
        self._hub, self.app, self.link = hub, hub.app, secrets.token_hex(6)
        self.feed, self._suspense = Feed(hub, HOST, on_scene), Suspense(hub)
        self.feed.take(hurry=True)

    def paint(self, pages: Iterable[Page], address: str) -> None:
        now = time.time()
        self._suspense.follow(self.feed.take(), is_holding=self.feed.is_holding)
        said = self.app.waiting_for(HOST, now)
        whispers = {n: each for n, each in said.items() if each.to and each.at > now - WHISPER_SECONDS}
        # All are built before any is sent, or a browser on this computer would draw while the others wait for theirs.
        for page, frame in [(page, self._frame(page, address, now)) for page in pages]:
            page.show(frame)
            page.is_let_in = isinstance(frame, Shown) and page.role != "screen"
            if isinstance(frame, Shown):
                _whisper(page, {n: each for n, each in whispers.items() if each.to == frame.view.seat})
            else:
                page.whispered = 0

    def spare_the_gm(self, pages: Iterable[Page]) -> None:
        """What a player's page shows is no longer among the whispers that the GM has to copy."""
        table, copier = self.app.table, self._hub.copier
        if seats := [*filter(None, (door.seat_of(table, page.user.account) for page in pages))]:
            kept = all_secrets(table, self.app.announcer)
            for seat in seats:
                copier.mark_sent(seat, kept.get(seat, []))
                copier.outbox.answers.pop(seat, None)

    def named(self, user: User) -> User:
        """With the name under which the prompt and the history show their commands."""
        table = self.app.table
        seat = door.seat_of(table, user.account)
        return replace(user, name=table.roster.name(seat)) if seat else user

    def _frame(self, page: Page, address: str, now: float) -> Door | Shown:
        table = self.app.table
        if page.role == "player" and (doorstep := joining.doorstep(table, page.user.account)):
            return Door(self.link, doorstep)
        return Shown(self.link, self._view(page, now), table.campaign.tables(), address)

    def _view(self, page: Page, now: float) -> View:
        view = self.app.view(page.user, {}, page.table or None, now)
        if view.table != page.table:
            # Their stakes have taken them elsewhere, or that table has been closed.
            page.table = ""
        if page.role == "screen":
            view = replace(view, buttons=[], extras=[], verbs=[])
        return self._suspense.shown(page.user.account, joining.with_door(self.app.table, view))


def _whisper(page: Page, whispers: dict[int, Said]) -> None:
    numbers = [number for number in whispers if number > page.whispered]
    if numbers:
        page.whispered = numbers[-1]
        lines = [line for number in numbers[-WHISPERS_AGAIN:] for line in whispers[number].lines]
        page.send(Notice("whisper", lines, page.whispered))
