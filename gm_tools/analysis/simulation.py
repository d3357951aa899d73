"""Random dice and cards for sampled rounds, and how far a sample can be trusted."""

from collections.abc import Iterable
from math import sqrt
from random import Random

from gm_tools.analysis.in_hand import Held, InHand, possible_faces, with_held
from gm_tools.analysis.loads import HONEST, Loads, favours_of
from gm_tools.engine.cards import DECK
from gm_tools.engine.loaded_dice import favoured
from gm_tools.engine.requests import Draw, Faces, Roll, Throw
from gm_tools.engine.run import Run


def random_throw(throw: Throw, random: Random, held: Held = (), loads: Loads = HONEST) -> Faces:
    dice = possible_faces(throw.dice, held)
    if loads and (favours := favours_of(throw, loads)):
        return tuple(favoured(random.choices(faces, k=2), favours) for faces in dice)
    return tuple(map(random.choice, dice))


def random_faces(request: Roll, random: Random, in_hand: InHand = (), loads: Loads = HONEST) -> tuple[Faces, ...]:
    return tuple(random_throw(throw, random, held, loads) for throw, held in with_held(request, in_hand))


def random_card(request: Draw, run: Run, random: Random) -> str:
    """A card from a full shoe, less the cards that this run has drawn. A shoe that has run out is full again."""
    while True:
        card, drawn = random.choice(DECK), [answer for answer in run.answers if isinstance(answer, str)]
        if random.randrange(request.decks) >= drawn.count(card) or len(drawn) >= request.decks * len(DECK):
            return card


def random_answer(request: Roll | Draw, run: Run, random: Random, loads: Loads = HONEST) -> str | tuple[Faces, ...]:
    return random_card(request, run, random) if isinstance(request, Draw) else random_faces(request, random, (), loads)


def margin_of(variance: float, count: int) -> float:
    """The 95% margin of the mean of `count` samples."""
    return 1.96 * sqrt(variance / count)


def mean_and_margin(samples: Iterable[float]) -> tuple[float, float]:
    values = [*samples]
    mean = sum(values) / len(values)
    return mean, margin_of(sum((value - mean) ** 2 for value in values) / max(len(values) - 1, 1), len(values))
