"""Finds the multiplier that takes away the edge."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from math import floor

from gm_tools.engine.game import Game
from gm_tools.engine.house_rules import HIGHEST_MULTIPLIER, Rules

_STEPS = 1000
_DUST = 1e-9


def fair_rule(game: Game, rules: Rules, name: str, net_under: Callable[[Rules], float]) -> Callable[[], str]:
    """A function that finds the fair value of the rule `name`, and searches only when it is first called."""
    return cache(lambda: _search(game, rules, name, net_under))


def _search(game: Game, rules: Rules, name: str, net_under: Callable[[Rules], float]) -> str:
    """The rule as the GM would type it, or nothing if no allowed value is fair.

    A rule of several figures keeps their proportions. `net_under` must not fall as they rise.
    """
    shares = [figure / min(rules[name]) for figure in rules[name]]
    steps = range(_STEPS, floor(_STEPS * HIGHEST_MULTIPLIER / max(shares)) + 1)

    def text(step: int) -> str:
        return "/".join(f"{round(step * share) / _STEPS:.7g}" for share in shares)

    @cache
    def net(step: int) -> float:
        return net_under(game.rules({**rules.texts, name: text(step)}))

    place = bisect_left(steps, -_DUST, key=net)
    if place == len(steps) or (place == 0 and net(steps[0]) > _DUST):
        return ""
    return f"{name}={text(min(steps[max(place - 1, 0) : place + 1], key=lambda step: abs(net(step))))}"
