"""A GM's own theme file: reads and checks one, and writes one to start from."""

import re
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import Any

from gm_tools.errors import Refusal
from gm_tools.games.shelf import Shelf
from gm_tools.narration.rota import Wordings
from gm_tools.narration.themes import (
    BUILT_IN,
    PLACEHOLDER,
    SHARED,
    Section,
    Theme,
    built_in,
    id_of,
    parsed,
    placeholders,
    words_of,
)
from gm_tools.text import did_you_mean, harmless, listed

LONGEST_WORDING = 500
# Such as the no-break space that a web page or a word processor leaves, which TOML does not take for a space.
_ODD_SPACE = re.compile(r"[^\S\n]")


def load(name: str, read: Callable[[str], str], games: Shelf | None = None, *, is_new: bool = True) -> Theme:
    """A built-in theme, or the GM's file with every line checked.

    Unless it `is_new`, what it has for a game of the GM's that has since changed or gone is passed over.
    """
    if name in BUILT_IN:
        return Theme(name)
    try:
        given = _lowered(parsed(_ODD_SPACE.sub(" ", read(name))))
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
        name = id_of(section)
        rows += ["", f"[{name}]" if name.isascii() else f'["{name}"]']
        lines = {**words_of(section).get("terms", {}), **words_of(section).get(base, {})}
        rows += [f"# {line} = {json.encode(value).decode()}" for line, value in lines.items()]
    return "\n".join(rows) + "\n"
