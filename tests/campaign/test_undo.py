import pytest
from helpers import Gm

from gm_tools import limits

# Mira has 19 and Bram 12.
DEAL = ("/rig 10 9 6 6", "/play vine-one Mira, Bram 5")
MIRA_WON = {"Mira": 500, "Bram": -500, "House": 0}
BIG_ROLL = "/roll 1d1000000"


def test_undo_and_redo_go_through_a_payout_and_restarts(gm):
    gm("/buyin Mira 20", *DEAL, "stand", "stand")
    gm.restart()
    reply = gm("/undo")
    assert "Took back: stand" in reply["gm"]
    assert (reply["waiting"][0]["who"], reply["pot"], gm.purse("Mira")) == ("Bram", 1000, 1500)
    gm.restart()
    assert gm("/undo")["waiting"][0]["who"] == "Mira"
    gm.restart()
    reply = gm("/redo 2")
    assert (reply["net"], reply["waiting"], gm.purse("Mira")) == (MIRA_WON, [], 2500)


@pytest.mark.parametrize("game", ["homunculus Mira 5 low", "blackjack Mira 5", "vine-one Mira, Bram 5"])
def test_redo_retells_with_the_same_dice_cards_and_names(gm, game):
    first = gm.run(f"/play {game}").lines
    assert {"die", "card", "red-card"} & {span.role for line in first for span in line}
    gm("/undo")
    assert gm.run("/redo").lines == first


def test_after_a_restart_redo_still_has_dice_and_a_users_brackets_stay_text(gm):
    gm("/say Room [6] is free.", "/rig 4 6 5", "/play homunculus Mira 5 low", "/undo 3")
    gm.restart()
    assert [span.text for line in gm.run("/redo 3").lines for span in line if span.role == "die"] == ["4", "6", "5"]


def test_redo_brings_the_same_dice_and_anything_else_rolls_afresh(gm):
    first = gm("/play homunculus Mira 5 low")
    gm("/undo")
    gm.restart()
    again = gm("/table", "/redo")
    assert (again["rolls"], again["net"]) == (first["rolls"], first["net"])
    assert gm(BIG_ROLL)["rolls"] != gm("/undo", BIG_ROLL)["rolls"]
    assert "nothing to redo" in gm.refused("/redo")


def test_a_refused_line_keeps_the_redo(gm):
    gm(*DEAL, "stand", "stand", "/undo")
    gm.refused("split")
    assert gm("/redo")["net"] == MIRA_WON


@pytest.mark.parametrize("line", ["/undo 0", "/undo x", "/undo -1", "/history 1001", "/redo ²"])
def test_the_number_of_steps_is_checked(gm, line):
    assert "1 to 1,000" in gm.refused(line)


def test_undo_stops_at_the_start(gm):
    assert "nothing to undo" in gm.refused("/undo")
    assert gm(*DEAL, "/undo 50")["net"] == {"House": 0}


def test_history_has_rolls_their_origins_money_and_undos(gm):
    assert gm("/history")["gm"] == "Nothing yet."
    gm("/rig 10 9", "/play vine-one Mira, Bram 5", "/abort", "/play deathroll Mira 5", "437", "/undo", "/gmroll 1d4")
    history = gm("/history")["gm"]
    for part in ("Mira 2d10 [10 9] = 19 (rigged)", "(program)", "[437] = 437 (typed)", "(program, secret)"):
        assert part in history
    for part in ("5 gp from Mira to the pot", "437 (undone)", "/undo: 437"):
        assert part in history
    assert "/undo" not in gm("/history 1")["gm"]


def test_a_seed_goes_on_after_a_restart(gm, tmp_path):
    unbroken = Gm(tmp_path / "other.db")
    totals = set()
    for _ in range(5):
        gm.restart()
        rolls = gm(BIG_ROLL)["rolls"]
        assert rolls == unbroken(BIG_ROLL)["rolls"]
        totals.add(rolls[0]["total"])
    assert len(totals) == 5
    unbroken.close()


def test_a_command_past_its_budget_of_steps_is_rolled_back(gm, monkeypatch):
    before = gm("/play deathroll Mira 5", "/rig 9 8 7 6 5 4 3 2 1")
    with monkeypatch.context() as patch:
        patch.setattr(limits, "ANSWERS_A_COMMAND", 8)
        assert "more than 8 rolls" in gm.refused("/auto")
    assert gm("/table")["waiting"] == before["waiting"]
    assert [rolled["total"] for rolled in gm("/auto")["rolls"]] == [9, 8, 7, 6, 5, 4, 3, 2, 1]
