"""Reads one clause with grammars/speech.lark, and gives that grammar's lists of words."""

import re
from functools import cache, lru_cache
from itertools import chain, pairwise, product
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from gm_tools.parsers import load_parser

if TYPE_CHECKING:
    from lark import Lark

# Stands for any word that neither the grammar nor the table has. One that ends like a past tense keeps its ending.
UNKNOWN, UNKNOWN_PAST, UNKNOWN_ING, NAME = "~", "~ed", "~ing", "@"
_SIGNS = "<{=$#.0123456789"
_MARK = re.compile(r"[<{]([^ ]+)[>}]")
_FIGURE = ("NUMBER", "ONE_OF", "SCALE", "COIN", "FRACTION", "SHARE", "ALL_IN", "WHOLE")
_TIDY = ("BET_AND_STAKE", "ROLL_AND_DICE", "STATS_AND_NAME")
_MAY_BE_ORDINARY = re.compile(r"[^<{]*[<{][^ ]+(?: [a-z@~]+){0,2} [<{\d#]")
_LARGE = re.compile(r"\d{2,}(?:,?\d{3})+")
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

    @property
    def is_bare(self) -> bool:
        """Whether it is one number, or a word such as "max", and no more."""
        return len(self.words) == 1 and self.has("NUMBER", "SHARE") and not self.is_money

    @property
    def is_decided(self) -> bool:
        """Whether it has a word of making up one's mind: "ok, 20 then"."""
        return mentions(" ".join(self.texts("FILLER", "MOOD")).split(), "DECIDING", "YIELDING")

    @property
    def is_their_own(self) -> bool:
        """Whether the speaker says that it is for them, or asks for it."""
        return self.has("WILL", "PLEASE", "REQUEST") or any(text.endswith(" me") for text in self.texts("FILLER"))

    @property
    def is_money(self) -> bool:
        """Whether its figure can be nothing else."""
        is_large = any(map(_LARGE.fullmatch, self.texts("NUMBER")))
        return (
            is_large
            or self.has("SCALE", "ONE_OF", "COIN", "PIECES", "ALL_IN")
            or " " in "".join(self.texts("WHOLE", "SHARE"))
        )


class _Build:
    def clause(self, children: list[Any]) -> Clause:
        kind, words = "", list[tuple[str, str]]()
        for child in children:
            if hasattr(child, "children"):
                kind, tokens = str(child.data), child.children
                words += ((token.type, str(token)) for token in tokens)
            else:
                # Thanks in front are for something else, as in "thanks Max".
                words.append(("MOOD" if child.type == "THANKS" and not kind else child.type, str(child)))
        return Clause(kind, tuple(words))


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
def grammar_words() -> frozenset[str]:
    return _words_outside(*_TIDY)


@cache
def remark_words() -> frozenset[str]:
    """Those that no clause can have, so that one with any of them need not be parsed."""
    lists = [symbol.name for rule in _parser().rules if rule.origin.name == "remark" for symbol in rule.expansion]
    return grammar_words() - _words_outside(*_TIDY, *lists) | {UNKNOWN_PAST, UNKNOWN_ING, NAME}


def _words_outside(*terminals: str) -> frozenset[str]:
    names = (terminal.name for terminal in _parser().terminals if terminal.name not in terminals)
    return frozenset(re.findall("[a-z]+", " ".join(phrases_of(*names))))


def mentions(words: list[str], *terminals: str) -> bool:
    """Whether these lists have one of the words, or two or three of them in a row."""
    pairs, triples = pairwise(words), zip(words, words[1:], words[2:], strict=False)
    return not phrases_of(*terminals).isdisjoint(chain(words, map(" ".join, chain(pairs, triples))))


def begins(words: list[str], *terminals: str) -> bool:
    return not phrases_of(*terminals).isdisjoint(" ".join(words[:size]) for size in (1, 2, 3))


def without(words: list[str], terminal: str) -> list[str]:
    """The words that are in no phrase of that list."""
    taken = set[int]()
    for start, size in product(range(len(words)), (1, 2, 3)):
        if " ".join(words[start : start + size]) in phrases_of(terminal):
            taken.update(range(start, start + size))
    return [word for place, word in enumerate(words) if place not in taken]


def places_of_keys(words: list[str]) -> list[int]:
    """Those of the words of which every move has one."""
    keys = phrases_of("KEY")
    return [place for place, word in enumerate(words) if word[0] in _SIGNS or word in keys]


def readable_length(words: list[str]) -> int:
    """How many of them come before the first that no clause can have."""
    unreadable = remark_words()
    for place, word in enumerate(words):
        if (word in unreadable or word == UNKNOWN) and not _may_be_in_a_move(words, place):
            return place
    return len(words)


def _may_be_in_a_move(words: list[str], place: int) -> bool:
    """A word that is not known may be an adjective, or the name of one whose bet is matched."""
    if not place or words[place] not in (UNKNOWN, NAME):
        return False
    is_before_a_mark = any(word[0] in _SIGNS for word in words[place + 1 : place + 3])
    return is_before_a_mark or words[place - 1] in ("match", "matching", "as")


def unmarked(text: str, count: int = 0) -> str:
    return _MARK.sub(lambda mark: mark[1].replace("+", " "), text, count)


def has_number(text: str) -> bool:
    return bool(_NUMBER.search(text))


def is_tidy(command: str) -> bool:
    """Whether what follows a command's name looks like its arguments."""
    return _parse(command, "tidy") is not None


@lru_cache(maxsize=20_000)
def read_clause(text: str) -> Clause | None:
    """A game's word may be an ordinary one too, so the first is also tried as that: "I'll pick red"."""
    if readable_length(words := text.split()) < len(words):
        return None
    found: Clause | None = _parse(text, "clause")
    if found is None and _MAY_BE_ORDINARY.match(text):
        found = _parse(unmarked(text, 1), "clause")
    # A courtesy may stand anywhere: "red for me, 5 gold".
    if found is None and (courtesies := _COURTESY.findall(text)):
        found = _parse(_COURTESY.sub("", text) + "".join(courtesies), "clause")
    return found
