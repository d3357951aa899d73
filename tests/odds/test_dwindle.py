from itertools import product
from math import prod

import pytest
from msgspec.structs import replace
from played_out import ANTE, CALL, FOLD, antes, check_before, check_now, check_values, each, position

from gm_tools.games.dwindle import DICE, GAME
from gm_tools.odds import dwindle
from gm_tools.odds.figures import Setup
from gm_tools.rules.requests import Choice, Option

RAISED = [each(50, 60, 70, 80, 1), CALL, Choice("raise", 2 * ANTE), FOLD]


def level_until(die, players):
    return [each(*[1] * players), *[CALL] * players] * DICE.index(die)


@pytest.mark.parametrize(("players", "rules"), [(2, {}), (9, {"rake": "60%"})])
def test_each_seat_agrees_with_play(players, rules):
    check_before(GAME, players, **rules)


def test_two_players_share_only_if_they_tie_on_every_die():
    figure = dwindle.before(GAME, Setup(GAME.rules())).figures[0]
    assert 1 - 2 * figure.chance == pytest.approx(1 / prod(DICE))


@pytest.mark.parametrize(
    ("answers", "in_hand"),
    [([], each(30, None, 30, 90, None)), (RAISED, ()), (level_until(6, 5), each(None, 2, None, 6, 2))],
)
def test_a_round_in_play_agrees_with_play(answers, in_hand):
    check_now(GAME, antes(GAME, 5, rake="5%"), answers, in_hand)


@pytest.mark.parametrize("known", [(3, None, 2, None), (4, 4, None, None), (None, None, None, 1)])
def test_the_last_die_agrees_with_playing_every_roll(known):
    deal, answers, nets = antes(GAME, 4, rake="30%"), level_until(4, 4), []
    for faces in product(*([face] if face else range(1, 5) for face in known)):
        run = position(GAME, deal, answers)
        run.answer(each(*faces))
        nets.append(run.net())
    for found in dwindle.now(position(GAME, deal, answers), each(*known)).players:
        own = [net[found.who] for net in nets]
        assert (found.net, found.chance) == pytest.approx((sum(own) / len(own), sum(n > 0 for n in own) / len(own)))


def test_the_options_agree_with_play_and_the_raise_keeps_to_the_maximum():
    deal = antes(GAME, 5, rake="10%", max=str(ANTE // 2))
    values = check_values(GAME, deal, lambda _: [each(50, 60, 70, 80, 1), CALL, Choice("raise", ANTE // 4), FOLD])
    assert [*values] == [CALL, Choice("raise", ANTE // 2), FOLD]
    assert (values[CALL], values[FOLD]) == pytest.approx((0.9 * 5.75 * ANTE / 3 - 1.25 * ANTE, -ANTE))


def test_only_open_options_are_valued():
    deal = antes(GAME, 5)
    request = replace(position(GAME, deal, RAISED).request, options=(Option("call", 2 * ANTE), Option("fold")))
    assert [*dwindle.values(request, deal.rules)] == [CALL, FOLD]
