"""Finds the wordings of a line: in the GM's own file, or else in a built-in theme."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from pathlib import PurePath
from pkgutil import get_data
from typing import Any

from gm_tools.engine.game import Game
from gm_tools.errors import Refusal
from gm_tools.games import built_in_game
from gm_tools.games.shelf import Shelf
from gm_tools.narration import rota
from gm_tools.narration.rota import Occasion, Wordings
from gm_tools.text import did_you_mean, harmless, listed

BUILT_IN = ("tavern", "terse")
SHARED = "table"
_SHARED_FILES = ("words.toml", "npcs.toml")
PLACEHOLDER = re.compile(r"\{\s*([^{}]*?)\s*\}")
LONGEST_WORDING = 500
# A game gives so many wordings only to a line that comes several times in a round.
_MANY_WORDINGS = 5
# Such as the no-break space that a web page or a word processor leaves, which TOML does not take for a space.
_ODD_SPACE = re.compile(r"[^\S\n]")


# A game, or else SHARED or a built-in game's id.
Section = Game | str


@lru_cache(maxsize=256)
def _file(section: Section) -> dict[str, Any]:
    if section in (SHARED, ""):
        return _merged(*(_read("gm_tools.narration", name) for name in _SHARED_FILES))
    if isinstance(section, str):
        return _file(built_in_game(section))
    if section.base:
        return _merged(_file(section.base), {"card": _renamed_card(section, section.base)}, section.words)
    return {**section.words} or _read(section.folder, "words.toml")


def _merged(*files: Mapping[str, Any]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for file in files:
        for part, lines in file.items():
            merged.setdefault(part, {}).update(lines)
    return merged


def _renamed_card(game: Game, base: Game) -> dict[str, Any]:
    """The base's card with a re-skin's words: in place of those in bold, and otherwise in a line at the end."""
    card, terms = _file(base)["card"], _file(base).get("terms", {})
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


def _id_of(section: Section) -> str:
    return section if isinstance(section, str) else section.id


def _read(folder: str, name: str) -> dict[str, Any]:
    return _parsed((get_data(folder, name) or b"").decode())


def _parsed(text: str) -> dict[str, Any]:
    # Imported late, since the prompt opens without any words.
    import tomllib

    return tomllib.loads(text)


def _wordings(value: str | list[str]) -> Wordings:
    return (value,) if isinstance(value, str) else tuple(value)


def built_in(section: Section, part: str) -> dict[str, Any]:
    """One part of a game's file, over the same part of the shared one."""
    return {**_file(SHARED).get(part, {}), **_file(section).get(part, {})}


def placeholders(section: Section, line: str) -> set[str]:
    """Those that some built-in wording of the line uses."""
    values = (built_in(section, part).get(line, []) for part in ("terms", *BUILT_IN))
    return {name for value in values for text in _wordings(value) for name in PLACEHOLDER.findall(text)}


class Theme:
    def __init__(self, base: str = "tavern", own: dict[str, dict[str, Wordings]] | None = None) -> None:
        self._base = base
        self._own = own or {}
        self._merged: dict[Section, dict[str, Wordings]] = {}

    def wordings(self, game: Section, line: str) -> Wordings:
        return self.lines(game or SHARED)[line]

    def wording(self, game: Section, line: str, occasion: Occasion) -> str:
        """A GM's own wordings take turns. Of the built-in ones, all but the first are used sparingly."""
        wordings = self.wordings(game, line)
        if len(wordings) == 1:
            return wordings[0]
        if any(wordings is own.get(line) for own in self._own.values()):
            return rota.in_turn(line, wordings, occasion)
        is_for_each_seat = len(wordings) >= _MANY_WORDINGS and line not in _file(SHARED)[self._base]
        return rota.sparingly(line, wordings, occasion, is_for_each_seat=is_for_each_seat)

    def lines(self, section: Section) -> dict[str, Wordings]:
        if section not in self._merged:
            lines = {**built_in(section, "terms"), **built_in(section, self._base)}
            # A game may use a shared line's name for something of its own, with other facts.
            shared = self._own.get(SHARED, {}).items()
            self._merged[section] = (
                {line: _wordings(value) for line, value in lines.items()}
                | {line: own for line, own in shared if line in lines and _fits(own, section, line)}
                # A round may have been dealt with an older sheet than the one that these were checked against.
                | {
                    line: own
                    for line, own in self._own.get(_id_of(section), {}).items()
                    if line in lines and _used(own) <= placeholders(section, line)
                }
            )
        return self._merged[section]


def _used(wordings: Wordings) -> set[str]:
    return {name for text in wordings for name in PLACEHOLDER.findall(text)}


def _fits(wordings: Wordings, section: Section, line: str) -> bool:
    """Whether a wording from the shared section can stand for this game's line, and leave none of its facts out."""
    used, has = _used(wordings), placeholders(section, line)
    return (
        has <= placeholders(SHARED, line)
        if line in built_in(SHARED, "terse") | built_in(SHARED, "terms")
        else used <= has
    )


def load(name: str, read: Callable[[str], str], games: Shelf | None = None, *, is_new: bool = True) -> Theme:
    """A built-in theme, or the GM's file with every line checked.

    Unless it `is_new`, what it has for a game of the GM's that has since changed or gone is passed over.
    """
    if name in BUILT_IN:
        return Theme(name)
    try:
        given = _lowered(_parsed(_ODD_SPACE.sub(" ", read(name))))
        base = str(given.pop("base", BUILT_IN[0])).strip().lower()
        if base not in BUILT_IN:
            raise Refusal(f"base must be {listed(BUILT_IN, 'or')}.")
        if not given and base == BUILT_IN[0]:
            raise Refusal("there are no lines in it. /theme FILE.toml writes one to start from.")
        checked = ((section, _checked(section, lines, games or Shelf(), is_new)) for section, lines in given.items())
        return Theme(base, {section: dict(lines) for section, lines in checked})
    except (ValueError, RecursionError) as error:
        raise Refusal(f"The theme {PurePath(name).name} cannot be used: {error}") from error


def _lowered(table: dict[str, Any]) -> dict[str, Any]:
    lowered = {key.lower(): value for key, value in table.items()}
    if len(lowered) < len(table):
        raise Refusal("one name is in it twice, in different letter case.")
    return lowered


def _checked(section: str, lines: object, games: Shelf, is_new: bool) -> Iterator[tuple[str, Wordings]]:
    sections = (SHARED, *games)
    if section not in sections and not is_new:
        return
    if section not in sections or not isinstance(lines, dict):
        guess = did_you_mean(section, sections, f"Lines go under [table] or a game's id, such as [{sections[-1]}].")
        raise Refusal(f"[{section}] is not a section. {guess}")
    # The shared section may also reword a line that only some games have.
    homes: list[Section] = [SHARED, *games.values()] if section == SHARED else [games[section]]
    known = {line: home for home in reversed(homes) for line in Theme().lines(home)}
    for line, value in _lowered(lines).items():
        try:
            yield line, _checked_line(section, line, value, known)
        except Refusal:
            if is_new or not (section in games.own or (section == SHARED and line not in known)):
                raise


def _checked_line(section: str, line: str, value: Any, known: dict[str, Section]) -> Wordings:
    if line not in known:
        raise Refusal(f"[{section}] has no line called {line}. {did_you_mean(line, known)}")
    texts = value if isinstance(value, list) else [value]
    # What the terse theme leaves unsaid, a GM may too.
    least = 0 if built_in(known[line], "terse").get(line) == "" else 1
    if not texts or not all(isinstance(t, str) and least <= len(t.strip()) <= LONGEST_WORDING for t in texts):
        raise Refusal(f"[{section}] {line} must be text of up to {LONGEST_WORDING} characters, or a list of such.")
    allowed = placeholders(known[line], line)
    return tuple(_checked_wording(f"[{section}] {line}", text, allowed) for text in texts)


def _checked_wording(place: str, text: str, allowed: set[str]) -> str:
    text = PLACEHOLDER.sub(lambda found: f"{{{found[1].lower()}}}", harmless(text).strip())
    for name in PLACEHOLDER.findall(text):
        if name not in allowed:
            choices = listed(f"{{{name}}}" for name in sorted(allowed)) or "none"
            raise Refusal(f"{place} has no placeholder {{{name}}}. It has {choices}.")
    if re.search("[{}]", PLACEHOLDER.sub("", text)):
        raise Refusal(f"{place} has a brace without its partner.")
    return text


def starter(base: str, games: Shelf) -> str:
    """A theme file with every line of a built-in theme in it, each as a comment."""
    from msgspec import json

    rows = ["# Take the # off a line and reword it. *Stars* make words bold.", f'base = "{base}"']
    for section in tuple[Section, ...]((SHARED, *games.values())):
        name = _id_of(section)
        rows += ["", f"[{name}]" if name.isascii() else f'["{name}"]']
        lines = {**_file(section).get("terms", {}), **_file(section).get(base, {})}
        rows += [f"# {line} = {json.encode(value).decode()}" for line, value in lines.items()]
    return "\n".join(rows) + "\n"
