"""The odds of a sheet from the play of one hand, against the search through whole rounds, and against arithmetic."""

from math import comb
from random import Random

import pytest
from msgspec.structs import replace
from played_out import CALL, FOLD, STAKE, STAND, assert_before_agrees, assert_now_agrees, figures, position, prospects

from gm_tools import analysis
from gm_tools.analysis import any_game
from gm_tools.analysis.figures import Setup
from gm_tools.analysis.npcs import choices
from gm_tools.analysis.npcs.styles import STYLES
from gm_tools.analysis.positions import Budget
from gm_tools.analysis.search import Search
from gm_tools.analysis.secrets import Imagination
from gm_tools.analysis.simulation import random_faces
from gm_tools.analysis.solo import pot_odds, wager_odds
from gm_tools.analysis.spreads import mean
from gm_tools.engine.actions import Choice
from gm_tools.engine.deal import Bet
from gm_tools.engine.requests import Choose, Ruling
from gm_tools.games import all_games
from gm_tools.games.common.actions import USUAL_ACTIONS
from gm_tools.sheets.game import game_from

POKER, SHIP = all_games()["dice-poker"], all_games()["ship-captain-crew"]
SMALL = {
    "soft": """a 1 counts 3 unless that goes over 5
everyone rolls 1d3
each player in turn, while their total is under 5:
    hit: roll 1d3 more
    stand: stop
    over 5 is out
the highest total wins""",
    "kept": """each player in turn:
    take 2d3
    repeat 2 times:
        roll the rest
        set aside every 3
        again: carry on
        stand: stop
the highest total wins""",
    "swapped": """everyone rolls 2d2
each player in turn:
    swap FACES: roll them again
    stand: stop
the lowest total wins""",
    "tallied": """everyone takes 1d2+1d3
repeat 2 times:
    everyone with dice in turn:
        roll the rest
        if no die shows 2: score the total
        discard every 2
the highest score wins""",
}


def sheet(lines, title="New, for a pot"):
    return game_from(f"{title}\n{lines}", USUAL_ACTIONS)


@pytest.mark.parametrize("name", SMALL)
@pytest.mark.parametrize("seed", range(3))
def test_every_position_of_a_round_agrees_with_the_search(name, seed):
    random, players = Random(seed), 3 if name == "soft" else 2
    run = position(sheet(SMALL[name]), texts={"rake": "10%"}, bets=players)
    search = Search(Budget(10**8))
    while run.request is not None:
        future, so_far = search.future(run), run.net()
        nets = {each.who: each.net for each in pot_odds.prospects(run, ()).players}
        assert nets == pytest.approx({who: so_far[who] + mean(future[who]) for who in future}, abs=1e-3)
        if isinstance(request := run.request, Choose):
            values, who = pot_odds.hint(run, request).values, request.who
            searched = {choice: so_far[who] + mean(search.after(run, choice)[who]) for choice in values}
            assert values == pytest.approx(searched, abs=1e-3)
            run.answer(random.choice([*values]))
        else:
            run.answer(random_faces(request, random))


@pytest.mark.parametrize("game", ["bones", "ship-captain-crew", "gambit"])
def test_two_seats_are_exact_and_agree_with_play(game):
    assert_before_agrees(all_games()[game], {}, 2, count=400)


def test_a_fouled_stake_stays_in_the_pot():
    run = position(all_games()["bones"], [((6, 6, 6), (6, 6, 5), (3, 4, 4)), STAND, Ruling("foul", 1)], bets=3)
    assert prospects(run)[1] == (0, -STAKE)
    assert_now_agrees(run, count=400)


def test_a_barred_seat_cannot_win():
    start = position(all_games()["bones"], bets=3)
    run = type(start)(start.game, replace(start.deal, barred=(1,)))
    for answer in (((6, 6, 6), (6, 6, 5), (6, 6, 5)), STAND, STAND):
        run.answer(answer)
    assert prospects(run)[1] == pytest.approx((0, -STAKE))


def test_loaded_dice_are_not_given_the_honest_figures():
    found = any_game.before(SHIP, Setup(SHIP.rules(), loads=((1, "high"),)))
    honest = any_game.before(SHIP, Setup(SHIP.rules()))
    assert found.figures[0].returns > honest.figures[0].returns + 0.1


def test_a_loop_that_is_not_sat_out_is_not_taken_one_hand_at_a_time():
    lines = """everyone rolls 1d2
repeat while anyone's total is under 2:
    everyone rolls 1d2 more
the highest total wins"""
    # Two 2s tie. Otherwise both roll again, and tie from equal starts half the time, and from the others a quarter.
    assert figures(sheet(lines))["seat 1"].chance == pytest.approx((1 - 1 / 4 - 1 / 8 - 1 / 8) / 2)


@pytest.mark.parametrize(
    ("dice", "holds", "chance"),
    [
        ("100d6", "the total is even", 1 / 2),
        ("20d6", "three dice show 6", comb(20, 3) * 5**17 / 6**20),
        ("10d6", "all dice match", 6**-9),
        ("4d20", "all dice differ", 19 * 18 * 17 / 20**3),
        ("1d10000", "the total is over 9000", 0.1),
    ],
)
def test_large_wager_tables_are_exact(dice, holds, chance):
    run = position(sheet(f"the House rolls {dice}\nit pays x2 if {holds}", "New, wagers"), bets=[Bet(1, STAKE, "it")])
    assert wager_odds.prospects(run, ()).players[0].chance == pytest.approx(chance)


def swapped(own, rivals, named):
    answers = [(rivals, own), CALL, CALL, Choice("swap", numbers=named), (2, 3)]
    return position(POKER, answers, bets=2)


def test_which_faces_a_rival_swapped_changes_no_hint_and_no_imagined_round():
    runs = [swapped((6, 6, 6, 1, 2), *rival) for rival in (((1, 1, 1, 4, 5), (4, 5)), ((6, 6, 1, 2, 3), (6, 6)))]
    hints = [analysis.hint(run, run.request) for run in runs]
    imagined = [Imagination(run, 2).round(Budget(1000)).answers for run in runs]
    assert hints[0] == hints[1]
    assert imagined[0] == imagined[1]


@pytest.mark.parametrize(
    ("own", "expected"), [((6, 6, 6, 1, 2), Choice("swap", numbers=(1, 2))), ((5, 5, 5, 5, 5), STAND)]
)
def test_a_sharp_npc_keeps_its_matching_dice(own, expected):
    run = swapped(own, (1, 1, 1, 4, 5), (4, 5))
    assert {choices.choose(STYLES["sharp"], run, run.request, Random(seed)) for seed in range(40)} == {expected}


def test_a_hint_in_betting_counts_on_the_swap_to_come():
    run = position(POKER, [((6, 6, 6, 6, 1), (1, 2, 3, 4, 6))], bets=2)
    values = analysis.values(run, run.request)
    assert values[CALL] > 0.8 * STAKE
    assert values[FOLD] == -STAKE


@pytest.mark.parametrize(("sixes", "expected"), [(3, "again"), (4, "hold")])
def test_in_a_long_game_a_haul_is_banked_once_it_passes_twenty(sixes, expected):
    lines = """repeat:
    each player in turn:
        set their haul to 0
        repeat:
            roll 1d6
            if the die shows 1: stop
            add the total to their haul
            again: carry on
            hold: score their haul, then stop
    anyone whose score reaches 100 wins"""
    run = position(sheet(lines), [(6,), Choice("again")] * (sixes - 1) + [(6,)], bets=2)
    assert analysis.best_action(run, run.request) == expected


def test_the_odds_of_a_contest_count_the_skills_of_those_who_sit_at_it(gm):
    gm("/skill Mira strength=+30", "/play arm-wrestling", "/bet Bram 5", "/bet Mira 5")
    assert [figure["chance"] for figure in gm("/odds")["odds"]] == [0, 1]


THIRD_DIE = "the House rolls 2d6\nif the House's total is under 7: the House rolls 1d6 more\n"


@pytest.mark.parametrize(
    ("kind", "lines"),
    [
        ("against the House", "each player in turn:\n  roll 3d6\n  lose a die\n  if the total is over 7: they win"),
        ("against the House", f"{THIRD_DIE}each player in turn:\n  if the House has 3 dice: they win"),
        ("wagers", f"{THIRD_DIE}new pays x2 if the House has 3 dice"),
    ],
)
def test_exact_odds_know_which_die_is_lost_and_how_many_the_house_has(kind, lines):
    """Two dice come to over 7 in 15 of their 36 falls, and to under 7 in as many."""
    figure = figures(sheet(lines, f"New, {kind}"))["new"]
    assert (figure.chance, figure.margin) == (pytest.approx(15 / 36), 0)


def test_exact_odds_follow_which_of_two_unlike_dice_with_one_face_is_rolled_again():
    lines = "the House rolls 1d2+1d4\n" + "the House rolls the lowest die again\n" * 2
    game = sheet(f"{lines}new pays x2 if the total is over 4", "New, wagers")

    def chance(dice, rerolls):
        """The first of the lowest dice is rolled again, and then lies last."""
        if not rerolls:
            return sum(face for _, face in dice) > 4
        low, other = sorted(dice, key=lambda die: die[1])
        return sum(chance([other, (low[0], face)], rerolls - 1) for face in range(1, low[0] + 1)) / low[0]

    expected = sum(chance([(2, one), (4, two)], 2) for one in (1, 2) for two in (1, 2, 3, 4)) / 8
    assert figures(game)["new"].chance == pytest.approx(expected)
