"""Palmed, turned and loaded dice, who notices them, and that nobody else can."""

from collections import Counter

import pytest
from helpers import Gm
from steady_play import next_line, opening, play_out

from gm_tools.app.requests import User
from gm_tools.engine.cards import SUITS
from gm_tools.games import all_games

MIRA, BRAM = User("foundry:1", "Mira"), User("foundry:2", "Bram")
LETTERS = str.maketrans({symbol: letter for letter, symbol in SUITS.items()})


def faces(reply, who="Mira"):
    return [face for roll in reply["rolls"] if roll["who"] == who for face in roll["faces"]]


@pytest.fixture
def seated(gm):
    gm("/play vine one", "/bet Mira, Bram 5")
    return gm


def test_a_die_is_palmed_once_and_for_the_next_round(seated):
    assert faces(seated("/cheat Mira 10", "/rig 2 3 4 5", "/deal")) == [10, 3]
    assert faces(seated("/rig 2", "hit")) == [2]


def test_a_palmed_face_waits_for_a_die_that_can_show_it_and_not_past_the_round(seated):
    assert faces(seated("/cheat Mira 12", "/rig 2 3 4 5", "/deal")) == [2, 3]
    assert faces(seated("stand", "stand", "/rig 2 3", "/play winds Mira, Bram 5")) == [2]


def test_a_typed_die_can_be_palmed_and_one_in_public_chat_cannot(gm):
    gm("/play vine one rolls=manual Mira, Bram 5", "/cheat Mira 10")
    reply = gm("Random! Mira rolls a 2 (out of 10).")
    assert faces(reply) == [2] and "stays in the sleeve" in reply["gm"]
    assert faces(gm("3")) == [10]


def test_a_card_is_palmed(gm):
    reply = gm("/play blackjack gamble=off", "/bet Mira 10", "/cheat Mira AS", "/rig 2C KH 9H 9D", "/deal")
    assert reply["net"]["Mira"] == 1500


def test_a_seats_rig_comes_before_the_common_one(seated):
    reply = seated("/rig 1 2 3", "/rig Bram 9", "/deal")
    assert (faces(reply), faces(reply, "Bram")) == ([1, 2], [9, 3])
    assert "Rigged next for Mira: 4" in seated("/rig Mira 4")["gm"]
    assert "Rigged" not in seated("/rig clear")["gm"]


# Twice 1/6 less 1/36 of two rolls show a given face, and 1/36 have a 1 as the higher.
@pytest.mark.parametrize(("favours", "ones", "sixes"), [("high", 1, 11), ("low", 11, 1), ("6", 5, 11), ("off", 6, 6)])
def test_loaded_dice_fall_as_two_rolls_do(seated, favours, ones, sixes):
    seated(f"/loaded Mira {favours}")
    with seated.table.campaign.transaction():
        counts = Counter(seated.table.chance.faces((6,) * 3_600, 1)[0])
    assert (counts[1], counts[6]) == (pytest.approx(100 * ones, abs=90), pytest.approx(100 * sixes, abs=90))


def test_loaded_dice_leave_rigged_faces_alone(seated):
    assert faces(seated("/loaded Mira high", "/rig 1 2 3 4", "/deal")) == [1, 2]


@pytest.mark.parametrize(("total", "told"), [(9, ["Bram"]), (10, [])])
def test_a_higher_passive_score_notices(seated, total, told):
    reply = seated(f"/cheat Mira 10 roll={total}")
    assert ([*reply["whispers"]], reply["public"]) == (told, [])


def test_someone_who_sits_down_later_notices_at_the_deal(seated):
    assert [*seated("/cheat Mira 10 roll=2", "/bet Cole 5", "/deal")["whispers"]] == ["Cole"]


def test_the_check_leaves_the_rig_alone(seated):
    assert faces(seated("/rig 2 3 4 5", "/cheat Bram 10", "/deal")) == [2, 3]


def test_a_player_asks_and_the_gm_answers(seated):
    seated("/rig 2 3 4 5", "/deal")
    asked = seated.run("cheat 2 to 10", MIRA)
    assert not asked.public and "/allow" in asked.notes[0]
    assert [*seated("/deny")["whispers"]] == ["Mira"] and "Nobody" in seated.refused("/allow")
    seated.run("cheat 2 to 10", MIRA)
    assert "13" in seated.told("/allow roll=20")


def test_what_a_player_may_not_do(seated):
    seated("/rig 2 3 4 5", "/deal", "/house all cheating=on")
    assert "Only the GM" in seated.run("cheat 10 roll=20", MIRA).refusal.message
    assert "yourself" in seated.run("cheat Bram 1", MIRA).refusal.message
    assert "Everyone can read" in seated.send("Mira: !cheat 10")["gm"]
    assert seated.run("cheat 10", MIRA).ok
    seated("/house all cheating=off")
    assert "cheating=off" in seated.run("cheat 10", MIRA).refusal.message


def test_secret_dice_are_not_rerolled_in_public(gm):
    gm("/rig 1 2 3 4 5 6", "/play winds Mira, Bram 5", "check all", "/luck Mira 1")
    assert "Everyone can read" in gm.send("Mira: !reroll 3")["gm"]
    reply = gm.run("reroll 3", MIRA)
    assert [*reply.whispers] == ["Mira"] and "3" not in "".join(reply.public)


def table_of_three(path):
    gm = Gm(path)
    gm("/buyin Mira, Bram 500", "/npc Cole reckless 500")
    return gm


def what_bram_gets(gm, reply):
    return reply["public"], reply["whispers"].get("Bram"), gm.hub.app.view(BRAM, {})


def watched(gm, line):
    seen = [what_bram_gets(gm, reply := gm(line))]
    rolls = reply["rolls"]
    while reply["waiting"]:
        seen.append(what_bram_gets(gm, reply := gm(next_line(gm))))
        rolls += reply["rolls"]
    return seen, rolls


@pytest.mark.parametrize(
    "cheat", ["/cheat Mira 1 roll=30", "/cheat Mira AS roll=30", "/loaded Mira high", "/loaded House 1"]
)
@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_an_unnoticed_cheat_looks_like_an_honest_round(tmp_path, game, cheat):
    crooked, honest = table_of_three(tmp_path / "crooked.db"), table_of_three(tmp_path / "honest.db")
    assert not crooked(cheat)["public"]
    seen, rolls = watched(crooked, opening(game))
    fallen = [face for roll in rolls for face in roll["faces"] or [roll["formula"].translate(LETTERS)]]
    honest(f"/rig {' '.join(map(str, fallen))}")
    assert watched(honest, opening(game))[0] == seen


@pytest.mark.parametrize(
    ("game", "rig", "turn"),
    [("winds-of-fate", "1 2 3 {} 5 6 7 8 9", "4 to 12"), ("liars-dice", "{} 2 2 3 3 4 4 4 5 5 6 6 6 1 1", "4 to 6")],
)
def test_a_secret_die_that_is_turned_after_a_choice_shows_nowhere(tmp_path, game, rig, turn):
    old, _, new = turn.split()
    tables = table_of_three(tmp_path / "crooked.db"), table_of_three(tmp_path / "honest.db")
    for gm, face in zip(tables, (old, new), strict=True):
        gm(f"/rig {rig.format(face)}", opening(all_games()[game], ("Mira", "Bram", "Cole")))
        while not gm.table.dealer.run.hidden():
            gm("call")
        gm(next_line(gm))
    crooked, honest = tables
    assert what_bram_gets(crooked, crooked(f"/cheat Mira {turn} roll=30")) == ([], None, honest.hub.app.view(BRAM, {}))
    more = "/rig " + "2 3 4 5 6 " * 10
    assert [play_out(gm, more)[1:][-1]["net"] for gm in tables] == [honest("/table")["net"]] * 2
    assert crooked("/copy round")["copied"] == honest("/copy round")["copied"]


def test_a_secret_die_that_is_turned_while_its_owner_may_swap_it_shows_nowhere(gm):
    gm("/rig 4 1 2 1 5 4 3 4 2 5", "/play dice poker Mira, Bram 1", "check", "check")
    reply = gm("/cheat Mira 4 to 6 roll=30")
    assert (reply["public"], [*reply["whispers"]]) == ([], ["Mira"])
    assert gm("swap 6")["public"]


@pytest.mark.parametrize(
    "secret", ["/cheat Mira 6 roll=30", "/cheat Mira 4 to 6", "/loaded Mira 6", "/insight Mira Bram"]
)
def test_the_table_hears_nothing_when_a_secret_is_undone_or_redone(gm, secret):
    gm("/rig 4 1 2 1 5 4 3 4 2 5", "/play dice poker Mira, Bram 1", "check", "check", secret)
    for reply in gm("/undo"), gm("/redo"):
        assert (reply["public"], reply["whispers"].get("Bram")) == ([], None)


def test_the_one_player_left_by_a_foul_does_not_share_the_pot(gm):
    reply = gm("/play gambit Mira, Bram 5", "raise 5", "fold", "/foul Mira")
    assert "shares" not in "".join(reply["public"])
    assert (reply["net"]["Mira"], reply["net"]["Bram"]) == (-1000, 1000)
