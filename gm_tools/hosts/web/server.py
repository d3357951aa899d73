"""Takes the pages' connections, and hands on the frames that are well formed and not too many."""

import asyncio
import time
from collections import Counter, deque
from contextlib import suppress
from typing import Protocol

from msgspec import DecodeError, json
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from gm_tools.errors import Refusal
from gm_tools.hosts.live.sockets import HELLO_SECONDS, Sockets
from gm_tools.hosts.web import protocol
from gm_tools.hosts.web.page import Page
from gm_tools.hosts.web.protocol import Asked, Hello, Ping
from gm_tools.hosts.web.site import Site

PAGES_A_COMPUTER = 24
MOST_FRAMES, IN_SECONDS = 200, 5
_FROM_A_PAGE: json.Decoder[Asked | Ping] = json.Decoder(Asked | Ping)


class Pages(Protocol):
    """Called on worker threads, one call at a time for each page."""

    def joined(self, page: Page, token: str) -> int | None:
        """Gives the reason to close the page, if there is one."""

    def received(self, page: Page, frame: Asked) -> None: ...

    def left(self, page: Page) -> None: ...


class Server:
    def __init__(self, port: int, pages: Pages) -> None:
        self._pages, self._open, self.site = pages, Counter[str](), Site(port)
        self.lan = ""
        try:
            self.sockets = Sockets(port, self._talk, protocol.LARGEST_FRAME, self.site.answer)
        except OSError as error:
            raise Refusal(
                f"Cannot open port {port}; another gm-tools may have it. Close that, or use /web PORT."
            ) from error

    def open_to(self, lan: str) -> None:
        try:
            self.sockets.listen_too(lan)
        except OSError as error:
            raise Refusal(f"Cannot listen on {lan}, which may not be this computer's address just now.") from error
        self.lan = lan
        self.site.open_to(lan)

    async def _talk(self, connection: ServerConnection) -> None:
        computer, reason = connection.remote_address[0], protocol.NOT_UNDERSTOOD
        self._open[computer] += 1
        try:
            with suppress(TimeoutError, DecodeError, UnicodeError, RecursionError, ConnectionClosed):
                is_crowded = self._open[computer] > PAGES_A_COMPUTER
                reason = protocol.TOO_MANY if is_crowded else await self._serve(connection)
            await connection.close(reason)
        finally:
            self._open -= Counter([computer])

    async def _serve(self, connection: ServerConnection) -> int:
        """Gives the reason to close the page."""
        hello = json.decode(await asyncio.wait_for(connection.recv(), HELLO_SECONDS), type=Hello)
        page = Page(connection, self.sockets, hello)
        sending = asyncio.create_task(page.keep_sending())
        try:
            if reason := await asyncio.to_thread(self._pages.joined, page, hello.token):
                return reason
            await self._listen_until_flooded(connection, page)
            return protocol.TOO_MANY
        finally:
            sending.cancel()
            await asyncio.to_thread(self._pages.left, page)

    async def _listen_until_flooded(self, connection: ServerConnection, page: Page) -> None:
        times: deque[float] = deque(maxlen=MOST_FRAMES)
        while len(times) < MOST_FRAMES or times[0] < time.monotonic() - IN_SECONDS:
            frame = _FROM_A_PAGE.decode(await connection.recv())
            times.append(time.monotonic())
            if isinstance(frame, Ping):
                page.send(frame)
            else:
                await asyncio.to_thread(self._pages.received, page, frame)
