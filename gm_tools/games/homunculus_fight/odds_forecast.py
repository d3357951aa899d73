"""Who wins a fight, from any point in it: exactly where there is time for that, and otherwise by simulation."""

from bisect import bisect
from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from operator import mul
from random import Random

from msgspec import Struct

from gm_tools.analysis.in_hand import InHand, face_of_each
from gm_tools.analysis.simulation import margin_of
from gm_tools.analysis.spreads import mixed
from gm_tools.analysis.turn_order import Rolls, places_of
from gm_tools.engine.requests import faces_of
from gm_tools.games.homunculus_fight import D20, View, odds_exact
from gm_tools.games.homunculus_fight.fighters import Fighter
from gm_tools.games.homunculus_fight.odds_blows import Blows, Ring
from gm_tools.games.homunculus_fight.odds_initiative import orders_of

_MOST_WITH_EVERY_ORDER = 6
# A simulation stops after this many attacks, or the same work in setting fights up.
_ATTACKS, _ATTACKS_A_SETUP = 850_000, 3


class Forecast(Struct, frozen=True):
    """The chance of each way in which the fight may end, and each fighter's chance of being the winner in it.

    `fights` is how many were simulated, and 0 where the chances are exact.
    """

    chances: Sequence[float]
    winners: Sequence[Mapping[int, float]]
    fights: int = 0

    def expected(self, prizes: Mapping[int, float]) -> tuple[float, float]:
        """The mean of a prize that depends on the winner, and its 95% margin."""
        worths = [sum(winner.get(key, 0) * prize for key, prize in prizes.items()) for winner in self.winners]
        mean = sum(map(mul, self.chances, worths))
        if not self.fights or min(worths) == max(worths):
            return mean, 0.0
        # An ending that never came up is still possible, so each counts twice more than it was seen.
        seen = [chance * self.fights + 2 for chance in self.chances]
        variance = sum(times * (worth - mean) ** 2 for times, worth in zip(seen, worths, strict=True)) / sum(seen)
        return mean, margin_of(variance, self.fights)


def forecast(fighters: Sequence[Fighter], view: View, in_hand: InHand) -> Forecast:
    blows, ring = Blows([fighter for fighter in fighters if fighter.key in view.hp]), tuple(view.hp.items())
    if view.ordered:
        return _from_rings(blows, _after_blow(blows, ring, view.strikes, in_hand) if view.strikes else {ring: 1.0})
    rolled = face_of_each(view.hp, in_hand)
    initiative: Rolls = {key: (rolled[key],) if key in rolled else faces_of(D20) for key in view.hp}
    if blows.are_alike and len({*view.hp.values()}) == 1:
        # Only the place in the order tells these fighters apart, so one order will do for all.
        by_place = _from_rings(blows, {ring: 1.0})
        places = {key: places_of(key, initiative) for key in view.hp}
        winners = [{key: own[place] for key, own in places.items()} for place in range(len(ring))]
        return Forecast(by_place.chances, winners, by_place.fights)
    if len(ring) <= _MOST_WITH_EVERY_ORDER and (found := _exactly(blows, dict(orders_of(ring, initiative)))):
        return found
    return _simulated(blows, lambda random: sorted(ring, key=lambda each: -random.choice(initiative[each[0]])))


def _after_blow(blows: Blows, ring: Ring, times: int, in_hand: InHand) -> dict[Ring, float]:
    attacker, (foe, hp), *others = ring
    lefts = ((hp - dealt, chance) for dealt, chance in enumerate(blows.damage(attacker[0], times, *in_hand)) if chance)
    return mixed(({(*([(foe, left)] if left > 0 else []), *others, attacker): 1.0}, chance) for left, chance in lefts)


def _from_rings(blows: Blows, rings: Mapping[Ring, float]) -> Forecast:
    starts, bounds = [*rings], [*accumulate(rings.values())][:-1]
    return _exactly(blows, rings) or _simulated(blows, lambda random: starts[bisect(bounds, random.random())])


def _by_winner(blows: Blows, chances: Mapping[int, float], fights: int = 0) -> Forecast:
    return Forecast([chances.get(key, 0.0) for key in blows.keys], [{key: 1.0} for key in blows.keys], fights)


def _exactly(blows: Blows, rings: Mapping[Ring, float]) -> Forecast | None:
    chances = odds_exact.winners(blows, rings)
    return _by_winner(blows, chances) if chances else None


def _simulated(blows: Blows, start: Callable[[Random], Sequence[tuple[int, int]]]) -> Forecast:
    random, wins, work = Random(0), Counter[int](), 0
    bounds = {key: {foe: [*accumulate(own[foe][:-1])] for foe in own} for key, own in blows.attack.items()}
    while work < _ATTACKS:
        hp = dict(start(random))
        waiting = deque(hp)
        work += _ATTACKS_A_SETUP * (len(hp) + 2)
        attacker = waiting.popleft()
        while waiting:
            work += 1
            foe = waiting.popleft()
            waiting.append(attacker)
            hp[foe] = left = hp[foe] - bisect(bounds[attacker][foe], random.random())
            attacker = foe if left > 0 else waiting.popleft()
        wins[attacker] += 1
    fights = wins.total()
    return _by_winner(blows, {key: count / fights for key, count in wins.items()}, fights)
