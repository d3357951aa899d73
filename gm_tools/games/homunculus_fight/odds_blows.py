"""The damage that one attack deals, for each attacker and foe."""

from collections.abc import Sequence
from itertools import zip_longest

from gm_tools.analysis.in_hand import Held, total_chances
from gm_tools.engine.requests import faces_of
from gm_tools.games.homunculus_fight import D20, damage, strikes
from gm_tools.games.homunculus_fight.fighters import Fighter

# The key and hit points of each who stands, in the order of attack, the next to attack first.
Ring = tuple[tuple[int, int], ...]
# The chance of each amount of damage, from 0 up.
Blow = tuple[float, ...]


class Blows:
    """The blow of each fighter against each other. Damage beyond anyone's hit points counts as just enough."""

    def __init__(self, fighters: Sequence[Fighter]) -> None:
        self._fighters = {fighter.key: fighter for fighter in fighters}
        self._enough = max(fighter.hp for fighter in fighters)
        self.keys = [*self._fighters]
        self.attack: dict[int, dict[int, Blow]] = {each.key: self._attacks_of(each) for each in fighters}
        self.are_alike = len({blow for blows in self.attack.values() for blow in blows.values()}) <= 1

    def damage(self, key: int, times: int, held: Held = ()) -> Blow:
        attacker = self._fighters[key]
        blow = [0.0] * (self._enough + 1)
        for rolled, chance in total_chances(attacker.damage_dice * times, held).items():
            blow[min(damage(rolled, times, attacker), self._enough)] += chance
        while not blow[-1]:
            blow.pop()
        return tuple(blow)

    def _attacks_of(self, attacker: Fighter) -> dict[int, Blow]:
        by_times = [*zip_longest(*(self.damage(attacker.key, times) for times in range(3)), fillvalue=0.0)]

        def blow(foe: Fighter) -> Blow:
            misses, hits, criticals = map([strikes(face, attacker, foe) for face in faces_of(D20)].count, range(3))
            return tuple((misses * none + hits * once + criticals * twice) / D20 for none, once, twice in by_times)

        return {key: blow(foe) for key, foe in self._fighters.items() if foe is not attacker}
