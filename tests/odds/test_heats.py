"""Sheets whose pot is decided in heats, against arithmetic and rounds that are played out."""

import pytest
from played_out import CALL, STAKE, assert_before_agrees, assert_now_agrees, each, figures, position, prospects, values

from gm_tools.games import all_games
from gm_tools.games.dwindle import DICE
from gm_tools.sheets.game import game_from


def pot(*lines):
    return game_from("\n".join(("Heats, for a pot", *lines)), {})


def lowest_out(dice):
    return f"everyone rolls {dice}", "the lowest total is out unless that is everyone", "a betting round"


ROLL_OFF = "repeat:", "    everyone rolls 1d4", "    everyone but the highest total is out"


def test_a_roll_off_is_exact_at_a_full_table():
    for figure in figures(pot(*ROLL_OFF), players=40).values():
        assert (figure.margin, figure.chance, figure.returns) == pytest.approx((0, 1 / 40, 1))


def test_a_die_in_hand_counts_in_a_roll_off_that_has_come_round_again():
    run = position(pot(*ROLL_OFF), [each(2, 2, 1)], bets=3)
    # A 3 beats two faces and is level with one.
    assert [chance for chance, _ in prospects(run, each(3, None)).values()] == pytest.approx([5 / 8, 3 / 8, 0])


def test_dwindle_as_a_sheet_has_the_odds_of_dwindle():
    lines = [line for die in DICE[:-1] for line in lowest_out(f"1d{die}")]
    games = pot(*lines, "everyone rolls 1d4", "the highest total wins"), all_games()["dwindle"]
    answers = [each(5, 9, 9, 70, 80), *[CALL] * 4]
    sheet, own = (prospects(position(game, answers, bets=5), each(3, None, 20, None)) for game in games)
    assert sheet == {who: pytest.approx(pair) for who, pair in own.items()}


def test_heats_of_several_dice_agree_with_play():
    game = pot(*lowest_out("2d3"), "everyone rolls 2d2", "the best hand wins")
    assert_before_agrees(game, {"rake": "40%"}, players=4, count=300)
    assert_now_agrees(position(game, bets=3), ((1, None), (None, None), (3, 2)), count=300)


def test_a_hint_counts_the_dice_that_lie_on_the_table():
    game = pot("everyone rolls 1d6", "a betting round", "everyone but the highest total is out", *ROLL_OFF)
    assert values(position(game, [each(6, 6, 1)], bets=3))[CALL] == pytest.approx(STAKE / 2)
