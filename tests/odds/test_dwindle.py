from itertools import product
from math import prod

import pytest
from msgspec.structs import replace
from played_out import (
    CALL,
    FOLD,
    STAKE,
    again,
    assert_before_agrees,
    assert_now_agrees,
    assert_values_agree,
    each,
    position,
)

from gm_tools import analysis
from gm_tools.analysis.figures import Setup
from gm_tools.engine import betting
from gm_tools.engine.actions import Choice, Option
from gm_tools.games.dwindle import DICE, GAME

RAISED = [each(50, 60, 70, 80, 1), CALL, Choice("raise", 2 * STAKE), FOLD]


def level_until(die, players):
    return [each(*[1] * players), *[CALL] * players] * DICE.index(die)


@pytest.mark.parametrize(("players", "rules"), [(2, {}), (9, {"rake": "60%"})])
def test_each_seat_agrees_with_play(players, rules):
    assert_before_agrees(GAME, rules, players)


def test_two_players_share_only_if_they_tie_on_every_die():
    figure = analysis.evaluator(GAME).before(GAME, Setup(GAME.rules())).figures[0]
    assert 1 - 2 * figure.chance == pytest.approx(1 / prod(DICE))


@pytest.mark.parametrize(
    ("answers", "in_hand"),
    [([], each(30, None, 30, 90, None)), (RAISED, ()), (level_until(6, 5), each(None, 2, None, 6, 2))],
)
def test_a_round_in_play_agrees_with_play(answers, in_hand):
    assert_now_agrees(position(GAME, answers, {"rake": "5%"}, bets=5), in_hand)


@pytest.mark.parametrize("known", [(3, None, 2, None), (4, 4, None, None), (None, None, None, 1)])
def test_the_last_die_agrees_with_playing_every_roll(known):
    start, nets = position(GAME, level_until(4, 4), {"rake": "30%"}, bets=4), []
    for faces in product(*([face] if face else range(1, 5) for face in known)):
        run = again(start)
        run.answer(each(*faces))
        nets.append(run.net())
    for found in analysis.evaluator(GAME).now(start, each(*known)).players:
        own = [net[found.who] for net in nets]
        assert (found.net, found.chance) == pytest.approx((sum(own) / len(own), sum(n > 0 for n in own) / len(own)))


def test_the_options_agree_with_play_and_the_raise_keeps_to_the_maximum():
    answers = [each(50, 60, 70, 80, 1), CALL, Choice("raise", STAKE // 4), FOLD]
    values = assert_values_agree(lambda _: position(GAME, answers, {"rake": "10%", "max": str(STAKE // 2)}, bets=5))
    assert [*values] == [CALL, Choice("raise", STAKE // 2), FOLD]
    assert (values[CALL], values[FOLD]) == pytest.approx((0.9 * 5.75 * STAKE / 3 - 1.25 * STAKE, -STAKE))


def test_only_open_options_are_valued():
    run = position(GAME, RAISED, bets=5)
    request = replace(run.request, options=(Option(betting.CALL, 2 * STAKE), Option(betting.FOLD)))
    assert [*analysis.values(run, request)] == [CALL, FOLD]
