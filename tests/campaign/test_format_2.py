"""A campaign that was saved in format 2, with a round open at each of two tables.

format-2.txt has the lines that made it.

At main, Mira (50 gp, and 2 gp won), Bram (30 gp) and the NPC Grizel (20 gp) have put 5 gp each into Vine One, with a
rake of 10%. Mira stands on 19, Bram is to choose on 12, and Grizel has 20.

In the cellar, Cole (10 gp, and 20 gp borrowed) and Dara, who has staked a dagger, have 6 gp each in Winds of Fate, and
Edda has 2 gp on Cole. Cole holds three 12s and has checked, and Dara holds 3, 4 and 9.
"""

import shutil
from pathlib import Path

import pytest
from helpers import Gm

SHEET = """High Roll, wagers
the House rolls 1d20
top pays x3 if the total is 16 or more
"""
# Grizel takes 15 gp, less 1 gp 5 sp. Cole gets back twice what he staked, and so does Edda, from the House.
AT_THE_END = {"Mira": -300, "Bram": -500, "Grizel": 850, "Cole": 600, "Dara": -600, "Edda": 200, "House": -250}


@pytest.fixture
def saved(tmp_path):
    gm = Gm(Path(shutil.copyfile(Path(__file__).with_name("format-2.db"), tmp_path / "copy.db")))
    yield gm
    gm.close()


def test_it_opens_whole(saved):
    cellar = saved("/peek")
    assert (cellar["table"], cellar["pot"], cellar["waiting"][0]["who"]) == ("cellar", 2900, "Dara")
    assert "Cole holds in secret: 12 12" in cellar["gm"]
    assert cellar["items"] == {"Dara": ["Moon dagger"]}
    assert cellar["debts"] == [{"from": "Cole", "to": "House", "amount": 2200}]
    assert saved("/at main")["waiting"] == [{"who": "Bram", "options": ["hit", "stand"], "roll": None}]
    assert [*map(saved.purse, ("Mira", "Bram", "Grizel", "Cole"))] == [4700, 2500, 1500, 2400]
    assert "sleight +7" in saved("/skill Mira")["gm"]
    assert saved.table.games["high-roll"].sheet.strip() == SHEET.strip()


def test_both_rounds_are_finished_and_undone_to_the_start(saved):
    ended = saved("check", "/at main", "stand")
    assert (ended["net"], ended["pot"], ended["items"]) == (AT_THE_END, 0, {"Cole": ["Moon dagger"]})
    saved("/at cellar", "/undo 100", "/at main")
    assert saved("/undo 100")["net"] == {"House": 0}
