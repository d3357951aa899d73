"""Each fighter's exact chance of winning, by following the chance of every position to the end of the fight."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations, product
from math import prod
from operator import mul

from gm_tools.games.homunculus_fight.odds_blows import Blow, Blows, Ring

Keys = tuple[int, ...]
# By whose turn it is, then by everyone's hit points: a flat list in which the last fighter's change the fastest.
Grid = list[list[float]]

# Work is counted in positions, and bounded to about a third of a second.
_MOST_BY_HIT_POINTS, _AMOUNTS_A_POSITION = 400_000, 40
_MOST_BY_ATTACKS, _MOST_FIGHTERS = 280_000, 10
_NEGLIGIBLE = 1e-14


def winners(blows: Blows, rings: Mapping[Ring, float]) -> Mapping[int, float] | None:
    """Each fighter's chance of winning from these positions, or None if working it out would take too long."""
    if len(blows.keys) > _MOST_FIGHTERS:
        return None
    hp = {key: max(dict(ring).get(key, 0) for ring in rings) for key in blows.keys}
    if len(hp) <= 2 or _work(blows, rings, hp) <= _MOST_BY_HIT_POINTS:
        return _by_hit_points(blows, rings, hp)
    return _by_attacks(blows, rings) if blows.are_alike else None


def _circle(keys: Keys) -> tuple[Keys, int]:
    """The same circle from its lowest key, and the place in it of the first of `keys`."""
    start = keys.index(min(keys))
    return keys[start:] + keys[:start], -start % len(keys)


def _work(blows: Blows, rings: Mapping[Ring, float], hp: Mapping[int, int]) -> float:
    full = {_circle(tuple(key for key, _ in ring))[0] for ring in rings}
    circles = {_circle(keys)[0] for each in full for size in range(2, len(hp) + 1) for keys in combinations(each, size)}
    return sum(
        prod(hp[key] for key in keys)
        * sum(1 + min(len(blows.attack[key][foe]), hp[foe]) / _AMOUNTS_A_POSITION for key, foe in _pairs(keys))
        for keys in circles
    )


def _pairs(keys: Keys) -> Iterator[tuple[int, int]]:
    """Each fighter of a circle second, after the one that attacks it."""
    return zip(keys[-1:] + keys[:-1], keys, strict=True)


def _by_hit_points(blows: Blows, rings: Mapping[Ring, float], hp: Mapping[int, int]) -> dict[int, float]:
    """The winners among any fighters. Positions are indexed by damage taken, so each follows from earlier ones."""
    entries: dict[Keys, Grid] = {}

    def enter(keys: Keys, positions: Iterator[tuple[int, float]]) -> None:
        circle, turn = _circle(keys)
        if circle not in entries:
            entries[circle] = [[0.0] * prod(hp[key] for key in circle) for _ in circle]
        for index, chance in positions:
            entries[circle][turn][index] += chance

    for ring, chance in rings.items():
        keys = tuple(key for key, _ in ring)
        strides = _strides(_circle(keys)[0], hp)
        enter(keys, iter([(sum((hp[key] - left) * strides[key] for key, left in ring), chance)]))
    while len(circle := max(entries, key=len)) > 1:
        attacks = [blows.attack[key][foe] for key, foe in _pairs(circle)]
        strides = _strides(circle, hp)
        visits = _visits(entries.pop(circle), attacks, [hp[key] for key in circle], [*strides.values()])
        for place, foe in enumerate(circle):
            rest, step = circle[place + 1 :] + circle[:place], strides[foe]
            kills = [sum(attacks[place][hp[foe] - taken :]) for taken in range(hp[foe])]
            starts = map(sum, product(*(range(0, hp[k] * strides[k], strides[k]) for k in _circle(rest)[0])))
            turns, span = visits[place - 1], hp[foe] * step
            enter(rest, enumerate(sum(map(mul, kills, turns[start : start + span : step])) for start in starts))
    return {key: sum(grid[0]) for (key,), grid in entries.items()}


def _strides(circle: Keys, hp: Mapping[int, int]) -> dict[int, int]:
    return {key: prod(hp[later] for later in circle[place + 1 :]) for place, key in enumerate(circle)}


def _visits(grid: Grid, attacks: list[Blow], hp: list[int], strides: list[int]) -> Grid:
    """Turns the chance of entering a circle at each position into how often the fight is expected to be there.

    A fighter's turn follows the attack on it, which `attacks` has.
    """
    misses = [blow[0] for blow in attacks]
    all_miss = prod(misses)
    # For each amount of damage taken, the chances of the blows that end there, the heaviest first.
    wounds = [
        [blow[min(taken, len(blow) - 1) : 0 : -1] for taken in range(top)]
        for blow, top in zip(attacks, hp, strict=True)
    ]
    fighters = [*zip(grid, grid[-1:] + grid[:-1], misses, wounds, strides, strict=True)]
    for index, damage in enumerate(product(*map(range, hp))):
        last = 0.0
        for (own, earlier, miss, by_taken, step), taken in zip(fighters, damage, strict=True):
            heavier = by_taken[taken]
            own[index] += sum(map(mul, heavier, earlier[index - len(heavier) * step : index : step]))
            last = own[index] + miss * last
        # A whole round of misses leads back here, any number of times.
        last /= 1 - all_miss
        for own, _, miss, _, _ in fighters:
            last = own[index] = own[index] + miss * last
    return grid


def _by_attacks(blows: Blows, rings: Mapping[Ring, float]) -> dict[int, float] | None:
    """The winners where all attacks are alike, so that a fighter's chance of falling turns on how many it has outlived.

    Each fighter of a position is an index into `falls`, and goes one on with each attack on it.
    """
    blow = blows.attack[blows.keys[0]][blows.keys[1]]
    falls: list[float] = []
    owners: list[int] = []
    first: dict[tuple[int, int], int] = {}
    hazards = _hazards(blow, max(hp for ring in rings for _, hp in ring))
    if hazards is None:
        return None
    for key, hp in dict.fromkeys(fighter for ring in rings for fighter in ring):
        first[key, hp] = len(falls)
        falls += hazards[hp]
        owners += [key] * len(hazards[hp])
    # By how many stand, then by the sum of the indexes, which every attack raises by one.
    layers: list[defaultdict[int, defaultdict[Keys, float]]]
    layers = [defaultdict(lambda: defaultdict(float)) for _ in range(len(blows.keys) + 1)]
    for ring, chance in rings.items():
        start = tuple(first[fighter] for fighter in ring)
        layers[len(ring)][sum(start)][start] += chance
    work = 0
    for standing in range(len(blows.keys), 1, -1):
        layer, fewer, total = layers[standing], layers[standing - 1], -1
        while layer:
            total = total + 1 if total + 1 in layer else min(layer)
            positions, later = layer.pop(total), layer.get(total + 1, defaultdict(float))
            if (work := work + len(positions)) > _MOST_BY_ATTACKS:
                return None
            for position, chance in positions.items():
                foe, rest = position[1], position[2:] + position[:1]
                if (fallen := chance * falls[foe]) > _NEGLIGIBLE:
                    fewer[total - foe][rest] += fallen
                if chance - fallen > _NEGLIGIBLE:
                    later[(foe + 1, *rest)] += chance - fallen
            if later:
                layer[total + 1] = later
    chances: dict[int, float] = defaultdict(float)
    for positions in layers[1].values():
        for (winner,), chance in positions.items():
            chances[owners[winner]] += chance
    return chances


def _hazards(blow: Blow, most_hp: int) -> list[list[float]] | None:
    """By hit points: the chance of falling to each attack, having outlived those before it. None if it is too long."""
    alive, hazards = [0.0] + [1.0] * most_hp, [list[float]() for _ in range(most_hp + 1)]
    for _ in range(_MOST_BY_ATTACKS // 5 // most_hp):
        after = [sum(map(mul, blow, alive[hp::-1])) for hp in range(most_hp + 1)]
        for own, was, now in zip(hazards, alive, after, strict=True):
            own.append(1 - now / was if now > _NEGLIGIBLE else 1.0)
        if (alive := after)[-1] <= _NEGLIGIBLE:
            return hazards
    return None
