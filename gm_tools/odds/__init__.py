"""The odds of the games. Each evaluator shares its game's scoring, and is tested against the rules code."""

from importlib import import_module
from importlib.util import find_spec
from typing import Protocol, cast

from gm_tools.errors import Refusal
from gm_tools.odds.figures import Odds, Prospects, Setup
from gm_tools.odds.in_hand import InHand
from gm_tools.rules.game import Game
from gm_tools.rules.house_rules import Rules
from gm_tools.rules.requests import Choice, Choose
from gm_tools.rules.run import Run


class Evaluator(Protocol):
    """A module with the same name as the game's own, or `wager_tables` for any game of wagers."""

    def before(self, game: Game, setup: Setup) -> Odds: ...

    def now(self, run: Run, in_hand: InHand) -> Prospects: ...

    def values(self, request: Choose, rules: Rules) -> dict[Choice, float]:
        """For games with choices: the chooser's expected net with each option, in the smallest coin.

        It may look at nothing but the request, whose options are those that the purses allow.
        """


class NoEvaluator(Refusal):
    """The game can be played, but not weighed."""

    def __init__(self, game: Game) -> None:
        super().__init__(f"{game.title} has no odds worked out yet, so there are no figures, hints or NPC play for it.")


def evaluator(game: Game) -> Evaluator:
    stem = "wager_tables" if game.wagers else game.play.__module__.rpartition(".")[2]
    name = f"{__name__}.{stem}"
    # A game's file may happen to be named like one of the helpers here, such as `high_score`.
    if find_spec(name) and hasattr(module := import_module(name), "before"):
        return cast(Evaluator, module)
    raise NoEvaluator(game)
