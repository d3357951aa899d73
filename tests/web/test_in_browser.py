"""Joining, reloading, and coming back after gm-tools is killed, in Chromium."""

import json
import re
import subprocess
from contextlib import contextmanager

import pytest
from helpers import COMMAND
from web.wires import free_port

pytestmark = pytest.mark.end_to_end
MARKUP = "<img src=x onerror=alert(1)>"


@contextmanager
def running(campaign):
    """A real gm-tools, which is killed afterwards. Gives a way to type a line and get the notes on it."""
    arguments = [*COMMAND, "--json", "--no-copy", "--seed", "1", "--campaign", campaign]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:

        def prompt(line, awaited):
            print(line, file=process.stdin, flush=True)
            while awaited not in (said := json.dumps(reply := json.loads(process.stdout.readline()))):
                assert reply["ok"], said
            return reply["gm"]

        try:
            yield prompt
        finally:
            process.kill()


def test_a_newcomer_sits_down_and_keeps_the_seat_through_a_reload_and_a_kill(chromium, tmp_path):
    from playwright.sync_api import expect
    from web.visitors import Visitor

    home = f"http://127.0.0.1:{(port := free_port())}"
    with running(tmp_path / "web.db") as prompt:
        prompt("/purse Mira 100", "Mira")
        link = re.search(r"\S+/gm#\S+", prompt(f"/web {port}", "Phones need"))[0]
        mira, late = Visitor(chromium, "Mira", home), Visitor(chromium, "late", home)
        late.ask_as_new("the House")
        expect(late.door).to_contain_text("is taken")
        late.ask_for("Mira")
        prompt("/admit none", "Turned away")
        expect(late.door).to_contain_text("The GM did not let you in.")
        mira.ask_for("Mira")
        prompt("/admit", "Let in: Mira.")
        prompt("/rig 2 3 4 5 6", "Rigged")
        prompt("/play liars-dice Mira, Bram 5", "Liar's Dice")
        mira.page.reload()
        mira.sees("95 gp")
        late.ask_as_new(MARKUP)
        expect(late.door).to_contain_text(f"You have asked to play {MARKUP}")
    mira.sees("cannot be reached")
    expect(late.page.locator("#trouble")).to_contain_text("cannot be reached")
    with running(tmp_path / "web.db") as prompt:
        expect(mira.root.locator(".trouble")).to_be_hidden()
        assert [die["face"] for die in mira.view["places"][0]["dice"]] == [2, 3, 4, 5, 6]
        gm = Visitor(chromium, "GM", link)
        gm.sees(f"asks to play {MARKUP}")
        assert gm.page.url == f"{home}/gm"
        gm.press("Let in")
        late.sees(MARKUP)
        mira.press("Bid", 1, 2)
        gm.sees("Bram")
        assert "1" in gm.view["middle"] or "one" in gm.view["middle"].lower()
        gm.press("Say something", "é" * 9000)
        gm.sees("That is too long.")
        expect(gm.root.get_by_role("textbox")).to_have_value("é" * 9000)
        gm.press("Take a seat away", "Mira")
        expect(mira.door.get_by_role("button", name="Mira")).to_be_visible()
        prompt("/web new", "Whoever has this link")
        gm.sees("This is not the GM's link.")
    assert mira.errors == late.errors == gm.errors == []


def test_the_screen_shows_the_code_to_join_by_and_picks_a_table(chromium, gm, network):
    from playwright.sync_api import expect
    from web.visitors import Visitor

    port = free_port()
    gm("/play dicejack", "/at cellar", "/play bones", f"/web lan {network.addresses[0]} {port}")
    screen = Visitor(chromium, "screen", f"http://127.0.0.1:{port}/screen", {"width": 1280, "height": 720})
    expect(screen.page.locator("#join")).to_contain_text(f"http://{network.addresses[0]}:{port}")
    screen.page.locator("#join img").evaluate("picture => picture.decode()")
    screen.sees("Bones")
    screen.page.get_by_role("combobox").select_option("main")
    screen.sees("Dicejack")
    screen.page.reload()
    screen.sees("Dicejack")
    assert screen.errors == []
