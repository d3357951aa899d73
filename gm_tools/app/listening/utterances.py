"""Cuts a message into the clauses that are moves and the remarks beside them."""

import re

from msgspec import Struct

from gm_tools.app.listening import speech
from gm_tools.app.listening.speech import Clause

_CLAUSE = re.compile(r'((?:[^,!?" ][^ ]* ?)+)([,!?" ]*)')
_QUOTATION = re.compile(r'^[^"]*\w[^"]*"[^"]*"')


class Remark(Struct, frozen=True):
    """A clause that is no move. It `leads` if no move comes before it, and `runs_on` if nothing parts it from one."""

    text: str
    leads: bool
    is_question: bool = False
    runs_on: bool = False

    @property
    def words(self) -> list[str]:
        return speech.unmarked(self.text).split()

    def has(self, *kinds: str) -> bool:
        return speech.mentions(self.words, *kinds)

    def begins(self, kind: str) -> bool:
        return any(" ".join(self.words[:size]) in speech.phrases_of(kind) for size in (1, 2))


class Utterance(Struct, frozen=True):
    """A message with a move in it. It `is_broken_up` if its one move has a comma in it."""

    moves: tuple[Clause, ...]
    remarks: tuple[Remark, ...] = ()
    is_quoted: bool = False
    is_exclaimed: bool = False
    is_broken_up: bool = False
    has_typo: bool = False


def read(words: str) -> Utterance | None:
    """None if no clause is a move. A question is none, unless it asks for something."""
    clauses = [(text.strip(), "?" in end) for text, end in _CLAUSE.findall(words)]
    whole = speech.read_clause(" ".join(text for text, _ in clauses))
    if whole and _is_meant(whole, "?" in words):
        said = Utterance((whole,), (), bool(_QUOTATION.search(words)), "!" in words, is_broken_up=len(clauses) > 1)
        return said if whole.kind else None
    moves: list[Clause] = []
    remarks = []
    while clauses:
        text, is_question, count = _next_clause(clauses)
        del clauses[:count]
        found, run_on = _cut(text)
        found = [clause for clause in found if _is_meant(clause, is_question)]
        if not found or (moves and not found[0].kind and found[0].has("NO", "EXCUSE", "WILL")):
            remarks.append(Remark(text, not moves, is_question))
        elif found[0].kind:
            remarks += [run_on] if run_on else []
            moves += found
    # Beside other talk, a bare number is a part of that.
    if not moves or (remarks and all(map(_is_bare_number, moves))):
        return None
    moves = [move for move in moves if not _is_bare_number(move) or not moves[-1].has("CHOICE")]
    return Utterance(tuple(moves), tuple(remarks), bool(remarks and _QUOTATION.search(words)), "!" in words)


def may_run_on(words: list[str]) -> bool:
    """Whether a clause that cannot be read whole is worth cutting. This is quick."""
    if speech.first_words_of("AS_A_COMMA", "BEGINS_A_REMARK", "BEGINS_A_MOVE").isdisjoint(words):
        return False
    return speech.mentions(words, "AS_A_COMMA", "HOPING", "DARING", "PLAYING", "FEARING", "FANCYING", "RATING")


def _is_meant(clause: Clause, is_question: bool) -> bool:
    return not is_question or clause.has("REQUEST") or clause.kind == "ask"


def _is_bare_number(move: Clause) -> bool:
    return len(move.words) == 1 and move.has("NUMBER", "SHARE")


def _next_clause(clauses: list[tuple[str, bool]]) -> tuple[str, bool, int]:
    """Its text, whether it asks, and how many pieces it has. Numbers run across commas: "red, 10" and "1, 2 and 3"."""
    text, is_question = clauses[0]
    count = 1
    for more, asks in clauses[1:]:
        is_continued = text.endswith("}") or speech.has_number(more.partition(" ")[0]) or more.startswith("on {")
        if is_question or asks or not is_continued or not speech.read_clause(f"{text} {more}"):
            break
        text, count = f"{text} {more}", count + 1
    return text, is_question, count


def _moves_in(text: str) -> list[Clause]:
    if found := speech.read_clause(text):
        return [found]
    parts = [speech.read_clause(part) for part in text.split(" and ")] if " and " in text else [None]
    return [part for part in parts if part] if all(part and part.kind for part in parts) else []


def _part_as_moves(words: list[str]) -> list[Clause]:
    has_key = any(not word.isalpha() or word in speech.phrases_of("KEY") for word in words)
    return [move for move in _moves_in(" ".join(words)) if move.kind] if has_key else []


def _cut(text: str) -> tuple[list[Clause], Remark | None]:
    """What a clause reads as, and any remark that is in it for want of a comma: "hit me im feeling lucky"."""
    if (found := _moves_in(text)) or not may_run_on(speech.unmarked(text).split()):
        return found, None
    words = text.split()
    firsts = [speech.unmarked(word).partition(" ")[0] for word in words]
    readable = next((place for place, word in enumerate(words) if word in speech.remark_words()), len(words) - 1)
    for place in range(readable, 0, -1):
        is_parted = speech.mentions(firsts[place - 1 : place + 1], "AS_A_COMMA")
        remark = Remark(" ".join(words[place:]), leads=False, runs_on=not is_parted)
        is_seam = is_parted or remark.begins("BEGINS_A_REMARK")
        if is_seam and (found := _part_as_moves(words[:place])):
            return found, remark
    for place in (place for place in range(1, len(words)) if firsts[place] in speech.phrases_of("BEGINS_A_MOVE")):
        remark = Remark(" ".join(words[:place]), leads=True, runs_on=True)
        # In "I hope I hit" and "no chance I fold", the move is a part of what comes before it.
        is_governed = remark.has("NEGATION") or speech.mentions(remark.words[-1:], "ASKING", "GOVERNING")
        if not is_governed and (found := _part_as_moves(words[place:])):
            return found, remark
    return [], None
