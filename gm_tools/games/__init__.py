"""The games, one a file. Each file's `GAME` is found here, so a new game needs no edit elsewhere."""

from functools import cache
from importlib import import_module
from pathlib import Path

from gm_tools.rules.game import Game


@cache
def all_games() -> dict[str, Game]:
    files = Path(__file__).parent.glob("[a-z]*.py")
    games = [import_module(f"{__name__}.{file.stem}").GAME for file in files]
    return {game.id: game for game in sorted(games, key=lambda game: game.id)}
