"""A round of a sheet without its narration, which is quicker to think with."""

from functools import lru_cache

from msgspec.structs import replace

from gm_tools.analysis.positions import copy_of
from gm_tools.engine.game import Game
from gm_tools.engine.run import Run
from gm_tools.sheets.dice_steps import Roll
from gm_tools.sheets.machine import Program


def untold(run: Run) -> Run:
    """The same position. A game with secret dice keeps its narration, which says what has been seen of them."""
    if (game := _untold(run.game)) is run.game:
        return run
    return copy_of(run, game)


@lru_cache(16)
def _untold(game: Game) -> Game:
    program = game.play
    if not isinstance(program, Program) or any(isinstance(step, Roll) and step.secret for step in program.steps):
        return game
    return replace(game, play=replace(program, steps=tuple(replace(step, wordings=[]) for step in program.steps)))
