"""Foundry's server: it serves the page and the module, keeps the documents, and relays between the pages."""

import json
import secrets
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path, PurePosixPath
from threading import Lock, Thread
from urllib.parse import urlsplit
from zipfile import ZipFile

from foundry.stand_in.actors import Actors
from foundry.stand_in.sanitiser import sanitised
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Response
from websockets.sync.server import serve

from gm_tools.hosts.foundry import install

_PAGE = Path(__file__).parent / "page"
_TYPES = {".html": "text/html", ".mjs": "text/javascript", ".css": "text/css", ".json": "application/json"}
_TYPES[".wasm"] = "application/wasm"


def _installed():
    return {f"/modules/{install.MODULE}/{name}": body for name, body in install.contents().items()}


def _unpacked(package):
    with ZipFile(package) as archive:
        return {f"/modules/{name}": archive.read(name) for name in archive.namelist()}


class Denied(Exception):
    pass


class World(Actors):
    """`sent` holds every frame that went to each user's pages, and `heard` every frame that came from any page.

    `package` is a zip of the module. Without one, the module is served from its source, and has no engine.
    """

    def __init__(self, generation, names, system="worldbuilding", package=None):
        super().__init__(system)
        self.generation, self.id = generation, "stand-in"
        self.users = {f"user{n:012}": {"name": name, "isGM": n == 0, "hotbar": {}} for n, name in enumerate(names)}
        self.documents = {"ChatMessage": [], "Macro": []}
        self.settings = {}
        self.sent, self.heard = defaultdict(list), []
        self.files = _unpacked(package) if package else _installed()
        self.files |= {f"/{path.relative_to(_PAGE).as_posix()}": path.read_bytes() for path in _PAGE.rglob("*.*")}
        self._manifest = json.loads(self.files[f"/modules/{install.MODULE}/module.json"])
        self._pages, self._lock = {}, Lock()
        self._server = serve(self._talk, "127.0.0.1", 0, process_request=self._file, compression=None)
        self.url = f"http://127.0.0.1:{self._server.socket.getsockname()[1]}"
        Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self):
        self._server.shutdown()

    def paused(self):
        """While this is held, what pages send waits its turn."""
        return self._lock

    def id_of(self, name):
        return next(key for key, user in self.users.items() if user["name"] == name)

    def update_user(self, user, **changes):
        """As a GM does in Foundry's own windows. A `character` is {"name": ...}."""
        with self._lock:
            self._update_user(user, changes)

    def _file(self, _connection, request):
        path = urlsplit(request.path).path
        if path.startswith("/socket/"):
            return None
        if path not in self.files:
            return Response(404, "Not Found", Headers({"Content-Length": "0"}))
        body, kind = self.files[path], _TYPES.get(PurePosixPath(path).suffix, "application/octet-stream")
        kind += "; charset=utf-8" if kind.startswith("text/") else ""
        headers = {"Content-Type": kind, "Content-Length": str(len(body)), "Connection": "close"}
        return Response(200, "OK", Headers(headers), body)

    def _talk(self, page):
        """The address stands for the session cookie: it alone says who a page is."""
        user = page.request.path.removeprefix("/socket/")
        with self._lock:
            self._announce(user, True)
            self._pages[page] = user
            state = {"users": self.users, "active": [*self._pages.values()], "settings": self.settings}
            state |= {"id": self.id, "system": self.system, "actors": self.actors}
            self._send([page], "world", generation=self.generation, manifest=self._manifest, **state, **self.documents)
        with suppress(ConnectionClosed):
            for text in page:
                with self._lock:
                    self.heard.append(text)
                    frame = json.loads(text)
                    try:
                        answer = {"result": getattr(self, f"_on_{frame['type']}")(page, user, **frame["fields"])}
                    except Denied as denied:
                        answer = {"error": str(denied)}
                    if "ticket" in frame:
                        self._send([page], "answer", ticket=frame["ticket"], **answer)
        with self._lock:
            del self._pages[page]
            self._announce(user, False)

    def _announce(self, user, is_active):
        if user not in self._pages.values():
            self._send(self._pages, "activity", user=user, active=is_active)

    def _send(self, pages, kind, /, **fields):
        text = json.dumps({"type": kind, **fields}, ensure_ascii=False)
        for page in pages:
            self.sent[self._pages[page]].append(text)
            with suppress(ConnectionClosed):
                page.send(text)

    def _on_ping(self, _page, _user):
        pass

    def _on_emit(self, page, user, channel, data, recipients=None):
        if self._manifest.get("socket") and channel == f"module.{self._manifest['id']}":
            to = [other for other, owner in self._pages.items() if recipients is None or owner in recipients]
            self._send([other for other in to if other is not page], "emit", channel=channel, data=data, sender=user)

    def _on_create(self, _page, user, kind, data):
        """Every page gets every document, whispered or not."""
        document = {"author": user, **data, "id": secrets.token_hex(8), "timestamp": int(time.time() * 1000)}
        if document["author"] != user and not self.users[user]["isGM"]:
            raise Denied(f"User {self.users[user]['name']} lacks permission to create {kind}")
        if "content" in document:
            document["content"] = sanitised(document["content"])
        self.documents[kind].append(document)
        self._send(self._pages, "create", kind=kind, document=document, user=user)
        return document["id"]

    def _on_update(self, _page, user, message, changes):
        document = next(each for each in self.documents["ChatMessage"] if each["id"] == message)
        if document["author"] != user:
            self._only_a_gm(user)
        document["content"] = sanitised(changes.get("content", document["content"]))
        for module, flags in changes.get("flags", {}).items():
            document["flags"][module] = document["flags"].get(module, {}) | flags
        self._send(self._pages, "update", id=message, content=document["content"], flags=document["flags"])
        return message

    def _on_actor(self, _page, user, actor, changes, hook):
        self._only_a_gm(user)
        self.actor_writes_left -= 1
        if self.actor_writes_left < 0:
            raise Denied("The server did not take the write")
        self.actor_writes += 1
        self._update_actor(actor, changes, hook)

    def _on_flush(self, _page, user):
        self._only_a_gm(user)
        self.documents["ChatMessage"].clear()
        self._send(self._pages, "flush")

    def _on_setting(self, _page, user, key, value):
        self._only_a_gm(user)
        self.settings[key] = value
        self._send(self._pages, "setting", key=key, value=value)

    def _on_hotbar(self, _page, user, slot, macro):
        self._update_user(user, {"hotbar": {**self.users[user]["hotbar"], str(slot): macro}})

    def _update_user(self, user, changes):
        self.users[user] |= changes
        self._send(self._pages, "user", user=user, changes=changes)

    def _only_a_gm(self, user):
        if not self.users[user]["isGM"]:
            raise Denied("Only a GM may do that")
