"""Checks an evaluator against rounds that are played out through the rules code, with everyone calling."""

from math import sqrt
from random import Random

from gm_tools.odds import evaluator
from gm_tools.odds.figures import Setup
from gm_tools.odds.simulation import mean_and_margin, play_out
from gm_tools.rules.game import Bet, Deal
from gm_tools.rules.requests import Choice, faces_of
from gm_tools.rules.run import Run

ROUNDS = 1_000
# Any few players can share a pot of these with no odd coin.
ANTE = 8_400
CALL, FOLD = Choice("call"), Choice("fold")


def antes(game, players, **rules):
    return Deal(tuple(Bet(seat, ANTE) for seat in range(1, players + 1)), game.rules(rules))


def each(*faces):
    """The answer to a roll of one die each."""
    return tuple((face,) for face in faces)


def position(game, deal, answers):
    run = Run(game, deal)
    for answer in answers:
        run.answer(answer)
    assert run.request is not None
    return run


def played(start, in_hand=()):
    """The nets of many rounds, each from the run that `start` makes with some dice."""
    random, nets = Random(1), []
    for _ in range(ROUNDS):
        run = start(random)
        if in_hand:
            throws = zip((throw.dice for throw in run.request.throws), in_hand, strict=True)
            run.answer(tuple(_completed(dice, faces, random) for dice, faces in throws))
        nets.append(play_out(run, lambda _: CALL, random).net())
    return nets


def _completed(dice, faces, random):
    return tuple(face or random.choice(faces_of(die)) for die, face in zip(dice, faces, strict=True))


def assert_net(nets, who, net, margin=0.0):
    mean, own_margin = mean_and_margin(each.get(who, 0) for each in nets)
    # The last term allows for an ending that is too rare to have come up.
    largest = max(abs(amount) for each in nets for amount in each.values())
    assert abs(mean - net) <= 2 * (own_margin + margin) + 5 * largest / ROUNDS


def assert_chance(nets, who, chance, is_exact=True):
    seen = sum(each.get(who, 0) > 0 for each in nets) / ROUNDS
    assert abs(seen - chance) <= 4 * sqrt(abs(chance * (1 - chance)) / ROUNDS) + 2 / ROUNDS + (0 if is_exact else 0.01)


def check_before(game, players, **rules):
    deal = antes(game, players, **rules)
    figures = evaluator(game).before(game, Setup(deal.rules, players)).figures
    assert [(figure.name, figure.margin) for figure in figures] == [(f"seat {seat}", 0) for seat in deal.seats]
    nets = played(lambda _: Run(game, deal))
    for seat, figure in enumerate(figures, 1):
        assert_net(nets, seat, (figure.returns - 1) * ANTE)
        assert_chance(nets, seat, figure.chance)


def check_now(game, deal, answers, in_hand=(), is_exact=True):
    found = evaluator(game).now(position(game, deal, answers), in_hand)
    assert {each.who for each in found.players} >= {*deal.seats}
    assert any(each.margin for each in found.players) != is_exact
    nets = played(lambda _: position(game, deal, answers), in_hand)
    for prospect in found.players:
        assert_net(nets, prospect.who, prospect.net, prospect.margin)
        assert_chance(nets, prospect.who, prospect.chance, is_exact)
    return found


def check_values(game, deal, answers_from):
    """`answers_from` makes the answers so far, with new dice in place of those that the chooser cannot see."""
    request = position(game, deal, answers_from(Random(0))).request
    values = evaluator(game).values(request, deal.rules)
    for choice, value in values.items():

        def chosen(random, choice=choice):
            run = position(game, deal, answers_from(random))
            run.answer(choice)
            return run

        assert_net(played(chosen), request.who, value)
    return values
