"""What loaded dice are worth. A game's own evaluator knows only honest dice, so this goes by the rules alone."""

from random import Random

from msgspec.structs import replace

from gm_tools.analysis import any_game, evaluator
from gm_tools.analysis.figures import Odds, Setup
from gm_tools.analysis.loads import Loads
from gm_tools.analysis.playouts import Playouts
from gm_tools.analysis.positions import Budget
from gm_tools.engine.deal import Deal
from gm_tools.engine.game import Game
from gm_tools.engine.requests import Roll, Seat, owner_of
from gm_tools.engine.run import Run

_WORK_TO_FIND_THROWERS = 2_000


def throwers(game: Game, deal: Deal) -> set[Seat]:
    """The seats that have dice to roll in this game, as a few rounds show."""
    budget, found = Budget(_WORK_TO_FIND_THROWERS), set[Seat]()
    playouts = Playouts(Random(0), budget)
    while budget.left > 0:
        playouts.play(run := Run(game, deal))
        found |= {owner_of(throw.who) for request in run.asked if isinstance(request, Roll) for throw in request.throws}
    return found


def compared(game: Game, setup: Setup, loads: Loads) -> tuple[Odds, Odds]:
    """The odds with these dice, and with honest ones. Both assume the same standard of play."""
    loaded = any_game.before(game, replace(setup, loads=tuple(loads.items())))
    if loaded.is_by_habit:
        return loaded, any_game.before(game, replace(setup, by_habit=True))
    return loaded, evaluator(game).before(game, setup)
