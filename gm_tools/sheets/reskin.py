"""Makes a game of a short sheet that gives another game a new title and new words: `Reactor 21, like ...`."""

import re
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from gm_tools.engine.game import Game, Wager, wagers_on
from gm_tools.limits import NAME_LENGTH
from gm_tools.sheets.heading import HOUSE_RULES, Heading, card_wording, plain_text, slug, take_line, title_in
from gm_tools.sheets.lines import Line, read_lines
from gm_tools.text import did_you_mean, listed, squeezed

_TITLE = re.compile(r"(?P<title>.+?) ?[,:(-] ?(?:played |just )?like (?P<base>.+?)[):]*")
_KIND = re.compile(r".*\b(pot|pot game|house|dealer|bank|wagers\b.*|players)")
_CALLED = re.compile(r'"?(?P<old>.+?)"? (?:is|are) called "?(?P<new>.+?)"?')
_RULE = re.compile(r"([\w-]+) ?(?:=| is ) ?([\w./×%-]+)(?:,? and |,? |,|$)")


def reskin_from(text: str, find: Callable[[str], Game | None]) -> tuple[Game, Heading, Game] | None:
    """The game, what the sheet says of it, and the game that it is like. None for a sheet with rules of its own.

    `find` gives the game of a squeezed name. The game's `words` are only those that differ from its base's.
    """
    first, *others = read_lines(text)
    if not (found := _TITLE.fullmatch(first.words)):
        return None
    if (base := find(squeezed(found["base"]))) is None:
        if _KIND.fullmatch(found["base"]):
            return None
        raise first.fault("There is no built-in game of that name. /games lists them.", found.start("base"))
    title = title_in(first, found.end("title"))
    skin = _Skin(base, Heading(title, base.kind, base.seats))
    for line in (*first.block, *others):
        skin.take(line)
    return skin.game(text), skin.heading, base


class _Skin:
    """Collects what the lines of a re-skin change in its base game."""

    def __init__(self, base: Game, heading: Heading) -> None:
        self._base, self.heading = base, heading
        self._defaults: dict[str, str] = {}
        self._called: dict[str, str] = {}
        self._terms: dict[str, str] = {}
        self._choices = {word: action for action in base.actions for word in action.words}
        wagers = () if base.has_runners else base.wagers
        self._wagers = {squeezed(name): wager for wager in wagers for name in (wager.name, *wager.also)}

    def take(self, line: Line) -> None:
        if found := HOUSE_RULES.match(line.words):
            self._read_rules(line, found.end())
            for below in line.block:
                self._read_rules(below, 0)
        elif not take_line(self.heading, line):
            if not (found := _CALLED.fullmatch(line.words)) or line.block:
                parts = '"also called", "house rules:", "card:", "narration:" or "OLD is called NEW"'
                raise line.fault(f"This game has the rules of {self._base.title}. A line here can be {parts}.")
            self._rename(line, found)
        if self.heading.hands or (self.heading.runners and not self._base.has_runners):
            raise line.fault(f"This game has the rules of {self._base.title}, which this line would change.")

    def _read_rules(self, line: Line, at: int) -> None:
        kinds = self._base.rule_kinds
        while at < len(line.words):
            if not (found := _RULE.match(line.words, at)):
                raise line.fault("A house rule has a name and its value, as in: rolls=manual", at)
            name, text = next((name for name in kinds if squeezed(name) == squeezed(found[1])), None), found[2]
            if name is None:
                raise line.fault(f"{self._base.title} has no rule {found[1]}. It has {listed(kinds)}.", at)
            if name in ("min", "max"):
                raise line.fault(f"Limits depend on the campaign's coins, so set them with /house GAME {name}=5.", at)
            if not kinds[name].allows(text):
                raise line.fault(f"{name} cannot be {text}. It takes {kinds[name].choices}.", found.start(2))
            self._defaults[name], at = text, found.end()

    def _rename(self, line: Line, found: re.Match[str]) -> None:
        old, at = found["old"].casefold(), found.start("new")
        shown = plain_text(line.text[at : found.end("new")])
        if action := self._choices.get(old):
            old, new = old if old == action.when_free else action.name, shown.casefold()
            if not new.isalpha() or not 1 < len(new) <= NAME_LENGTH:
                raise line.fault("A choice is called by one word of letters, which players will type.", at)
            is_taken = self._choices.get(new, action) != action or new in {action.name, action.when_free} - {old}
        elif wager := self._wagers.get(squeezed(old.removeprefix("the "))) or self._wagers.get(squeezed(old)):
            old, new = wager.name, slug(shown)
            if not new[:1].isalpha() or new[-1].isdecimal() or len(new) > NAME_LENGTH:
                raise line.fault("A wager's name starts and ends with a letter, so that it is no amount or number.", at)
            is_taken = self._wagers.get(squeezed(new), wager) != wager or new in ("on", "the", "each", "all")
            self._terms[old] = f"{shown} {{number}}" if wager.numbers else shown
        else:
            known = [*self._choices, *dict.fromkeys(each.name.replace("-", " ") for each in self._wagers.values())]
            fix = did_you_mean(old, known, f"It has {listed(known)}." if known else "It has none.")
            raise line.fault(f"{self._base.title} has no choice or wager called {old}. {fix}")
        if old in self._called:
            raise line.fault(f"{old} has a new name already.")
        if is_taken or squeezed(new) in map(squeezed, self._called.values()):
            raise line.fault(f"{shown} means something else in this game already.", at)
        self._called[old] = new

    def game(self, text: str) -> Game:
        heading, words = self.heading, self.heading.words
        known = {"title", "evens", "die-command", *self._base.rule_kinds}
        card = [card_wording(line, known) for line in heading.card]
        own: dict[str, Any] = {
            "terms": self._terms | words.get("terms", {}),
            "tavern": words.get("tavern", {}),
            "terse": words.get("terse", {}),
            "card": heading.blurbs | ({"lines": card} if card else {}),
        }
        return replace(
            self._base,
            id=slug(heading.title),
            title=heading.title,
            also=tuple(heading.also),
            own_rules={**self._base.own_rules, **heading.rules},
            wagers=wagers_on(heading.runners) or tuple(map(self._wager, self._base.wagers)),
            words=own,
            sheet=text,
            base=self._base,
            called=self._called,
            defaults=self._defaults,
        )

    def _wager(self, wager: Wager) -> Wager:
        called = self._called.get(wager.name)
        return replace(wager, also=(*wager.also, called), called=called) if called else wager
