import pytest
from pot_odds import ANTE, assert_before_agrees, assert_now_agrees, position

from gm_tools.games.four_five_six import GAME
from gm_tools.odds.four_five_six import now

MISS, ONE_TWO_THREE, FIVE_POINTS, TRIPLE_SIX = ((1, 2, 4),), ((1, 2, 3),), ((2, 2, 5),), ((6, 6, 6),)


def order(*faces):
    return tuple((face,) for face in faces)


@pytest.mark.parametrize(("players", "rules"), [(2, {"ties": "split"}), (3, {"rake": "10%"})])
def test_odds_before_the_deal_agree_with_play(players, rules):
    assert_before_agrees(GAME, players, **rules)


@pytest.mark.parametrize(
    ("answers", "in_hand", "rules"),
    [
        ([], order(99, None, 2), {}),
        ([order(5, 70, 5)], order(None, 80), {}),
        ([order(1, 2, 3)], (), {"ties": "split", "rake": "40%"}),
        ([order(3, 2, 1), ONE_TWO_THREE, MISS, MISS], ((1, 2, None),), {}),
        ([order(3, 2, 1), FIVE_POINTS, FIVE_POINTS, MISS], ((4, None, None),), {}),
        ([order(3, 2, 1), FIVE_POINTS, ONE_TWO_THREE, FIVE_POINTS, MISS], (), {"rake": "5%"}),
    ],
)
def test_odds_in_a_round_agree_with_play(answers, in_hand, rules):
    assert_now_agrees(position(GAME, 3, answers, **rules), in_hand)


def test_the_last_throw_against_triple_sixes():
    run = position(GAME, 2, [order(2, 1), TRIPLE_SIX, MISS, MISS], ties="split")
    first, last = now(run, ()).players
    assert (first.chance, last.chance) == pytest.approx((209 / 216, 6 / 216))
    assert last.net == pytest.approx(ANTE * (6 - 209) / 216)


def test_a_roll_for_the_order_is_worth_the_average_of_what_may_follow():
    def nets(faces, answers=()):
        return [each.net for each in now(position(GAME, 3, answers), faces).players]

    cases = [nets((), [order(40, face, 40)]) for face in range(1, 100)]
    assert nets(order(40, None, 40)) == pytest.approx([sum(column) / 99 for column in zip(*cases, strict=True)])


def test_a_full_table_shares_the_whole_pot():
    players = now(position(GAME, 40, [order(*range(1, 41))]), ()).players
    assert sum(each.chance for each in players) == pytest.approx(1)
