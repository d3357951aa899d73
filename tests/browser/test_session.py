"""The browser's host under this Python, with a dictionary for IndexedDB. test_worker.py runs it in a browser."""

import json
import time
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from browser.engine_page import USERS
from helpers import Gm

from gm_tools.commands.catalogue import commands
from gm_tools.commands.rights import Rights
from gm_tools.hosts.browser.session import REST_SECONDS, Session

DOWNLOADS = {"export": "tavern.csv", "backup C:\\x\\night": "night.db", "theme inn.toml": "inn.toml"}
DOWNLOADS |= {"game new Dragon Dice": "Dragon Dice.game"}
NEEDING_A_COMPUTER = {found.name for found in commands().values() if found.rights is Rights.KEYBOARD}
NEEDING_A_COMPUTER -= {"export", "backup", "theme"}


def buffer(content):
    return SimpleNamespace(to_bytes=lambda: content)


class Worker:
    """Takes turns as worker.mjs does."""

    def __init__(self, folder):
        self._folder, self._numbers = folder, count()
        self.stored, self.is_full, self.link = {}, False, ""
        self.reload()

    def reload(self):
        (folder := self._folder / str(next(self._numbers))).mkdir()
        self._session = Session(str(folder), [buffer(self.stored[n]) for n in range(len(self.stored))], 1)
        self.opened = self.call("open").value
        self.call("link")
        self.call("frame", {"type": "users", "users": USERS})

    def call(self, name, *given, file=None):
        self.written = []
        if self._session.take(name, json.dumps(given), None if file is None else buffer(file)):
            if self.is_full:
                self._session.not_saved("It is full.")
            else:
                pages, self.written = self._session.to_store(not self.stored)
                self.stored = {n: page for n, page in (self.stored | dict(self.written)).items() if n < pages}
                self._session.saved()
        frames, told, file, downloads = self._session.outcome()
        turn = SimpleNamespace(**json.loads(told), frames=json.loads(frames), file=file, downloads=dict(downloads))
        updates = [frame for frame in turn.frames if frame["type"] == "update"]
        lines = (line for update in updates for each in update["posts"] + update["notices"] for line in each["lines"])
        turn.text = "\n".join("".join(span[0] for span in line) for line in lines)
        self.link = next((shown["link"] for update in updates for shown in update["shown"].values()), self.link)
        return turn

    def say(self, user, line):
        given = {"type": "input", "id": str(next(self._numbers)), "link": self.link, "user": user, "line": line}
        return self.call("frame", given)


@pytest.fixture
def worker(tmp_path):
    return Worker(tmp_path)


@pytest.fixture
def wait(worker, monkeypatch):
    def wait(seconds):
        now = time.time()
        monkeypatch.setattr(time, "time", lambda: now + seconds)
        turns = [worker.call("wake")]
        while turns[-1].wake == 0:
            turns.append(worker.call("wake"))
        return "\n".join(turn.text for turn in turns)

    return wait


def test_a_gms_files_are_downloads_and_a_player_gets_none(worker):
    for line, name in DOWNLOADS.items():
        assert not worker.say("m", line).downloads
        turn = worker.say("gm", line)
        assert [*turn.downloads] == [name]
        assert name in turn.text


def test_what_needs_a_computer_is_refused_with_its_own_reason(worker):
    for name in NEEDING_A_COMPUTER:
        said = worker.say("gm", f"/{name}").text
        assert said.startswith(f"/{name} ") and "so it works at the gm-tools prompt only" in said
    assert "cannot read files" in worker.say("gm", "game add mine").text
    assert "prompt only" in worker.say("gm", "set theme mine.toml").text


def test_help_lists_all_that_works_in_a_browser_and_nothing_else(worker):
    rows = worker.say("gm", "help").text.split("\n")[1:-1]
    listed = {word for row in rows for word in row.split()[1:]}
    assert listed == {found.name for found in commands().values()} - NEEDING_A_COMPUTER
    assert worker.say("gm", "help follow").text == "/follow works at the gm-tools prompt only."
    assert worker.say("gm", "help backup").text.startswith("/backup [FILE.db]")


def test_a_backup_opens_at_the_prompt(worker, tmp_path):
    worker.say("gm", "purse Mira 50")
    (tmp_path / "night.db").write_bytes(worker.say("gm", "backup night").downloads["night.db"])
    gm = Gm(tmp_path / "night.db")
    assert gm.purse("Mira") == 5_000
    gm.close()


def test_a_new_sheet_is_edited_checked_and_added_as_text(worker):
    made = worker.call("new_sheet", "Dragon Dice")
    assert (made.value["name"], made.downloads) == ("Dragon Dice.game", {})
    assert (
        "ine 2" in worker.call("check_sheet", "Bad, wagers\nthe House juggles\ntop pays x3 if the total is 6\n").refusal
    )
    assert "Added Dragon Dice" in worker.call("add_sheet", made.value["text"].replace("\n", "\r\n")).value
    worker.reload()
    assert worker.call("sheets").value == [{"id": "dragon-dice", "text": made.value["text"]}]


def test_only_the_pages_that_changed_are_stored(worker):
    worker.call("command", "/play homunculus Mira 5 low, Bram 2 sirens")
    for _ in range(60):
        worker.call("command", "/again")
    worker.say("gm", "purse Cole 5")
    assert 0 < len(worker.written) < len(worker.stored) / 2
    before = worker.call("export_campaign").file
    worker.reload()
    assert worker.call("export_campaign").file[100:] == before[100:]


def test_a_failed_save_says_nothing_of_the_command_and_changes_nothing(worker):
    for line in ("purse Mira 50", "play homunculus"):
        worker.say("gm", line)
    worker.is_full = True
    turn = worker.say("gm", "play homunculus Mira 5 low")
    assert "did not count. It is full." in turn.text
    assert "5 gp" not in json.dumps([frame["posts"] for frame in turn.frames])
    assert "50 gp" in worker.say("gm", "purse Mira").text
    assert worker.say("gm", "backup").downloads
    assert "It is full" in worker.call("start_afresh").refusal
    worker.is_full = False
    assert "Mira 2 gp" in worker.say("m", "bet 2 low").text
    worker.reload()
    assert "Mira" in worker.say("gm", "table").text


def test_a_timed_deal_outlives_a_reload_and_waits_for_room(worker, wait):
    worker.say("gm", "rig 6 6 10 5")
    worker.say("gm", "play dicejack wait=20")
    worker.say("m", "bet 5")
    worker.reload()
    assert "will you" not in wait(10)
    worker.is_full = True
    said = wait(11)
    assert "A timer ran out" in said and "will you" not in said
    worker.is_full = False
    assert "Mira, will you" in wait(REST_SECONDS + 1)
    worker.reload()
    assert "Mira's turn" in worker.say("gm", "table").text


def test_a_turn_runs_out_and_a_scene_comes_later(worker, wait):
    for line in ("set turn 20", "rig 6 6 10 5", "play dicejack Mira 5"):
        worker.say("gm", line)
    wait(21)
    wait(21)
    worker.reload()
    assert "Mira's turn" not in worker.say("gm", "table").text
    assert "is profit" not in worker.say("gm", "play fight Mira, Bram, Cole 5").text
    assert "is profit" in "".join(wait(6) for _ in range(8))


@pytest.mark.parametrize(("content", "cause"), [(b"", "is empty"), (b"Dear diary" * 99, "not a gm-tools campaign")])
def test_a_bad_file_is_refused_and_changes_nothing(worker, content, cause):
    worker.say("gm", "purse Mira 50")
    refusal = worker.call("import_campaign", "bad.db", file=content).refusal
    assert refusal.startswith("bad.db") and cause in refusal
    assert "50 gp" in worker.say("gm", "purse Mira").text


def test_an_import_hands_over_the_campaign_that_it_replaces(worker):
    worker.say("gm", "purse Dara 7")
    old = (Path(__file__).parents[1] / "campaign" / "format-1.db").read_bytes()
    (replaced,) = worker.call("import_campaign", "old.db", file=old).downloads.values()
    worker.reload()
    assert "46 gp" in worker.say("gm", "purse Mira").text
    worker.call("import_campaign", "replaced.db", file=replaced)
    worker.reload()
    assert "7 gp" in worker.say("gm", "purse Dara").text


def test_a_public_copy_brings_the_purses_back_to_a_cleared_browser(worker):
    for line in ("purse Mira 50", "rig 6 6 10 5", "play dicejack Mira 5"):
        worker.say("gm", line)
    copy = worker.call("public_copy").file
    worker.stored = {}
    worker.reload()
    assert worker.opened == {"isNew": True}
    assert worker.call("restore", file=b"{").refusal
    assert len(worker.call("restore", file=copy).value) == 1
    worker.reload()
    assert worker.opened == {"isNew": False}
    assert "50 gp" in worker.say("gm", "purse Mira").text


def test_a_damaged_campaign_is_left_alone_until_one_is_imported(worker):
    worker.say("gm", "purse Mira 50")
    good = worker.call("export_campaign").file
    worker.stored = damaged = {n: page.replace(b"Mira", b"Mora") for n, page in worker.stored.items()}
    worker.reload()
    assert (worker.opened, worker.stored) == (None, damaged)
    assert b"Mora" in worker.call("import_campaign", "good.db", file=good).downloads["tavern-replaced.db"]
    worker.reload()
    assert "50 gp" in worker.say("gm", "purse Mira").text


def test_a_campaign_that_a_newer_version_stored_is_left_alone(worker):
    # The last byte of SQLite's user_version, which is the campaign's format.
    worker.stored[0] = newer = worker.stored[0][:63] + b"\x63" + worker.stored[0][64:]
    worker.reload()
    assert "newer gm-tools" in worker.call("open").refusal
    assert worker.stored[0] == newer


def test_no_character_sheet_is_changed_before_the_campaign_has_stored_the_change(worker):
    def amounts(turn):
        return [change["amount"] for frame in turn.frames for change in frame.get("changes", ())]

    def read(gold):
        users = [{"account": "foundry:m", "name": "Mira", "character": "Brenna", "actor": "a"}]
        world = {
            "id": "w",
            "system": "dnd5e",
            "users": users,
            "actors": {"a": {"name": "Brenna", "coins": {"pp": 0, "gp": gold, "ep": 0, "sp": 0, "cp": 0}}},
        }
        return worker.call("frame", {"type": "actors", "world": world})

    read(30)
    for line in ("sheets on", "sheets yes"):
        worker.say("gm", line)
    assert amounts(worker.say("gm", "give House Mira 5")) == [500]
    worker.is_full = True
    # The player has spent some meanwhile, so the change has to be asked for afresh.
    assert amounts(read(20)) == []
    assert amounts(worker.say("gm", "give House Mira 1")) == []
    worker.is_full = False
    assert amounts(worker.say("gm", "roll 1d20"))[-1] == 500
