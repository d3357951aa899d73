"""Every command, by each name that it goes by."""

from collections.abc import ItemsView, Iterator, Mapping
from functools import cache, lru_cache
from importlib import import_module

from gm_tools.commands import choices
from gm_tools.commands.headings import HEADINGS
from gm_tools.commands.registry import Command, registered
from gm_tools.engine.game import Game
from gm_tools.games import all_games
from gm_tools.table.own_games import nearest_first
from gm_tools.table.table import Table

# Importing a module is what registers its commands.
_PLACES = {import_module(f"gm_tools.commands.{name}").__name__: place for place, name in enumerate(HEADINGS)}


def _place(found: Command) -> tuple[int, int]:
    return _PLACES[found.handler.__module__], found.handler.__code__.co_firstlineno


@cache
def _declared() -> dict[str, Command]:
    return {name: found for found in sorted(registered, key=_place) for name in (found.name, *found.also)}


class Commands(Mapping[str, Command]):
    """The same as `commands`, but no game is loaded until a word has to be looked for among its choices."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def __getitem__(self, word: str) -> Command:
        if found := _declared().get(word):
            return found
        for game in nearest_first(self._table.campaign):
            if found := choices.choice_commands(game).get(word):
                return found
        raise KeyError(word)

    def __iter__(self) -> Iterator[str]:
        return iter(commands(self._table))

    def __len__(self) -> int:
        return len(commands(self._table))

    def items(self) -> ItemsView[str, Command]:
        return commands(self._table).items()


@lru_cache(maxsize=32)
def commands_of(games: tuple[Game, ...]) -> dict[str, Command]:
    found = {**_declared()}
    for game in games:
        found |= {word: each for word, each in choices.choice_commands(game).items() if word not in found}
    return dict(sorted(found.items(), key=lambda item: _place(item[1])))


def commands(table: Table | None = None) -> Mapping[str, Command]:
    """The declared commands, and the choices of a campaign's games or, without a table, of the built-in ones.

    Of two choices with one word, that of the nearer game is meant.
    """
    return commands_of(tuple(nearest_first(table.campaign) if table else all_games().values()))
