"""Writes the rules card of a sheet: the card that it has, or else its own lines, which are made to be read."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby

from gm_tools.engine.game import Kind
from gm_tools.engine.house_rules import Count, Multipliers, Name
from gm_tools.sheets.deeds import payout_text
from gm_tools.sheets.heading import Heading, card_wording, plain_text
from gm_tools.sheets.lines import Line
from gm_tools.sheets.outline import choice_in
from gm_tools.sheets.wagers import WagerLine
from gm_tools.text import listed

_OPENINGS = {
    Kind.POT: "Everyone antes the same, for a pot.",
    Kind.HOUSE: "Each plays against the House.",
    Kind.WAGERS: "",
}
_PITCHES = {Kind.POT: "A game for a pot", Kind.HOUSE: "A game against the House", Kind.WAGERS: "A game of wagers"}
_NOT_RULES = re.compile(r"^told as|(^|: )(say |pause$)")
_SELF_EXPLAINING = ("stand", "stay", "stop", "hold", "pass")
_WINS = re.compile(r"(?i)\bwins? $")
_SHORT_PARAGRAPH = 110
_PAYOUT = re.compile(r"[x×] ?\d+(\.\d+)?|\d+(\.\d+)?[x×]|\d+ to 1$|even money", re.IGNORECASE)


def card_of(
    heading: Heading, play: list[Line], wagers: list[WagerLine], payout_rules: Mapping[tuple[int, str], str]
) -> dict[str, object]:
    """The `card` part of a game's words."""
    lines = [card_wording(line, {"title", "evens", "min", "max", *heading.rules}) for line in heading.card]
    if not lines:
        writer = _Writer(heading, payout_rules)
        runners = ["Bet on {runners}. The winner pays {pays}."] if heading.runners else []
        lines = [
            " ".join(filter(None, ("*{title}.*", _OPENINGS[heading.kind], *runners))),
            *map(_capitalised, writer.paragraphs(play)),
            *(writer.with_rules(each.card) for each in wagers),
            *([f"Hands, best first: {', '.join(name for name, *_ in heading.hands)}."] if heading.hands else []),
        ]
    pitch = "Bet on a runner" if heading.runners else _PITCHES[heading.kind]
    return {"pitch": pitch, "example": _example(heading, wagers), **heading.blurbs, "lines": lines}


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


class _Writer:
    """Puts a sheet's lines into sentences, with a place for each house rule where the line names it."""

    def __init__(self, heading: Heading, payout_rules: Mapping[tuple[int, str], str]) -> None:
        self._rules, self._payout_rules = heading.rules, payout_rules

    def paragraphs(self, lines: list[Line]) -> Iterator[str]:
        """A sentence for each line at the margin. Short ones share a paragraph, so that the card stays short."""
        text = ""
        for sentence in self._clauses(lines, depth=0):
            if text and len(text) + len(sentence) > _SHORT_PARAGRAPH:
                yield text
                text = ""
            text = f"{text} {_capitalised(sentence)}.".lstrip()
        if text:
            yield text

    def _clauses(self, lines: list[Line], depth: int) -> Iterator[str]:
        rules = [line for line in lines if not _NOT_RULES.search(line.words)]
        for is_menu, run in groupby(rules, key=lambda line: bool(choice_in(line))):
            if is_menu:
                yield listed((self._choice(line, depth) for line in run), "or")
            else:
                yield from filter(None, (self._clause(line, depth) for line in run))

    def _choice(self, line: Line, depth: int) -> str:
        head, _, deed = self._text(line).partition(":")
        name, _, when = head.partition(" ")
        does = "; ".join(filter(None, (deed.strip(), *self._clauses(line.block, depth + 2))))
        when = when.replace("FACES", "any dice").replace("faces", "any dice")
        is_plain = name.lower() in _SELF_EXPLAINING and does.lower() in ("stop", "carry on")
        return " ".join(filter(None, (f"*{name.lower()}*", when, "" if is_plain else f"({does})")))

    def _clause(self, line: Line, depth: int) -> str:
        text = self._text(line)
        below = [*self._clauses(line.block, depth + 1 if len(line.block) > 1 else depth)]
        text = re.sub(r"(?i)^repeat(?= ?:)", "over and over", text)
        text = re.sub(r"(?i)^repeat (?=while|until)", "", text)
        if not below:
            return "" if text.endswith(":") else re.sub(r"(?i)^((?:if|otherwise)\b[^:]*):", r"\1,", text)
        text = text.rstrip(": ")
        if len(below) == 1:
            return f"{text}, {below[0]}"
        if depth:
            return f"{text} ({'; '.join(below)})"
        return f"{text}: {'. '.join((below[0], *map(_capitalised, below[1:])))}"

    def _text(self, line: Line) -> str:
        text = self.with_rules(plain_text(re.sub(r"(?i),? quietly", "", line.text)).rstrip(". "))
        for found in [*_PAYOUT.finditer(text)]:
            if rule := self._payout_rules.get((line.number, payout_text(found[0].lower()))):
                text = text.replace(found[0], f"{{{rule}}}", 1)
        return text

    def with_rules(self, text: str) -> str:
        """The text, with a placeholder for each house rule whose value it names."""

        def placed(found: re.Match[str]) -> str:
            rule = self._rules.get(found[0].lower())
            is_value = isinstance(rule, Count | Name) or (
                isinstance(rule, Multipliers) and _WINS.search(text, 0, found.start())
            )
            return f"{{{found[0].lower()}}}" if is_value else found[0]

        return re.sub(r"(?<![\w{*-])[\w-]+(?![\w}*-])", placed, text)


def _example(heading: Heading, wagers: list[WagerLine]) -> str:
    if heading.runners:
        return f"Mira 5 on {heading.runners[0]}"
    if not wagers:
        return "Mira, Bram 5" if heading.seats[1] > 1 else "Mira 5"
    wager = wagers[0].wager
    return f"Mira 5 {wager.name.replace('-', ' ')} {wager.numbers[0] if wager.numbers else ''}".rstrip()
