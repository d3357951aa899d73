"""Gives each step's narration its words and its facts."""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from pkgutil import get_data
from typing import Any

from gm_tools.engine.house_rules import Count as CountRule
from gm_tools.engine.requests import Contestant, Term
from gm_tools.sheets import facts, limits, secrecy
from gm_tools.sheets.choice_step import Menu
from gm_tools.sheets.dice_steps import Remove, Roll
from gm_tools.sheets.heading import PLACEHOLDER, Heading
from gm_tools.sheets.lines import Line
from gm_tools.sheets.names import Names
from gm_tools.sheets.position import Position, Reading, about_others, reading
from gm_tools.sheets.score_steps import Count, Stake
from gm_tools.sheets.steps import Jump, Step, Wording
from gm_tools.sheets.values import Values, of_hand
from gm_tools.text import did_you_mean, listed

THEMES = ("tavern", "terse")
CALLED_OFF = (limits.ENDLESS, limits.TOO_MANY_DICE)
# The endings of a line's other forms: for several seats at once, for each seat within that, and without the total.
_TOGETHER, _EACH, BARE = "-together", "-each", "-only"
_ANY_EACH = "rolls-each"
# How a count is told if it has no plural, as a score has none.
_IF_UNCOUNTED = {"gains": "goes-up", "gives-up": "goes-down", "now-has": "is-now"}
_OF_THE_TABLE = ("scores", "leaders", "ahead", "pot")
# The facts that a step hands over by itself.
_OWN_FACTS: dict[type[Step], tuple[str, ...]] = {
    Roll: ("rolled", "die", "count"),
    Step: ("rolled", "die", "count"),
    Remove: ("picked", "count"),
    Count: ("change", "now", "what", "name", "players"),
    Stake: ("amount", "stake", "pot"),
    Menu: ("choice", "number"),
}


@cache
def _usual() -> dict[str, Any]:
    return tomllib.loads((get_data(__package__, "words.toml") or b"").decode())


def usual_terms() -> dict[str, str]:
    return {**_usual()["terms"]}


class WordingWriter:
    """Gathers the `words` of a sheet's game, which are what a game's words.toml would have.

    `worth` is `total` or `hand`, if the game looks at either. `score` is what the board shows for a seat, and
    `score_is_worth` says that it is that total or hand.
    """

    def __init__(self, heading: Heading, names: Names, worth: str) -> None:
        self._heading, self._names, self._values, self.worth = heading, names, Values(names), worth
        self.words: dict[str, dict[str, Any]] = {part: {**heading.words.get(part, {})} for part in ("terms", *THEMES)}
        self.words["terms"] |= {f"hand-{len(names.hands) - place}": name for place, (name, _) in enumerate(names.hands)}
        self.words["terms"].setdefault("hand-0", "nothing")
        self.score: Reading | None = None
        self.score_is_worth = False
        for name in CALLED_OFF:
            self._fill_in(name, is_bare=False)

    def spoken_total(self, *, is_final: bool = False) -> Reading:
        """The total as it is told. One that a ceiling may yet bring down is soft, unless it `is_final`."""
        total, soft = self._values.total(), [value for value in self._names.face_values if value.ceiling]

        def spoken(position: Position, who: Contestant) -> Term:
            number, hand = total.of(position, who), position.hands[who]
            is_soft = bool(soft) and not is_final and sum(hand.all_faces) < number < (soft[0].ceiling or 0)
            return Term("soft" if is_soft else "hard", number)

        return reading(spoken, total)

    def spoken_hand(self) -> Reading:
        rank = self._values.rank()
        return reading(lambda position, who: Term(f"hand-{rank.of(position, who)}"), rank)

    def complete(self, step: Step, secret: secrecy.Secret) -> None:
        """Gives a step's wordings their lines and facts. `secret` is who may have secret dice once the step is done."""
        if isinstance(step, Count):
            # A later line may have been the first to spell the plural.
            step.names = self._names.spelled(step.names[0])
        # One die is its own total, and the total of secret dice is not for the table.
        is_one_die = isinstance(step, Roll) and step.die is not None and not step.more
        for wording in step.wordings:
            self._complete(step, wording, is_bare=is_one_die or secrecy.gives_away(step, ["faces"], secret))
            reads = frozenset().union(*(part.reads for part in (*wording.facts.values(), wording.when) if part))
            if secrecy.gives_away(step, reads, secret):
                line = self._source(wording.line, step)
                raise line.fault(
                    f"This narration would give away dice that are still secret in line {step.line.number}."
                )
        if isinstance(step, Roll) and step.for_owner:
            self._complete(step.for_owner, wording := step.for_owner.wordings[0], is_bare=is_one_die)
            if secrecy.gives_away(step, {r for fact in wording.facts.values() for r in fact.reads if "-" in r}, secret):
                raise self._source(wording.line, step).fault("This whisper would give away other players' dice.")

    def _complete(self, step: Step, wording: Wording, *, is_bare: bool) -> None:
        if not (name := wording.line):
            return
        sheets, usual = self._heading.words.get("tavern", {}), _usual()["tavern"]
        is_own = name in sheets or name + _TOGETHER in sheets
        if not (is_own or name in usual):
            fix = f'Add "{name}: ..." under "narration:", or put the words in quotes.'
            raise step.line.fault(f"There is no narration called {name}. {did_you_mean(name, [*sheets, *usual], fix)}")
        if isinstance(step, Count) and step.names[0] == step.names[1] and not is_own:
            name = _IF_UNCOUNTED.get(name, name)
        has_one, has_together = name in sheets or name in usual, name + _TOGETHER in (sheets if is_own else usual)
        if has_together:
            wording.together, wording.fewest = self._fill_in(name + _TOGETHER, is_bare=is_bare), 2 if has_one else 1
            shown = self._placeholders(wording.together)
            wording.alike = tuple(each for each in shown if each not in (*_OF_THE_TABLE, "players", "each"))
            if "each" in shown:
                wording.each = self._fill_in(
                    name + _EACH if name + _EACH in {*sheets, *usual} else _ANY_EACH, is_bare=is_bare
                )
        wording.line = self._fill_in(name, is_bare=is_bare) if has_one else wording.together
        own = ("count",) if isinstance(step, Roll) and step.secret else _OWN_FACTS.get(type(step), ())
        for line in filter(None, (wording.line, wording.together, wording.each)):
            given = ("who", *own, *(("players", "each") if line == wording.together else ()))
            for fact in self._placeholders(line):
                if fact not in (*given, *wording.facts):
                    wording.facts[fact] = self._fact(fact, line, step, given)

    def _source(self, line: str, step: Step) -> Line:
        return self._heading.sources.get(line.removesuffix(BARE), step.line)

    def _placeholders(self, line: str) -> list[str]:
        texts = (text for theme in THEMES for text in self.words[theme][line])
        return [*dict.fromkeys(PLACEHOLDER.findall(" ".join(texts)))]

    def _fill_in(self, line: str, *, is_bare: bool) -> str:
        """Adds a line to `words`, and returns the name that it goes by.

        A usual line that `is_bare` leaves out the total or the hand, and has a name of its own.
        """
        own = self._heading.words
        if line not in _usual()["terse"]:
            self.words["terse"].setdefault(line, own["tavern"][line][:1])
            return line
        is_bare = is_bare and bool(self.worth) and line not in own.get("terse", {})
        is_bare = is_bare and bool(re.search("{worth}|{holding}", _usual()["terse"][line]))
        if is_bare and line in own.get("tavern", {}):
            self._fill_in(line, is_bare=False)
        name = line + BARE if is_bare else line
        shown = f"*{{{self.worth}}}*" if self.worth and not is_bare else ""
        worth = shown and f" for {shown}"
        holding = f" {'on' if self.worth == 'total' else 'with'} {shown}" if shown and self.score_is_worth else ""
        for theme in THEMES:
            texts = own.get(theme, {}).get(line) or _usual()[theme][line]
            texts = [texts] if isinstance(texts, str) else texts
            self.words[theme][name] = [t.replace("{worth}", worth).replace("{holding}", holding) for t in texts]
        return name

    def _check(self) -> Reading:
        self.words["terms"] = usual_terms() | self.words["terms"]
        return facts.check()

    def _fact(self, name: str, line: str, step: Step, own: tuple[str, ...]) -> Reading:
        """The reading that fills the placeholder of this name."""
        names, score = self._names, self.score
        general: dict[str, Callable[[], Reading]] = {
            "dice": lambda: of_hand(
                lambda hand: hand.all_faces[: len(hand.all_faces) - hand.hidden] if hand.hidden else hand.all_faces
            ),
            "aside": lambda: of_hand(lambda hand: hand.aside),
            "secret": lambda: of_hand(lambda hand: hand.faces[len(hand.faces) - hand.hidden :], "faces"),
            "left": lambda: of_hand(lambda hand: len(hand.faces)),
            "total": lambda: self.spoken_total(is_final=isinstance(step, Jump)),
            "hand": self.spoken_hand,
            "check": self._check,
            "stake": lambda: reading(lambda position, who: position.round.stakes.paid.get(who, 0)),
            "pot": lambda: reading(lambda position, _: position.round.stakes.total),
        }
        if score:
            general["scores"] = lambda: reading(
                lambda at, _: {at.round.about(who)["who"]: score.of(at, who) for who in at.playing}, about_others(score)
            )
            if "rank" not in score.reads:
                general["leaders"] = lambda: facts.leaders(score)
                general["ahead"] = lambda: facts.ahead(score)
        if name in general:
            return general[name]()
        if names.is_count(name) or isinstance(names.rules.get(name), CountRule):
            number = names.number(name)
            return reading(lambda position, who: Term("hard", number.of(position, who)), number)
        known = [*own, *general, *(names.spelled(each)[1] for each in names.spellings)]
        source = self._source(line, step)
        choices = listed(f"{{{each}}}" for each in dict.fromkeys(known))
        why = f"There is no {{{name}}} to tell of line {step.line.number}. There are {choices}."
        raise source.fault(why, max(source.text.lower().find(f"{{{name}"), 0))
