"""Checks the evaluators of the games against the House against rounds played through the rules code."""

from random import Random

from gm_tools.odds import evaluator
from gm_tools.odds.figures import Setup
from gm_tools.odds.simulation import mean_and_margin, play_out
from gm_tools.rules.game import Bet, Deal
from gm_tools.rules.requests import Choice
from gm_tools.rules.run import Run

# So large that no return is rounded.
STAKE = 10_000
# The margins are of 95%. This many of them are passed by chance once in two thousand checks.
MARGINS = 1.8


def figures(game, texts=None):
    return {figure.name: figure for figure in evaluator(game).before(game, Setup(game.rules(texts))).figures}


def under_fair_rule(game, name, texts=None):
    rule, value = figures(game, texts)[name].fair.split("=")
    return figures(game, {**(texts or {}), rule: value})[name]


def position(game, answers=(), texts=None, bets=1):
    """An answer is a card, the faces of one throw, or a choice."""
    if isinstance(bets, int):
        bets = tuple(Bet(seat, STAKE) for seat in range(1, bets + 1))
    run = Run(game, Deal(bets, game.rules(texts)))
    for answer in answers:
        run.answer((answer,) if isinstance(answer, tuple) else answer)
    return run


def values(run):
    return evaluator(run.game).values(run.request, run.deal.rules)


def best_play(game, rules):
    def choose(request):
        worth = evaluator(game).values(request, rules)
        return max(worth, key=lambda choice: round(worth[choice], 6))

    return choose


def assert_agrees(expected, start, count, policy=None):
    """`expected` has each seat's chance and net, and `start` makes the position afresh from a Random."""
    random, first = Random(1), start(Random(0))
    policy = policy or best_play(first.game, first.deal.rules)
    nets = [play_out(start(random), policy, random).net() for _ in range(count)]
    assert expected.keys() == {*first.deal.seats}
    for who, (chance, net) in expected.items():
        for worked_out, samples in ((net, [each[who] for each in nets]), (chance, [each[who] > 0 for each in nets])):
            seen, margin = mean_and_margin(samples)
            assert abs(seen - worked_out) <= MARGINS * margin + 1e-9, (who, worked_out, seen, margin)


def prospects(run, in_hand=()):
    return {each.who: (each.chance, each.net) for each in evaluator(run.game).now(run, in_hand).players}


def assert_figure_agrees(game, texts, count, policy=None):
    figure = figures(game, texts)[game.id]
    deal = position(game, texts=texts).deal
    assert_agrees({1: (figure.chance, (figure.returns - 1) * STAKE)}, lambda _: Run(game, deal), count, policy)


HIT, STAND, DOUBLE, SPLIT = map(Choice, ("hit", "stand", "double", "split"))
