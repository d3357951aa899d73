"""The best play of one hand, given what each final score is worth."""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from operator import itemgetter, mul
from typing import Any

from gm_tools.analysis.solo.graph import Graph, Node

# A way to make every choice, known by its number.
Plan = int
# A node's place; a getter of the worths of the nodes that follow; the chance of each of those, if they have the same;
# their chances otherwise; and for a choice, the safe node and the others. A plain tuple is the quickest to unpack.
Fork = tuple[int, Any, float, tuple[float, ...], int, tuple[int, ...]]
# Worths that differ only by the rounding of floats count as equal, and the safer choice is then made.
_ROUNDING = 1 + 1e-12


def _fork(place: int, node: Node) -> Fork:
    """A node laid out for speed. Where a roll's chances are all multiples of the least, one plain sum will do."""
    least = min(node.chances, default=0.0)
    times = [chance / least for chance in node.chances]
    if node.next[1:] and times and sum(times) < 3 * len(times) and all(abs(n - round(n)) < 1e-12 for n in times):
        repeated = chain.from_iterable(map(repeat, node.next, map(round, times)))
        return place, itemgetter(*repeated), least, (), 0, ()
    # With one item, the getter would give no tuple.
    return place, itemgetter(*node.next, 0), 0.0, node.chances, node.next[0], node.next[1:]


class BestPlay:
    """Finds the best plans for the part of a graph that can be reached from `starts`.

    A rank is a place in `scores`, which rise from None, that of a hand that is out. `size` is the work of one plan.
    """

    def __init__(self, graph: Graph, starts: Iterable[int]) -> None:
        self.graph, nodes = graph, graph.nodes
        self.places = graph.reached_from(starts)
        ends = [place for place in self.places if not nodes[place].next]
        self.scores: list[Any] = [None, *sorted(nodes[place].score for place in ends if nodes[place].score is not None)]
        ranks = {score: rank for rank, score in enumerate(self.scores)}
        self._ends = {place: ranks[nodes[place].score] for place in ends}
        self._forks = [_fork(place, node) for place in self.places if (node := nodes[place]).next and not node.is_deal]
        choices = [place for place, *_ in self._forks if not nodes[place].chances]
        # For each plan, the node that is gone on to from each choice. The first is that of a graph with no choices.
        self._plans: list[tuple[int, ...]] = [()]
        self._numbers: dict[tuple[int, ...], Plan] = {(): 0}
        self._by_prizes: dict[tuple[float, ...], Plan] = {}
        self._against: dict[tuple[Plan, int, int], tuple[float, float]] = {}
        self._choices = {place: number for number, place in enumerate(choices)}
        self._endings: dict[tuple[Plan, int], dict[int, float]] = {}
        self.size = sum(10 + len(nodes[place].next) for place, *_ in self._forks)

    def plan(self, prizes: Sequence[float]) -> Plan:
        """The best plan for these prizes. It is kept, since the same prizes come up for many deals."""
        if (found := self._by_prizes.get(key := tuple(prizes))) is None:
            found = self._by_prizes[key] = self.solve(prizes)[0]
        return found

    def solve(self, prizes: Sequence[float]) -> tuple[Plan, list[float]]:
        """The best plan, and the worth of each node after the deal, given the prize for each rank."""
        worths, plan = [0.0] * (self.places[-1] + 1), []
        for place, rank in self._ends.items():
            worths[place] = prizes[rank]
        for place, worths_after, each, chances, best, others in self._forks:
            if each:
                worths[place] = each * sum(worths_after(worths))
            elif chances:
                worths[place] = sum(map(mul, chances, worths_after(worths)))
            else:
                for other in others:
                    if worths[other] > worths[best] * _ROUNDING:
                        best = other
                worths[place] = worths[best]
                plan.append(best)
        if (number := self._numbers.setdefault(made := tuple(plan), len(self._plans))) == len(self._plans):
            self._plans.append(made)
        return number, worths

    def against(self, plan: Plan, start: int, rank: int) -> tuple[float, float]:
        """The chance of ending below this rank, and that of ending on it."""
        if (found := self._against.get(key := (plan, start, rank))) is None:
            ends = self.endings(plan, start)
            found = self._against[key] = sum(ends[each] for each in ends if each < rank), ends.get(rank, 0.0)
        return found

    def endings(self, plan: Plan, start: int) -> dict[int, float]:
        """The chance of each rank."""
        if (found := self._endings.get((plan, start))) is None:
            found, reached = {}, [0.0] * (start + 1)
            reached[start] = 1.0
            for place in range(start, -1, -1):
                if not (chance := reached[place]):
                    continue
                node = self.graph.nodes[place]
                if node.chances:
                    for after, more in zip(node.next, node.chances, strict=True):
                        reached[after] += chance * more
                elif node.next:
                    reached[self._plans[plan][self._choices[place]]] += chance
                else:
                    found[self._ends[place]] = chance
            self._endings[plan, start] = found
        return found
