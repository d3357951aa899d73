"""Refuses a sheet whose words the narrator could not fill, or would never use."""

from collections.abc import Iterator

from gm_tools.engine.deal import BACKING
from gm_tools.engine.game import Game
from gm_tools.narration.themes import BUILT_IN, PLACEHOLDER, SHARED, Theme, built_in, placeholders
from gm_tools.sheets.dice_steps import Roll
from gm_tools.sheets.heading import Heading, read_heading
from gm_tools.sheets.lines import Line, read_lines
from gm_tools.sheets.machine import Program
from gm_tools.sheets.wordings import BARE, CALLED_OFF, usual_terms
from gm_tools.text import did_you_mean, listed

# A bet, the rules card and /odds have uses of their own for these.
_NO_WAGERS = (BACKING, "the", "each", "all")
_NO_RULES = ("evens", "die-command", "pace", "loaded")


def check_words(game: Game, heading: Heading | None, base: Game | None) -> None:
    """Checks the words of a GM's game. A re-skin comes with its `heading` and its `base`."""
    if heading and base:
        _check_rewordings(heading, base, {*Theme().lines(base)}, set())
        return
    lines = read_lines(game.sheet)
    heading, shared = read_heading(lines)[0], Theme().lines(SHARED)
    terms, told = built_in(game, "terms").keys(), dict(_told(game))
    for name, line in told.items():
        if name in shared or name in terms:
            raise line.fault(f'"{name}" is the name of other narration already. Give this line\'s another name.')
    for wager in game.wagers:
        if wager.name in (*shared, *_NO_WAGERS, *usual_terms()) or wager.name.startswith("hand-"):
            why = f'"{wager.name}" means something else at every table, so a wager needs another name.'
            raise _line_with(lines, wager.name).fault(why)
    for name in game.own_rules.keys() & _NO_RULES:
        raise _line_with(lines, name).fault(f'"{name}" means something else in every game, so it needs another name.')
    own_terms = {wager.name for wager in game.wagers} | {
        name for name in terms if _is_hand(name) or name in usual_terms()
    }
    _check_rewordings(heading, SHARED, {*shared, *own_terms}, {*told, *CALLED_OFF})


def _is_hand(term: str) -> bool:
    return term.startswith("hand-") and term.removeprefix("hand-").isdecimal()


def _told(game: Game) -> Iterator[tuple[str, Line]]:
    """The name of each line of narration that a step can tell, and that step's line."""
    assert isinstance(game.play, Program)
    for step in game.play.steps:
        for teller in filter(None, (step, step.for_owner if isinstance(step, Roll) else None)):
            for wording in teller.wordings:
                for name in filter(None, (wording.line, wording.together, wording.each)):
                    yield from ((name, step.line), (name.removesuffix(BARE), step.line))


def _line_with(lines: list[Line], name: str) -> Line:
    every = [each for line in lines for each in line.walk()]
    having = (line for line in every[1:] if name.replace("-", " ") in line.words.replace("-", " "))
    return min(having, key=lambda line: not line.words.startswith(name[:2]), default=every[0])


def _check_rewordings(heading: Heading, base: Game | str, known: set[str], told: set[str]) -> None:
    """Refuses a wording that nothing would use, or that has an unknown placeholder.

    `known` has the lines and terms that come with their facts. The sheet itself sees to those that it has `told`.
    """
    lines = {name for theme in BUILT_IN for name in built_in(base, theme)}
    for part, words in heading.words.items():
        fitting = known - lines if part == "terms" else lines | told
        for name, wordings in words.items():
            line = heading.sources[name]
            if name not in fitting:
                raise line.fault(_unused(name, fitting, known))
            if name in CALLED_OFF:
                _check_placeholders(line, name, wordings, set())
            elif name not in told:
                _check_placeholders(line, name, wordings, _facts_of(base, name))


def _facts_of(base: Game | str, name: str) -> set[str]:
    """The placeholders that a line or a term may use. A wager or a hand is given its number."""
    if name in Theme().lines(base):
        return placeholders(base, name)
    return {*PLACEHOLDER.findall(usual_terms().get(name, "{number}"))}


def _unused(name: str, fitting: set[str], known: set[str]) -> str:
    if name in known:
        return f'"{name}" is in the wrong part. Whole lines go under "narration:", and single names under "names:".'
    fix = did_you_mean(name, sorted(fitting), "/theme FILE.toml writes a file with the names of all lines.")
    return f'Nothing in this game is told as "{name}". {fix}'


def _check_placeholders(line: Line, name: str, wordings: list[str], allowed: set[str]) -> None:
    for used in (found for text in wordings for found in PLACEHOLDER.findall(text)):
        if used not in allowed:
            choices = listed(f"{{{each}}}" for each in sorted(allowed)) or "none"
            at = max(line.text.lower().find(f"{{{used}"), 0)
            raise line.fault(f"There is no {{{used}}} to tell in {name}. It has {choices}.", at)
