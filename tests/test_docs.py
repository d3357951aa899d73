"""Plays the transcripts in the README and the docs: `> ` starts a typed line, and `...` stands for any lines."""

import re
from pathlib import Path

import pytest

from gm_tools.commands.registry import commands
from gm_tools.commands.session import Session
from gm_tools.desk import Desk
from gm_tools.terminal import piped

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
TRANSCRIPTS = {
    f"{path.name}-{number}": block
    for path, text in PAGES.items()
    for number, block in enumerate(re.findall(r"(?ms)^```gm\n(.*?)^```", text), 1)
}


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_transcript(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    desk = Desk(Session(tmp_path / "docs.db", 1, "plain"), None)
    for line, expected in re.findall(r"(?m)^> (.*)\n((?:[^>\n].*\n)*)", TRANSCRIPTS[name]):
        piped.play(desk, [(1, line)], as_json=False)
        desk.listeners.clear()
        output = capsys.readouterr()
        printed = output.out + output.err.removeprefix(f"Line 1, {line[:60]}: ")
        pattern = "".join(r"(.*\n)*" if row == "..." else re.escape(row) + "\n" for row in expected.splitlines())
        assert re.fullmatch(pattern, printed), f"> {line}\n{printed}"
        assert not output.err or "..." not in expected, f"> {line}\n{printed}"
    desk.close()


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for target in re.findall(r"\]\((?!https?:)([\w./-]+\.\w+)", text):
            assert (path.parent / target).exists(), f"{path.name}: {target}"


def test_every_command_is_in_the_manual():
    page = PAGES[ROOT / "docs" / "commands.md"]
    assert [found.name for found in commands().values() if not re.search(rf"`/{found.name}\b", page)] == []
