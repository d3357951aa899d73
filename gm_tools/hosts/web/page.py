"""One open page, and what is on its way to it."""

import asyncio
from contextlib import suppress

from msgspec import json
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from gm_tools.app.requests import User
from gm_tools.hosts.live.sockets import Sockets
from gm_tools.hosts.web.protocol import Door, Frame, Hello, Shown

_MOST_WAITING = 50
_VIEW = object()


class Page:
    """Sending never waits: a page that is slow misses the views in between, and gets the latest.

    `table` is the one that it has chosen, if any, and `whispered` the number of the last whisper that it was sent.
    """

    user: User

    def __init__(self, connection: ServerConnection, sockets: Sockets, hello: Hello) -> None:
        self._connection, self._sockets = connection, sockets
        self.computer: str = connection.remote_address[0]
        self.role, self.table = hello.role, hello.table
        self.is_let_in, self.whispered = False, 0
        self._shown = b""
        self._unsent: dict[object, bytes] = {}
        self._has_news = asyncio.Event()

    def show(self, frame: Door | Shown) -> None:
        """Nothing is sent if nothing has changed, so a page cannot even tell that something secret has happened."""
        if (text := json.encode(frame)) != self._shown:
            self._shown = text
            self._sockets.soon(self._add, _VIEW, text)

    def send(self, frame: Frame) -> None:
        self._sockets.soon(self._add, object(), json.encode(frame))

    def close(self, code: int) -> None:
        self._sockets.close(self._connection, code)

    async def keep_sending(self) -> None:
        with suppress(ConnectionClosed):
            while await self._has_news.wait():
                self._has_news.clear()
                while self._unsent:
                    await self._connection.send(self._unsent.pop(next(iter(self._unsent))), text=True)

    def _add(self, key: object, text: bytes) -> None:
        """A frame takes the place of any with the same key that still waits."""
        if key is _VIEW or len(self._unsent) < _MOST_WAITING:
            self._unsent[key] = text
            self._has_news.set()
