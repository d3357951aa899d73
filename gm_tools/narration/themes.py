"""Finds the wordings of a line: among the GM's own, or else in a built-in theme."""

import re
from collections.abc import Mapping
from functools import lru_cache
from pkgutil import get_data
from typing import Any

from gm_tools.engine.game import Game
from gm_tools.games import built_in_game
from gm_tools.narration import rota
from gm_tools.narration.rota import Occasion, Wordings
from gm_tools.text import listed

BUILT_IN = ("tavern", "terse")
SHARED = "table"
_SHARED_FILES = ("words.toml", "npcs.toml")
PLACEHOLDER = re.compile(r"\{\s*([^{}]*?)\s*\}")
# A game gives so many wordings only to a line that comes several times in a round.
_MANY_WORDINGS = 5


# A game, or else SHARED or a built-in game's id.
Section = Game | str


@lru_cache(maxsize=256)
def words_of(section: Section) -> dict[str, Any]:
    """All that a game's words.toml has, or the shared files."""
    if section in (SHARED, ""):
        return _merged(*(_read("gm_tools.narration", name) for name in _SHARED_FILES))
    if isinstance(section, str):
        return words_of(built_in_game(section))
    if section.base:
        return _merged(words_of(section.base), {"card": _renamed_card(section, section.base)}, section.words)
    return {**section.words} or _read(section.folder, "words.toml")


def _merged(*files: Mapping[str, Any]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for file in files:
        for part, lines in file.items():
            merged.setdefault(part, {}).update(lines)
    return merged


def _renamed_card(game: Game, base: Game) -> dict[str, Any]:
    """The base's card with a re-skin's words: in place of those in bold, and otherwise in a line at the end."""
    card, terms = words_of(base)["card"], words_of(base).get("terms", {})
    text, example, unplaced = "\n".join(card["lines"]), card["example"], []
    for old, new in game.called.items():
        was, now = (
            _bare(_wordings(each.get(old, name))[0]) for each, name in ((terms, old), (game.words["terms"], new))
        )
        text, count = re.subn(rf"(?i)(?<=\*){re.escape(was)}(?=( N)?[.:,]?\*)", now.replace("\\", ""), text)
        example = re.sub(rf"(?i)\b{old.replace('-', '[ -]')}\b", new.replace("-", " "), example)
        if not count and old != new:
            unplaced.append(f"*{now}* for {was}")
    return {"lines": [*text.split("\n"), *([f"Here, say {listed(unplaced)}."] if unplaced else [])], "example": example}


def _bare(term: str) -> str:
    return PLACEHOLDER.sub("", term).strip()


def id_of(section: Section) -> str:
    return section if isinstance(section, str) else section.id


def _read(folder: str, name: str) -> dict[str, Any]:
    return parsed((get_data(folder, name) or b"").decode())


def parsed(text: str) -> dict[str, Any]:
    # Imported late, since the prompt opens without any words.
    import tomllib

    return tomllib.loads(text)


def _wordings(value: str | list[str]) -> Wordings:
    return (value,) if isinstance(value, str) else tuple(value)


def built_in(section: Section, part: str) -> dict[str, Any]:
    """One part of a game's file, over the same part of the shared one."""
    return {**words_of(SHARED).get(part, {}), **words_of(section).get(part, {})}


def placeholders(section: Section, line: str) -> set[str]:
    """The placeholders that some built-in wording of the line uses."""
    values = (built_in(section, part).get(line, []) for part in ("terms", *BUILT_IN))
    return {name for value in values for name in _placeholders_in(_wordings(value))}


class Theme:
    """A built-in theme, with the GM's `own` wordings over it by section and line."""

    def __init__(self, base: str = "tavern", own: dict[str, dict[str, Wordings]] | None = None) -> None:
        self._base = base
        self._own = own or {}
        self._merged: dict[Section, dict[str, Wordings]] = {}

    def wordings(self, game: Section, line: str) -> Wordings:
        return self.lines(game or SHARED)[line]

    def wording(self, game: Section, line: str, occasion: Occasion) -> str:
        """The wording to use on this occasion.

        A GM's own wordings take turns. Of the built-in ones, all but the first are used sparingly.
        """
        wordings = self.lines(game or SHARED)[line]
        if len(wordings) == 1:
            return wordings[0]
        if self._own and any(wordings is own.get(line) for own in self._own.values()):
            return rota.in_turn(line, wordings, occasion)
        is_for_each_seat = len(wordings) >= _MANY_WORDINGS and line not in words_of(SHARED)[self._base]
        return rota.sparingly(line, wordings, occasion, is_for_each_seat=is_for_each_seat)

    def lines(self, section: Section) -> dict[str, Wordings]:
        """The wordings of every line and term that a game can use."""
        if section not in self._merged:
            usual = built_in(section, "terms") | built_in(section, self._base)
            lines = {line: _wordings(value) for line, value in usual.items()}
            # A game may use a shared line's name for something of its own, with other facts.
            for line, own in self._own.get(SHARED, {}).items():
                if line in lines and _fits(own, section, line):
                    lines[line] = own
            # A round may have been dealt with an older sheet than the one that these were checked against.
            for line, own in self._own.get(id_of(section), {}).items():
                if line in lines and _placeholders_in(own) <= placeholders(section, line):
                    lines[line] = own
            self._merged[section] = lines
        return self._merged[section]


def _placeholders_in(wordings: Wordings) -> set[str]:
    return {name for text in wordings for name in PLACEHOLDER.findall(text)}


def _fits(wordings: Wordings, section: Section, line: str) -> bool:
    """Whether a wording from the shared section can stand for this game's line, and leave none of its facts out."""
    has = placeholders(section, line)
    if line in built_in(SHARED, "terse") | built_in(SHARED, "terms"):
        return has <= placeholders(SHARED, line)
    return _placeholders_in(wordings) <= has
