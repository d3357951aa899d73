"""Best play for one hand in the games that race to 21, splits apart. Nets are for a stake of 1."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import reduce

from gm_tools.analysis.spreads import Spread, mixed, summed

Values = tuple[int, ...]
# The chance of each strength that a hand may end with and of the number of stakes that are then on it.
Endings = dict[tuple[int, int], float]
# The expected net, and the chance of a profit.
Worth = tuple[float, float]


class Solver(ABC):
    """Finds the best play, once a subclass says how a hand draws and scores. A hand with no turn can only `stand`."""

    def __init__(self) -> None:
        self._best: dict[Hashable, tuple[Worth, str]] = {}
        self._standing: dict[Hashable, Worth] = {}
        self._endings: dict[Hashable, Endings] = {}

    @abstractmethod
    def key(self, hand: Values) -> Hashable:
        """A value that is equal for hands whose futures are the same."""

    @abstractmethod
    def draws(self, hand: Values) -> Iterable[tuple[int, float]]: ...

    @abstractmethod
    def moves(self, hand: Values) -> Iterable[str]:
        """The moves that are open. Where two are worth the same, the earlier is played."""

    @abstractmethod
    def strength(self, hand: Values) -> int: ...

    @abstractmethod
    def house(self, hand: Values) -> dict[int, float]:
        """The chance of each strength that the House may end with."""

    @abstractmethod
    def nets(self, mine: int) -> dict[int, float]:
        """The net of a hand of this strength against each of the House's."""

    def standing(self, hand: Values) -> Worth:
        if (worth := self._standing.get(key := self.key(hand))) is None:
            nets, net, wins = self.nets(self.strength(hand)), 0.0, 0.0
            for house, chance in self.house(hand).items():
                net += chance * nets[house]
                wins += chance * (nets[house] > 0)
            worth = self._standing[key] = net, wins
        return worth

    def worth(self, hand: Values, move: str) -> Worth:
        if move == "stand":
            return self.standing(hand)
        net = wins = 0.0
        for value, chance in self.draws(hand):
            after = self.best((*hand, value))[0] if move == "hit" else self.standing((*hand, value))
            net += chance * after[0]
            wins += chance * after[1]
        return net * (2 if move == "double" else 1), wins

    def best(self, hand: Values) -> tuple[Worth, str]:
        if (found := self._best.get(key := self.key(hand))) is None:
            for move in self.moves(hand):
                worth = self.worth(hand, move)
                if found is None or worth[0] > found[0][0] + 1e-12:
                    found = worth, move
            assert found is not None
            self._best[key] = found
        return found

    def endings(self, hand: Values, move: str = "") -> Endings:
        """How the hand may end after `move`, if one is given, and best play."""
        if not move:
            if (key := self.key(hand)) not in self._endings:
                self._endings[key] = self.endings(hand, self.best(hand)[1])
            return self._endings[key]
        if move == "stand":
            return {(self.strength(hand), 1): 1}
        if move == "hit":
            return mixed((self.endings((*hand, value)), chance) for value, chance in self.draws(hand))
        return mixed(({(self.strength((*hand, value)), 2): 1.0}, chance) for value, chance in self.draws(hand))

    def against(self, endings: Endings, house: int) -> Spread:
        spread: Spread = defaultdict(float)
        for (mine, stakes), chance in endings.items():
            spread[stakes * self.nets(mine)[house]] += chance
        return spread


def all_hands(settled: int, hands: Sequence[Mapping[int, Spread]], house_ends: Mapping[int, float]) -> Spread:
    """A player's whole round. The hands all meet the same House, so they add up for one strength of it at a time."""
    start: Spread = {settled: 1}
    return mixed((reduce(summed, (hand[end] for hand in hands), start), chance) for end, chance in house_ends.items())
