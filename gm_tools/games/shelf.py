"""The games of one campaign: the built-in ones, and the GM's own."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property

from gm_tools.engine.game import Game
from gm_tools.games import built_in_game, built_in_ids, python_games, sheet_texts
from gm_tools.text import squeezed


class Shelf(Mapping[str, Game]):
    """Games by id. One of the GM's `own` wins over a built-in game that a later release gave the same name."""

    def __init__(self, own: Mapping[str, Game] = {}) -> None:
        self.own = own
        self._ids = dict.fromkeys((*built_in_ids(), *sorted(own)))

    def __getitem__(self, game_id: str) -> Game:
        if game_id not in self._ids:
            raise KeyError(game_id)
        return self.own.get(game_id) or built_in_game(game_id)

    def __contains__(self, game_id: object) -> bool:
        return game_id in self._ids

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)

    def title(self, game_id: str) -> str:
        """A game's title. A game that is gone goes by its id."""
        return self._names(game_id)[0] if game_id in self else game_id

    @cached_property
    def by_name(self) -> dict[str, str]:
        """The id for each id, title and other name, squeezed."""
        return {squeezed(name): game_id for game_id in self for name in (game_id, *self._names(game_id))}

    def _names(self, game_id: str) -> tuple[str, ...]:
        game = self.own.get(game_id) or python_games().get(game_id)
        return (game.title, *game.also) if game else _sheets_names(game_id)


@cache
def _sheets_names(game_id: str) -> tuple[str, ...]:
    from gm_tools.sheets.heading import skim

    heading = skim(sheet_texts()[game_id])
    return heading.title, *heading.also
