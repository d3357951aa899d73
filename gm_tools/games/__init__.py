"""The built-in games, one a folder with a `GAME` or a rule sheet. A new one needs no edit elsewhere."""

from functools import cache
from importlib import import_module
from pkgutil import get_data
from typing import TYPE_CHECKING

from gm_tools.engine.game import Game
from gm_tools.games.common.actions import USUAL_ACTIONS

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

# What a new GM is shown first, since a round of it is one line.
FIRST_GAME = "homunculus"
_SHEET = "rules.game"


def first_sheet() -> str:
    return (get_data(__name__, f"{FIRST_GAME}/{_SHEET}") or b"").decode()


def _folders() -> "list[Traversable]":
    # Imported late, since the prompt opens without a look at the games.
    from importlib.resources import files

    return [*files(__name__).iterdir()]


@cache
def sheet_texts() -> dict[str, str]:
    """The games that are sheets, by id."""
    sheets = ((folder.name, folder.joinpath(_SHEET)) for folder in _folders())
    return {name.replace("_", "-"): sheet.read_text("utf-8") for name, sheet in sheets if sheet.is_file()}


@cache
def python_games() -> dict[str, Game]:
    folders = (each for each in _folders() if not each.joinpath(_SHEET).is_file())
    games = (import_module(f"{__name__}.{each.name}").GAME for each in folders if each.joinpath("words.toml").is_file())
    return {game.id: game for game in games}


@cache
def built_in_ids() -> tuple[str, ...]:
    return tuple(sorted((*python_games(), *sheet_texts())))


def built_in_game(game_id: str) -> Game:
    return python_games().get(game_id) or _compiled(game_id)


@cache
def _compiled(game_id: str) -> Game:
    """The game of a built-in sheet. It is compiled when it is first needed, so that start-up waits for none."""
    from gm_tools.sheets.game import game_from

    return game_from(sheet_texts()[game_id], USUAL_ACTIONS, game_id, f"{__name__}.{game_id.replace('-', '_')}")


def all_games() -> dict[str, Game]:
    """Every built-in game. Those of a campaign are on its `Shelf`."""
    return {game_id: built_in_game(game_id) for game_id in built_in_ids()}
