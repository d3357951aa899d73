"""The web pages in real Chromium, each in a browser profile of its own."""

import json

from playwright.sync_api import expect
from table_page import TablePage

PHONE = {"width": 360, "height": 640}


class Visitor(TablePage):
    """`frames` has all that the page was sent, `view` the latest view, and `fetched` each address that it asked for."""

    def __init__(self, chromium, name, address, size=PHONE):
        self.name, self.page = name, chromium.page(name, 0)
        self.frames, self.fetched, self.errors, self.view = [], [], [], None
        self.page.set_viewport_size(size)
        self.page.emulate_media(reduced_motion="reduce")
        self.page.on("websocket", lambda opened: opened.on("framereceived", self._record))
        self.page.on("request", lambda request: self.fetched.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        self.page.on("console", self._logged)
        self.page.goto(address)
        self.door = self.page.locator("#door")
        super().__init__(self.page)

    @property
    def has_the_turn(self):
        return any(button["group"] == "turn" for button in self.view["buttons"])

    def ask_for(self, name):
        self.door.get_by_role("button", name=name, exact=True).click()
        expect(self.door).to_contain_text(f"You have asked to play {name}")

    def ask_as_new(self, name):
        self.door.get_by_role("textbox").fill(name)
        self.door.get_by_role("button", name="Join").click()

    def sees(self, text):
        expect(self.root.locator(".room")).to_contain_text(text)

    def _record(self, text):
        self.frames.append(frame := json.loads(text))
        self.view = frame.get("view", self.view)

    def _logged(self, message):
        # Chromium logs each try to reach a gm-tools that is not running.
        if message.type in ("error", "warning") and not message.text.startswith("WebSocket connection to"):
            self.errors.append(message.text)
