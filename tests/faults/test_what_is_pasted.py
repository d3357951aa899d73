"""What is copied works in the chat that it is written for."""

import json
import sys
from pathlib import Path

import pytest

from gm_tools.games import all_games

SECRET_DICE = ("/rig 2 3 11 12 8 9", "/play winds-of-fate Mira, Bram 5", "check", "check")


def test_final_fantasy_patrons_are_told_the_command_that_works_in_say(gm):
    gm("/set target ffxiv")
    assert gm.told("/play deathroll Mira 5", "/rig 437", "/dice").endswith("/random 437")
    assert gm.told("/abort", "/play 4-5-6 Mira, Bram 5").endswith("/random 99")


@pytest.mark.parametrize("game", [*all_games()])
def test_no_final_fantasy_rules_card_advises_dice(gm, game):
    assert "/dice" not in gm.told("/set target ffxiv", f"/rules {game}")


def test_a_die_over_999_is_left_to_the_gm_in_final_fantasy(gm):
    reply = gm("/set target ffxiv", "/play deathroll start=10000 Mira 5", "4477")
    assert "/random" not in reply["copy"] and "/dice" not in reply["copy"]
    assert "type /roll to roll Mira's 1d4477" in reply["gm"]
    assert "/random 10" not in gm.told("/rules")
    assert gm("/rig 999", "/roll")["rolls"][0]["who"] == "Mira"
    assert gm.told("998").endswith("/random 998")


def test_a_tell_without_a_world_is_neither_made_nor_taken_as_sent(gm):
    gm("/set target ffxiv", "/purse Mira Orrel 50", "/purse Bram 50", '/alias Bram "Bram Holt@Odin"')
    reply = gm(*SECRET_DICE)
    assert "/tell" not in reply["whispers"]["Mira Orrel"][0]
    assert gm("/w")["copy"].startswith("/tell Bram Holt@Odin ")
    assert '/alias "Mira Orrel" "Mira Orrel@World"' in gm.refused("/w")
    gm('/alias "Mira Orrel" "Mira Orrel@Shiva"', '/alias "Mira Orrel" Mimi')
    assert gm("/w")["copy"].startswith("/tell Mira Orrel@Shiva ")
    assert gm("/w")["copy"] is None


@pytest.mark.parametrize(("system", "line_end"), [("win32", "\r\n"), ("darwin", "\n"), ("linux", "\n")])
def test_the_rules_macro_has_the_line_ends_of_the_system(gm, monkeypatch, system, line_end):
    gm("/set target ffxiv", "/rules blackjack")
    with monkeypatch.context() as patch:
        patch.delenv("WSL_DISTRO_NAME", raising=False)
        patch.setattr(sys, "platform", system)
        reply, again = gm("/rules blackjack"), gm("/copy")
    assert len(reply["public"]) > 1
    assert reply["copy"] == again["copy"] == line_end.join(reply["public"])


def test_foundry_narration_is_out_of_character(gm):
    copy = gm("/set target foundry", "/play vine-one Mira, Bram 5")["copy"]
    assert copy.startswith("/ooc ") and copy.count("/ooc") == 1


def test_a_long_whisper_is_copied_a_message_at_a_time(gm, tmp_path):
    theme = tmp_path / "long.toml"
    theme.write_text(f'[winds-of-fate]\nyour-dice = "{"The wind whispers. " * 25}{{secret}}"\n', encoding="utf-8")
    messages = gm("/set target irc", f"/set theme {theme}", *SECRET_DICE)["whispers"]["Mira"]
    assert len(messages) == 2
    first = gm("/w")
    assert first["copy"] == messages[0] and "1 more message" in first["gm"]
    assert gm("")["copy"] is None
    assert gm("/w")["copy"] == messages[1]
    assert gm("/w")["copy"].startswith("/msg Bram ")


@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u3000"])
def test_an_odd_space_in_a_theme_is_a_space(gm, tmp_path, space):
    theme = tmp_path / "mine.toml"
    theme.write_text('base = "terse"\n[table]\n folds = "{who} slinks away." \n'.replace(" ", space), encoding="utf-8")
    assert "Mira slinks away." in gm.told(f"/set theme {theme}", *SECRET_DICE[:2], "fold")


def test_the_module_claims_no_version_of_foundry_as_verified():
    manifest = Path(__file__).parents[2] / "macros" / "foundry" / "module.json"
    assert "verified" not in json.loads(manifest.read_text("utf-8"))["compatibility"]
