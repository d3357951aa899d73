"""Serves WebSockets on a thread of its own, which never takes the hub's lock."""

import asyncio
import logging
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from threading import Event, Thread

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response

LOOPBACK = "127.0.0.1"
HELLO_SECONDS = 5
_CLOSING_SECONDS = 1
# Whatever knocks on the port would otherwise be logged across the prompt.
_SILENT = logging.Logger("gm-tools", logging.CRITICAL + 1)


class Sockets:
    """`talk` is given each connection. Before that, `answer` may meet its request with a page or a refusal.

    It listens on this computer alone at first, and raises OSError if the port cannot be had.
    """

    def __init__(
        self,
        port: int,
        talk: Callable[[ServerConnection], Awaitable[None]],
        largest_frame: int,
        answer: Callable[[ServerConnection, Request], Response | None] | None = None,
    ) -> None:
        first = socket.create_server((LOOPBACK, port))
        self.port, self._talk, self._largest_frame, self._answer = port, talk, largest_frame, answer
        self.listening = [first]
        self._to_serve: asyncio.Queue[socket.socket | None] = asyncio.Queue()
        self._to_serve.put_nowait(first)
        self._is_port_free = Event()
        # Windows' usual loop logs a page that drops, and may stop listening after one.
        self._loop = asyncio.SelectorEventLoop()
        Thread(target=self._run, daemon=True).start()

    def listen_too(self, address: str) -> None:
        """On another of this computer's addresses. Raises OSError if it is not one."""
        self.listening.append(socket.create_server((address, self.port)))
        self.soon(self._to_serve.put_nowait, self.listening[-1])

    def soon(self, action: Callable[..., object], *arguments: object) -> None:
        """Has the server's thread do this, without waiting for it."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(action, *arguments)

    def close(self, connection: ServerConnection, code: int) -> None:
        self.soon(lambda: self._loop.create_task(connection.close(code)))

    def stop(self) -> None:
        """Waits until the port can be used again, but not for any connection."""
        self.soon(self._to_serve.put_nowait, None)
        self._is_port_free.wait(_CLOSING_SECONDS)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _welcome(self, connection: ServerConnection) -> None:
        # Otherwise a frame may wait 40 ms or more for the one before. asyncio sees to this only on sockets of its own.
        connection.transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await self._talk(connection)

    async def _serve(self) -> None:
        servers: list[Server] = []
        while listening := await self._to_serve.get():
            server = await serve(
                self._welcome,
                sock=listening,
                process_request=self._answer,
                compression=None,
                server_header=None,
                open_timeout=HELLO_SECONDS,
                close_timeout=_CLOSING_SECONDS,
                max_size=self._largest_frame,
                logger=_SILENT,
            )
            servers.append(server)
        for server in servers:
            server.close()
        while any(server.is_serving() for server in servers):
            await asyncio.sleep(0)
        self._is_port_free.set()
        for server in servers:
            await server.wait_closed()
