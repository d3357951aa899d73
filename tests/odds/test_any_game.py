"""The odds that a game gets from its rules alone, against arithmetic and the games' own evaluators."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace
from played_out import CALL, FOLD, HIT, MARGINS, STAKE, STAND, each, figures, position, prospects

from gm_tools import analysis
from gm_tools.analysis.heats import Course
from gm_tools.analysis.npcs import choices
from gm_tools.analysis.npcs.styles import STYLES
from gm_tools.analysis.search import ways_to_fall
from gm_tools.engine import betting
from gm_tools.engine.game import Game, Kind, Stage
from gm_tools.engine.payouts import best
from gm_tools.engine.requests import Throw
from gm_tools.games import all_games


@cache
def bare(game):
    """The game without its own evaluator, with no sheet to look into, and with no word of its heats."""
    rules = all_games()[game].play

    def play(round):
        steps, answer = rules(round), None
        try:
            while True:
                answer = yield without_course(steps.send(answer))
        except StopIteration as end:
            return end.value

    return replace(all_games()[game], folder="", play=play)


def without_course(request):
    view = getattr(request, "view", None)
    if isinstance(view, betting.View):
        return replace(request, view=replace(view, dice=None))
    return replace(request, view=None) if isinstance(view, Course) else request


def both(game, answers, bets):
    return position(all_games()[game], answers, bets=bets), position(bare(game), answers, bets=bets)


@pytest.mark.parametrize("held", [(), (None, 4, None), (2, 2, None)])
def test_a_throw_in_any_order_has_the_chances_of_all_its_orders(held):
    every = [*product(*([face] if face else range(1, 7) for face in held or (None,) * 3))]
    for throw, told_apart in (
        (Throw(1, (6, 6, 6), any_order=True), lambda faces: tuple(sorted(faces))),
        (Throw(1, (6, 6, 6), sum_will_do=True), sum),
    ):
        expected = {key: count / len(every) for key, count in Counter(map(told_apart, every)).items()}
        found = {told_apart(faces): chance for faces, chance in ways_to_fall(throw, held).items()}
        assert found == pytest.approx(expected)


@pytest.mark.parametrize(
    ("game", "answers", "bets"),
    [
        ("vine-one", [((10, 8), (10, 7)), STAND], 2),
        ("vine-one", [((10, 9), (10, 9), (10, 7)), STAND, STAND], 3),
        ("bones", [((6, 6, 6), (6, 6, 5)), STAND], 2),
        ("dwindle", [each(1, 1), *[CALL, CALL, each(1, 1)] * 5], 2),
    ],
)
def test_the_search_gives_the_exact_figures_of_a_games_own_evaluator(game, answers, bets):
    own, general = both(game, answers, bets)
    assert not any(player.margin for player in analysis.evaluator(general.game).now(general, ()).players)
    for who, expected in prospects(own).items():
        assert prospects(general)[who] == pytest.approx(expected)
    assert analysis.values(general, general.request) == pytest.approx(analysis.values(own, own.request))


@pytest.mark.parametrize("game", ["deathroll", "4-5-6", "dwindle", "winds-of-fate"])
def test_sampled_figures_are_within_their_margin_of_the_exact_ones(game):
    exact = figures(all_games()[game], players=3)
    for name, figure in figures(bare(game), players=3).items():
        assert 0 < figure.margin < 0.2
        assert abs(figure.returns - exact[name].returns) < MARGINS * figure.margin


def test_positions_that_meet_are_merged_so_that_a_full_table_is_exact():
    run = position(all_games()["swind"], bets=40)
    last = analysis.evaluator(run.game).now(run, ()).players[-1]
    assert (last.margin, last.chance) == (0, pytest.approx((7 + 5 / 3) / 36))


def test_a_game_that_can_go_in_a_circle_is_sampled():
    def play(round):
        leaders = best((yield from round.roll_one_each(2)))
        return leaders if len(leaders) == 1 else Stage("again")

    figure = figures(Game("ties", "Ties", Kind.POT, play, ""))["seat 1"]
    assert abs(figure.returns - 1) < MARGINS * figure.margin < 0.15


@pytest.mark.parametrize(("own", "expected"), [((2, 3), HIT), ((10, 10), STAND)])
def test_a_sampled_hint_finds_a_plain_choice_at_a_full_table(own, expected):
    run = position(bare("vine-one"), [(own, *[(10, 2)] * 6)], bets=7)
    hint = analysis.hint(run, run.request)
    assert hint.margin > 0
    assert max(hint.values, key=hint.values.get) == expected


def winds(own, others):
    return position(bare("winds-of-fate"), [each(12, 5, 8), CALL, CALL, CALL, (own, *others)], bets=3)


def test_a_sampled_hint_in_betting_agrees_with_the_exact_one():
    run = winds((12, 3), [(1, 2), (3, 4)])
    hint, exact = analysis.hint(run, run.request), position(all_games()["winds-of-fate"], run.answers, bets=3)
    assert hint.values[FOLD] == -STAKE
    assert abs(hint.values[CALL] - analysis.values(exact, exact.request)[CALL]) < MARGINS * hint.margin


def test_an_npc_raises_good_dice_and_folds_bad_ones_to_a_raise():
    strong, weak = winds((12, 12), [(1, 2), (3, 4)]), winds((1, 3), [(1, 2), (3, 4)])
    for answer in (CALL, replace(CALL, name="raise", amount=5 * STAKE), CALL):
        weak.answer(answer)
    made = [choices.choose(STYLES["sharp"], run, run.request, Random(1)).name for run in (strong, weak)]
    assert made == ["raise", "fold"]


def test_secrets_that_a_seat_cannot_see_change_no_hint_and_no_odds():
    dice = [winds((7, 3), others) for others in ([(5, 5), (8, 8)], [(1, 12), (2, 4)])]
    cards = [position(bare("blackjack"), ["10S", "6H", "9D", hidden]) for hidden in ("AS", "4C")]
    for first, second in (dice, cards):
        assert analysis.hint(first, first.request) == analysis.hint(second, second.request)
        assert prospects(first) == prospects(second)
