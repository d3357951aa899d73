"""What an actor's coins are worth in a campaign's currency, and which of them to take and give."""

from collections.abc import Mapping
from math import isclose

from gm_tools.errors import Refusal
from gm_tools.money import OTHER_COINS, Coin, Currency
from gm_tools.table.actors.readings import Counts, World
from gm_tools.text import listed

# The campaign's coins by the game system's names for them, the largest first.
Coinage = Mapping[str, Coin]


def coinage(currency: Currency, world: World) -> Coinage:
    """Refuses a world whose sheets cannot hold every amount. Coins that the campaign does not know are left out."""
    names = [*dict.fromkeys(name for actor in world.actors.values() for name in actor.coins)]
    if not names:
        raise Refusal(
            "No player has a character with coins that can be read. Assign each player an actor that they own. "
            "For a system other than dnd5e and pf2e, name the field that holds coins in the module's settings."
        )
    known = {name: coin for name in names if (coin := currency.coin(name) if name else currency.main)}
    smallest = next(coin for coin in currency.coins if coin.value == 1)
    ours = f"This campaign's coins ({listed(coin.plural for coin in currency.coins)})"
    if smallest not in known.values():
        theirs = "one number" if names == [""] else listed(names)
        raise _misfit(f"{ours} do not fit sheets that hold {theirs}: there is no place for {smallest.plural}.")
    rated = [(name, coin.value * world.rates[name]) for name, coin in known.items() if name in world.rates]
    for name, worth in rated[1:]:
        if not isclose(worth, rated[0][1]):
            raise _misfit(f"{ours} do not fit: {name} and {rated[0][0]} are changed at another rate in Foundry.")
    return dict(sorted(known.items(), key=lambda item: -item[1].value))


def _misfit(why: str) -> Refusal:
    return Refusal(f"{why} /set currency changes them until there is money. {OTHER_COINS}")


def _whole(count: float) -> int:
    return max(int(count), 0)


def worth(coins: Coinage, counts: Counts) -> int:
    return sum(coin.value * _whole(counts.get(name, 0)) for name, coin in coins.items())


def exchange(coins: Coinage, counts: Counts, amount: int) -> dict[str, int]:
    """How many of each coin to add so that their worth changes by `amount`, or by as much as they can pay.

    Those to be taken come first. At most one coin is broken, and only if the others cannot make the sum.
    """
    coins = {name: coin for name, coin in coins.items() if name in counts}
    usual = {name: coin for name, coin in coins.items() if coin.spoken}
    if amount >= 0:
        return _give(usual, amount)
    owed = min(-amount, worth(coins, counts))
    for tried in (usual, coins):
        taken = _take(tried, counts, owed)
        if _value(coins, taken) == -owed:
            return taken
    broken = min((name for name in coins if _whole(counts[name]) + taken.get(name, 0)), key=lambda n: coins[n].value)
    # The broken coin covers all that the smaller ones would have paid.
    taken = {name: count for name, count in taken.items() if coins[name].value >= coins[broken].value}
    taken[broken] = taken.get(broken, 0) - 1
    return taken | _give(usual, -_value(coins, taken) - owed)


def _value(coins: Coinage, counts: Mapping[str, int]) -> int:
    return sum(coins[name].value * count for name, count in counts.items())


def _give(coins: Coinage, amount: int) -> dict[str, int]:
    given = {}
    for name, coin in coins.items():
        given[name], amount = divmod(amount, coin.value)
    return {name: count for name, count in given.items() if count}


def _take(coins: Coinage, counts: Counts, owed: int) -> dict[str, int]:
    """The largest coins that do not come to more than is owed."""
    taken = {}
    for name, coin in coins.items():
        if count := min(owed // coin.value, _whole(counts[name])):
            taken[name] = -count
            owed -= count * coin.value
    return taken
