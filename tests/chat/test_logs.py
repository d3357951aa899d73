"""A whole round of 4-5-6 and of Deathroll from a noisy log in each format."""

import time
from datetime import datetime
from pathlib import Path

import pytest

from gm_tools.chat import stamps
from gm_tools.chat.formats import ChatStream, read_chat
from gm_tools.chat.lines import read_lines
from gm_tools.chat.openings import Openings

LOGS = sorted((Path(__file__).parent / "logs").glob("*"))
FACES = {"4-5-6": [80, 20, 1, 3, 5, 2, 2, 4, 6, 6, 2], "deathroll": [412, 37, 4, 1, 850, 12, 1]}
# In 4-5-6, Mira's 4 beats Bram's 2. In Deathroll, the House and then Mira roll a 1.
WINNERS = {"4-5-6": ("Mira", "5 gp"), "deathroll": ("Bram", "10 gp")}
# These have no dice of their own, so the players ask ours.
IRC = ("mirc", "irssi", "weechat", "hexchat")

every_log = pytest.mark.parametrize("log", LOGS, ids=lambda log: log.stem)


def essentials(messages):
    return [(message.speaker, message.text, message.roll, message.stamp) for message in messages]


@every_log
def test_a_round_plays_from_the_log(gm, log, monkeypatch):
    form, game = log.stem.split(".")
    # The deal comes just before the log's first line.
    zone = "-05:00" if form in ("act-network", "gobchat") else ""
    clock = [datetime.fromisoformat(f"2026-03-07T21:04:00{zone}").timestamp()]
    monkeypatch.setattr(time, "time", lambda: clock[0])
    dealer = "1003" if form == "discord-raw" else "Osk Dunmere" if "Osk D" in log.read_text("utf-8") else "Osk"
    gm(f"/set dealer {dealer}", f"/play {game}", "/bet Mira 5, Bram 5")
    if form == "discord-raw":
        gm("/alias Mira 1001", "/alias Bram 1002")
    elif form == "ffxiv-fr":
        gm('/alias Mira "Mira Vale"')
    gm("/deal")
    if form in IRC:
        gm(f"/rig {' '.join(map(str, FACES[game]))}")
    clock[0] += 59
    reply = gm(f"/read {log}")
    public = reply["public"]
    # Mira Vale is asked about once, and so is Bram Holt.
    for _ in ("Mira", "Bram"):
        if "Answer with /count" in reply["gm"]:
            reply = gm("/count")
            public += reply["public"]
    told = "\n".join(public)
    assert not gm.table.dealer.in_round, told
    shown = iter(told.replace("[", "]").split("]")[1::2])
    assert all(str(face) in shown for face in FACES[game]), told
    winner, profit = WINNERS[game]
    assert any(winner in line and f"of which {profit} is profit" in line for line in told.split("\n")), told


@every_log
def test_line_ends_blank_rows_and_a_title_change_nothing(log):
    text = log.read_text("utf-8")
    clean = essentials(read_chat(text, time.time()))
    for saved in ("\ufeff" + text.replace("\n", "\r\n"), text.replace("\n", "\r"), text.replace("\n", " \n\n")):
        assert essentials(read_chat(saved, time.time())) == clean
    title = [] if log.suffix == ".html" else [("", "Saturday at the inn", None, "")]
    assert essentials(read_chat("Saturday at the inn\n\n" + text, time.time())) == [*title, *clean]


@every_log
def test_a_growing_log_gives_the_same_messages(log):
    text, stream = log.read_text("utf-8"), ChatStream()
    messages = [message for line in text.split("\n") for message in stream.feed([line], time.time())]
    assert essentials(messages + stream.flush() + stream.flush()) == essentials(read_chat(text, time.time()))


@every_log
def test_a_copy_cut_anywhere_holds_no_roll_that_the_whole_does_not(log):
    def rolls(lines):
        stream = ChatStream()
        messages = stream.feed(lines, time.time()) + stream.close()
        return {found for found in essentials(messages) if found[2] and not found[2].flaw}

    lines = log.read_text("utf-8").split("\n")
    whole = rolls(lines)
    for cut in range(len(lines)):
        assert rolls(lines[:cut]) <= whole
        # Without the header above it, an imitation of a bot cannot be told from the bot.
        if not (log.stem.startswith(("discord-copied", "dice-maiden")) and "🎲" in lines[cut]):
            assert rolls(lines[cut:]) <= whole


@every_log
def test_a_line_with_a_known_opening_is_read_as_the_parser_reads_it(log):
    def readings(text, openings):
        return [(line.kind, line.message, line.mention, line.has_bot_roll) for line in read_lines(text, openings)]

    stamps.now.set(time.time())
    lines, openings = log.read_text("utf-8").split("\n"), Openings()
    read_lines(lines, openings)
    later = [line.replace(":04", ":17") for line in lines]
    assert readings(later, openings) == readings(later, Openings())
