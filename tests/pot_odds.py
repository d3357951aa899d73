"""Checks a pot game's evaluator against rounds played through its rules code."""

from math import sqrt
from random import Random

from gm_tools.odds import evaluator
from gm_tools.odds.figures import Setup
from gm_tools.odds.simulation import mean_and_margin, play_out
from gm_tools.rules.game import Bet, Deal
from gm_tools.rules.requests import Roll, faces_of
from gm_tools.rules.run import Run

# Pots of these divide evenly, so that no odd coin blurs a figure.
ANTE = 42_000


def position(game, stakes, answers=(), **rules):
    """`stakes` is a list, or a number of equal antes."""
    stakes = [ANTE] * stakes if isinstance(stakes, int) else stakes
    run = Run(game, Deal(tuple(Bet(seat, stake) for seat, stake in enumerate(stakes, 1)), game.rules(rules)))
    for answer in answers:
        run.answer(answer)
    return run


def _played(run, in_hand, count):
    random, nets = Random(1), []

    def best_choice(request):
        values = evaluator(run.game).values(request, run.deal.rules)
        return max(values, key=lambda choice: (round(values[choice], 6), choice.name == "stand"))

    for _ in range(count):
        twin = Run(run.game, run.deal)
        for answer in run.answers:
            twin.answer(answer)
        if in_hand:
            assert isinstance(run.request, Roll)
            held = (
                zip(throw.dice, faces, strict=True) for throw, faces in zip(run.request.throws, in_hand, strict=True)
            )
            twin.answer(tuple(tuple(face or random.choice(faces_of(die)) for die, face in dice) for dice in held))
        nets.append(play_out(twin, best_choice, random).net())
    return nets


def _assert_agrees(nets, who, net, chance, margin):
    """To four standard errors. A seat that never won in the sample may still have a small chance."""
    mean, spread = mean_and_margin(each[who] for each in nets)
    assert abs(mean - net) <= 2 * (spread + margin) + 4 * ANTE / len(nets), (who, mean, net)
    profits = sum(each[who] > 0 for each in nets) / len(nets)
    error = sqrt(abs(chance * (1 - chance)) / len(nets))
    assert abs(profits - chance) <= 4 * error + margin / ANTE + 1e-9, (who, profits, chance)


def assert_now_agrees(run, in_hand=(), count=1000):
    found, nets = evaluator(run.game).now(run, in_hand).players, _played(run, in_hand, count)
    assert tuple(each.who for each in found) == run.deal.seats
    for each in found:
        _assert_agrees(nets, each.who, each.net, each.chance, each.margin)


def assert_before_agrees(game, players, count=1000, **rules):
    run = position(game, players, **rules)
    figures = {each.name: each for each in evaluator(game).before(game, Setup(run.deal.rules, players)).figures}
    nets = _played(run, (), count)
    for who in run.deal.seats:
        figure = figures[f"seat {who}"]
        _assert_agrees(nets, who, (figure.returns - 1) * ANTE, figure.chance, figure.margin * ANTE)
