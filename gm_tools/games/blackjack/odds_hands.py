"""Best play for one Blackjack hand from a known shoe, splits apart."""

from collections.abc import Hashable
from functools import lru_cache

from gm_tools.engine.house_rules import Rules
from gm_tools.games import blackjack
from gm_tools.games.blackjack import BLACKJACK, BUST, FIVE_CARDS, MOST_CARDS
from gm_tools.games.blackjack.odds_house import house_ends, house_hands
from gm_tools.games.blackjack.odds_shoe import Shoe, draws_from, without
from gm_tools.games.common.twenty_one import BEST, Hand
from gm_tools.games.common.twenty_one_odds import Solver, Values, Worth

_HOUSE_ENDS = (BUST, *range(17, BLACKJACK + 1))


@lru_cache(256)
def nets_of(mine: int, rules: Rules) -> dict[int, float]:
    return {house: float(blackjack.multiplier(mine, house, rules)) - 1 for house in _HOUSE_ENDS}


class _Hands(Solver):
    """What both Blackjack solvers share. Two cards that make 21 are no Blackjack here, as after a split."""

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
    """The exact solver: every card of the hand leaves the shoe, which has them all to begin with."""

    def __init__(self, shoe: Shoe, shown: int, rules: Rules) -> None:
        super().__init__(shoe, shown, rules)
        self._feared = {end: ways for end, ways in self.house_hands.items() if end >= FIVE_CARDS}

    def key(self, hand: Values) -> Hashable:
        return tuple(sorted(hand)) if sum(hand) <= BEST else None

    def draws(self, hand: Values) -> list[tuple[int, float]]:
        return draws_from(without(self.shoe, hand))

    def house(self, hand: Values) -> dict[int, float]:
        """How the House ends. Against Five Cards, every total of the House's is as good as a bust."""
        return house_ends(self._feared if len(hand) == MOST_CARDS else self.house_hands, without(self.shoe, hand))


class Quick(_Hands):
    """The quick solver: the shoe is without the cards held so far, and the player's later cards do not change it."""

    def __init__(self, shoe: Shoe, shown: int, rules: Rules) -> None:
        super().__init__(shoe, shown, rules)
        self._draws, self.house_ends = draws_from(shoe), house_ends(self.house_hands, shoe)

    def key(self, hand: Values) -> Hashable:
        return (len(hand), hard, hard < 12 and 1 in hand) if (hard := sum(hand)) <= BEST else None

    def draws(self, hand: Values) -> list[tuple[int, float]]:
        return self._draws

    def house(self, hand: Values) -> dict[int, float]:
        return self.house_ends
