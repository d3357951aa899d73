import pytest
from played_out import (
    CALL,
    FOLD,
    STAKE,
    assert_before_agrees,
    assert_now_agrees,
    assert_values_agree,
    each,
    position,
    values,
)

from gm_tools.analysis import evaluator
from gm_tools.engine.actions import Choice
from gm_tools.games.winds_of_fate import GAME

RAISE = Choice("raise", STAKE)
OPENED = [each(12, 1, 6, 6), RAISE, CALL, CALL, FOLD]
LEVEL = [each(3, 3, 3, 1), *[CALL] * 4, ((4, 5), (5, 4), (4, 5), (7, 9)), *[CALL] * 4]


@pytest.mark.parametrize(("players", "rules"), [(3, {"rake": "5%"}), (2, {"rake": "50%"})])
def test_each_seat_agrees_with_play(players, rules):
    assert_before_agrees(GAME, rules, players)


@pytest.mark.parametrize(
    ("answers", "in_hand"),
    [([], each(12, None, 1, None)), ([each(12, 1, 6, 6), FOLD, RAISE], ()), (OPENED, ()), (LEVEL, each(9, None, None))],
)
def test_a_round_in_play_agrees_with_play(answers, in_hand):
    assert "secret" not in assert_now_agrees(position(GAME, answers, {"rake": "5%"}, bets=4), in_hand).basis


def test_the_odds_in_play_use_the_secret_dice_and_say_so():
    run = position(GAME, [*OPENED, ((12, 11), (1, 1), (7, 8)), RAISE], bets=4)
    found = evaluator(GAME).now(run, ())
    assert [(one.chance, one.net / STAKE) for one in found.players] == [(0, -3), (1, 7), (0, -3), (0, -1)]
    assert "use the secret dice" in found.basis


def test_the_options_before_the_secret_dice_agree_with_play():
    found = assert_values_agree(lambda _: position(GAME, [each(1, 12, 2), RAISE], {"rake": "10%"}, bets=3))
    assert [*found] == [CALL, RAISE, FOLD]


def test_the_options_agree_with_play_over_the_dice_that_rivals_may_hold():
    def start(random):
        first, third = ((random.randint(1, 12), random.randint(1, 12)) for _ in range(2))
        return position(GAME, [*OPENED, (first, (1, 9), third), RAISE], bets=4)

    assert assert_values_agree(start)[FOLD] == -2 * STAKE


def test_the_options_give_away_no_rival_dice():
    runs = (position(GAME, [*OPENED, ((3, 4), rival, rival)], bets=4) for rival in ((1, 1), (2, 9)))
    first, second = map(values, runs)
    assert first == second
