"""Which coins are taken from a sheet, and which are given."""

import random
from itertools import product

import pytest
from actors.model import WORTH

from gm_tools.money import GP
from gm_tools.table.actors.coins import exchange

COINS = {name: GP.coin(name) for name in WORTH}


@pytest.mark.parametrize(
    ("held", "amount", "added"),
    [
        ({}, 1_275, {"gp": 12, "sp": 7, "cp": 5}),
        ({"pp": 3, "gp": 20, "cp": 800}, -1_500, {"gp": -15}),
        ({"pp": 3, "gp": 5}, -1_500, {"pp": -1, "gp": -5}),
        ({"pp": 1, "sp": 30}, -200, {"sp": -20}),
        ({"gp": 3, "ep": 1}, -150, {"gp": -1, "ep": -1}),
        ({"pp": 2, "gp": 1, "cp": 30}, -50, {"gp": -1, "sp": 5}),
        ({"pp": 2, "gp": 1}, -150, {"pp": -1, "gp": 8, "sp": 5}),
        ({"gp": 1, "cp": 3}, -500, {"gp": -1, "cp": -3}),
        ({}, -500, {}),
    ],
)
def test_coins_that_are_not_needed_are_left_alone(held, amount, added):
    assert exchange(COINS, dict.fromkeys(WORTH, 0) | held, amount) == added


def test_change_is_made_only_where_no_handful_makes_the_sum():
    chance = random.Random(1)
    for _ in range(300):
        held = {name: chance.randrange(4) for name in WORTH}
        sums = {sum(map(int.__mul__, WORTH.values(), each)) for each in product(*(range(n + 1) for n in held.values()))}
        owed = chance.choice([chance.choice([*sums]), chance.randint(0, max(sums))])
        added = exchange(COINS, held, -owed)
        assert sum(WORTH[name] * count for name, count in added.items()) == -owed
        assert all(held[name] + count >= 0 for name, count in added.items())
        assert any(count > 0 for count in added.values()) == (owed not in sums)
