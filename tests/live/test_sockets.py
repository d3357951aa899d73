"""The WebSocket server that the web table and the Foundry link share."""

import socket

from web.wires import PATIENCE_SECONDS, free_port, open_socket

from gm_tools.hosts.live.sockets import Sockets


def test_a_frame_does_not_wait_for_the_one_before_to_be_acknowledged():
    async def talk(connection):
        sends_at_once = connection.transport.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        await connection.send("at once" if sends_at_once else "held back")

    sockets = Sockets(free_port(), talk, largest_frame=1000)
    try:
        with open_socket(sockets.port) as page:
            assert page.recv(PATIENCE_SECONDS) == "at once"
    finally:
        sockets.stop()
