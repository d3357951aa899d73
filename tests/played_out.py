"""Checks an evaluator against rounds that are played out through the rules code."""

from math import sqrt
from random import Random

from gm_tools import analysis
from gm_tools.analysis import evaluator
from gm_tools.analysis.figures import Setup
from gm_tools.analysis.simulation import mean_and_margin, random_answer, random_faces
from gm_tools.engine.actions import Choice
from gm_tools.engine.deal import Bet, Deal
from gm_tools.engine.game import Kind
from gm_tools.engine.requests import HOUSE, Choose
from gm_tools.engine.run import Run

# No return on this is rounded, and any few players can share a pot of them with no odd coin.
STAKE = 42_000
ROUNDS = 1_000
# The margins are of 95%. This many of them are passed by chance once in two thousand checks.
MARGINS = 1.8
HIT, STAND, DOUBLE, SPLIT, CALL, FOLD = map(Choice, ("hit", "stand", "double", "split", "call", "fold"))


def each(*faces):
    """The answer to a roll of one die each."""
    return tuple((face,) for face in faces)


def position(game, answers=(), texts=None, bets=1, fighters=()):
    """`bets` may be a number of equal stakes. The answer to a roll of one throw may be just its faces."""
    if isinstance(bets, int):
        bets = [Bet(seat, STAKE) for seat in range(1, bets + 1)]
    run = Run(game, Deal(tuple(bets), game.rules(texts), fighters))
    for answer in answers:
        run.answer((answer,) if isinstance(answer, tuple) and isinstance(answer[0], int) else answer)
    return run


def figures(game, texts=None, players=2):
    return {figure.name: figure for figure in evaluator(game).before(game, Setup(game.rules(texts), players)).figures}


def under_fair_rule(game, name):
    rule, value = figures(game)[name].fair.split("=")
    return figures(game, {rule: value})[name]


def prospects(run, in_hand=()):
    return {one.who: (one.chance, one.net) for one in evaluator(run.game).now(run, in_hand).players}


def values(run):
    return analysis.values(run, run.request)


def again(run):
    return position(run.game, run.answers, run.deal.rules.texts, run.deal.bets, run.deal.entrants)


def play_out(run, policy, random):
    while (request := run.request) is not None:
        run.answer(policy(request) if isinstance(request, Choose) else random_answer(request, run, random))
    return run


def played(start, count=ROUNDS, in_hand=(), policy=None):
    """The nets of many rounds, from a position or from a function that makes one with a Random."""
    random, nets = Random(1), []

    def as_assumed(request):
        if run.game.has_raises:
            return CALL
        worth = analysis.values(run, request)
        return max(worth, key=lambda choice: (round(worth[choice], 6), choice == STAND))

    for _ in range(count):
        run = start(random) if callable(start) else again(start)
        if in_hand:
            run.answer(random_faces(run.request, random, in_hand))
        nets.append(play_out(run, policy or as_assumed, random).net())
    return nets


def assert_net(nets, who, net):
    seen, margin = mean_and_margin(one.get(who, 0) for one in nets)
    assert abs(seen - net) <= MARGINS * margin + 1e-9, (who, net, seen, margin)


def assert_chance(nets, who, chance):
    seen, margin = mean_and_margin(one.get(who, 0) > 0 for one in nets)
    # Near 0 or 1 the sample's margin can be far wider than the claimed chance allows.
    four_errors = 4 * sqrt(abs(chance * (1 - chance)) / len(nets))
    assert abs(seen - chance) <= min(MARGINS * margin, four_errors) + 1e-9, (who, chance, seen, margin)


def assert_figure(nets, who, figure):
    assert figure.margin == 0
    assert_net(nets, who, (figure.returns - 1) * STAKE)
    assert_chance(nets, who, figure.chance)


def assert_before_agrees(game, texts, players=1, count=ROUNDS, policy=None):
    run, found = position(game, (), texts, players), figures(game, texts, players)
    names = [f"seat {seat}" for seat in run.deal.seats] if game.kind is Kind.POT else [game.id]
    assert [*found] == ["House"] * game.house_plays(run.deal.rules) + names
    nets = played(run, count, policy=policy)
    for seat, name in enumerate(names, 1):
        assert_figure(nets, seat, found[name])


def assert_now_agrees(start, in_hand=(), count=ROUNDS, policy=None, is_exact=True):
    """`is_exact` is None where it may be either."""
    run = start(Random(0)) if callable(start) else start
    found, nets = evaluator(run.game).now(run, in_hand), played(start, count, in_hand, policy)
    house = [HOUSE] * any(fighter.owner == HOUSE for fighter in run.deal.entrants)
    assert [one.who for one in found.players] == [*run.deal.seats, *house]
    assert any(one.margin for one in found.players) != is_exact
    for one in found.players:
        assert_net(nets, one.who, one.net)
        assert_chance(nets, one.who, one.chance)
    return found


def assert_values_agree(start):
    """`start` makes the position with a Random, with new dice in place of those that the chooser cannot see."""
    first = start(Random(0))
    found = values(first)
    for choice, value in found.items():

        def chosen(random, choice=choice):
            run = start(random)
            run.answer(choice)
            return run

        assert_net(played(chosen), first.request.who, value)
    return found
