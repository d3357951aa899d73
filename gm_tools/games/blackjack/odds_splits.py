"""What splitting a pair is worth at Blackjack."""

from collections import defaultdict
from functools import lru_cache

from gm_tools.analysis.spreads import Spread, mixed, summed
from gm_tools.games.blackjack.odds_shoe import Shoe, draws_from
from gm_tools.games.common.twenty_one_odds import Solver

# After a split, the chance of each number of hands that draw another value, and of pairs that are played as they are.
Shapes = dict[tuple[int, int], float]

# A run of splits that is less likely than this goes no further.
_TOO_RARE = 1e-5


class Split:
    """The `net` of a split. Each hand is played as if only its cards and the other half of the pair had left the shoe.

    That is exact for one split, and close for more. `shoe` is without the pair, and `resplits` is how many more splits
    are allowed, or None for any number.
    """

    def __init__(self, solver: Solver, shoe: Shoe, card: int, resplits: int | None) -> None:
        self._solver, self._card = solver, card
        unmatched = shoe[0] - shoe[card]
        self._others = [(value, shoe[value] / unmatched) for value, _ in draws_from(shoe) if value != card]
        other = sum(chance * solver.best((card, value))[0][0] for value, chance in self._others)
        pair = solver.best((card, card))[0][0] if shoe[card] else 0.0

        def net(shapes: Shapes) -> float:
            return sum(chance * (others * other + pairs * pair) for (others, pairs), chance in shapes.items())

        self._shapes = max((_shapes(shoe[card], unmatched, most) for most in (0, resplits)), key=net)
        self.net = net(self._shapes)

    def against(self, house: int) -> Spread:
        solver, card = self._solver, self._card
        other = mixed((solver.against(solver.endings((card, value)), house), chance) for value, chance in self._others)
        sums: dict[tuple[int, int], Spread] = {(0, 0): {0: 1}}

        def hands(others: int, pairs: int) -> Spread:
            if (others, pairs) not in sums:
                last = solver.against(solver.endings((card, card)), house) if pairs else other
                sums[others, pairs] = summed(hands(others, pairs - 1) if pairs else hands(others - 1, 0), last)
            return sums[others, pairs]

        return mixed((hands(*shape), chance) for shape, chance in self._shapes.items())


@lru_cache(128)
def _shapes(matching: int, unmatched: int, resplits: int | None) -> Shapes:
    shapes: Shapes = defaultdict(float)
    dealing = {(0, 0, 0): 1.0}
    while dealing:
        dealt, dealing = dealing, defaultdict(float)
        for (others, pairs, splits), chance in dealt.items():
            if others + pairs == 2 + splits:
                shapes[others, pairs] += chance
                continue
            same, different = matching - pairs - splits, unmatched - others
            if different:
                dealing[others + 1, pairs, splits] += chance * different / (same + different)
            if same:
                splits_again = splits != resplits and not pairs and chance > _TOO_RARE
                after = (others, pairs, splits + 1) if splits_again else (others, pairs + 1, splits)
                dealing[after] += chance * same / (same + different)
    return shapes
