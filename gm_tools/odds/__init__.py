"""The odds of the games. Each evaluator shares its game's scoring, and is tested against the rules code."""

from importlib import import_module
from typing import Protocol, cast

from gm_tools.odds.figures import Odds, Prospects, Setup
from gm_tools.rules.game import Game
from gm_tools.rules.house_rules import Rules
from gm_tools.rules.requests import Choice, Choose
from gm_tools.rules.run import Run

InHand = tuple[tuple[int | None, ...], ...]


class Evaluator(Protocol):
    """A module with the same name as the game's own, or `wager_tables` for any game of wagers."""

    def before(self, game: Game, setup: Setup) -> Odds: ...

    def now(self, run: Run, in_hand: InHand) -> Prospects:
        """`in_hand` has the faces that are known of each awaited throw, or is empty."""

    def values(self, request: Choose, rules: Rules) -> dict[Choice, float]:
        """For games with choices: the chooser's expected net with each option, in the smallest coin.

        It may look at nothing but the request, whose options are those that the purses allow.
        """


def evaluator(game: Game) -> Evaluator:
    name = "wager_tables" if game.wagers else game.play.__module__.rpartition(".")[2]
    return cast(Evaluator, import_module(f"{__name__}.{name}"))
