"""Reads what was said with grammars/speech.lark. What it means depends on the table, which `intent` knows."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from gm_tools.parsers import load_parser

if TYPE_CHECKING:
    from lark import Lark

# Stands for any word that neither the grammar nor the table has.
UNKNOWN = "~"
MARK = re.compile(r"[<{]([^ ]+)[>}]")
_CLAUSE = re.compile(r'((?:[^,!?" ][^ ]* ?)+)([,!?" ]*)')
_QUOTATION = re.compile(r'^[^"]*\w[^"]*"[^"]*"')
_FIGURE = ("NUMBER", "ONE_OF", "SCALE", "COIN", "HALF", "SHARE", "ALL_IN", "WHOLE")
_TIDY = ("BET_AND_STAKE", "ROLL_AND_DICE", "STATS_AND_NAME")
_NUMBER = re.compile(r"[\d#]")
_LONGEST_REMARKS, _LONGEST_ASIDE = 10, 5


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


class Speech(Struct, frozen=True):
    """The clauses of a message that are moves. It `has_remarks` if there are others, which the grammar cannot read.

    It `is_hedged` if one of those may take the move back, or make a story of it. It `is_concluded` if a move comes
    last. A remark of one word might be the name of whoever is told to make the move: it `has_name` then, and
    `is_passed_on` if that comes first. It `is_light` if it has one move, and its remarks are mere asides.
    It `is_broken_up` if its one move has a comma in it.
    """

    moves: tuple[Clause, ...]
    has_remarks: bool = False
    is_hedged: bool = False
    is_concluded: bool = True
    is_exclaimed: bool = False
    is_broken_up: bool = False
    has_name: bool = False
    is_passed_on: bool = False
    is_light: bool = False
    has_typo: bool = False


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
        is_amount_apart = "FOR" in others or words[0][0] in _FIGURE
        if name == "NUMBER" and place and words[place - 1][0] == "WAGER" and is_amount_apart:
            words[place] = "SPOT", text
    return words


@cache
def _parser() -> "Lark":
    return load_parser("speech", _Build(), ["clause", "warning", "tidy"])


def _parse(text: str, start: str) -> Any:
    parser = _parser()
    from lark import UnexpectedInput

    try:
        return parser.parse(text, start)
    except UnexpectedInput:
        return None


@cache
def words_of(*terminals: str) -> frozenset[str]:
    patterns = (_parser().get_terminal(name).pattern.value for name in terminals)
    return frozenset(word for pattern in patterns for word in re.findall("[a-z]+", pattern))


@cache
def grammar_words() -> frozenset[str]:
    return words_of(*(terminal.name for terminal in _parser().terminals if terminal.name not in _TIDY))


def is_tidy(command: str) -> bool:
    """Whether what follows a command's name looks like its arguments."""
    return _parse(command, "tidy") is not None


@lru_cache(maxsize=4096)
def read_clause(text: str) -> Clause | None:
    """A game's word may be an ordinary one too, so the first is also tried as that: "I'll pick red"."""
    if UNKNOWN in text:
        return None
    found: Clause | None = _parse(text, "clause")
    if found is None and MARK.search(text):
        found = _parse(MARK.sub(lambda mark: mark[1].replace("+", " "), text, count=1), "clause")
    return found


def _read_moves(text: str) -> list[Clause]:
    if found := read_clause(text):
        return [found]
    parts = [read_clause(part) for part in text.split(" and ")]
    return [part for part in parts if part] if all(part and part.kind for part in parts) else []


def _is_hedge(remark: str) -> bool:
    """A negation with words of its own is a reason, as in "not risking it", and without them a retraction."""
    words = set(remark.split())
    is_retraction = UNKNOWN not in words and words & words_of("NEGATION")
    is_question = remark.partition(" ")[0] in words_of("ASKING")
    return bool(is_retraction or is_question or words & words_of("STORY", "WAVERING", "ELSEWHERE") or "<" in remark)


def _is_aside(remark: str) -> bool:
    """Short, with no number or negation in it, and not a description."""
    words = remark.split()
    if len(words) > _LONGEST_ASIDE or words[0] in words_of("DESCRIBING") or _NUMBER.search(remark):
        return False
    return words_of("NEGATION").isdisjoint(words)


def read(words: str) -> Speech | None:
    """None if no clause is a move. A question is none, unless it asks for something."""
    clauses = [(text.strip(), "?" in end) for text, end in _CLAUSE.findall(words)]

    def is_meant(clause: Clause, is_question: bool) -> bool:
        return not is_question or clause.has("REQUEST") or clause.kind == "ask"

    whole = read_clause(" ".join(text for text, _ in clauses))
    if whole and is_meant(whole, "?" in words):
        is_quoted = bool(_QUOTATION.search(words))
        said = Speech((whole,), is_quoted, is_quoted, is_exclaimed="!" in words, is_broken_up=len(clauses) > 1)
        return said if whole.kind else None
    moves: list[Clause] = []
    remarks, ends_in_move, is_passed_on, is_asking = [], False, False, False
    for text, is_question in clauses:
        found = [clause for clause in _read_moves(text) if is_meant(clause, is_question)]
        if not found or (moves and not found[0].kind and found[0].has("NO", "EXCUSE", "WILL")):
            remarks.append(text)
            ends_in_move, is_asking = False, is_asking or (is_question and bool(moves))
        elif found[0].kind:
            is_passed_on = is_passed_on or UNKNOWN in remarks
            moves += found
            ends_in_move = True
    # Beside other talk, a bare number is a part of that.
    if not moves or (remarks and all(len(move.words) == 1 and move.has("NUMBER") for move in moves)):
        return None
    is_story = remarks and ('"' in words or words.count(UNKNOWN) > _LONGEST_REMARKS)
    return Speech(
        tuple(moves),
        has_remarks=bool(remarks),
        is_hedged=bool(is_story) or is_asking or any(map(_is_hedge, remarks)),
        is_concluded=ends_in_move,
        is_exclaimed="!" in words,
        has_name=UNKNOWN in remarks,
        is_passed_on=is_passed_on,
        is_light=len(moves) == 1 and all(map(_is_aside, remarks)),
    )
