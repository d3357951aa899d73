"""A stand-in world with the module's zip installed, on plain http, and with no gm-tools running."""

import json
from itertools import count

from foundry.stand_in.night import PATIENCE_MS, SCREEN, Night, Tab
from foundry.stand_in.world import World
from playwright.sync_api import TimeoutError, expect

_WORLDS = count()


class OwnTab(Tab):
    """A page that also notes what it fetches and downloads."""

    def __init__(self, night, user, page):
        super().__init__(night, user, page)
        self.fetched, self.downloads = [], []
        self._listen("request", lambda request: self.fetched.append(request.url))
        self._listen("download", lambda download: self.downloads.append(download))
        self.bar, self.office = page.locator(".gm-tools-bar"), page.locator("#gm-tools-office")
        self.news, self.answer = self.bar.locator(".gm-tools-bulletin"), self.office.locator(".gm-tools-answer")

    def open_tavern(self):
        self.open()
        self.await_link()

    def tell(self, line, answer):
        """Types a line, and gives the first thing that is shown afterwards with `answer` in it."""
        before = len(self.shown)
        self.type(line)
        find = "([n, text]) => standIn.shown.slice(n).find((each) => each.replaceAll('\\xa0', ' ').includes(text))"
        try:
            found = self.page.wait_for_function(find, arg=[before, answer], polling=10)
        except TimeoutError:
            raise AssertionError(f"{line} gave {self.shown[before:]}") from None
        return found.json_value().replace("\xa0", " ")

    def press(self, *labels):
        """In the back room, which the first opens if it is on the bar."""
        for label in labels:
            within = self.office if self.office.count() else self.bar
            within.get_by_role("button", name=label, exact=True).click()
            self.office.wait_for()
        expect(self.answer).not_to_have_attribute("data-state", "busy")
        return self.answer.inner_text()

    def leave_office(self):
        self.office.get_by_label("Close Window").click()
        expect(self.office).to_have_count(0)

    def download(self, *labels):
        with self.page.expect_download() as coming:
            self.press(*labels)
        return coming.value.path()

    def clear_storage(self):
        asked = {"origin": self.night.world.url, "storageTypes": "all"}
        self.page.context.new_cdp_session(self.page).send("Storage.clearDataForOrigin", asked)

    def crash(self):
        """The page goes without a word to any other."""
        self.page.evaluate("WebSocket.prototype.send = () => {}")
        self.close()


class Alone(Night):
    """Gamemaster and Helper are GMs. No page is open until `visit`."""

    def __init__(self, chromium, package, system="worldbuilding", cast=(), scale=0.5):
        self._chromium, self.hub, self.errors, self.tabs = chromium, None, [], []
        self._screen = {"viewport": SCREEN, "device_scale_factor": scale, "reduced_motion": "reduce"}
        self.world = World(14, ["Gamemaster", "Helper", *(() if cast else ("Mira", "Bram"))], system, package)
        self.world.users[self.world.id_of("Helper")]["isGM"] = True
        self.world.url = self.world.url.replace("127.0.0.1", f"world{next(_WORLDS)}.tavern.test")
        for player in cast:
            self.world.add_player(*player)

    def visit(self, name, page=None):
        """In a browser of its own, unless a `page` is given. A world has a new address, and so nothing stored."""
        page = page or self._chromium.page(("alone", len(self.tabs)), 0, **self._screen)
        page.emulate_media(reduced_motion="reduce")
        page.set_default_timeout(PATIENCE_MS)
        self.tabs.append(tab := OwnTab(self, self.world.id_of(name), page))
        tab.load()
        return tab

    def __exit__(self, *_):
        for tab in self.tabs[::-1]:
            tab.close()
        self.world.close()
        self.raise_errors()

    @property
    def copy(self):
        return self.world.settings["gm-tools.copy"]

    @property
    def readable(self):
        """All that the world has ever been asked to store."""
        frames = map(json.loads, self.world.heard)
        return "\n".join(str(frame["fields"]) for frame in frames if frame["type"] != "emit")
