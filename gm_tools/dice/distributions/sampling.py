"""An estimate of a distribution, for rolls whose exact odds are out of reach."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from gm_tools.dice.distributions.solving import Distribution
from gm_tools.dice.evaluation import Tray, roller
from gm_tools.dice.tree import Dice, Node, Number, Pool
from gm_tools.errors import Refusal

MOST_SAMPLES = 40_000
FEWEST_SAMPLES = 100
# Work is counted and never timed, so that every machine gives the same estimate. One unit is one plain die.
MOST_WORK = 2_000_000
_WORK_OF_A_PART, _WORK_OF_A_MODIFIER = 8, 2


def sample(tree: Node) -> Distribution:
    """Its `ways` are the number of rolls that were made."""
    random, parts = Random(0), [*_parts(tree)]
    modifiers = max((len(part.modifiers) for part in parts if isinstance(part, Dice | Pool)), default=0)

    def faces(count: int, sides: int) -> list[int]:
        return random.choices(range(1, sides + 1), k=count)

    totals: list[Number] = []
    slots, work = MOST_SAMPLES, 0
    roll_into, tray = roller(tree), Tray()
    while slots > 0 and work < MOST_WORK:
        tray.source, tray.faces, tray.throws = faces, [], []
        totals.append(roll_into(tray))
        work += _WORK_OF_A_PART * len(parts) + len(tray.faces) * (1 + _WORK_OF_A_MODIFIER * modifiers)
        # Fractions take longer to sort and to average than to roll.
        slots -= 1 if type(totals[-1]) is int else 8
    if len(totals) < FEWEST_SAMPLES:
        raise Refusal("That roll is too large even to estimate. Use fewer dice or modifiers.")
    return Distribution(Counter(totals))


def _parts(node: object) -> Iterator[object]:
    """Every term, operator and modifier of a tree."""
    if isinstance(node, tuple):
        yield node
        for inner in node:
            yield from _parts(inner)
