"""How the House's hand ends at Blackjack, exactly, from any shoe.

The sets of cards that it may draw are listed once. The chance of each is then a product of four counts from the shoe.
"""

from collections import defaultdict
from functools import lru_cache
from math import perm
from typing import Any

from gm_tools.engine.house_rules import Rules
from gm_tools.engine.requests import HOUSE
from gm_tools.games.blackjack import BUST, MOST_CARDS, house_takes_card, strength
from gm_tools.games.blackjack.odds_shoe import VALUES, Shoe
from gm_tools.games.common.twenty_one import Hand
from gm_tools.games.common.twenty_one_odds import Values

_DRAWS = MOST_CARDS - 1
# A place is a value and how many of it were drawn before. Value 0 is any card, and fills up a hand that stops early.
_DRAWN = [float(drawn) for drawn in range(_DRAWS)]
_DRAWING = -1

# The number of orders in which a set of cards can come, as a float since those multiply faster, and their places.
Ways = tuple[Any, ...]


@lru_cache(64)
def house_hands(shown: int, rules: Rules) -> dict[int, list[Ways]]:
    """The sets of cards that the House may draw, by the strength that they give. Busts are left out."""
    hands: dict[int, list[Ways]] = defaultdict(list)
    drawing: dict[Values, int] = {(): 1}
    for count in range(1, _DRAWS + 1):
        reached: dict[Values, int] = defaultdict(int)
        for places, orders in drawing.items():
            for value in VALUES:
                place = value * _DRAWS
                while place in places:
                    place += 1
                reached[tuple(sorted((*places, place)))] += orders
        drawing, verdicts, filling = {}, {}, range(count, _DRAWS)
        for places, orders in reached.items():
            values = (shown, *[place // _DRAWS for place in places])
            if (key := (sum(values), 1 in values)) not in verdicts:
                verdicts[key] = _DRAWING if house_takes_card(values, rules) else strength(Hand(HOUSE, 0, values))
            if verdicts[key] == _DRAWING:
                drawing[places] = orders
            elif verdicts[key] != BUST:
                hands[verdicts[key]].append((float(orders), *places, *filling))
    return hands


def house_ends(hands: dict[int, list[Ways]], shoe: Shoe) -> dict[int, float]:
    left, every_way = [count - drawn for count in map(float, shoe) for drawn in _DRAWN], perm(shoe[0], _DRAWS)
    ends = {
        end: sum([left[a] * left[b] * left[c] * left[d] * orders for orders, a, b, c, d in ways]) / every_way
        for end, ways in hands.items()
    }
    ends[BUST] = 1 - sum(ends.values())
    return ends
