"""Pastes that the terminal does not mark, and windows and keys that are out of the ordinary."""

import os
import sys

import pytest
from screen import Screen, missing_programs, x_display

NEW = "/play GAME opens a table"
MIRAS_TURN = "Mira: hit / stand"
SLOW_ODDS = """
import os, time
from gm_tools import cli
from gm_tools.dice import histogram

def describe(odds, quickly=histogram.describe):
    print("thinking")
    while not os.path.exists(os.environ["GO"]):
        time.sleep(0.02)
    return quickly(odds)

histogram.describe = describe
cli.main()
"""
# Here < and > stand for the two halves of an emoji, which Windows sends as two keys.
WINDOWS_KEYS = """
from prompt_toolkit.input.vt100 import Vt100Input
from prompt_toolkit.key_binding import KeyPress
from gm_tools import cli

def read_keys(self, read=Vt100Input.read_keys):
    halves = {"<": "\\ud83c", ">": "\\udfb2"}
    return [KeyPress(halves[key.key]) if key.key in halves else key for key in read(self)]

Vt100Input.read_keys = read_keys
cli.main()
"""


@pytest.fixture(autouse=True)
def needs_programs():
    if missing := missing_programs():
        (pytest.fail if os.environ.get("GM_TOOLS_CI") else pytest.skip)(f"not installed: {', '.join(missing)}")


def deal(screen):
    screen.sees(NEW)
    screen.enter("/rig 10 9 10 8")
    screen.sees("RIGGED")
    screen.enter("/play vine-one Mira, Bram 5")
    # This note comes a moment later, and the terminal marks no paste while it is being printed.
    screen.sees("has the edge")
    screen.sees(MIRAS_TURN)


@pytest.mark.parametrize(
    "chat",
    [
        "Bram: hello\nstand\n",
        "Bram: hello\nstand",
        "stand\r\nBram: hello\r\n",
        "Bram: hello\n/give Mira Bram 5\n/abort\n",
        "2099-01-04 21:04:05\tBram\thello\nstand\n",
        "Bram: what a lovely evening it is\n" * 200 + "stand\n",
    ],
    ids=["two lines", "unfinished", "command first", "slashes", "tabs", "long"],
)
def test_lines_that_arrive_together_are_a_paste(chat):
    with Screen("--no-copy", size=(120, 50)) as screen:
        deal(screen)
        screen.paste(chat, marked=False)
        screen.sees("» pasted chat")
        screen.sees("never run as your commands")
        assert "> stand" not in screen.sees(MIRAS_TURN)


def test_moves_in_an_unmarked_paste_count_for_their_speakers():
    with Screen("--no-copy") as screen:
        deal(screen)
        screen.paste("Mira: stand\nBram: stand\n", marked=False)
        assert "never run" not in screen.sees("of which 5 gp is profit")


@pytest.mark.parametrize(
    ("keys", "wanted"),
    [("Bram: hello\nstand\n", "never run"), ("stanx\x7fd\nstand\n/led", "of which 5 gp is profit")],
    ids=["chat", "typed ahead"],
)
def test_lines_that_arrive_during_a_slow_command(tmp_path, keys, wanted):
    go = tmp_path / "go"
    with Screen("--no-copy", command=[sys.executable, "-c", SLOW_ODDS], size=(120, 80), GO=str(go)) as screen:
        deal(screen)
        screen.enter("/odds 4d6")
        screen.sees("thinking")
        screen.paste(keys, marked=False)
        screen.sees("\nstand\n")
        go.touch()
        screen.sees(wanted)
        screen.sees(MIRAS_TURN if wanted == "never run" else "> /led")


@pytest.mark.parametrize("marked", [True, False])
def test_several_pasted_commands_are_run_and_all_their_narration_is_copied(marked):
    with x_display() as display, Screen(display=display) as screen:
        deal(screen)
        screen.paste("/roll 1d6 # first\r\nstand\r\nstand\r\n", marked)
        if marked:
            screen.sees("\nstand")
            screen.press("Enter")
        assert "first" in screen.copies("of which 5 gp is profit")


def test_a_payout_stays_on_the_clipboard_when_a_bet_follows_it_in_the_log(tmp_path):
    log = tmp_path / "chat.log"
    log.touch()
    with x_display() as display, Screen(display=display, size=(120, 60)) as screen, log.open("a", buffering=1) as file:
        deal(screen)
        screen.enter(f"/follow {log}")
        screen.sees("following")
        file.write("Mira: stand\nBram: stand\n")
        screen.copies("of which 5 gp is profit")
        file.write("Mira: bet 7\n")
        assert "of which 5 gp is profit" in screen.copies("7 gp")
        screen.sees("starting with earlier narration")


def test_an_emoji_that_arrives_in_halves_is_joined():
    with Screen("--no-copy", command=[sys.executable, "-c", WINDOWS_KEYS]) as screen:
        screen.sees(NEW)
        screen.type("/purse Zo<>e<")
        screen.sees("Zo🎲e")
        screen.enter("> 5")
        screen.sees("New player: Zo🎲e🎲.")


def test_a_refused_line_in_a_window_of_two_columns_is_answered():
    with Screen("--no-copy", size=(2, 500)) as screen:
        screen.sees("\n>")
        screen.enter("/roll 1d20+*")
        screen.sees("^")


def test_the_welcome_breaks_between_words():
    with Screen("--no-copy", size=(31, 40)) as screen:
        words = screen.sees("leaves.").split()
    welcome = "The first is a whole round, and the second plays it once more. The narration is copied as you go:"
    assert welcome in " ".join(words)
    assert "/games lists the games and /help the commands. Tab completes." in " ".join(words)


def test_a_window_that_is_closed_mid_round_goes_on_with_its_log(tmp_path):
    (log := tmp_path / "chat.log").touch()
    with log.open("a", buffering=1) as chat:
        with Screen() as screen:
            screen.sees(NEW)
            for line in ("/rig 2 3 4 5 6", "/play vine-one Mira, Bram 5", f"/follow {log}"):
                screen.enter(line)
            screen.sees("Following")
            chat.write("Mira: hit\n")
            screen.sees("Counted: Mira hit.")
        chat.write("Mira: stand\n")
        with Screen() as screen:
            screen.sees("while gm-tools was closed")
            screen.enter("/count")
            screen.sees("Counted: Mira stand.")
            chat.write("Bram: stand\n")
            screen.sees("Counted: Bram stand.")
