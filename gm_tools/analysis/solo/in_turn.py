"""Best play where each seat has one turn, worked back from the last. Everyone goes for the largest share of the pot.

A seat needs to know only the later hands and the lead: the highest rank so far, and how many hold it.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import prod
from random import Random

from gm_tools.analysis.positions import OutOfReach
from gm_tools.analysis.simulation import mean_and_margin
from gm_tools.analysis.solo.best_play import BestPlay, Plan

# A rank, and the number who hold it.
Lead = tuple[int, int]
NO_LEAD = (0, 0)
# A share of the pot, with the chance of a profit as its imaginary part, so that one sum carries both.
Worth = complex
# A sample has at least so many deals, and so many hands in all of them.
_FEWEST_DEALS, _FEWEST_HANDS, _MOST_DEALS = 5, 120, 300
# A margin of 0 would claim that the figure is exact.
_LEAST_MARGIN = 1e-9


class LaterSeats:
    """The seats that play after some seat: the one at node `first`, and the `rest`. With no rest, there are none.

    Up to `most` can share the pot at a profit. With `blind`, the seat before plans as it would before those.
    """

    def __init__(
        self,
        play: BestPlay,
        most: int,
        first: int = 0,
        rest: "LaterSeats | None" = None,
        blind: "LaterSeats | None" = None,
    ) -> None:
        self.play, self.most, self.first, self.rest, self._blind = play, most, first, rest, blind
        self._holding: dict[Lead, Worth] = {}
        self._plans: dict[Lead, Plan] = {}
        self._alone: list[float] = []

    def holding(self, lead: Lead) -> Worth:
        """What it is worth to be one of these leaders."""
        if (worth := self._holding.get(lead)) is None:
            top, leaders = lead
            if (rest := self.rest) is None:
                worth = complex(1 / leaders, leaders <= self.most)
            elif worth := rest.holding(lead):
                below, level = self.play.against(rest.plan(lead), self.first, top)
                worth = below * worth + (level * rest.holding((top, leaders + 1)) if level else 0j)
            self._holding[lead] = worth
        return worth

    def prizes(self, lead: Lead) -> list[float]:
        """The share that each rank gives the seat before these."""
        top, leaders = lead
        if not self._alone:
            self._alone = [0.0] * len(self.play.scores)
            for rank in range(len(self._alone) - 1, 0, -1):
                self._alone[rank] = share = self.holding((rank, 1)).real
                if not share:
                    # Whoever is sure to beat this rank is sure to beat the lower ones.
                    break
        tie = self.holding((top, leaders + 1)).real if leaders else 0.0
        return [*[0.0] * top, tie, *self._alone[top + 1 :]]

    def plan(self, lead: Lead) -> Plan:
        """The plan of the seat before these."""
        if self._blind:
            return self._blind.plan(lead)
        if (plan := self._plans.get(lead)) is None:
            top, leaders = lead
            # A tie is worth less the more share it. A plan that is also best where it is worthless holds from there on.
            fewer = self._plans.get((top, leaders - 1)) if leaders > 2 else None
            is_final = fewer is not None and fewer == self.plan((top, 0))
            plan = self._plans[lead] = fewer if fewer and is_final else self.play.plan(self.prizes(lead))
        return plan

    def after_turn(self, start: int, earlier: dict[Lead, float], leads: dict[Lead, float]) -> Worth:
        """The worth of the seat before these. From the chances of the `earlier` leads, adds to the next `leads`."""
        worth, known = 0j, self._holding
        for lead, chance in earlier.items():
            top, leaders = lead
            if self.rest is None and not leaders:
                # The last one in wins without a turn.
                worth += chance * self.holding((0, 1))
                continue
            beaten = 0.0
            for rank, ending in self.play.endings(self.plan(lead), start).items():
                if rank and rank >= top:
                    new, ending = (rank, leaders + 1 if rank == top else 1), chance * ending
                    leads[new] += ending
                    worth += ending * (known[new] if new in known else self.holding(new))
                else:
                    beaten += ending
            if beaten:
                leads[lead] += chance * beaten
        return worth


@lru_cache(maxsize=128)
def later_than(play: BestPlay, most: int, starts: tuple[int, ...]) -> LaterSeats:
    return LaterSeats(play, most, starts[0], later_than(play, most, starts[1:])) if starts else LaterSeats(play, most)


def worths(seats: LaterSeats, lead: Lead = NO_LEAD) -> list[Worth]:
    """The worth of each of these seats."""
    found, leads = [], {lead: 1.0}
    while seats.rest:
        earlier, leads = leads, defaultdict(float)
        found.append(seats.rest.after_turn(seats.first, earlier, leads))
        seats = seats.rest
    return found


def over_deals(play: BestPlay, most: int, starts: Sequence[int], work: int) -> tuple[list[Worth], list[float], int]:
    """Each seat's worth where all will see the deal, its share's margin, and how many deals were sampled."""
    deals, plans = [play.graph.deals(start) for start in starts], work // max(play.size, 1)
    # A seat needs a plan for each deal of the later hands, and all but the first need one for each lead too.
    cases = [prod(map(len, deals[place + 1 :])) for place in range(len(starts))]
    if cases[0] + len(play.scores) * sum(count * min(place, 3) for place, count in enumerate(cases)) // 2 <= plans:
        return _listed(play, most, starts, deals), [0.0] * len(starts), 0
    count = min(plans // (len(starts) * len(play.scores) * (2 + len(starts) // 10)), _MOST_DEALS)
    if not count:
        raise OutOfReach
    return _sampled(play, most, starts, deals, max(count, _FEWEST_DEALS, _FEWEST_HANDS // len(starts)))


def _listed(play: BestPlay, most: int, starts: Sequence[int], deals: list[dict[int, float]]) -> list[Worth]:
    """Each seat's exact worth, over every deal."""
    found = [0j] * len(starts)

    def leads_after(place: int, later: LaterSeats, chance: float) -> dict[Lead, float]:
        leads: dict[Lead, float] = defaultdict(float)
        if not place:
            # A hand matters to the play of those before it, so the first needs no case of its own.
            found[0] += later.after_turn(starts[0], {NO_LEAD: chance}, leads)
            return leads
        for start, dealt in deals[place].items():
            earlier = leads_after(place - 1, LaterSeats(play, most, start, later), chance * dealt)
            found[place] += later.after_turn(start, earlier, leads)
        return leads

    leads_after(len(starts) - 1, LaterSeats(play, most), 1.0)
    return found


def _sampled(
    play: BestPlay, most: int, starts: Sequence[int], deals: list[dict[int, float]], count: int
) -> tuple[list[Worth], list[float], int]:
    """Each seat's worth and margin, from `count` deals.

    Play that is blind to the dice not yet dealt has exact odds. Only what seeing them changes is sampled.
    """
    random, changes = Random(0), []
    blind = [later_than(play, most, tuple(starts[place:])) for place in range(len(starts) + 1)]
    for _ in range(count):
        seeing = not_seeing = blind[-1]
        for place in reversed(range(len(starts))):
            (start,) = random.choices([*deals[place]], [*deals[place].values()]) if place else starts[:1]
            seeing, not_seeing = (
                LaterSeats(play, most, start, seeing),
                LaterSeats(play, most, start, not_seeing, blind[place]),
            )
        changes.append([one - other for one, other in zip(worths(seeing), worths(not_seeing), strict=True)])
    by_seat = [*zip(*changes, strict=True)]
    found = [worth + sum(column) / count for worth, column in zip(worths(blind[0]), by_seat, strict=True)]
    margins = [mean_and_margin(each.real for each in column)[1] for column in by_seat]
    # Few deals may happen to agree, so no margin is less than the mean of them all.
    least = max(sum(margins) / len(margins), _LEAST_MARGIN)
    return found, [max(margin, least) for margin in margins], count
