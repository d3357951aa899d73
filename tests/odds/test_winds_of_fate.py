import pytest
from played_out import ANTE, CALL, FOLD, antes, check_before, check_now, check_values, each, position

from gm_tools.games.winds_of_fate import GAME
from gm_tools.odds import winds_of_fate
from gm_tools.rules.requests import Choice

RAISE = Choice("raise", ANTE)
OPENED = [each(12, 1, 6, 6), RAISE, CALL, CALL, FOLD]
LEVEL = [each(3, 3, 3, 1), *[CALL] * 4, ((4, 5), (5, 4), (4, 5), (7, 9)), *[CALL] * 4]


@pytest.mark.parametrize(("players", "rules"), [(3, {"rake": "5%"}), (2, {"rake": "50%"})])
def test_each_seat_agrees_with_play(players, rules):
    check_before(GAME, players, **rules)


@pytest.mark.parametrize(
    ("answers", "in_hand"),
    [([], each(12, None, 1, None)), ([each(12, 1, 6, 6), FOLD, RAISE], ()), (OPENED, ()), (LEVEL, each(9, None, None))],
)
def test_a_round_in_play_agrees_with_play(answers, in_hand):
    assert "no secret dice" in check_now(GAME, antes(GAME, 4, rake="5%"), answers, in_hand).basis


def test_the_odds_in_play_use_the_secret_dice_and_say_so():
    run = position(GAME, antes(GAME, 4), [*OPENED, ((12, 11), (1, 1), (7, 8)), RAISE])
    found = winds_of_fate.now(run, ())
    assert [(each.chance, each.net / ANTE) for each in found.players] == [(0, -3), (1, 7), (0, -3), (0, -1)]
    assert "use the secret dice" in found.basis


def test_the_options_before_the_secret_dice_agree_with_play():
    values = check_values(GAME, antes(GAME, 3, rake="10%"), lambda _: [each(1, 12, 2), RAISE])
    assert [*values] == [CALL, RAISE, FOLD]


def test_the_options_agree_with_play_over_the_dice_that_rivals_may_hold():
    def answers(random):
        first, third = ((random.randint(1, 12), random.randint(1, 12)) for _ in range(2))
        return [*OPENED, (first, (1, 9), third), RAISE]

    assert check_values(GAME, antes(GAME, 4), answers)[FOLD] == -2 * ANTE


def test_the_options_give_away_no_rival_dice():
    deal = antes(GAME, 4)
    runs = (position(GAME, deal, [*OPENED, ((3, 4), rival, rival)]) for rival in ((1, 1), (2, 9)))
    first, second = (winds_of_fate.values(run.request, deal.rules) for run in runs)
    assert first == second
