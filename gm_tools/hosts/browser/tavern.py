"""One world's campaign in the browser, and all that the page can ask of it."""

from itertools import count
from pathlib import Path

from msgspec import convert

from gm_tools import limits
from gm_tools.app import public_copy
from gm_tools.app.requests import Typed
from gm_tools.campaign.records import OwnSheet, Player
from gm_tools.errors import Refusal
from gm_tools.hosts.browser.database import Database, check_file
from gm_tools.hosts.browser.hub import BrowserHub
from gm_tools.hosts.browser.link import PAGE, PageLink
from gm_tools.hosts.foundry.audience import HOST
from gm_tools.hosts.foundry.protocol import Actors, Frame, FromTab, Users, Welcome
from gm_tools.hosts.reply import Reply


class Tavern:
    """`folder` is in the worker's memory. `frames` has those that are to be given to the page."""

    def __init__(self, folder: Path, seed: int | None, target: str | None) -> None:
        self._paths = (folder / f"{number}.db" for number in count())
        self._seed, self._target = seed, target
        self.frames: list[Frame] = []
        self.page: PageLink | None = None
        # The page's latest word on its users and its actors.
        self._told: dict[type, FromTab] = {}
        self._hub: BrowserHub | None = None
        # What was stored, for as long as it could not be opened.
        self._unopened = b""

    @property
    def hub(self) -> BrowserHub:
        if not self._hub:
            raise Refusal("The campaign in this browser could not be opened. Import a backup.")
        return self._hub

    @property
    def is_open(self) -> bool:
        return bool(self._hub)

    def open(self, content: bytes) -> dict[str, bool]:
        self._unopened = content
        self._switch_to(self._hub_for(content))
        return {"isNew": self._is_new()}

    def link(self) -> None:
        if not self.page:
            self.page = self.hub.sources[HOST] = PageLink(self.hub, self.frames.append)
            # As at a prompt, a slow note must not hold up the reply.
            self.hub.is_at_prompt = True
            self.page.joined(PAGE)
            self.hub.set_alarm()

    def frame(self, given: object) -> None:
        frame: FromTab = convert(given, FromTab)
        if isinstance(frame, Users | Actors):
            self._told[type(frame)] = frame
        if self.page:
            self.page.received(PAGE, frame)

    def wake(self) -> None:
        self.hub.clock.run_next()

    def command(self, line: str) -> dict[str, list[str]]:
        reply = self._answer(line)
        whispers = (text for texts in reply.whispers.values() for text in texts)
        return {"text": reply.public, "notes": [*whispers, *reply.notes]}

    def sheets(self) -> list[dict[str, str]]:
        own = self.hub.app.table.campaign.all(OwnSheet)
        return [{"id": game_id, "text": sheet.text} for game_id, sheet in sorted(own.items())]

    def new_sheet(self, asked: str) -> dict[str, str]:
        self._answer(f"/game new {asked}")
        name, content = self.hub.downloads.pop()
        return {"name": name, "text": content.decode()}

    def check_sheet(self, text: str) -> str:
        return self._read_sheet("check", text)

    def add_sheet(self, text: str) -> str:
        return self._read_sheet("add", text)

    def export_campaign(self) -> bytes:
        return self.hub.database.as_file()

    def import_campaign(self, content: bytes, name: str) -> None:
        check_file(content, name, next(self._paths))
        try:
            hub = self._hub_for(content)
        except Refusal as refusal:
            raise Refusal(f"{name} is damaged, and was not imported.") from refusal
        # A conversion's note names a copy that only the prompt makes.
        hub.database.notes.clear()
        self._replace_with(hub)

    def public_copy(self) -> bytes:
        return public_copy.public_copy(self.hub.app)

    def restore(self, copy: bytes) -> list[str]:
        """Gives the tables whose round was called off."""
        hub = self._hub_for(b"")
        try:
            called_off = public_copy.restore(hub.app, copy)
        except Exception:
            hub.database.close()
            raise
        self._replace_with(hub)
        return called_off

    def start_afresh(self) -> None:
        self._replace_with(self._hub_for(b""))

    def go_back_to(self, content: bytes) -> None:
        """After a failed save. A page that is linked is sent every view again, but is not welcomed a second time."""
        self.open(content)
        self.frames[:] = [frame for frame in self.frames if not isinstance(frame, Welcome)]
        if self.page:
            for frame in self._told.values():
                self.page.received(PAGE, frame)

    def _hub_for(self, content: bytes) -> BrowserHub:
        return BrowserHub(Database(next(self._paths), content), self._seed, self._target)

    def _replace_with(self, hub: BrowserHub) -> None:
        if before := self.export_campaign() if self._hub and not self._is_new() else self._unopened:
            hub.downloads.append(("tavern-replaced.db", before))
        self._switch_to(hub)

    def _switch_to(self, hub: BrowserHub) -> None:
        if self._hub:
            self._hub.database.close()
        self.frames.clear()
        self._unopened = b""
        was_linked, self._hub, self.page = bool(self.page), hub, None
        if was_linked:
            self.link()

    def _is_new(self) -> bool:
        """A campaign that was restored has no steps either."""
        campaign = self.hub.app.table.campaign
        return not (campaign.steps(1) or len(campaign.all(Player)) or len(campaign.all(OwnSheet)))

    def _answer(self, line: str) -> Reply:
        reply = self.hub.answer_safely(Typed(line))
        if reply.refusal:
            raise reply.refusal
        self.hub.deliver_apart_from_notes(reply)
        return reply

    def _read_sheet(self, part: str, text: str) -> str:
        if len(text) > limits.FILE_BYTES:
            raise Refusal(f"That text is too large: the limit is {limits.FILE_BYTES // 1_000_000} MB.")
        self.hub.computer.handed_in = text.removeprefix("\ufeff").replace("\r\n", "\n")
        try:
            return "\n".join(self._answer(f"/game {part} sheet").notes)
        finally:
            self.hub.computer.handed_in = None
