"""Where a move may start and end in a clause that lacks its commas. Every line of chat comes here, so it is quick."""

from collections.abc import Iterator
from functools import cache

from gm_tools.app.listening import speech
from gm_tools.app.listening.speech import NAME, UNKNOWN, Clause

_BEGIN_A_REMARK = ("AS_A_COMMA", "BEGINS_A_REMARK", "GOES_ON", "PREPOSITION", "MANNER", "HOPING")


def moves_in(words: list[str]) -> Iterator[tuple[int, int, Clause]]:
    """Each stretch that reads as a move, by its start and its end. The earliest and longest comes first."""
    keys = speech.places_of_keys(words)
    for start in _starts(words[: keys[-1] + 1]) if keys else ():
        first_key = next(place for place in keys if place >= start)
        for end in range(start + speech.readable_length(words[start:]), first_key, -1):
            if _may_end(words, end) and (move := speech.read_clause(" ".join(words[start:end]))) and move.kind:
                yield start, end, move


def is_comma(word: str, *other_kinds: str) -> bool:
    return word in speech.phrases_of("AS_A_COMMA", *other_kinds)


def _starts(words: list[str]) -> Iterator[int]:
    """In "I hope I hit" and "anything but stand", the move is a part of what comes before it."""
    commas, openers = speech.phrases_of("AS_A_COMMA", "THEREFORE"), speech.phrases_of("BEGINS_A_MOVE")
    governing = speech.phrases_of("GOVERNING", "ASKING")
    yield 0
    for place, word in enumerate(words[1:], 1):
        before = words[place - 1]
        if before in commas:
            if not (before == "but" and place > 1 and words[place - 2] in governing):
                yield place
        elif _first_word(word) in openers:
            if before not in governing:
                yield place
        elif place == 1 and before in (NAME, UNKNOWN) and word.startswith("<you"):
            yield place


def _may_end(words: list[str], place: int) -> bool:
    rest, last = words[place:], words[place - 1]
    if rest in ([], [UNKNOWN], [NAME]) or is_comma(last):
        return True
    if last == "just" or _first_word(rest[0]) not in _first_words_of_remarks():
        return False
    return speech.begins(speech.unmarked(" ".join(rest[:3])).split(), *_BEGIN_A_REMARK)


def _first_word(word: str) -> str:
    return word[1:-1].partition("+")[0] if word[0] in "<{" else word


@cache
def _first_words_of_remarks() -> frozenset[str]:
    return frozenset(phrase.partition(" ")[0] for phrase in speech.phrases_of(*_BEGIN_A_REMARK))
