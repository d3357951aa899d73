"""Plays rounds through the rules code with random dice: to estimate what is too large, and to check what is not."""

from collections.abc import Callable, Iterable
from math import sqrt
from random import Random

from gm_tools.rules.cards import DECK
from gm_tools.rules.game import Deal, Game
from gm_tools.rules.requests import Choice, Choose, Draw, faces_of
from gm_tools.rules.run import Run

Policy = Callable[[Choose], Choice]


def play_out(run: Run, policy: Policy, random: Random) -> Run:
    """Cards come from a full shoe, less those of this round."""
    while (request := run.request) is not None:
        if isinstance(request, Choose):
            run.answer(policy(request))
        elif isinstance(request, Draw):
            decks, card = run.deal.rules["decks"], random.choice(DECK)
            if random.randrange(decks) >= run.answers.count(card):
                run.answer(card)
        else:
            run.answer(tuple(tuple(random.choice(faces_of(die)) for die in throw.dice) for throw in request.throws))
    return run


def rounds(game: Game, deal: Deal, policy: Policy, count: int, random: Random) -> Iterable[Run]:
    return (play_out(Run(game, deal), policy, random) for _ in range(count))


def mean_and_margin(samples: Iterable[float]) -> tuple[float, float]:
    """The margin is that of 95% confidence."""
    values = [*samples]
    mean = sum(values) / len(values)
    return mean, 1.96 * sqrt(sum((value - mean) ** 2 for value in values) / max(len(values) - 1, 1) / len(values))
