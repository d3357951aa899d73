"""The WebSocket on loopback. A connection is told nothing, and can do nothing, until it has given the code."""

import asyncio
from collections import Counter
from contextlib import suppress
from typing import Protocol

from msgspec import DecodeError, json
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from gm_tools.errors import Refusal
from gm_tools.hosts.foundry import protocol
from gm_tools.hosts.foundry.pairing import Pairing
from gm_tools.hosts.foundry.protocol import Frame, FromTab, Hello
from gm_tools.hosts.live.guesses import Guesses
from gm_tools.hosts.live.sockets import HELLO_SECONDS, Sockets

UNPAIRED_AN_ORIGIN, MOST_TABS = 4, 16
_FROM_A_TAB = json.Decoder(FromTab)


class Tabs(Protocol):
    """Called on worker threads, one call at a time for each tab."""

    def joined(self, tab: ServerConnection) -> None: ...

    def received(self, tab: ServerConnection, frame: FromTab) -> None: ...

    def left(self, tab: ServerConnection) -> None: ...

    def mismatched(self, version: int) -> None:
        """A tab with the right code has been turned away, as it speaks this other version of the protocol."""


class Server:
    def __init__(self, pairing: Pairing, tabs: Tabs) -> None:
        self.pairing, self._tabs = pairing, tabs
        self._guesses, self._unpaired = Guesses(), Counter[str]()
        self._paired: set[ServerConnection] = set()
        try:
            self.sockets = Sockets(pairing.port, self._talk, protocol.LARGEST_FRAME)
        except OSError as error:
            raise Refusal(
                f"Cannot open port {pairing.port}; another gm-tools may have it. Close that, or use /foundry PORT."
            ) from error

    def send(self, tab: ServerConnection, frame: Frame) -> None:
        """From any thread, and without waiting for a slow tab."""
        self.sockets.soon(broadcast, [tab], json.encode(frame).decode())

    def use(self, pairing: Pairing) -> None:
        """A new code unpairs every tab."""
        unpaired, self.pairing = [*self._paired] if pairing.code != self.pairing.code else [], pairing
        for tab in unpaired:
            self.sockets.close(tab, protocol.WRONG_CODE)

    def stop(self) -> None:
        self.sockets.stop()

    async def _talk(self, tab: ServerConnection) -> None:
        if reason := await self._turned_away(tab):
            await tab.close(reason)
            return
        self._paired.add(tab)
        try:
            await asyncio.to_thread(self._tabs.joined, tab)
            async for text in tab:
                with suppress(DecodeError, RecursionError):
                    await asyncio.to_thread(self._tabs.received, tab, _FROM_A_TAB.decode(text))
        finally:
            self._paired.discard(tab)
            await asyncio.to_thread(self._tabs.left, tab)

    async def _turned_away(self, tab: ServerConnection) -> int | None:
        origin = " ".join(tab.request.headers.get_all("Origin")) if tab.request else ""
        if self._unpaired[origin] >= UNPAIRED_AN_ORIGIN or self._guesses.are_used_up(origin):
            return protocol.TOO_MANY
        self._unpaired[origin] += 1
        try:
            hello = json.decode(await asyncio.wait_for(tab.recv(), HELLO_SECONDS), type=Hello)
        except (TimeoutError, DecodeError, RecursionError, ConnectionClosed):
            hello = Hello("", 0)
        finally:
            self._unpaired -= Counter([origin])
        if self._guesses.are_used_up(origin):
            return protocol.TOO_MANY
        if not self.pairing.accepts(hello.code):
            self._guesses.add(origin)
            return protocol.WRONG_CODE
        self._guesses.paired.add(origin)
        if len(self._paired) >= MOST_TABS:
            return protocol.TOO_MANY
        if hello.version != protocol.VERSION:
            await asyncio.to_thread(self._tabs.mismatched, hello.version)
            return protocol.WRONG_VERSION
        return None
