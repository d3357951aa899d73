"""The copy that a Foundry world keeps, which every player can read."""

import json

import pytest
from helpers import Gm

from gm_tools.app.public_copy import public_copy, restore
from gm_tools.errors import Refusal

SHEET = "High Roll, wagers\nthe House rolls 1d20\ntop pays x3 if the total is 16 or more\n"


@pytest.fixture
def other(tmp_path):
    table = Gm(tmp_path / "other.db")
    yield table
    table.close()


def money(gm):
    reply = gm("/ledger")
    return reply["gm"], reply["net"], reply["pot"], reply["items"], reply["debts"]


def test_all_that_has_worth_comes_back_and_open_rounds_are_refunded(gm, other, tmp_path):
    (tmp_path / "high.game").write_text(SHEET)
    gm(f"/game add {tmp_path / 'high.game'}", "/purse Mira 50", "/purse Cole 9", '/item Bram "Moon dagger" 30')
    gm("/lend House Cole 20 interest=10%", "/play high-roll Mira 5 top", "/house bones rake=5%")
    gm("/play winds", "/bet Mira 5", "/bet Bram dagger", "/bet Cole 2 on Mira", "/deal", "raise 3", "/bet Edda 4")
    gm("/at cellar", "/play liars-dice Dara, Finn 2")
    assert restore(other.hub.app, public_copy(gm.hub.app)) == ["main", "cellar"]
    gm("/abort", "/at main", "/abort")
    other.restart()
    assert money(other) == money(gm)
    assert "nothing to undo" in other.refused("/undo")
    assert "rake=5%" in other("/house bones")["gm"]
    other("/play high-roll Mira 5 top")


def test_no_secret_changes_a_byte_of_it(gm, other):
    other.seed = 2
    other.restart()
    gm("/npc Sable sharp 50")
    other("/npc Sable crooked 50")
    for each in (gm, other):
        each("/play liars-dice Mira, Bram 5")
    other("/rig Mira 6 6", "/loaded Bram high", "/cheat Mira 6", "/insight Mira Bram", "/macro trick = /rig 1 1")
    assert public_copy(other.hub.app) == public_copy(gm.hub.app)


def test_an_npcs_skills_and_tells_stay_out_of_it(gm):
    gm("/npc Sable crooked 50", "/skill Sable athletics=17", "/play arm-wrestling Mira, Sable 5 rolls=manual")
    copy = public_copy(gm.hub.app)
    assert b"athletics" not in copy and b"crooked" not in copy
    assert not {"Tell", "Regular"} & {kind for kind, *_ in json.loads(copy)["records"]}


@pytest.mark.parametrize("spoil", [lambda data: data[:-9], lambda data: data.replace(b'"net":-500', b'"net":-400')])
def test_a_spoiled_copy_is_refused_whole(gm, other, spoil):
    gm("/play vine-one", "/bet Mira 5")
    with pytest.raises(Refusal, match="cannot be read"):
        restore(other.hub.app, spoil(public_copy(gm.hub.app)))
    assert not other.table.roster.players()
