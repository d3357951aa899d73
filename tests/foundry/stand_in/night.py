"""Plays in real Chromium: a hub, a stand-in world, and a page for each user.

with Chromium() as chromium, Night(chromium, folder) as night:
    night.pair()
    night.gm.say("/play dicejack")
    print(night["Mira"].say("/bet 5"), night["Mira"].actions)
"""

import json
import re
import shutil
import socket
import time
from contextlib import AbstractContextManager

from foundry.stand_in.world import World
from playwright.sync_api import expect, sync_playwright
from table_page import TablePage

from gm_tools.hosts.hub import Hub
from gm_tools.hosts.reply import Reply
from gm_tools.hosts.terminal.json_replies import as_json

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
PATIENCE_MS = 15_000
SCREEN = {"width": 1280, "height": 768}
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Chromium would load hidden pages of its own for each window, and compile the engine a second time to make it faster.
THRIFTY = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,PaintHolding",
    "--js-flags=--liftoff-only",
)
# A browser trusts 127.0.0.1 as it does https. By a name, a page is on plain http, as on a LAN.
_NAMES = "--host-resolver-rules=MAP *.test 127.0.0.1"


class Chromium(AbstractContextManager):
    """Each seat has a browser profile of its own. Pages are used again, because opening one is slow."""

    def __init__(self):
        self.playwright = sync_playwright().start()
        self._browser = self.playwright.chromium.launch(executable_path=BROWSER, args=[*_QUIET, *THRIFTY, _NAMES])
        self._profiles = {}
        expect.set_options(timeout=PATIENCE_MS)

    def page(self, seat, tab, **options):
        if seat not in self._profiles:
            self._profiles[seat] = self._browser.new_context(**{"viewport": {"width": 1024, "height": 768}} | options)
            self._profiles[seat].set_default_timeout(PATIENCE_MS)
        pages = self._profiles[seat].pages
        return pages[tab] if tab < len(pages) else self._profiles[seat].new_page()

    def __exit__(self, *_):
        self._browser.close()
        self.playwright.stop()


class Tab:
    """One user's page. `say`, `click` and `hotbar` wait for the answer, and give the text of all that it showed."""

    def __init__(self, night, user, page):
        self.night, self.user, self.page = night, user, page
        self.sockets, self._listeners = [], {}
        self._listen("pageerror", lambda error: night.errors.append(error.stack or error.message))
        self._listen("console", self._logged)
        self._listen("websocket", lambda opened: self.sockets.append(opened.url))
        self.launcher, self.window = page.locator(".gm-tools-launcher"), page.locator("#gm-tools-window")
        self.table = TablePage(self.window)

    def _listen(self, event, listener):
        self._listeners[event] = listener
        self.page.on(event, listener)

    def _logged(self, message):
        # Chromium logs each try to reach a prompt that is not running.
        if message.type in ("error", "warning") and not message.text.startswith("WebSocket connection to"):
            self.night.errors.append(message.text)

    def load(self):
        self.page.goto(f"{self.night.world.url}/game.html?user={self.user}", wait_until="commit")
        self.page.wait_for_function("window.standIn?.isReady", polling=10)

    def leave(self):
        self.page.goto(f"{self.night.world.url}/blank.html", wait_until="commit")

    def close(self):
        self.leave()
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)
        self.night.tabs.remove(self)

    def type(self, line):
        self.page.fill("#chat-message", line)
        self.page.keyboard.press("Enter")

    def answer_to(self, action):
        before = self.page.evaluate("standIn.shown.length")
        action()
        self.page.evaluate("([count, ms]) => standIn.showsMoreThan(count, ms)", [before, PATIENCE_MS])
        self.night.settle()
        return "\n".join(self.shown[before:])

    def say(self, line):
        return self.answer_to(lambda: self.type(line))

    def open(self):
        if not self.window.count():
            self.launcher.click()
            self.table.root.wait_for()
        return self.table

    def click(self, label, *picks):
        before = len(self.shown)
        self.open().press(label, *picks)
        self.night.settle()
        return "\n".join(self.shown[before:])

    def roll(self, line, *faces):
        """With Foundry's own dice."""
        self.page.evaluate("faces => standIn.loaded.splice(0, Infinity, ...faces)", faces)
        return self.say(line)

    def await_shown(self, text):
        self.page.wait_for_function("text => standIn.shown.some(each => each.includes(text))", arg=text, polling=10)
        self.night.settle()

    def hotbar(self, name):
        return self.answer_to(self.page.locator("#hotbar").get_by_text(name, exact=True).click)

    def await_link(self, is_linked=True):
        expect(self.launcher).to_have_attribute("data-linked", str(is_linked).lower())

    @property
    def shown(self):
        """The text of each chat message, notice and error since the page was loaded."""
        return [text.replace("\xa0", " ") for text in self.page.evaluate("standIn.shown")]

    @property
    def actions(self):
        return self.open().actions()

    def messages(self, kind):
        """Those of this type that the module has sent to this user."""
        frames = map(json.loads, self.night.world.sent[self.user])
        messages = [frame["data"]["message"] for frame in frames if frame["type"] == "emit"]
        return [message for message in messages if message["type"] == kind]

    @property
    def views(self):
        return [message["shown"]["view"] for message in self.messages("shown")]

    @property
    def secret_dice(self):
        return [text for line in self.views[-1]["secrets"] for text, role in line if role == "die"]

    @property
    def traffic(self):
        return "\n".join(self.night.world.sent[self.user])


class Night(AbstractContextManager):
    """The pairing code goes to the data folder, so set GM_TOOLS_HOME. Any error in a page is raised at the end.

    The pages are painted with no graphics card, which a `scale` under 1 makes much quicker.
    """

    def __init__(
        self,
        chromium,
        folder,
        generation=14,
        players=("Mira", "Bram"),
        seed=1,
        system="worldbuilding",
        cast=(),
        scale=1,
    ):
        self._chromium, self._campaign, self._seed = chromium, folder / "night.db", seed
        self._screen = {"viewport": SCREEN, "device_scale_factor": scale, "reduced_motion": "reduce"}
        self.world = World(generation, ["Gamemaster", *players], system)
        for player in cast:
            self.world.add_player(*player)
        self.errors, self.tabs, self.replies = [], [], []
        # A test whose page sends no receipts turns this off.
        self.awaits_posts = True
        self.start_prompt()
        self.gm, *self.players = (self.open_tab(name) for name in ["Gamemaster", *players])

    def __getitem__(self, name):
        return next(tab for tab in self.tabs if tab.user == self.world.id_of(name))

    def __exit__(self, *_):
        for tab in self.tabs[::-1]:
            tab.close()
        self.stop_prompt()
        self.world.close()
        self.raise_errors()

    def raise_errors(self):
        errors, self.errors = self.errors, []
        assert not errors, errors

    def begin_again(self, folder):
        """A new campaign and an empty chat, on the same pages, since to load them is slow."""
        self._campaign, self.awaits_posts = folder / "night.db", True
        self.prompt(f"/campaign new {self._campaign}")
        self.gm.page.evaluate("standIn.request('flush')")
        for tab in self.tabs:
            tab.page.evaluate("standIn.reset()")
        self.world.sent.clear()
        self.replies.clear()

    def open_tab(self, name):
        user = self.world.id_of(name)
        seat, number = (self.world.generation, user), sum(tab.user == user for tab in self.tabs)
        tab = Tab(self, user, self._chromium.page(seat, number, **self._screen))
        self.tabs.append(tab)
        tab.load()
        return tab

    def start_prompt(self):
        self.hub = Hub(self._campaign, self._seed)
        self.hub.listeners.append(self.replies.append)

    def stop_prompt(self):
        if self.hub:
            self.hub.close()
        self.hub = None

    def open_link(self):
        """Gives the line that the prompt tells the GM to type in Foundry."""
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        return re.search("/tavern pair .*", self.hub.submit(f"/foundry {port}").notes[0])[0]

    def pair(self):
        self.gm.type(line := self.open_link())
        for tab in self.tabs:
            tab.await_link()
        return line

    def prompt(self, *lines):
        """Types at the gm-tools prompt, and waits until any narration is on every page."""
        for line in lines:
            reply = self.hub.submit(line)
            assert reply.ok, f"{line}: {reply.refusal.message}"
        self.settle()
        return reply

    def settle(self):
        """Returns when all that has been said is posted, and every page has shown what the GM's pages had sent."""
        self.await_true(lambda: not self._is_posting())
        for tab in sorted(self.tabs, key=lambda tab: tab.user):
            tab.page.evaluate("window.standIn?.settle()")

    def await_true(self, condition):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not condition():
            assert time.monotonic() < deadline, "it did not come true"
            time.sleep(0.002)

    def await_sent(self, tab, text):
        self.await_true(lambda: text in tab.traffic)
        tab.page.evaluate("standIn.settle()")

    def _is_posting(self):
        if not (self.hub and self.awaits_posts):
            return False
        with self.hub.lock:
            return self.hub.sources.posts_narration and self.hub.app.waiting_for("foundry", 0)

    def net(self, name):
        """What a player has won, in gp, as the prompt has it."""
        with self.hub.lock:
            return as_json(Reply(""), self.hub.app)["net"][name] / 100

    @property
    def cards(self):
        return [message for message in self.world.documents["ChatMessage"] if "gm-tools-card" in message["content"]]
