"""An estimate of a distribution, for rolls whose exact odds are out of reach."""

import time
from collections import Counter

from gm_tools.dice.distributions.solving import Distribution
from gm_tools.dice.evaluation import Evaluation
from gm_tools.dice.faces import system_faces
from gm_tools.dice.tree import Node, Number
from gm_tools.errors import Refusal

MOST_SAMPLES = 40_000
FEWEST_SAMPLES = 100
SAMPLING_SECONDS = 0.3


def sample(tree: Node) -> Distribution:
    """Its `ways` are the number of rolls that were made."""
    totals: list[Number] = []
    deadline = time.process_time() + SAMPLING_SECONDS
    # Fractions take longer to sort and to average than to roll.
    slots = MOST_SAMPLES
    while slots > 0 and time.process_time() < deadline:
        totals.append(Evaluation(tree, system_faces).total)
        slots -= 1 if type(totals[-1]) is int else 8
    if len(totals) < FEWEST_SAMPLES:
        raise Refusal("That roll is too large even to estimate. Use fewer dice or modifiers.")
    return Distribution(Counter(totals))
