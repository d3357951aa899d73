"""All that can happen to one hand, as a graph in which spots with the same future are one node."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from gm_tools.analysis.in_hand import Held
from gm_tools.analysis.positions import OutOfReach
from gm_tools.analysis.solo.player import OUT, Player, Spot
from gm_tools.engine.actions import Choice
from gm_tools.sheets.choice_step import Menu
from gm_tools.sheets.dice_steps import Roll

# Python's own stack allows little more.
_DEEPEST = 150
_NO_DICE: tuple[int, ...] = ()
# In place of a node, for a roll that leads straight back to itself.
_ITSELF = -1


class Node(NamedTuple):
    """A roll, a choice or an end. A roll has the `chances` of what is `next`, and an end has only its `score`.

    The score of a hand that is out is None. A roll that `is_deal` comes before anyone's turn.
    """

    next: tuple[int, ...] = ()
    chances: tuple[float, ...] = ()
    score: Any = None
    is_deal: bool = False


class Graph:
    """The nodes of one hand, which are added as they are asked for.

    A node is known by its place in `nodes`, and leads only to earlier ones. Rolls before `turns_at` are the deal.
    A hand with loaded dice has rolls and choices of its own, and the same ends as any other.
    """

    def __init__(self, player: Player, turns_at: int = 0) -> None:
        self.player, self._turns_at = player, turns_at
        self.nodes: list[Node] = []
        self._places: dict[Node, int] = {}
        self._known: dict[Hashable, int] = {}
        # By what the dice favour, and the identity of a spot that a roll leads to, which the player hands out again.
        self._seen: dict[str, dict[int, int]] = defaultdict(dict)
        self._open: list[Hashable] = []

    def node(self, spot: Spot, held: Held = (), favours: str = "") -> int:
        """The place of a spot's node. `held` are the dice in hand, if the spot is at a roll."""
        self._open.clear()
        return self._node(self.player.settled(spot), favours, held)

    def choices(self, spot: Spot) -> dict[Choice, int]:
        return {choice: self.node(after) for choice, after in self.player.choices(spot)}

    def _node(self, spot: Spot, favours: str, held: Held = ()) -> int:
        """The place of a settled spot's node. A circle that is longer than one roll is out of reach."""
        player, dice = self.player, _NO_DICE
        if isinstance(step := player.step_at(spot), Roll):
            spot, dice = player.about_to_roll(spot)
        key = player.key(spot), dice, held, favours
        if (known := self._known.get(key)) is not None:
            return known
        if dice and self._open[-1:] == [key]:
            return _ITSELF
        if key in self._open or len(self._open) > _DEEPEST:
            raise OutOfReach
        self._open.append(key)
        if isinstance(step, Roll):
            node = self._roll(spot, dice, held, favours)
        elif isinstance(step, Menu):
            if not (options := [*dict.fromkeys(self._node(after, favours) for _, after in player.choices(spot))]):
                raise OutOfReach
            node = Node(tuple(options))
        else:
            node = Node(score=None if spot.place == OUT else player.score(spot))
        self._open.pop()
        place = self._known[key] = self.add(node)
        return place

    def _roll(self, kept: Spot, dice: tuple[int, ...], held: Held, favours: str) -> Node:
        chances: dict[int, float] = defaultdict(float)
        seen = self._seen[favours]
        for after, chance in self.player.falls(kept, dice, held, favours):
            if (place := seen.get(id(after))) is None:
                place = self._node(after, favours)
                if place != _ITSELF:
                    seen[id(after)] = place
            chances[place] += chance
        leaving = 1 - chances.pop(_ITSELF, 0.0)
        if not chances:
            raise OutOfReach
        places = sorted(chances)
        return Node(tuple(places), tuple(chances[each] / leaving for each in places), None, kept.place < self._turns_at)

    def add(self, node: Node) -> int:
        if node not in self._places:
            self._places[node] = len(self.nodes)
            self.nodes.append(node)
        return self._places[node]

    def reached_from(self, starts: Iterable[int]) -> list[int]:
        """The places that these lead to, in rising order and with the starts."""
        found = {*starts}
        for place in range(max(found, default=-1), -1, -1):
            if place in found:
                found.update(self.nodes[place].next)
        return sorted(found)

    def deals(self, place: int) -> dict[int, float]:
        """The nodes that this one may be at once the deal is over, with their chances."""
        node = self.nodes[place]
        if not node.is_deal:
            return {place: 1.0}
        found: dict[int, float] = defaultdict(float)
        for after, chance in zip(node.next, node.chances, strict=True):
            for dealt, more in self.deals(after).items():
                found[dealt] += chance * more
        return found
