"""Cuts a message into the clauses that are moves and the remarks beside them."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

from msgspec import Struct

from gm_tools.app.listening import seams, speech
from gm_tools.app.listening.speech import NAME, UNKNOWN_PAST, Clause

_CLAUSE = re.compile(r'((?:[^,!?" ][^ ]* ?)+)([,!?" ]*)')
_TAG = re.compile(r" (?:would|will|could|wont) (?:you|ya)((?: ,)?(?: [a-z]+)?) \?$")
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

    @property
    def is_short(self) -> bool:
        return len(self.words) < 3

    @property
    def is_long(self) -> bool:
        return len(self.words) > 3

    @property
    def is_story(self) -> bool:
        """Not "I'm cursed" or "rent be damned"."""
        verbs = (before for before, word in pairwise(("", *self.words)) if word == UNKNOWN_PAST)
        return self.has("PAST") or any(before not in ("be", "is", "are", "im", "am", "get") for before in verbs)

    @property
    def is_sentence(self) -> bool:
        """Whether it has a verb, as far as its known words show."""
        has_verb = any(word.endswith("ing") for word in self.words[:2]) or self.has("BEING", "NEGATION")
        return has_verb or self.has("MYSELF") or self.begins("URGING", "BEGINS_A_REMARK")

    @property
    def points_back(self) -> bool:
        """Whether it says what the words before it are: "that's the fee", "a fortune", but not "the night is young"."""
        is_apposed = self.begins("POINTING") or (self.begins("DESCRIBING") and not self.has("BEING", "NEGATION"))
        return is_apposed and not (self.has("MYSELF") and len(self.words) > 4 and self.words[0] != "thats")

    @property
    def is_of_the_game(self) -> bool:
        return self.has("PLAYING", "RATING")

    @property
    def is_of_play(self) -> bool:
        """Of the game, or of what they hope or fear from it."""
        return self.is_of_the_game or self.has("HOPING", "FEARING")

    @property
    def is_oath(self) -> bool:
        """As "by Tymora" and "may Nymeia be kind" are."""
        return self.words[:2] in (["by", NAME], ["may", NAME]) or self.words == ["by", "the", "#twelve"]

    @property
    def has_amount(self) -> bool:
        """Not "a small one", "3 times" or "by the Twelve"."""
        return speech.has_number(_no_amount().sub("", self.text))

    def marks(self, bracket: str) -> list[str]:
        """Those of choices, or of wagers."""
        return [word for word in self.text.split() if word[0] == bracket]

    def has(self, *kinds: str) -> bool:
        return speech.mentions(self.words, *kinds)

    def has_outside(self, kind: str, idioms: str) -> bool:
        """Whether it has such a word that is no part of one of the idioms: "wait", but not "rent can wait"."""
        return self.has(kind) and speech.mentions(speech.without(self.words, idioms), kind)

    def begins(self, *kinds: str) -> bool:
        return speech.begins(self.words, *kinds)

    def ends(self, kind: str) -> bool:
        return speech.mentions(self.words[-1:], kind)


class Utterance(Struct, frozen=True):
    """A message with a move in it. It `is_broken_up` if a move has a comma in it. See typos.py for a loose typo."""

    moves: tuple[Clause, ...]
    remarks: tuple[Remark, ...] = ()
    is_quoted: bool = False
    is_exclaimed: bool = False
    is_broken_up: bool = False
    has_typo: bool = False
    has_loose_typo: bool = False

    @property
    def has_the_rest(self) -> bool:
        """Whether it speaks of the dice that it does not name."""
        in_remarks = any({"rest", "others"}.intersection(remark.words) for remark in self.remarks)
        return in_remarks or any(move.has("REST") for move in self.moves)


class _Part(Struct, frozen=True):
    """A stretch of a message, with its reading if it has one."""

    text: str
    clause: Clause | None
    is_question: bool
    runs_on: bool


def read(words: str) -> Utterance | None:
    """None if no clause is a move. A question is none, unless it asks for something."""
    words = _TAG.sub(_as_please, words) if words.endswith("?") else words
    found = _CLAUSE.findall(words)
    if not any(_may_have_move(text, "?" in end) for text, end in found):
        return None
    if corrected := _as_corrected(words):
        return corrected
    clauses = [(text.strip(), "?" in end) for text, end in found]
    is_quoted, is_exclaimed = bool(_QUOTATION.search(words)), "!" in words
    whole = speech.read_clause(" ".join(text for text, _ in clauses))
    if whole and _is_meant(whole, "?" in words):
        return Utterance((whole,), (), is_quoted, is_exclaimed, len(clauses) > 1) if _is_whole(whole) else None
    parts = [*_parts([*_with_lists_joined(clauses)])]
    read_parts = [part.clause for part in parts if part.clause and part.clause.kind]
    joined = _one_bet(read_parts, [Remark(part.text, True, part.is_question) for part in parts if not part.clause])
    used = read_parts if joined else [*filter(_is_whole, read_parts)]
    if not used:
        return None
    remarks = tuple(_remarks(parts, used))
    moves = (joined,) if joined else tuple(used)
    return Utterance(moves, remarks, bool(remarks) and is_quoted, is_exclaimed, is_broken_up=bool(joined))


def _as_please(tag: re.Match[str]) -> str:
    """Only an aside may follow it, as in "would you, love?". With more it is a question."""
    aside = speech.read_clause(tag[1].strip(" ,"))
    return " please" if aside and not aside.kind else tag[0]


@lru_cache(maxsize=20_000)
def _may_have_move(clause: str, is_question: bool) -> bool:
    """Most talk is dismissed here, with little or none of it parsed."""
    words = clause.split()
    return not (is_question and speech.phrases_of("KEY_OF_A_QUESTION").isdisjoint(words)) and any(seams.moves_in(words))


def _parts(clauses: list[tuple[str, bool]]) -> Iterator[_Part]:
    """What comes before a clause that is wholly a move leads up to it, and is not searched for another."""
    uncut = [_uncut(text, is_question) for text, is_question in clauses]
    moves = (
        place for place, part in enumerate(uncut) if part.clause and _is_whole(part.clause) and not part.clause.is_bare
    )
    first = next(moves, None)
    for place, part in enumerate(uncut):
        pieces = [part] if place < (first or 0) else [*_cut(part.text.split(), part.is_question)]
        # Beside a move, "twelve preserve me" has no other in it.
        has_a_move = first is None or any(piece.clause and not piece.clause.is_bare for piece in pieces)
        yield from pieces if has_a_move else [part]


def _uncut(text: str, is_question: bool, runs_on: bool = False) -> _Part:
    clause = speech.read_clause(text)
    return _Part(text, clause if clause and _is_meant(clause, is_question) else None, is_question, runs_on)


def _remarks(parts: list[_Part], moves: list[Clause]) -> Iterator[Remark]:
    """A part with nothing but asides is none, unless it may take back a move before it."""
    main_move = min(moves, key=lambda move: move.is_bare or not _is_whole(move))
    leads = True
    for part in parts:
        leads = leads and part.clause != main_move
        is_aside = part.clause and not part.clause.kind and (leads or not part.clause.has("NO", "EXCUSE", "WILL"))
        if part.clause not in moves and not is_aside:
            yield Remark(part.text, leads, part.is_question, part.runs_on)


def _as_corrected(words: str) -> Utterance | None:
    """Of "20k, no wait, 40k" only the last amount counts."""
    before, *after = _correction().split(words, 1)
    if not (after and speech.has_number(before) and speech.has_number(after[0])):
        return None
    first, last = read(before), read(after[0])
    is_added = speech.mentions(after[0].split(), "ADDING")
    return last if first and not (first.remarks or is_added) else None


@cache
def _correction() -> re.Pattern[str]:
    phrases = sorted(speech.phrases_of("CORRECTING"), key=len, reverse=True)
    return re.compile(f" (?:wait , )?(?:{'|'.join(phrases).replace(' ', '(?: ,)? ')})(?: [,!])* ")


@cache
def _no_amount() -> re.Pattern[str]:
    counted = "|".join(speech.phrases_of("COUNTED"))
    return re.compile(rf"#one|#pair|#single|the #twelve|^#twelve(?= ~)|[\d#]\S* (?:{counted})\b")


def _is_meant(clause: Clause, is_question: bool) -> bool:
    return not is_question or clause.has("REQUEST") or clause.kind == "ask"


def _is_whole(clause: Clause) -> bool:
    """A wager without an amount is only a part of a move."""
    return bool(clause.kind) and (clause.kind != "wager_first" or bool(clause.figure))


def _one_bet(clauses: list[Clause], remarks: list[Remark]) -> Clause | None:
    """The bet whose wager is in one clause and whose amount is in another: "going low this time, 20 gold"."""
    named = [(mark, remark) for remark in remarks for mark in remark.marks("{")]
    if len(named) == len(clauses) == 1 and not clauses[0].has("WAGER") and _is_backed(named[0][1], clauses[0]):
        clauses = [*clauses, Clause("wager_first", (("WAGER", named[0][0]),))]
    amounts = [clause for clause in clauses if _is_whole(clause)]
    if len(amounts) != 1 or len(clauses) == 1 or amounts[0].kind not in ("figure", "wager_first"):
        return None
    words = tuple(word for clause in clauses for word in clause.words)
    names = Counter(name for name, _ in words)
    return Clause(clauses[0].kind, words) if names["WAGER"] < 2 and names["SPOT"] + names["PLACE"] < 2 else None


def _is_backed(remark: Remark, amount: Clause) -> bool:
    """Whether the amount is for the wager in the remark: "Blue looks fast, 10 on her", "I like Red's look. 5 gold"."""
    if amount.has("BACKED") or not {"on it", "on that"}.isdisjoint(amount.texts("STAKED")):
        return True
    is_liked = (remark.has("MYSELF") or remark.is_of_play) and not (
        remark.is_story or remark.has("NEGATION", "ELSEWHERE")
    )
    return is_liked and not remark.is_question and (amount.is_money or amount.has("BET", "PUT") or remark.has("HOPING"))


def _with_lists_joined(clauses: list[tuple[str, bool]]) -> Iterator[tuple[str, bool]]:
    """Numbers run across commas: "red, 10" and "1, 2 and 3"."""
    text, is_question = clauses[0]
    for more, asks in clauses[1:]:
        is_continued = not (is_question or asks) and speech.has_number(more.partition(" ")[0])
        if is_continued and speech.read_clause(f"{text} {more}"):
            text = f"{text} {more}"
        else:
            yield text, is_question
            text, is_question = more, asks
    yield text, is_question


def _cut(words: list[str], is_question: bool, *, runs_on: bool = False) -> Iterator[_Part]:
    """The parts of a clause that may lack its commas, as in "lost again so 20k im due"."""
    whole = _uncut(" ".join(words), is_question, runs_on)
    for start, end, move in () if whole.clause else seams.moves_in(words):
        # These are only nouns in "wallet hurts" and "dice gods be kind".
        is_a_noun = move.kind == "ask" or move.words == (("ROLL", "dice"),)
        is_a_preposition = move.words[-1] == ("JOIN", "in") and not move.has("WILL")
        if _is_whole(move) and _is_meant(move, is_question) and not (is_a_noun or is_a_preposition):
            if before := words[:start]:
                yield from _cut(before, is_question, runs_on=not seams.is_comma(before[-1], "THEREFORE"))
            yield _Part(" ".join(words[start:end]), move, is_question, False)
            if after := words[end:]:
                yield from _cut(after, is_question, runs_on=not any(map(seams.is_comma, words[end - 1 : end + 1])))
            return
    yield whole
