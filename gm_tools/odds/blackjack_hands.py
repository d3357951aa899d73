"""Best play for one Blackjack hand from a known shoe, and what splitting it is worth."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from functools import lru_cache

from gm_tools.games import blackjack
from gm_tools.games.blackjack import BLACKJACK, BUST, FIVE_CARDS, MOST_CARDS
from gm_tools.odds.blackjack_house import VALUES, house_ends, house_hands
from gm_tools.odds.hands import Solver, Values, Worth
from gm_tools.odds.spreads import Spread, mixed, summed
from gm_tools.rules import cards
from gm_tools.rules.house_rules import Rules
from gm_tools.rules.twenty_one import BEST, Hand

# The number of cards in all, and then of each value.
Shoe = tuple[int, ...]
# After a split, the chance of each number of hands that draw another value, and of pairs that are played as they are.
Shapes = dict[tuple[int, int], float]

_IN_A_DECK = Counter(map(cards.value, cards.DECK))
# A run of splits that is less likely than this goes no further.
_TOO_RARE = 1e-5
_HOUSE_ENDS = (BUST, *range(17, BLACKJACK + 1))


def full_shoe(decks: int) -> Shoe:
    return decks * len(cards.DECK), *(decks * _IN_A_DECK[value] for value in VALUES)


def without(shoe: Shoe, values: Iterable[int]) -> Shoe:
    left = [*shoe]
    for value in values:
        # Rigged cards can outnumber the shoe's.
        if left[value]:
            left[0] -= 1
            left[value] -= 1
    return tuple(left)


def draws_from(shoe: Shoe) -> list[tuple[int, float]]:
    return [(value, shoe[value] / shoe[0]) for value in VALUES if shoe[value] > 0]


@lru_cache(256)
def nets_of(mine: int, rules: Rules) -> dict[int, float]:
    return {house: float(blackjack.multiplier(mine, house, rules)) - 1 for house in _HOUSE_ENDS}


class _Hands(Solver):
    """Two cards that make 21 are no Blackjack here, as after a split."""

    def __init__(self, shoe: Shoe, shown: int, rules: Rules) -> None:
        super().__init__()
        self.shoe, self.rules, self.house_hands = shoe, rules, house_hands(shown, rules)

    def moves(self, hand: Values) -> list[str]:
        if not blackjack.has_turn(held := Hand(0, 0, hand, number=1)):
            return ["stand"]
        return [option.name for option in blackjack.options(held, 0, self.rules) if option.name != "split"]

    def strength(self, hand: Values) -> int:
        return blackjack.strength(Hand(0, 0, hand, number=1))

    def nets(self, mine: int) -> dict[int, float]:
        return nets_of(mine, self.rules)

    def standing(self, hand: Values) -> Worth:
        return (-1, 0) if sum(hand) > BEST else super().standing(hand)


class Exact(_Hands):
    """Every card of the hand leaves the shoe, which has them all to begin with."""

    def __init__(self, shoe: Shoe, shown: int, rules: Rules) -> None:
        super().__init__(shoe, shown, rules)
        self._feared = {end: ways for end, ways in self.house_hands.items() if end >= FIVE_CARDS}

    def key(self, hand: Values) -> Hashable:
        return tuple(sorted(hand)) if sum(hand) <= BEST else None

    def draws(self, hand: Values) -> list[tuple[int, float]]:
        return draws_from(without(self.shoe, hand))

    def house(self, hand: Values) -> dict[int, float]:
        """To Five Cards, every total of the House's is as good as a bust."""
        return house_ends(self._feared if len(hand) == MOST_CARDS else self.house_hands, without(self.shoe, hand))


class Quick(_Hands):
    """The shoe is without the cards that are held so far, and the player's later cards do not change it."""

    def __init__(self, shoe: Shoe, shown: int, rules: Rules) -> None:
        super().__init__(shoe, shown, rules)
        self._draws, self.house_ends = draws_from(shoe), house_ends(self.house_hands, shoe)

    def key(self, hand: Values) -> Hashable:
        return (len(hand), hard, hard < 12 and 1 in hand) if (hard := sum(hand)) <= BEST else None

    def draws(self, hand: Values) -> list[tuple[int, float]]:
        return self._draws

    def house(self, hand: Values) -> dict[int, float]:
        return self.house_ends


class Split:
    """Each hand is played as if its cards and the other half of the pair were the only ones out of the shoe.

    That is exact for one split, and close for more. `shoe` is without the pair, and `resplits` is how many more
    splits are allowed, or None for any number.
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
