"""A fight or a race under pace=steps."""

import pytest
from helpers import Gm
from steady_play import opening

from gm_tools.app.requests import User
from gm_tools.games import all_games

PAUSED = [{"who": "House", "options": ["step"], "roll": None}]
FIGHT = "/play fight pace=steps Mira, Bram, Cole 5"


def faces(reply):
    return [rolled["faces"] for rolled in reply["rolls"]]


@pytest.mark.parametrize("game", [game.id for game in all_games().values() if game.has_pauses])
def test_stepping_through_restarts_tells_what_the_whole_round_tells(tmp_path, game):
    whole, stepped = Gm(tmp_path / "whole.db"), Gm(tmp_path / "stepped.db")
    at_once = whole(opening(all_games()[game]))
    assert not at_once["waiting"]
    rig = " ".join(str(face) for throw in faces(at_once) for face in throw)
    replies = [stepped(f"/rig {rig}", f"/house {game} pace=steps", opening(all_games()[game]))]
    while replies[-1]["waiting"]:
        assert replies[-1]["waiting"] == PAUSED
        stepped.restart()
        replies.append(stepped("/next"))
    assert len(replies) > 3
    assert "\n".join(text for reply in replies for text in reply["public"]) == "\n".join(at_once["public"])
    assert replies[-1]["net"] == at_once["net"]
    whole.close()
    stepped.close()


def test_nothing_later_is_rolled_at_a_pause(gm):
    assert faces(gm("/rig 18 9 3", FIGHT)) == [[18], [9], [3]]
    assert faces(gm("/rig 2", "")) == [[2]]
    assert gm("/undo")["waiting"] == PAUSED
    assert faces(gm("/rig clear", "/rig 1", "/step")) == [[1]]
    assert not gm("/step all")["waiting"]
    assert gm("/again")["waiting"] == PAUSED


def test_a_reroll_comes_back_to_the_same_pause(gm):
    gm("/rig 18 9 3 2 2", FIGHT, "/step", "/step")
    reply = gm("/rig 20 1 1", "/reroll Mira")
    assert (faces(reply), reply["waiting"]) == ([[20], [1, 1]], PAUSED)
    assert gm("/rig 2", "/step")["rolls"][0]["who"] == "Cole"


def test_a_palmed_die_is_the_next_blow(gm):
    gm("/rig 18 9 3", FIGHT, "/loaded Bram high")
    assert gm("/cheat Mira 20")["waiting"] == PAUSED
    assert faces(gm("/step"))[0] == [20]


def test_rulings_between_blows(gm):
    reply = gm("/rig 18 9 3", FIGHT, "/foul Mira")
    assert (reply["rolls"], reply["waiting"]) == ([], PAUSED)
    reply = gm("/winner Cole")
    assert (reply["net"]["Cole"], reply["waiting"]) == (1000, [])
    assert "hp" not in "".join(reply["public"])


def test_enter_copies_what_waits_before_it_goes_on(tmp_path):
    gm = Gm(tmp_path / "night.db", target="ffxiv")
    names = ", ".join(f"{letter * 20}" for letter in "ABCDEFGH")
    assert len(gm(f"/play fight pace=steps {names} 5")["public"]) > 1
    while gm.hub.copier.outbox.waiting:
        assert not gm("")["rolls"]
    assert gm("")["rolls"]
    gm.close()


def test_where_people_roll_there_is_no_pause(gm):
    reply = gm("/play fight pace=steps rolls=manual Mira, Bram 5", "18 3")
    assert reply["waiting"] == [{"who": "Mira", "options": [], "roll": "1d20"}]
    assert "not paused" in gm.refused("/step")


def test_the_last_die_that_people_roll_brings_its_outcome_at_once(gm):
    reply = gm("/play drinking-contest pace=steps rolls=manual Mira, Bram 5", "18", "3")
    assert "strike" in "".join(reply["public"])
    assert [wait["roll"] for wait in reply["waiting"]] == ["1d20", "1d20"]


def test_only_the_gm_goes_on(gm):
    gm(FIGHT)
    assert "paused" in gm("/table")["gm"]
    assert not gm.send("Mira: /step")["rolls"]
    users = User("foundry:gm", "Gamemaster", is_gm=True), User("foundry:u1", "Mira")
    assert [[button.line for button in gm.hub.app.view(user, {}).buttons] for user in users] == [
        ["step", "step all"],
        [],
    ]
