"""The engine in real Chromium, on a bare page that is served over plain http, with the module from another origin.

with sync_playwright() as playwright, Site() as site, Browser(playwright, profile) as browser:
    tab = browser.tab(site)
    tab.open()
    print(tab.call("command", "/roll 1d20"))
"""

import os
import shutil
import signal
import subprocess
import time
from base64 import b64decode, b64encode
from contextlib import AbstractContextManager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePosixPath
from threading import Thread

from gm_tools.hosts.foundry import install
from gm_tools.hosts.foundry.building.engine import engine_files

PROGRAM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
USERS = [{"id": "gm", "name": "Gamemaster", "isGm": True}, {"id": "m", "name": "Mira"}, {"id": "b", "name": "Bram"}]
_TYPES = {".mjs": "text/javascript", ".wasm": "application/wasm", ".html": "text/html", ".json": "application/json"}
# A browser trusts 127.0.0.1 as it does https, so the site goes by names, as on a LAN.
_FLAGS = (
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND",
    *("--headless", "--no-sandbox", "--no-proxy-server", "--no-first-run", "--disable-gpu", "--disable-dev-shm-usage"),
    *("--disable-background-networking", "--disable-component-update", "--remote-debugging-port=0"),
)


class Refused(Exception):
    """The engine has rejected a call with this message."""


class Site(AbstractContextManager):
    """`files` may be changed, and so may the `headers` that are sent with each."""

    def __init__(self):
        self.files = install.contents(engine_files())
        self.files["page.html"] = b'<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
        self.files["page.mjs"] = Path(__file__).with_suffix(".mjs").read_bytes()
        self.headers, self.types = {"Access-Control-Allow-Origin": "*"}, dict(_TYPES)
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = site.files.get(self.path[1:], b"")
                kind = site.types.get(PurePosixPath(self.path).suffix, "application/octet-stream")
                self.send_response(200 if body else 404)
                for name, value in {"Content-Type": kind, "Content-Length": len(body), **site.headers}.items():
                    self.send_header(name, value)
                with suppress(ConnectionError):
                    self.end_headers()
                    self.wfile.write(body)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin, self.assets = (f"http://{name}.test:{self._server.server_port}" for name in ("game", "assets"))
        Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class Browser(AbstractContextManager):
    """Its storage is on the disk, in `profile`. It ends by being killed."""

    def __init__(self, playwright, profile, flags=()):
        (port_file := Path(profile, "DevToolsActivePort")).unlink(missing_ok=True)
        command = [PROGRAM, *_FLAGS, *flags, f"--user-data-dir={profile}", "about:blank"]
        self._process = subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True)
        while not (port_file.exists() and "\n" in port_file.read_text()):
            assert self._process.poll() is None, "Chromium did not start"
            time.sleep(0.02)
        address = f"http://127.0.0.1:{port_file.read_text().split()[0]}"
        self._context = playwright.chromium.connect_over_cdp(address).contexts[0]

    def page(self):
        return self._context.new_page()

    def tab(self, site, origin=None):
        return Tab(self.page(), site, origin or site.origin)

    def __exit__(self, *_):
        os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()


class Tab:
    """A page with one `Engine`. engine_page.mjs is the other side."""

    def __init__(self, page, site, origin):
        self.page = page
        page.goto(f"{origin}/page.html")
        page.evaluate("url => import(url).then((module) => { window.tab = module })", f"{site.assets}/page.mjs")

    def open(self, world="world", **options):
        self.page.evaluate("([world, options]) => tab.make(world, options)", [world, options])
        return self.call("open")

    def call(self, method, *arguments):
        """Of the engine. Files go and come as bytes."""
        sent = [{"file": b64encode(each).decode()} if isinstance(each, bytes) else each for each in arguments]
        answer = self.page.evaluate("([method, sent]) => tab.call(method, sent)", [method, sent])
        if "refusal" in answer:
            raise Refused(answer["refusal"])
        return b64decode(answer["file"]) if "file" in answer else answer.get("result")

    def link(self, users=USERS):
        self.page.evaluate("(users) => tab.link(users)", users)

    def say(self, user, line):
        """As a frame. Gives the text of the posts and notices in the first update that follows."""
        return self.page.evaluate("([user, line]) => tab.say(user, line)", [user, line])

    def seen(self, what):
        return self.page.evaluate("(what) => tab.seen[what]", what)

    def downloads(self):
        return {name: b64decode(content) for name, content in self.seen("downloads")}
