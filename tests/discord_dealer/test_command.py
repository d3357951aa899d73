"""/discord, as far as it goes without a connection."""

import sys

from helpers import run_program

TOKEN = f"{'M' * 26}.Gabcde.{'x' * 38}"


def test_a_missing_library_says_how_to_install_it(gm, monkeypatch):
    monkeypatch.setitem(sys.modules, "discord", None)
    assert "pip install discord.py" in gm.refused("/discord")
    assert gm.run("/discord off").notes == ["Discord is off already."]


def test_a_typed_token_is_refused_and_not_repeated():
    done = run_program("--no-copy", stdin=f"/discord {TOKEN}\n/discord token {TOKEN}\n/discord gm {TOKEN}\n")
    assert done.stderr.count("clipboard") == 3
    assert TOKEN[:20] not in done.stdout + done.stderr


def test_a_display_name_is_not_taken_for_a_username(gm):
    assert "username" in gm.refused("/discord gm Ann the Bold")
