"""The prompt in a real terminal, with a real clipboard."""

import os
import re
import subprocess
import sys

import pytest
from screen import Screen, missing_programs, x_display

NEW = "/play GAME opens a table"
UP = "\x1b[A"
CHAT_THREAD = """
import pathlib, sys, threading, time
from gm_tools.hosts.hub import Hub
from gm_tools.hosts.terminal.prompt import run_prompt

folder = pathlib.Path(sys.argv[1])
hub = Hub(folder / "chat.db", 1)

def chat():
    while not (folder / "go").exists():
        time.sleep(0.02)
    hub.submit("/play vine-one Mira, Bram 5gp")

threading.Thread(target=chat, daemon=True).start()
run_prompt(hub)
"""
SLOW_ODDS = """
import os, time
from gm_tools import cli
from gm_tools.dice import histogram

def describe(odds, quickly=histogram.describe):
    print("thinking")
    while not os.path.exists(os.environ.get("GO", "")):
        time.sleep(0.02)
    return quickly(odds)

histogram.describe = describe
cli.main()
"""


@pytest.fixture(autouse=True)
def needs_programs():
    if missing := missing_programs():
        (pytest.fail if os.environ.get("GM_TOOLS_CI") else pytest.skip)(f"not installed: {', '.join(missing)}")


def test_a_round_is_seen_and_its_narration_is_on_the_clipboard():
    with x_display() as display, Screen("--seed", 1, display=display) as screen:
        screen.sees(NEW)
        screen.enter("/rig 10 9 10 8")
        screen.sees("RIGGED")
        screen.enter("/play vine-one Mira, Bram 5gp")
        screen.sees("Vine One │ Mira: hit / stand │ pot 10 gp")
        screen.sees("GM │ New players: Mira and Bram.")
        assert "New players" not in screen.copies("[10] [9]")
        screen.enter("stand")
        screen.sees("Bram: hit / stand")
        screen.enter("stand")
        screen.sees("of which 5 gp is profit")
        screen.copies("of which 5 gp is profit")
        screen.sees("✓ copied")
        screen.enter("/play homunculus wagers")
        screen.sees("Homunculus Wagers │ /bet")
        screen.sees("Take bets like this")
        assert "Take bets like this" not in screen.copies("Homunculus Wagers")
        screen.enter("/play vine one")
        screen.sees("Vine One │ /again")
        screen.copies("Vine One")
        screen.press("C-d")
        screen.sees("exit status 0")


def test_keys_and_pastes_without_a_clipboard_and_then_reopening():
    with Screen("--seed", 1, NO_COLOR="1") as screen:
        screen.sees(NEW)
        screen.type("/abandoned")
        screen.sees("> /abandoned")
        screen.press("C-c")
        screen.sees("> /abandoned\n>")
        screen.paste("# a comment\n/play vine-one Mira, Bram 5gp\n\nstand\n")
        assert "New players" not in screen.sees("stand")
        screen.press("Enter")
        screen.sees("Bram: hit / stand")
        text = screen.sees("no clipboard")
        assert (text.count("no clipboard"), "✓" in text, "✗" in text) == (1, False, False)
        screen.type("/qu")
        screen.press("Tab")
        screen.sees("> /quit")
        screen.press("Enter")
        screen.sees("exit status 0")
    with Screen() as screen:
        screen.sees("it is Bram's turn")
        screen.sees("Bram: hit / stand")
        screen.press("Up")
        screen.sees("> /quit")


def test_tab_and_up_work_when_they_arrive_together_with_the_keys_around_them():
    with Screen("--no-copy") as screen:
        screen.sees(NEW)
        screen.type(f"/rul\t vine-\t\r/roll 1d2\t0\r{UP}0\r/qu\t\r")
        text = screen.sees("exit status 0")
    typed = [line for line in text.splitlines() if line.startswith(">")]
    assert typed == ["> /rules vine-one", "> /roll 1d20", "> /roll 1d200", "> /quit"]


def test_commands_that_arrive_while_others_are_being_carried_out_keep_their_order():
    with Screen("--no-copy", size=(80, 200)) as screen:
        screen.sees(NEW)
        for first in range(0, 40, 4):
            screen.type("".join(f"/roll 1d1 + {number}\r" for number in range(first, first + 4)))
        text = screen.sees("= 40")
    assert re.findall(r"\(1\) \+ \d+ = (\d+)", text) == [str(total) for total in range(1, 41)]


def test_a_reply_from_another_thread_appears_above_the_typed_text(tmp_path):
    with Screen(tmp_path, command=[sys.executable, "-c", CHAT_THREAD]) as screen:
        screen.sees(NEW)
        screen.type("/roll 1d2")
        screen.sees("> /roll 1d2")
        (tmp_path / "go").touch()
        screen.sees("New players")
        screen.sees("Mira: hit / stand")
        screen.type("0")
        text = screen.sees("> /roll 1d20")
        assert text.count("> /roll") == 1
        assert text.index("New players") < text.index("> /roll")


def test_live_chat_appears_above_the_typed_text(tmp_path):
    log = tmp_path / "chat.log"
    log.write_text("Mira: hit\n")
    with x_display() as display, Screen("--seed", 1, display=display, size=(100, 60)) as screen:
        screen.sees(NEW)
        for line in ("/rig 2 3 4 5 6 7 8 9", "/play vine-one Mira, Bram, Cole, Dara 5gp", f"/follow {log}", "/watch"):
            screen.enter(line)
        screen.sees("watching")
        screen.type("/roll 1d2")
        screen.sees("> /roll 1d2")
        with log.open("a") as file:
            file.write("Bram: hello\nMira: stand\n")
        screen.sees("Bram: hit / stand")
        screen.copies("Bram")
        copy = ["xclip", "-selection", "clipboard"]
        subprocess.run(copy, input=b"Bram: stand", env=os.environ | {"DISPLAY": display}, check=True)
        screen.sees("Cole: hit / stand")
        screen.paste("Dara: lovely weather\nCole: stand\nEdda: bet 5\n")
        screen.sees("Dara: hit / stand")
        screen.sees("» pasted chat")
        screen.paste("0\n")
        text = screen.sees("> /roll 1d20")
        assert (text.count("> /roll"), "lovely weather" in text, "✗" in text) == (1, False, False)
        assert text.index("» chat") < text.index("» copied chat") < text.index("» pasted chat") < text.index("> /roll")
        screen.press("C-c")
        screen.enter("/quit")
        screen.sees("exit status 0")
    assert "weather" not in (tmp_path / "home" / "prompt-history").read_text()


def test_a_window_that_is_not_utf8_says_so_and_the_clipboard_is_right():
    with x_display() as display, Screen(display=display, PYTHONIOENCODING="ascii") as screen:
        screen.sees("not UTF-8")
        screen.sees(NEW)
        screen.enter("/rig AS KH 9D 8C")
        screen.sees("RIGGED")
        screen.enter("/play blackjack Mira 5")
        screen.sees("A?")
        screen.copies("A♠")


def test_ctrl_c_stops_long_odds_and_the_round_goes_on():
    with Screen("--no-copy", command=[sys.executable, "-c", SLOW_ODDS]) as screen:
        screen.sees(NEW)
        screen.enter("/rig 10 9 6 6")
        screen.sees("RIGGED")
        screen.enter("/play vine-one Mira, Bram 5")
        screen.sees("Mira: hit / stand")
        screen.enter("/odds 4d6")
        screen.sees("thinking")
        screen.press("C-c")
        screen.sees("Stopped.")
        screen.enter("stand")
        assert "Traceback" not in screen.sees("Bram: hit / stand")


def test_chat_pasted_during_long_odds_has_only_the_rights_of_chat(tmp_path):
    go = tmp_path / "go"
    with Screen("--no-copy", command=[sys.executable, "-c", SLOW_ODDS], GO=str(go)) as screen:
        screen.sees(NEW)
        screen.enter("/odds 4d6")
        screen.sees("thinking")
        screen.paste("Mira: hello\n/play vine-one Mira, Bram 5\nBram: goodbye\n")
        screen.sees("goodbye")
        go.touch()
        screen.sees("» pasted chat")
        screen.enter("/quit")
        assert "New players" not in screen.sees("exit status 0")
        screen.paste("for the shell")
        assert "200~for" not in screen.sees("for the shell")
