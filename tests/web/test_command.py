"""/web at the prompt. The local network is faked: every socket here is on 127.0.0.1."""

import socket
from contextlib import closing
from io import StringIO
from unittest.mock import MagicMock

import pytest
import segno
from rich.console import Console
from web.wires import free_port

from gm_tools.hosts.hub import Hub
from gm_tools.hosts.terminal.display import Display
from gm_tools.hosts.web import lan
from gm_tools.hosts.web.tokens import THE_GM

LAN = "192.168.1.20"


@pytest.fixture
def port(gm):
    gm(f"/web {(port := free_port())}", "/web off")
    return port


@pytest.fixture
def probe(monkeypatch):
    """In place of the socket that asks the system for a route."""
    monkeypatch.setattr(lan, "socket", module := MagicMock())
    probe = module.socket.return_value.__enter__.return_value
    probe.getsockname.return_value = LAN, 0
    return probe


def reopened(gm):
    gm.restart()
    notes = []
    gm.hub.listeners.append(lambda reply: notes.extend(reply.notes))
    with gm.hub.lock:
        gm.hub.sources.reopen_hosts()
    return " ".join(notes)


def test_pages_keep_their_narration_when_another_window_types_web_off(gm, port):
    gm("/web")
    with closing(Hub(gm.hub.file.path)) as other:
        assert other.submit("/web off").ok
    told = gm.hub.submit("/play vine one Mira, Bram 5").lines
    assert told[0] in gm.hub.app.view(THE_GM, {}).narration


def test_plain_web_is_for_this_computer_alone(gm, port, network):
    note = gm("/web")["gm"]
    assert f"http://127.0.0.1:{port}/gm#" in note and "Phones need /web lan." in note
    assert network.asked == [("127.0.0.1", port)]


def test_lan_adds_one_address_and_sends_nothing_to_find_it(gm, port, network, probe):
    note = gm("/web", "/web lan")["gm"]
    assert network.asked == [("127.0.0.1", port), (LAN, port)]
    assert [call[0] for call in probe.method_calls] == ["connect", "getsockname"]
    assert f"http://{LAN}:{port}/screen" in note and "#" not in note
    assert gm("/web")["gm"] == note and f"http://{LAN}:{port}/gm#" in gm("/web gm")["gm"]


def test_it_comes_back_on_the_same_address_until_it_is_switched_off(gm, port, network):
    gm(f"/web lan {LAN}")
    assert f"http://{LAN}:{port} again" in reopened(gm)
    network.addresses.clear()
    assert "this computer alone" in reopened(gm)
    gm("/web off")
    assert reopened(gm) == "" and not gm.hub.sources


def test_after_off_it_is_for_this_computer_alone_again(gm, port, network):
    assert "127.0.0.1" in gm(f"/web lan {LAN}", "/web off", "/web")["gm"]
    assert network.asked[-1] == ("127.0.0.1", port)


def test_what_cannot_be_done_is_refused_and_leaves_it_off(gm, port, network, probe):
    probe.getsockname.return_value = "1.2.3.4", 0
    assert "whole internet" in gm.refused("/web lan")
    probe.connect.side_effect = OSError
    assert "no network" in gm.refused("/web lan")
    assert "Cannot listen on 10.0.0.9" in gm.refused("/web lan 10.0.0.9")
    for line in ("/web lan 0.0.0.0", "/web 80", f"/web {LAN}", "/web lan off"):
        assert "Use /web" in gm.refused(line)
    with socket.create_server(("127.0.0.1", port)):
        assert f"Cannot open port {port}" in gm.refused("/web")
    assert reopened(gm) == ""


@pytest.mark.parametrize("width", [44, 80])
def test_the_prompt_draws_the_qr_code_square_for_square(gm, port, network, width):
    display = Display(Console(file=StringIO(), width=width))
    rows = display.notes([gm(f"/web lan {LAN}")["gm"]])
    drawn = [row[-1] for row in rows if row[-1].style and row[-1].style.bgcolor]
    colours = {(each.style.color.get_truecolor(), each.style.bgcolor.get_truecolor()) for each in drawn}
    assert colours == {((255, 255, 255), (0, 0, 0))}
    dark = [tuple(int(cell not in light) for cell in each.text) for each in drawn for light in ("█▀", "█▄")]
    assert dark[:-1] == [*segno.make_qr(f"http://{LAN}:{port}").matrix_iter(border=4)]
