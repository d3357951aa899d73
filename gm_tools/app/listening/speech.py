"""Reads one clause with grammars/speech.lark, and gives that grammar's lists of words."""

import re
from functools import cache, lru_cache
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from gm_tools.parsers import load_parser

if TYPE_CHECKING:
    from lark import Lark

# Stands for any word that neither the grammar nor the table has. One that ends like a past tense keeps its ending.
UNKNOWN, UNKNOWN_PAST = "~", "~ed"
_MARK = re.compile(r"[<{]([^ ]+)[>}]")
_FIGURE = ("NUMBER", "ONE_OF", "SCALE", "COIN", "HALF", "SHARE", "ALL_IN", "WHOLE")
_TIDY = ("BET_AND_STAKE", "ROLL_AND_DICE", "STATS_AND_NAME")
_NUMBER = re.compile(r"[\d#]")
_COURTESY = re.compile(r" (?:please|pls|plz|dealer|for me|again|baby)(?= )")


class Clause(Struct, frozen=True):
    """`kind` is the grammar's name for its move, if it has one, and `words` are each terminal's name and text."""

    kind: str
    words: tuple[tuple[str, str], ...]

    def has(self, *terminals: str) -> bool:
        return any(name in terminals for name, _ in self.words)

    def texts(self, *terminals: str) -> list[str]:
        return [text for name, text in self.words if name in terminals]

    @property
    def figure(self) -> list[str]:
        """The words of its amount or its numbers."""
        return self.texts(*_FIGURE)


class _Build:
    def clause(self, children: list[Any]) -> Clause:
        kind, words = "", []
        for child in children:
            if hasattr(child, "children"):
                kind, tokens = str(child.data), child.children
                words += _with_spot(tokens)
            else:
                # Thanks in front are for something else, as in "thanks Max".
                words.append(("MOOD" if child.type == "THANKS" and not kind else child.type, str(child)))
        return Clause(kind, tuple(words))


def _with_spot(tokens: list[Any]) -> list[tuple[str, str]]:
    """The number that follows a wager belongs to it, unless it is the only amount."""
    words = [(token.type, str(token)) for token in tokens]
    for place, (name, text) in enumerate(words):
        others = [other for other, _ in (*words[:place], *words[place + 1 :])]
        # In "sailor 4, 5 gold" two numbers meet, which is not so in "low 5 000".
        is_followed = len(text) == 1 and any(
            kind == "NUMBER" and len(word) != 3 for kind, word in words[place + 1 :][:1]
        )
        is_amount_apart = "FOR" in others or words[0][0] in _FIGURE or is_followed
        if name == "NUMBER" and place and words[place - 1][0] == "WAGER" and is_amount_apart:
            words[place] = "SPOT", text
    return words


@cache
def _parser() -> "Lark":
    return load_parser("speech", _Build(), ["clause", "remark", "tidy"])


def _parse(text: str, start: str) -> Any:
    parser = _parser()
    from lark import UnexpectedInput

    try:
        return parser.parse(text, start)
    except UnexpectedInput:
        return None


@cache
def phrases_of(*terminals: str) -> frozenset[str]:
    """Those of terminals that are plain lists."""
    patterns = (_parser().get_terminal(name).pattern.value for name in terminals)
    return frozenset(phrase for pattern in patterns for phrase in re.findall("[a-z#][a-z# ]*", pattern))


@cache
def first_words_of(*terminals: str) -> frozenset[str]:
    return frozenset(phrase.partition(" ")[0] for phrase in phrases_of(*terminals))


@cache
def grammar_words() -> frozenset[str]:
    return _words_outside(*_TIDY)


@cache
def remark_words() -> frozenset[str]:
    """Those that no clause can have, so that one with any of them need not be parsed."""
    lists = [symbol.name for rule in _parser().rules if rule.origin.name == "remark" for symbol in rule.expansion]
    return grammar_words() - _words_outside(*_TIDY, *lists) | {UNKNOWN, UNKNOWN_PAST}


def _words_outside(*terminals: str) -> frozenset[str]:
    names = (terminal.name for terminal in _parser().terminals if terminal.name not in terminals)
    return frozenset(re.findall("[a-z]+", " ".join(phrases_of(*names))))


def mentions(words: list[str], *terminals: str) -> bool:
    """Whether these lists have one of the words, or two or three of them in a row."""
    pairs, triples = pairwise(words), zip(words, words[1:], words[2:], strict=False)
    return not phrases_of(*terminals).isdisjoint(chain(words, map(" ".join, chain(pairs, triples))))


def unmarked(text: str, count: int = 0) -> str:
    return _MARK.sub(lambda mark: mark[1].replace("+", " "), text, count)


def has_number(text: str) -> bool:
    return bool(_NUMBER.search(text))


def is_tidy(command: str) -> bool:
    """Whether what follows a command's name looks like its arguments."""
    return _parse(command, "tidy") is not None


@lru_cache(maxsize=4096)
def read_clause(text: str) -> Clause | None:
    """A game's word may be an ordinary one too, so the first is also tried as that: "I'll pick red"."""
    if not remark_words().isdisjoint(text.split()):
        return None
    found: Clause | None = _parse(text, "clause")
    if found is None and _MARK.search(text):
        found = _parse(unmarked(text, 1), "clause")
    # A courtesy may stand anywhere: "red for me, 5 gold".
    if found is None and (courtesies := _COURTESY.findall(text)):
        found = _parse(_COURTESY.sub("", text) + "".join(courtesies), "clause")
    return found
