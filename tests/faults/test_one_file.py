"""A campaign is one file, whatever becomes of the program or the file. The processes are real, and really killed."""

import json
import os
import shutil
import signal
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from subprocess import PIPE, Popen, run

import pytest
from helpers import COMMAND, Gm, run_program

from gm_tools.hosts.storage.campaign_file import CampaignFile

OPTIONS = ("--json", "--no-copy")
KILLED_IN_WAL_MODE = Path(__file__).with_name("killed")
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, or moves a file that is open")
# The system kills the program at its first write past the limit: after the file's first pages, before its last.
DIES_IN_A_COMMIT = """
import resource, signal, sys
from gm_tools import cli
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv.pop()),) * 2)
cli.main()
"""


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def tavern(home):
    return home / "tavern.db"


@contextmanager
def window(path):
    """Gives a function that answers a line, and ends with a kill."""
    with Popen([*COMMAND, *OPTIONS, "--campaign", path], stdin=PIPE, stdout=PIPE, encoding="utf-8") as program:

        def ask(line):
            print(line, file=program.stdin, flush=True)
            return json.loads(program.stdout.readline())

        try:
            yield ask
        finally:
            program.kill()


def play(path, *lines):
    done = run_program(*OPTIONS, "--campaign", path, stdin="\n".join(lines))
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@contextmanager
def opened(path):
    gm = Gm(path)
    with closing(gm):
        yield gm


def gold(path):
    """What Mira has, or None if she is not there."""
    with opened(path) as gm:
        return gm.purse("Mira") // 100 if "Mira" in gm("/table")["net"] else None


def beside(path):
    return sorted(side.name for side in path.parent.glob("*.db-*"))


def test_a_copy_has_everything_while_the_window_is_open_and_after_it_is_killed(tavern, tmp_path):
    with window(tavern) as ask:
        ask("/purse Mira 100")
        shutil.copy(tavern, tmp_path / "open.db")
    shutil.copy(tavern, tmp_path / "killed.db")
    assert (gold(tmp_path / "open.db"), gold(tmp_path / "killed.db"), beside(tavern)) == (100, 100, [])


def test_renaming_after_a_kill_and_starting_under_the_old_name_loses_nothing(tavern, home):
    with window(tavern) as ask:
        ask("/purse Mira 100")
    friday = tavern.rename(home / "friday.db")
    assert (gold(tavern), gold(friday)) == (None, 100)


def test_a_backup_copied_over_the_file_after_a_kill_is_what_opens(tavern, home):
    with window(tavern) as ask:
        assert all(ask(line)["ok"] for line in ("/purse Mira 100", f"/backup {home / 'early.db'}", "/purse Mira 5"))
    shutil.copy(home / "early.db", tavern)
    assert gold(tavern) == 100


@on_posix
@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_file_that_has_gone_refuses_changes_and_can_still_be_backed_up(tavern, home, is_deleted):
    with window(tavern) as ask:
        ask("/purse Mira 100")
        tavern.unlink() if is_deleted else tavern.rename(home / "moved.db")
        assert "moved, renamed or deleted" in ask("/purse Mira 5")["error"]
        assert ask(f"/backup {home / 'saved.db'}")["ok"]
        assert ask(f"/campaign {'saved' if is_deleted else 'moved'}")["ok"]
        assert "101 gp" in [ask("/buyin Mira 1"), ask("/purse Mira")][1]["gm"]
    assert (tavern.exists(), gold(home / "saved.db")) == (False, 101 if is_deleted else 100)


@on_posix
def test_a_file_that_is_put_back_is_played_on(tavern, home):
    with window(tavern) as ask:
        ask("/purse Mira 100")
        moved = tavern.rename(home / "moved.db")
        assert not ask("/buyin Mira 1")["ok"]
        moved.rename(tavern)
        assert ask("/buyin Mira 2")["ok"]
    assert gold(tavern) == 102


@pytest.mark.parametrize("replace", [shutil.copy, shutil.copy2, pytest.param(os.replace, marks=on_posix)])
def test_a_file_that_is_replaced_while_open_is_the_one_played_on(tavern, home, replace):
    """Both have had one command, so SQLite's own count of changes cannot tell them apart."""
    play(home / "synced.db", "/purse Mira 7")
    with window(tavern) as ask:
        ask("/purse Mira 100")
        replace(home / "synced.db", tavern)
        assert ask(f"/backup {home / 'saved.db'}")["ok"] and ask("/buyin Mira 1")["ok"]
    assert (gold(home / "saved.db"), gold(tavern)) == (7, 8)


def test_the_gm_is_told_when_the_open_file_goes_back_in_time(tavern, home):
    with window(tavern) as ask:
        assert all(ask(line)["ok"] for line in ("/purse Mira 100", f"/backup {home / 'early.db'}", "/purse Mira 5"))
        shutil.copy(home / "early.db", tavern)
        told = ask("/purse Mira")["gm"]
        assert "100 gp" in told and "has been replaced" in told
        assert "replaced" not in ask("/purse Mira")["gm"]


@pytest.mark.parametrize("length", [0, 10, 8192])
def test_a_file_that_is_half_copied_is_left_alone_until_it_is_whole(tavern, length):
    with window(tavern) as ask:
        ask("/purse Mira 100")
        whole = tavern.read_bytes()
        tavern.write_bytes(whole[:length])
        assert "damaged" in ask("/buyin Mira 1")["error"]
        assert tavern.read_bytes() == whole[:length]
        tavern.write_bytes(whole)
        assert ask("/buyin Mira 2")["ok"]
    assert gold(tavern) == 102


def test_piped_commands_whose_last_campaign_has_gone_say_so_and_play_nothing(home):
    play("Keep", "/purse Mira 100")
    (home / "Keep.db").unlink()
    done = run_program(*OPTIONS, stdin="/purse Mira 5")
    assert (done.returncode, done.stdout, [*home.glob("*.db")]) == (1, "", [])
    assert "Keep.db, is gone" in done.stderr


@on_posix
def test_the_prompt_says_that_the_last_campaign_has_gone(home):
    play("Keep", "/purse Mira 100")
    (home / "Keep.db").unlink()
    keyboard, terminal = os.openpty()
    with Popen([*COMMAND, "--no-copy"], stdin=terminal, stdout=terminal, stderr=PIPE, encoding="utf-8") as program:
        said = program.stderr.readline()
        program.kill()
    os.close(keyboard)
    os.close(terminal)
    assert "Keep.db, is gone. This is a new campaign, tavern." in said


def test_commits_ask_for_the_strongest_sync(tavern):
    """No test can cut the power."""
    with closing(CampaignFile(tavern)) as file:
        asked = [file.db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("fullfsync", "synchronous")]
    assert asked == [1, 3]


def kill_in_a_commit(path, limit):
    command = [sys.executable, "-B", "-c", DIES_IN_A_COMMIT, *OPTIONS, "--campaign", path, str(limit)]
    done = run(command, input=b"/purse Mira 5", capture_output=True)
    assert (done.returncode, done.stdout, beside(path)) == (-signal.SIGXFSZ, b"", [f"{path.name}-journal"])


@pytest.fixture
def half_written(tavern, home):
    """Mira has 300 gp. `early.db` is a backup from 100 gp, and `synced.db` went on from 300 gp to 7 gp elsewhere."""
    with opened(tavern) as gm:
        gm("/purse Mira 100", f"/backup {home / 'early.db'}", *["/buyin Mira 1"] * 200)
        # Dice hardly pack, so they take the file well past the limit.
        gm(*["/roll 100d100"] * 200)
    with opened(shutil.copy(tavern, home / "synced.db")) as gm:
        gm("/purse Mira 7")
    # The day's backup would meet the limit first.
    play(tavern)
    whole = tavern.read_bytes()
    kill_in_a_commit(tavern, 40_960)
    assert tavern.read_bytes() != whole
    return whole


@on_posix
@pytest.mark.parametrize("name", ["tavern.db", "renamed.db"])
def test_a_kill_in_the_middle_of_a_commit_is_recovered(tavern, home, half_written, name):
    path = tavern.rename(home / name)
    assert (gold(tavern), gold(path)) == (300 if path == tavern else None, 300)
    assert (path.read_bytes(), beside(path)) == (half_written, [])


@on_posix
@pytest.mark.parametrize(("name", "expected"), [("early.db", 100), ("synced.db", 7)])
def test_the_journal_of_a_kill_is_not_rolled_into_a_restored_file(tavern, home, half_written, name, expected):
    shutil.copy(home / name, tavern)
    assert (gold(tavern), tavern.read_bytes()) == (expected, (home / name).read_bytes())


@on_posix
def test_a_window_goes_on_when_the_other_is_killed_in_a_commit(tavern, half_written):
    with window(tavern) as ask:
        ask("/buyin Mira 1")
        kill_in_a_commit(tavern, 40_960)
        assert ask("/buyin Mira 1")["ok"]
    assert gold(tavern) == 302


@on_posix
@pytest.mark.parametrize("is_restored", [False, True])
def test_a_kill_while_the_file_is_made(tavern, home, is_restored):
    play(home / "early.db", "/purse Mira 100")
    kill_in_a_commit(tavern, 12_288)
    if is_restored:
        shutil.copy(home / "early.db", tavern)
    assert gold(tavern) == (100 if is_restored else None)


@pytest.fixture
def log(tavern):
    """Without it Mira has 50 gp. With it she has 95 gp, and 5 gp in an open round."""
    shutil.copy(KILLED_IN_WAL_MODE / "tavern.db", tavern)
    return Path(shutil.copy(KILLED_IN_WAL_MODE / "tavern.db-wal", tavern.parent)).read_bytes()


def test_a_campaign_left_with_a_log_opens_whole_and_becomes_one_file(tavern, tmp_path, log):
    with window(tavern) as ask:
        assert ask("/table")["pot"] == 1000
    assert beside(tavern) == []
    with opened(shutil.copy(tavern, tmp_path / "copy.db")) as gm:
        assert gm("stand", "stand")["net"] == {"Mira": 500, "Bram": -500, "House": 0}
        assert gm("/undo 100")["net"] == {"House": 0}


def test_two_windows_open_a_campaign_with_a_log_together(tavern, log):
    with ThreadPoolExecutor() as pool:
        assert len([*pool.map(lambda _: play(tavern, "/buyin Mira 1"), range(2))]) == 2
    assert gold(tavern) == 97


@pytest.mark.parametrize("pages", [1, 2, 3, 6])
def test_a_log_that_was_partly_written_into_its_file_is_finished(tavern, tmp_path, log, pages):
    for name in ("tavern.db", "tavern.db-wal"):
        shutil.copy(tavern.with_name(name), tmp_path)
    with closing(sqlite3.connect(tmp_path / "tavern.db")) as db:
        db.execute("PRAGMA wal_checkpoint")
    with tavern.open("r+b") as file:
        file.write((tmp_path / "tavern.db").read_bytes()[: pages * 4096])
    assert (gold(tavern), beside(tavern)) == (95, [])


@pytest.mark.parametrize("old_name_first", [False, True])
def test_a_log_finds_its_renamed_campaign(tavern, home, log, old_name_first):
    friday = tavern.rename(home / "friday.db")
    if old_name_first:
        assert "are kept in" in play(tavern).stderr
    assert (gold(friday), gold(tavern), beside(tavern)) == (95, None, [])


@pytest.mark.parametrize(("name", "expected"), [("at-start.db", 50), ("midway.db", 100), ("synced.db", 7)])
def test_a_stale_log_is_kept_and_does_not_override_a_restored_file(tavern, home, log, name, expected):
    with opened(home / "synced.db") as gm:
        gm("/purse Mira 7")
    shutil.copy(home / name if name == "synced.db" else KILLED_IN_WAL_MODE / name, tavern)
    os.utime(f"{tavern}-wal", (0, 0))
    said = play(tavern).stderr
    (kept,) = beside(tavern)
    assert (gold(tavern), (home / kept).read_bytes(), kept in said) == (expected, log, True)


def test_a_campaign_cut_to_nothing_keeps_the_log_beside_it(tavern, log):
    tavern.write_bytes(b"")
    assert "damaged" in run_program(*OPTIONS).stderr
    assert Path(f"{tavern}-wal").read_bytes() == log


def dated_backups(home):
    return sorted((home / "backups" / "automatic").iterdir())


def test_a_backup_is_kept_without_a_word_once_a_day_if_anything_has_changed(tavern, home):
    play(tavern, "/table")
    assert not (home / "backups").exists()
    done = play(tavern, "/purse Mira 100")
    assert "backup" not in done.stdout + done.stderr
    play(tavern, "/purse Mira 5")
    (todays,) = dated_backups(home)
    assert gold(todays) == 100
    todays.rename(todays.with_name("tavern-2001-01-01.db"))
    play(tavern)
    dated_backups(home)[-1].rename(todays.with_name("tavern-2001-01-02.db"))
    play(tavern)
    assert [*map(gold, dated_backups(home))] == [100, 5]


def test_a_large_campaign_is_backed_up_while_the_window_is_open(tavern, home):
    with opened(tavern) as gm:
        gm("/purse Mira 100")
    with closing(sqlite3.connect(tavern)) as db:
        db.execute("CREATE TABLE padding AS SELECT zeroblob(3000000)")
    with window(tavern) as ask:
        assert ask("/table")["ok"]
        for _ in range(3000):
            if [*home.glob("backups/automatic/*.db")]:
                break
            time.sleep(0.01)
    assert [*map(gold, dated_backups(home))] == [100]


def test_only_the_oldest_automatic_backups_are_removed(tavern, home):
    play(tavern, "/purse Mira 100", "/backup")
    (todays,) = dated_backups(home)
    old = [shutil.copy(todays, todays.with_name(f"tavern-2001-01-0{day}.db")) for day in range(1, 8)]
    others = todays.rename(todays.with_name("tavern-2-2001-01-01.db"))
    with opened(old[0]) as played_on:
        played_on("/purse Mira 9")
    with opened(tavern) as gm:
        assert "Choose another folder" in gm.refused(f"/backup {todays.with_name('tavern-2000-01-01.db')}")
        gm("/purse Mira 5")
    play(tavern)
    assert {*dated_backups(home)} == {others, old[0], *old[3:], todays}
    assert [*map(gold, (home / "backups").glob("*.db"))] == [100]


def test_campaigns_of_one_name_in_two_folders_each_get_a_backup(tavern, home, tmp_path):
    play(tavern, "/purse Mira 100", f"/backup {tmp_path / 'tavern.db'}", f"/campaign {tmp_path / 'tavern.db'}")
    assert [*map(gold, dated_backups(home))] == [100, 100]


def test_a_backup_that_cannot_be_made_is_told_once(tmp_path):
    path = tmp_path / "inn.db"
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "backups").write_text("a file stands where the folder should be")
    played = run_program("--campaign", path, "--no-copy", stdin="/purse Mira 5\n/purse Bram 5\n")
    assert played.returncode == 0
    assert played.stderr.count("Today's backup of inn could not be made") == 1
