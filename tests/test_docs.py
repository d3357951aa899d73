"""Plays the transcripts in the README and the docs."""

import json
import re
import shutil
from pathlib import Path

import pytest
import transcripts
from helpers import run_program

from gm_tools.commands.catalogue import commands
from gm_tools.games.common.actions import USUAL_ACTIONS
from gm_tools.sheets.game import game_from

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))}
TRANSCRIPTS = {
    f"{path.name}-{number}": block
    for path, text in PAGES.items()
    for number, block in enumerate(transcripts.BLOCK.findall(text), 1)
}
SHEETS = [sheet for text in PAGES.values() for sheet in re.findall(r"(?ms)^```game\n(.*?)^```", text)]


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_transcript(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    transcripts.check(TRANSCRIPTS[name], tmp_path)


def test_every_page_has_a_title():
    assert [path.name for path, text in PAGES.items() if not text.startswith("# ")] == []


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for target in re.findall(r"\]\((?!https?:)([\w./-]+\.\w+)", text):
            assert (path.parent / target).exists(), f"{path.name}: {target}"


def test_every_command_is_in_the_manual():
    # A game's own actions may be explained with its rules.
    page = PAGES[ROOT / "docs" / "reference" / "commands.md"] + PAGES[ROOT / "docs" / "reference" / "games.md"]
    assert [found.name for found in commands().values() if not re.search(rf"`/{found.name}\b", page)] == []


def test_the_game_in_the_architecture_page_plays_as_it_stands(tmp_path):
    package = shutil.copytree(ROOT / "gm_tools", tmp_path / "gm_tools", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(ROOT / "grammars", package / "grammars")
    for name, text in re.findall(
        r"(?s)`(gm_tools/\S+)`:\n\n```\w+\n(.*?)```", PAGES[ROOT / "docs" / "developers" / "architecture.md"]
    ):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    lines = "/npc Grizzle\n/rules high roll\n/rig 16\n/play high roll Mira 5 top, Grizzle\n/odds\n"
    run = run_program("--json", "--no-copy", stdin=lines, cwd=tmp_path)
    last = json.loads(run.stdout.splitlines()[-1])
    assert (run.returncode, last["net"]["Mira"], last["odds"][0]["return"]) == (0, 1000, pytest.approx(0.75))


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.partition(",")[0])
def test_sheet(sheet):
    assert game_from(sheet, USUAL_ACTIONS).title == sheet.partition(",")[0]
