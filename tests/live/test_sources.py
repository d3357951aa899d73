import json
import subprocess
from threading import Event

import pyperclip
import pytest
from helpers import COMMAND
from screen import eventually

from gm_tools.app.requests import Copied
from gm_tools.errors import StorageRefusal
from gm_tools.hosts import clipboard
from gm_tools.hosts.reply import Reply

ROUND = ("/rig 2 3 4 5", "/play vine-one Mira, Bram 5")


def shown(hub):
    return "\n".join(text for reply in hub.replies for text in (*reply.public, *reply.notes, str(reply.refusal)))


def turn(hub):
    with hub.lock:
        return [hub.app.table.roster.name(wait.who) for wait in hub.app.table.dealer.waits()]


def looked_at(board):
    before = board.reads
    eventually(lambda: [board.reads > before + 1], True)


@pytest.fixture
def log(gm, hub, tmp_path):
    path = tmp_path / "chat.log"
    path.write_text("Mira: stand\nBram: stand\n")
    gm(*ROUND, f"/follow {path}")
    with path.open("a", buffering=1) as file:
        yield file


def test_new_lines_count_and_talk_shows_nothing(hub, log):
    log.write("Bram: nice weather\n")
    hub.sources.finish()
    assert (hub.replies, turn(hub)) == ([], ["Mira"])


def test_a_refused_follow_leaves_the_old_one_on_and_off_stops_it(gm, hub, log):
    assert "No such file" in gm.refused("/follow nowhere.log")
    log.write("Mira: stand\n")
    eventually(lambda: turn(hub), "Bram")
    follower = hub.sources["follow"]
    hub.submit("/follow off")
    log.write("Bram: stand\n")
    follower.finish()
    assert turn(hub) == ["Bram"]


def test_chat_that_could_not_be_stored_is_kept_however_long_that_lasts(hub, log, monkeypatch):
    monkeypatch.setattr("gm_tools.hosts.live.follower.RETRY_SECONDS", 0.001)
    answer, failures = hub.answer, [Reply("chat", StorageRefusal("The disk is full.")) for _ in range(20)]
    monkeypatch.setattr(hub, "answer", lambda *given, **how: failures.pop() if failures else answer(*given, **how))
    log.write("Mira: stand\n")
    eventually(lambda: turn(hub), "Bram")
    assert shown(hub).count("The disk is full. That held up 1 new line") == 1


def test_chat_that_always_fails_is_given_up_aloud(hub, log, monkeypatch):
    monkeypatch.setattr(hub, "answer", lambda *_, **__: 1 / 0)
    log.write("Mira: stand\n")
    eventually(lambda: shown(hub), "not counted")
    monkeypatch.delattr(hub, "answer")
    log.write("Mira: stand\n")
    eventually(lambda: turn(hub), "Bram")


def test_only_new_copies_of_chat_are_read(gm, hub, board, monkeypatch):
    answer, heard = hub.answer, []

    def noted(given, *who, **how):
        heard.extend([given.text] if isinstance(given, Copied) else [])
        return answer(given, *who, **how)

    monkeypatch.setattr(hub, "answer", noted)
    board.text = "Mira: stand\nBram: stand"
    gm(*ROUND, "/watch")
    for text in (board.text, "", board.text, "Password: swordfish"):
        board.text = text
        looked_at(board)
    assert (hub.replies, turn(hub)) == ([], ["Mira"])
    board.text = "Mira: stand"
    eventually(lambda: board.text, "Bram")
    looked_at(board)
    assert (heard, turn(hub)) == (["Password: swordfish", "Mira: stand"], ["Bram"])
    assert "what gm-tools copied" in hub.submit("/paste").refusal.message


def test_paste_reads_without_copying_and_names_what_is_wrong(gm, hub, board, monkeypatch):
    hub.clipboard = None
    gm(*ROUND)
    assert "no text" in gm.refused("/paste")
    board.text = "Mira: stand\r\n"
    assert gm("/paste")["waiting"][0]["who"] == "Bram"
    monkeypatch.setattr(pyperclip, "paste", pyperclip.init_no_clipboard()[1])
    assert all("no clipboard" in gm.refused(line) for line in ("/paste", "/watch"))
    assert not hub.sources


def test_the_table_goes_on_while_the_watched_clipboard_hangs(gm, hub, board, monkeypatch):
    gm(*ROUND, "/watch")
    released = Event()
    monkeypatch.setattr(clipboard, "PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(pyperclip, "paste", lambda: released.wait() and "Bram: stand")
    eventually(lambda: shown(hub), "does not answer")
    assert hub.submit("stand").ok
    assert "does not answer" in hub.submit("/paste").refusal.message
    released.set()
    eventually(lambda: [turn(hub)], [])


def test_a_log_is_followed_until_piped_input_ends(tmp_path):
    path = tmp_path / "chat.log"
    path.touch()
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "--json", "--no-copy"], encoding="utf-8", **pipes) as program:
        for line in (*ROUND, f"/follow {path}"):
            print(line, file=program.stdin, flush=True)
            assert json.loads(program.stdout.readline())["ok"]
        path.write_text("Bram: hello\nMira: stand\n")
        output, errors = program.communicate()
    assert (json.loads(output)["waiting"][0]["who"], errors, program.returncode) == ("Bram", "", 0)


def test_a_message_of_several_lines_counts_once_when_the_log_goes_quiet(hub, log):
    log.write("[1/4/2099, 8:00:01 PM] Mira\n")
    log.write("stand\n")
    eventually(lambda: turn(hub), "Bram")
    log.write("---------------------------\n[1/4/2099, 8:00:05 PM] Cole\nhello\n")
    hub.sources.finish()
    assert len(hub.replies) == 1


def test_at_a_prompt_a_choice_is_held_until_the_last_answer_can_have_been_pasted(hub, log, monkeypatch):
    monkeypatch.setattr("gm_tools.hosts.live.follower.PASTING_SECONDS", 3_600)
    hub.is_at_prompt = True
    hub.submit("/rig 2 2")
    log.write("Mira: hit\n")
    eventually(lambda: shown(hub), "Counted: Mira hit")
    log.write("Mira: hit\n")
    eventually(lambda: shown(hub), "is held")
