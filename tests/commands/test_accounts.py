import csv

import pytest


@pytest.fixture
def night(gm):
    """Mira wins 5 gp and loses 1, and Bram, who has a purse, loses 4."""
    gm("/purse Bram 20", "/rig 6 6 5 6 6 5", "/play homunculus Mira 10 high, Bram 4 low", "/bet Mira 1 low", "/deal")
    return gm


def words(text):
    return [" ".join(row.split()) for row in text.split("\n")]


def test_statistics(night):
    assert words(night("/stats")["gm"])[-1] == "All games 2 15 gp 0 gp"
    assert "won 1 of 2 rounds, staked 11 gp, and stands at +4 gp" in night("/mystats mira")["gm"]
    assert words(night("/toprich")["gm"]) == ["1. Mira +4 gp", "2. Bram -4 gp"]
    assert words(night("/toppoor")["gm"]) == ["1. Bram -4 gp", "2. Mira +4 gp"]
    assert words(night("/undo", "/stats")["gm"])[-1] == "All games 1 14 gp -1 gp"


def test_a_fine_for_slander_is_not_called_a_gift(gm):
    gm("/rig 10 10 10 10", "/play vine one Mira, Bram 5", "stand", "stand", "/accuse Mira Bram")
    assert "at -5 gp, counting -5 gp in gifts and fines" in gm("/settle")["copy"]


def test_settle_closes_the_night(night):
    reply = night("/give Mira Bram 1", "/bet Bram 2 low", "/settle")
    assert "at +3 gp, counting -1 gp in gifts and fines" in reply["copy"]
    assert "Mira: add 3 gp." in reply["gm"]
    assert "Bram: the purse holds 17 gp." in reply["gm"]
    assert reply["net"] == {"Mira": 400, "Bram": -400, "House": 0}
    assert "Nothing has been played" in night.refused("/settle")
    assert "Mira -2 gp." in night.told("/set theme terse", "/rig 6 6 5", "/bet Mira 2 low", "/deal", "/settle")


def test_settle_does_not_pay_a_cash_out_twice(night):
    assert "Mira: nothing to add or take off." in night("/cashout Mira", "/settle")["gm"]


def test_settle_waits_for_the_round(gm):
    gm("/rig 2 2", "/play swind Mira 5")
    assert "round is in play" in gm.refused("/settle")


def test_export(night, tmp_path):
    names = ["=1+1", "+7", "-x", "@SUM(A1)", "007", "Mar 1", "TRUE"]
    night(*(f'/purse "{name}" 1' for name in (*names, "Zoë, the Bold;=1")), f"/export {tmp_path / 'night.csv'}")
    assert (tmp_path / "night.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "night.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert [*rows] == ["Bram", "Mira", *(f"'{name}" for name in names), "Zoë, the Bold;=1", "House"]
    assert (rows["Bram"]["purse (cp)"], rows["Bram"]["all time (cp)"]) == ("1600", "-400")
    assert "exists already" in night.refused(f"/export {tmp_path / 'night.csv'}")


def test_the_ledger_shown_to_players_has_no_purses(night):
    assert night.told("/show ledger") == "Tonight so far: Bram -4 gp, Mira +4 gp, House 0 gp."


def test_the_players_ledger_says_that_a_stake_is_not_lost_yet(gm):
    shown = gm("/play vine one", "/bet Cole 5", "/show ledger")["copy"]
    assert "Cole -5 gp" in shown and "Staked now, and counted as lost above: 5 gp." in shown
