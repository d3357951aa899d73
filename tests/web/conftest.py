import socket
from types import SimpleNamespace

import pytest


@pytest.fixture
def network(monkeypatch):
    """A computer that has these `addresses` too. What is `asked` of them is done on a spare port of 127.0.0.1."""
    fake = SimpleNamespace(addresses=["192.168.1.20"], asked=[])

    def create_server(where):
        fake.asked.append(where)
        if where[0] not in ("127.0.0.1", *fake.addresses):
            raise OSError
        return socket.create_server(where if where[0] == "127.0.0.1" else ("127.0.0.1", 0))

    module = SimpleNamespace(**vars(socket) | {"create_server": create_server})
    monkeypatch.setattr("gm_tools.hosts.live.sockets.socket", module)
    return fake
