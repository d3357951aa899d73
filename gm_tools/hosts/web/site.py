"""Answers requests over HTTP: a fixed list of files, for the addresses that are ours and no other."""

from collections.abc import Iterator
from http import HTTPStatus
from importlib.resources import files
from pathlib import PurePosixPath

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from gm_tools.hosts.live.sockets import LOOPBACK
from gm_tools.hosts.web import qr_codes

_FOLDERS = ("web", "foundry/table")
_PAGES = ("/", "/gm", "/screen")
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src ws://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Site:
    """`address` is where phones can join, and is empty until they can."""

    def __init__(self, port: int) -> None:
        self._port, self.address = port, ""
        self._hosts = {f"{LOOPBACK}:{port}", f"localhost:{port}"}
        self._files = dict(_files())
        self._files |= dict.fromkeys(_PAGES, self._files.pop("/web/page.html"))

    def open_to(self, lan: str) -> None:
        self._hosts.add(f"{lan}:{self._port}")
        self.address = f"http://{lan}:{self._port}"
        self._files["/join.svg"] = _TYPES[".svg"], qr_codes.as_picture(self.address)

    def answer(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets a WebSocket open. Another website can send a browser here, but not with our Host and Origin."""
        host, origin = (" ".join(request.headers.get_all(name)).lower() for name in ("Host", "Origin"))
        path = request.path.partition("?")[0].rstrip("/") or "/"
        if host not in self._hosts or (path == "/socket" and origin != f"http://{host}"):
            return connection.respond(HTTPStatus.FORBIDDEN, "Use the address that /web shows in gm-tools.\n")
        if path == "/socket":
            return None
        if path not in self._files:
            return connection.respond(HTTPStatus.NOT_FOUND, "There is no such page.\n")
        kind, body = self._files[path]
        headers = {
            "Content-Type": kind,
            "Content-Length": str(len(body)),
            "Content-Security-Policy": _POLICY.format(host=host),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cache-Control": "no-cache",
            "Connection": "close",
        }
        return Response(HTTPStatus.OK, "OK", Headers(headers), body)


def _files() -> Iterator[tuple[str, tuple[str, bytes]]]:
    for folder in _FOLDERS:
        for file in files("gm_tools.macros").joinpath(folder).iterdir():
            if kind := _TYPES.get(PurePosixPath(file.name).suffix):
                yield f"/{folder}/{file.name}", (kind, file.read_bytes())
