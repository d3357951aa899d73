import re
from collections import Counter
from itertools import product

import pytest

from gm_tools.analysis import any_game
from gm_tools.analysis.figures import Setup
from gm_tools.analysis.loads import face_chances
from gm_tools.analysis.positions import Budget
from gm_tools.analysis.search import Search, ways_to_fall
from gm_tools.analysis.solo import pot_odds
from gm_tools.analysis.spreads import mean
from gm_tools.engine.loaded_dice import favoured
from gm_tools.engine.requests import Throw
from gm_tools.engine.run import Run
from gm_tools.games import all_games
from gm_tools.sheets.game import game_from


@pytest.mark.parametrize("favours", ["", "high", "low", "4", "9"])
def test_the_chances_are_those_of_the_rule(favours):
    faces = range(1, 7)
    counts = Counter(favoured(tries, favours) for tries in product(faces, repeat=2))
    assert face_chances(faces, favours) == pytest.approx({face: count / 36 for face, count in counts.items()})


@pytest.mark.parametrize(("kind", "way"), [({}, (6, 6)), ({"any_order": True}, (6, 6)), ({"sum_will_do": True}, (12,))])
def test_each_kind_of_throw_is_loaded_for_its_owner_alone(kind, way):
    own, other = (ways_to_fall(Throw(who, (6, 6), **kind), (), {1: "high"}) for who in (1, 2))
    assert (own[way], other[way], sum(own.values())) == pytest.approx(((11 / 36) ** 2, 1 / 36, 1))


def test_a_wager_on_the_houses_loaded_die(gm):
    # The higher of two d24 is even in 3 + 7 + ... + 47 = 300 ways of 576, and an even face returns x1.5.
    asked = gm("/odds single card loaded=high")["gm"]
    assert "even 52.1% 78.1% 75.0% +3.1%" in " ".join(asked.split())
    assert gm("/play single card", "/loaded House high", "/odds")["gm"] == asked
    assert "loaded" not in gm("/odds single card loaded=off")["gm"]


def test_a_round_in_play_counts_the_loaded_dice(gm):
    # Bram has 20 and Mira 11. Her die is a 10 in 19 ways of 100, and each other face in 9.
    gm("/rig 10 10 5 6", "/play vine-one Bram, Mira 5", "stand")
    honest, loaded = gm("/odds")["gm"], gm("/loaded Mira 10", "/odds")["gm"]
    # She hits until she has 20 or more, and only 21 is a profit.
    chance = {face: 0.19 if face == 10 else 0.09 for face in range(1, 11)}
    wins = {21: 1.0, 20: 0.0}
    for total in range(19, 10, -1):
        wins[total] = sum(p * wins.get(total + face, 0) for face, p in chance.items())
    # With honest dice it would be 21.4%.
    assert float(re.search(r"Mira +([\d.]+)%", loaded)[1]) == pytest.approx(100 * wins[11], abs=0.05)
    assert ("Mira's dice loaded for 10" in loaded, "loaded" in honest) == (True, False)


TURNS = """Seven, for a pot
everyone rolls 1d3
each player in turn, while their total is under 5:
    hit: roll 1d3 more
    stand: stop
    over 5 is out
the highest total wins
"""
SECRET = "Cups, for a pot\neveryone rolls 2d3 in secret\na betting round\nthe highest total wins"
TALLY = """Heap, for a pot
repeat 2 times:
    everyone rolls 1d3
    everyone adds the total to their score
the highest score wins
"""


@pytest.mark.parametrize("sheet", [TURNS, SECRET, TALLY], ids=["turns", "secret", "tally"])
@pytest.mark.parametrize("loads", [{1: "high"}, {2: "low"}, {1: "2", 2: "high"}], ids=str)
def test_one_hand_at_a_time_agrees_with_a_search_of_whole_rounds(sheet, loads):
    game = game_from(sheet, {})
    run = Run(game, any_game.deal_of(game, Setup(game.rules())))
    future = Search(Budget(10**7), loads=loads).future(run)
    found = pot_odds.prospects(run, (), loads=loads).players
    assert [each.net for each in found] == pytest.approx([run.net()[who] + mean(future[who]) for who in (1, 2)])
    assert found != pot_odds.prospects(run, ()).players


@pytest.mark.parametrize("game", ["vine one", "bones", "gambit", "dice poker", "drop dead", "ship"])
def test_a_pot_that_is_solved_by_its_hands_is_exact_and_leaves_the_honest_odds_alone(gm, game):
    honest = gm(f"/odds {game}")["gm"]
    assert "Exact, not sampled." in gm(f"/odds {game} loaded=high")["gm"]
    any_game._before.cache_clear()
    assert gm(f"/odds {game}")["gm"] == honest


def test_the_seat_with_loaded_dice_is_named_before_the_deal(gm):
    reply = gm("/play dwindle", "/bet Bram 5", "/bet Mira 5", "/loaded Mira high", "/odds")
    rows = {row.split()[0]: row.split() for row in reply["gm"].splitlines()}
    assert (rows["Bram"][4][0], rows["Mira"][4][0], reply["public"], reply["copy"] or "") == ("-", "+", [], "")


def test_cards_are_not_loaded(gm):
    assert "change nothing" in gm("/odds blackjack loaded=high")["gm"]


@pytest.mark.parametrize("game", sorted(all_games().keys() - {"blackjack", "stakes"}))
def test_every_game_with_dice_has_a_worth(gm, monkeypatch, game):
    monkeypatch.setattr("gm_tools.analysis.any_game.WORK_WITH_LOADS", 5_000)
    assert "if honest" in gm(f"/odds {game} loaded=3")["gm"]


def test_a_bad_load_is_refused(gm):
    assert "high, low, a face" in gm.refused("/odds swind loaded=heavy")
