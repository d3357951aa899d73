"""What the prompt had in hand is still there after a restart."""

import os
import shutil
from contextlib import closing
from time import time

import pytest
from helpers import Gm
from screen import eventually

from gm_tools.app.requests import Heard
from gm_tools.chat.formats import read_chat
from gm_tools.hosts.clipboard import Clipboard
from gm_tools.hosts.storage.folder import data_folder
from gm_tools.hosts.terminal.greeting import greet


@pytest.fixture
def start(gm, monkeypatch):
    """Opens the campaign again as the prompt does, and gives the notes that greet the GM. `notes` grows on."""
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setattr("pyperclip.copy", lambda text: None)

    def start():
        gm.target, notes = None, []
        gm.restart()
        gm.hub.clipboard, gm.hub.is_at_prompt = Clipboard(print), True
        gm.hub.listeners.append(lambda reply: notes.extend(reply.notes))
        greet(gm.hub, 80)
        with gm.hub.lock:
            gm.hub.follow_again()
        start.notes = notes
        return "\n".join(notes)

    start()
    return start


def long_round(gm):
    gm("/set target ffxiv", "/rig " + " ".join(map(str, range(60, 0, -1))))
    return gm.hub.submit("/play deathroll rolls=auto Mira 5").public


def rest(gm):
    return [*iter(lambda: gm.hub.submit("").copy, None)]


def log(gm, text):
    reply = gm.hub.answer(Heard(read_chat(text, time())), by_itself=True)
    gm.hub.deliver_news(reply)
    return reply.copy


def test_parts_that_waited_come_once(gm, start):
    parts = long_round(gm)
    assert f"{len(parts) - 1} parts of narration left" in start()
    assert [gm.hub.submit("/copy").copy, *rest(gm)] == parts
    assert (start(), rest(gm)) == ("", [])


def test_they_are_kept_again_after_their_folder_is_deleted(gm, start):
    parts = long_round(gm)
    shutil.rmtree(data_folder() / "loose-ends")
    gm.hub.submit("")
    assert f"{len(parts) - 2} part" in start()
    assert rest(gm) == parts[2:]


def test_they_do_not_open_the_next_evening(gm, start):
    long_round(gm)
    (file,) = (data_folder() / "loose-ends").iterdir()
    os.utime(file, (0, time() - 4 * 3600))
    assert (start(), rest(gm)) == ("", [])


def test_nor_follow_an_undo_that_was_piped_in(gm, start):
    long_round(gm)
    gm.restart()
    gm("/undo")
    assert (start(), rest(gm)) == ("", [])


@pytest.mark.parametrize("is_pasted", [False, True])
def test_a_payout_is_kept_until_the_log_shows_it(gm, start, is_pasted):
    gm("/set target irc", "/rig 10 9 10 8", "/play vine-one Mira, Bram 5")
    log(gm, f"Osk: {gm.hub.submit('stand').copy}")
    payout = log(gm, "Bram: stand")
    if is_pasted:
        log(gm, "\n".join(f"Osk: {line}" for line in payout.split("\n")))
    start()
    assert rest(gm) == ([] if is_pasted else [payout])


def test_a_whisper_is_kept(gm, start):
    gm("/set target irc", "/purse Mira 5")
    gm.hub.submit("/tell Mira You smell a rat.")
    start()
    assert gm("/w")["copy"] == "/msg Mira You smell a rat."


def test_the_lines_that_are_shown_catch_up_with_a_followed_log(gm, start, tmp_path):
    path = tmp_path / "last night.log"
    path.touch()
    gm("/rig 2 3 4 5 6", "/play vine-one Mira, Bram 5")
    gm.hub.submit(f"/follow {path} only party")
    path.write_text("[Party]Bram: good luck, everybody\n[Party]Mira: stand\n")
    gm.hub.sources.finish()
    with path.open("a") as file:
        file.write("[Say]Bram: stand\n[Party]Bram: hit\n")
    gm.restart()
    gm("/purse Cole 5")
    read, follow = (line.strip() for line in start().split("\n")[-2:])
    reply = gm(read)
    assert "Counted: Bram hit." in reply["gm"] and reply["waiting"][0]["who"] == "Bram"
    assert "only party" in gm(follow)["gm"]
    assert "place their own bets" in gm("/abort", "/play bones")["gm"]
    gm.hub.submit("/follow off")
    assert "following" not in start()


@pytest.fixture
def chat(gm, start, tmp_path):
    """A followed log with an old line in it. Mira has had a 6 from it, and her next dice are 1 and 2."""
    path = tmp_path / "chat.log"
    path.write_text("Mira: stand\n")
    gm("/set target plain", "/rig 2 3 4 5 6 1 2", "/play vine-one Mira, Bram 5")
    gm.hub.submit(f"/follow {path}")
    add(path, "Mira: hit\n")
    gm.hub.sources.finish()
    return path


def add(path, text):
    with path.open("a") as file:
        file.write(text)


def play(gm):
    """Once the log is read to its end: the faces that were rolled after the deal, and who is awaited."""
    gm.hub.sources.finish()
    faces = [face for step in gm.table.campaign.steps(99) for roll in step.summary.rolls for face in roll.faces]
    return faces[4:], [gm.table.roster.name(wait.who) for wait in gm.table.dealer.waits()]


def test_a_log_is_followed_again_and_no_line_counts_twice(gm, start, chat):
    start()
    assert "Following" in start()
    assert play(gm) == ([6], ["Mira"])
    start()
    eventually(lambda: [gm.hub.sources["follow"].tail.is_behind], False)
    add(chat, "Mira: hit\n")
    assert play(gm) == ([6, 1], ["Mira"])


@pytest.mark.parametrize(("answer", "outcome"), [("/count", ([6, 1], ["Bram"])), ("/skip", ([6], ["Mira"]))])
def test_what_was_said_meanwhile_waits_for_one_answer(gm, start, chat, answer, outcome):
    add(chat, "Mira: stand\nBram: hit\n" + "Cole: what a night this is\n" * 5_000)
    start()
    assert play(gm) == ([6], ["Mira"])
    assert "while gm-tools was closed" in start.notes[-1]
    assert "while gm-tools was closed" not in gm(answer)["gm"]
    assert play(gm) == outcome


def test_a_line_that_was_half_written_is_not_lost(gm, start, chat):
    start()
    add(chat, "Bram: good luck\nMira: st")
    gm.hub.sources.finish()
    add(chat, "and\n")
    start()
    play(gm)
    gm("/count")
    assert play(gm) == ([6], ["Bram"])


def test_a_line_that_was_undone_stays_undone(gm, start, chat):
    gm.hub.submit("/undo")
    assert "Following" in start()
    play(gm)
    assert "No chat is waiting" in gm.refused("/count")


def test_a_log_is_not_followed_on_the_next_evening(gm, start, chat):
    (file,) = (data_folder() / "loose-ends").iterdir()
    os.utime(file, (0, time() - 4 * 3600))
    assert "follow" not in start()
    assert not gm.hub.sources


@pytest.mark.parametrize("trouble", ["replaced", "deleted", "question", "other window"])
def test_where_it_is_not_sure_which_lines_are_new_the_gm_is_shown_what_to_type(gm, start, chat, trouble):
    with closing(Gm(gm.path)) as other:
        if trouble == "replaced":
            chat.write_text("Mira: hit\nMira: stand\nBram: hit\n")
        elif trouble == "deleted":
            chat.unlink()
        elif trouble == "question":
            add(chat, "Mira: stand\n")
            start()
            play(gm)
        else:
            gm.restart()
            other(f"/follow {chat}")
        assert f'/read "{chat}"' in start()
        assert not gm.hub.sources


def test_settling_drops_only_the_whispers_that_cannot_be_addressed(gm):
    gm("/set target ffxiv", "/give House Mira 5", "/give House Bram 5", '/alias Bram "Bram Holt@Odin"')
    gm("/tell Mira Hush.", "/tell Bram Hush.")
    assert "whispers to Mira could not be addressed" in gm("/settle")["gm"]
    assert gm("/w")["copy"] == "/tell Bram Holt@Odin Hush."
    assert "No whisper is waiting" in gm("/w")["gm"]
