"""Odds and hints. Any game has them from its rules alone, and may bring an evaluator of its own that does better."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Protocol, cast

from gm_tools.analysis.figures import Hint, Odds, Prospects, Setup
from gm_tools.analysis.in_hand import InHand
from gm_tools.engine.actions import Choice
from gm_tools.engine.game import Game
from gm_tools.engine.requests import Choose
from gm_tools.engine.run import Run


class Evaluator(Protocol):
    """What gives a game its odds: the `odds` module in the game's folder, or else `any_game`.

    A game's own may also have `values(request, rules)`, which gives a `Hint`'s values from nothing but the request, and
    `best(request, rules)`, which names the best action sooner than that.
    """

    def before(self, game: Game, setup: Setup) -> Odds: ...

    def now(self, run: Run, in_hand: InHand) -> Prospects: ...


def evaluator(game: Game) -> Evaluator:
    return cast(Evaluator, _own_evaluator(game) or import_module(f"{__name__}.any_game"))


@cache
def _own_evaluator(game: Game) -> ModuleType | None:
    own = f"{game.folder}.odds"
    return import_module(own) if game.folder and find_spec(own) else None


def hint(run: Run, request: Choose, *, at_a_glance: bool = False) -> Hint:
    """Weighs the options of the awaited `request`, which may have been narrowed to what the purses allow."""
    if own_values := getattr(_own_evaluator(run.game), "values", None):
        return Hint(own_values(request, run.deal.rules))
    # Imported here, so that start-up does not wait for it.
    from gm_tools.analysis import any_choice

    return any_choice.hint(run, request, at_a_glance=at_a_glance)


def values(run: Run, request: Choose) -> dict[Choice, float]:
    return hint(run, request).values


def best_action(run: Run, request: Choose) -> str:
    """The name of the best option."""
    if shortcut := getattr(_own_evaluator(run.game), "best", None):
        return str(shortcut(request, run.deal.rules))
    worth = values(run, request)
    return max(worth, key=worth.__getitem__).name
