"""Plays the transcripts in the README and the docs."""

import re
from pathlib import Path

import pytest
import transcripts

from gm_tools.commands.registry import commands

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
TRANSCRIPTS = {
    f"{path.name}-{number}": block
    for path, text in PAGES.items()
    for number, block in enumerate(re.findall(r"(?ms)^```gm\n(.*?)^```", text), 1)
}


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_transcript(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    transcripts.check(TRANSCRIPTS[name], tmp_path)


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for target in re.findall(r"\]\((?!https?:)([\w./-]+\.\w+)", text):
            assert (path.parent / target).exists(), f"{path.name}: {target}"


def test_every_command_is_in_the_manual():
    page = PAGES[ROOT / "docs" / "commands.md"]
    assert [found.name for found in commands().values() if not re.search(rf"`/{found.name}\b", page)] == []
