"""What goes wrong around the program gets one clear line, and loses nothing. Each fault meets a real process."""

import errno
import json
import os
import shutil
import signal
import sys
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, Popen, run

import pytest
from helpers import COMMAND, Gm, run_program

from gm_tools import cli
from gm_tools.hosts.files import typed_path
from gm_tools.hosts.storage import folder

DEAL = ("/rig 10 9 6 6", "/play vine-one Mira, Bram 5")
WON = {"Mira": 500, "Bram": -500, "House": 0}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="provoked by Linux's own means")


def script(*lines):
    return "".join(f"{line}\n" for line in lines)


def play(*lines):
    """The last reply."""
    return json.loads(run_program("--json", "--no-copy", stdin=script(*lines)).stdout.splitlines()[-1])


def only_line(text):
    (line,) = text.splitlines()
    return line


def started(*command):
    return Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, encoding="utf-8")


def ask(program, line):
    print(line, file=program.stdin, flush=True)
    return json.loads(program.stdout.readline())


@contextmanager
def no_room(program):
    import resource

    before = resource.prlimit(program.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(program.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    yield
    resource.prlimit(program.pid, resource.RLIMIT_FSIZE, before)


@on_linux
def test_a_full_disk_leaves_no_half_file_and_the_game_goes_on_once_there_is_room(tmp_path):
    writers = ("/backup", f"/export {tmp_path / 'night.csv'}", "/campaign new Keep", "/foundry 30457")
    with started(*COMMAND, "--json", "--no-copy") as program:
        dealt = [ask(program, line) for line in DEAL][-1]
        files = {path for path in tmp_path.rglob("*") if path.is_file()}
        with no_room(program):
            assert "disk is full" in only_line(ask(program, "stand")["error"])
            for line in writers:
                assert only_line(ask(program, line)["error"]).startswith("Cannot ")
            assert ask(program, "/table")["waiting"] == dealt["waiting"]
        assert {path for path in tmp_path.rglob("*") if path.is_file()} == files
        assert [ask(program, "stand") for _ in range(2)][-1]["net"] == WON
        assert all(ask(program, line)["ok"] for line in writers[:3])
        assert program.communicate() == ("", "")


@on_linux
def test_output_to_a_full_disk():
    with Path("/dev/full").open("w") as full:
        done = run([*COMMAND, "--no-copy"], input="/purse Mira 7\n", stdout=full, stderr=PIPE, text=True)
    assert "No space left" in only_line(done.stderr)
    assert "7 gp" in play("/purse Mira")["gm"]


def obeying_permissions(*arguments, stdin):
    """Root may write anywhere, until it gives that up."""
    if os.geteuid() == 0 and not shutil.which("setpriv"):
        pytest.skip("root needs setpriv to meet a read-only file")
    prefix = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] * (os.geteuid() == 0)
    return run([*prefix, *COMMAND, "--no-copy", *arguments], input=stdin, capture_output=True, encoding="utf-8")


@on_linux
@pytest.mark.parametrize("locked", ["stick", "stick/night.db"])
def test_a_read_only_campaign_is_refused_and_the_open_one_stays_open(tmp_path, locked):
    gm = Gm(tmp_path / "stick" / "night.db")
    gm(*DEAL)
    gm.close()
    before = gm.path.read_bytes()
    (tmp_path / locked).chmod(0o555)
    done = obeying_permissions("--campaign", "den", stdin=script(f"/campaign {gm.path}", "/purse Cole 7"))
    (tmp_path / locked).chmod(0o755)
    assert "read-only" in only_line(done.stderr)
    assert "7 gp" in done.stdout
    assert (gm.path.read_bytes(), [*gm.path.parent.iterdir()]) == (before, [gm.path])
    assert play(f"/campaign {gm.path}", "stand", "stand")["net"] == WON


@on_linux
def test_a_campaign_elsewhere_needs_neither_the_data_folder_nor_the_cache(tmp_path, monkeypatch):
    folder.data_folder().mkdir(0o555)
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder.data_folder()))
    assert "read-only" in only_line(obeying_permissions(stdin="/table").stderr)
    done = obeying_permissions("--campaign", tmp_path / "stick.db", stdin="/purse Cole 7")
    assert (done.returncode, [*folder.data_folder().iterdir()]) == (0, [])
    assert "backup of stick could not be made" in only_line(done.stderr)


def test_a_copy_of_the_data_folder_opens_its_own_campaign(tmp_path, monkeypatch):
    Gm(folder.path_of("Keep")).close()
    monkeypatch.setenv("GM_TOOLS_HOME", str(shutil.copytree(folder.data_folder(), tmp_path / "copy")))
    assert folder.last_used() == tmp_path / "copy" / "Keep.db"


def test_a_closed_pipe():
    with started(*COMMAND, "--json", "--no-copy") as program:
        ask(program, DEAL[0])
        program.stdout.close()
        print(DEAL[1], "stand", sep="\n", file=program.stdin, flush=True)
        assert "output was closed" in only_line(program.stderr.read())
    assert play("stand", "stand")["net"] == WON


@on_linux
@pytest.mark.parametrize("closing", ["<&-", ">&-"])
def test_a_start_with_a_closed_stream(closing):
    done = run(["sh", "-c", f'"$@" {closing}', "sh", *COMMAND], input="", capture_output=True, text=True)
    assert (done.returncode, "input or output closed" in only_line(done.stderr)) == (1, True)


def test_a_closed_pipe_as_windows_reports_it():
    code = f"from gm_tools import cli\ndef act(_): raise OSError({errno.EINVAL}, '')\ncli._act = act\ncli.main()"
    done = run([sys.executable, "-c", code], capture_output=True, text=True)
    assert only_line(done.stderr) == f"The output was closed, so gm-tools stopped. {cli._SAVED}"


@pytest.fixture
def xclip(tmp_path, monkeypatch):
    """Puts a shell script in the place of xclip."""
    if "microsoft" in os.uname().release.lower():
        pytest.skip("WSL uses Windows' clipboard")

    def install(body):
        (tmp_path / "xclip").write_text(f"#!/bin/sh\n{body}\n", "utf-8")
        (tmp_path / "xclip").chmod(0o755)

    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("DISPLAY", "stand-in")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    return install


@on_linux
@pytest.mark.parametrize(
    ("body", "complaint"), [("exec sleep 60", "does not answer"), ("echo No display >&2; exit 1", "no clipboard")]
)
def test_a_clipboard_that_hangs_or_fails(xclip, body, complaint):
    xclip(body)
    done = run_program("--json", stdin=script(*DEAL), timeout=30)
    assert complaint in only_line(done.stderr)
    assert (done.returncode, json.loads(done.stdout.splitlines()[-1])["pot"]) == (0, 1000)


@on_linux
def test_the_program_that_holds_the_copy_does_not_hold_our_output(xclip, tmp_path):
    xclip(f"cat > /dev/null; streams=$(readlink /proc/$$/fd/1 /proc/$$/fd/2); echo $streams > '{tmp_path}/streams'")
    run_program(stdin=script(*DEAL))
    assert (tmp_path / "streams").read_text("utf-8").split() == [os.devnull] * 2


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_pipes_carry_utf8_whatever_the_code_page(monkeypatch, encoding):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    done = run_program("--no-copy", stdin=script("/rig AS KH 9D 8C", "/play blackjack Zoë李🎲 5", "/purse Þór"))
    assert "Zoë李🎲" in done.stdout and "A♠" in done.stdout
    assert "Þór" in only_line(done.stderr)


@on_linux
@pytest.mark.parametrize("one_shot", [False, True])
def test_ctrl_c_in_long_odds(one_shot):
    """The odds are made to last until the signal comes."""
    play(*DEAL)
    code = (
        "import signal, time; from gm_tools import cli; from gm_tools.dice import histogram;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "histogram.describe = lambda *_: (print(flush=True), time.sleep(60)); raise SystemExit(cli.main())"
    )
    with started(sys.executable, "-c", code, "--no-copy", *["odds", "4d6"] * one_shot) as program:
        print("/odds 4d6", file=program.stdin, flush=True)
        program.stdout.readline()
        program.send_signal(signal.SIGINT)
        assert only_line(program.stderr.read()) == "Stopped. Every command so far is saved."
    assert program.returncode == 130
    assert play("stand", "stand")["net"] == WON


def test_signs_in_a_campaigns_path(tmp_path):
    gm = Gm(tmp_path / "Zoë's 100% #1 & more" / "night.db")
    gm(*DEAL)
    gm.restart()
    assert gm("stand", "stand")["net"] == WON
    gm.close()


@pytest.mark.skipif(os.sep != "/", reason="a backslash parts folders on Windows")
def test_a_path_dragged_into_a_macs_terminal():
    assert typed_path(r"/logs/Salt\ Marsh\ \(2\).txt ") == Path("/logs/Salt Marsh (2).txt")
