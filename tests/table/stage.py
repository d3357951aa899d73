"""The table component in a bare page, wired straight to an engine in this process."""

from pathlib import Path

import msgspec
from table_page import TablePage

from gm_tools.app.requests import User

FOLDER = Path(__file__).parents[2] / "macros" / "foundry" / "table"
GM, SCREEN = User("web:gm", "GM", is_gm=True), User("web:screen", "")
PHONE, WINDOW, WALL = (360, 640), (720, 560), (1920, 1080)
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Table</title>
<meta name="viewport" content="width=device-width"><body style="margin: 0"><main style="height: 100vh"></main>"""
_START = """async (isScreen) => {
  const { Table } = await import("/table.mjs");
  window.sent = [];
  const send = (line) => { sent.push(line); window.answer?.(line); };
  window.table = new Table(document.querySelector("main"), { send, isScreen });
}"""


def player(name):
    return User(f"web:{name}", name)


class Stage(TablePage):
    """One user's page. Its files come from the folder by way of Playwright, so there is no server."""

    def __init__(self, browser, gm, user, size=PHONE, **options):
        self.gm, self.user, self.errors = gm, user, []
        self.page = browser.new_page(viewport={"width": size[0], "height": size[1]}, **options)
        self.page.set_default_timeout(15_000)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.route("**/*", _serve)
        self.page.expose_function("engine", self._answer)
        self.page.goto("http://127.0.0.1/")
        self.page.evaluate(_START, user is SCREEN)
        self.page.evaluate("""() => { window.answer = async (line) => {
          const { view, notice } = JSON.parse(await engine(line));
          table.show(view);
          if (notice) table.notice(notice);
        } }""")
        super().__init__(self.page)
        self.refresh()
        self.root.wait_for()

    @property
    def sent(self):
        return self.page.evaluate("sent")

    def refresh(self):
        self.page.evaluate("view => table.show(JSON.parse(view))", msgspec.json.encode(self._view()).decode())

    def _view(self):
        return self.gm.hub.app.view(self.user, {})

    def _answer(self, line):
        reply = self.gm.run(line, self.user)
        notice = None if reply.ok else {"kind": "refusal", "lines": [[[str(reply.refusal), "text"]]]}
        return msgspec.json.encode({"view": self._view(), "notice": notice}).decode()


def _serve(route):
    if name := route.request.url.removeprefix("http://127.0.0.1/"):
        route.fulfill(path=FOLDER / name, content_type="text/css" if name.endswith(".css") else "text/javascript")
    else:
        route.fulfill(body=_PAGE, content_type="text/html")
