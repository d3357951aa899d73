"""Turns a formula and its results, as a chat shows them, into a roll."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from gm_tools.chat.messages import HeardRoll

MODIFIED = "it has a modifier"
COMMENTED = "it has a comment or a label"
UNNAMED = "the chat does not show whose it is"
TYPED = "it was typed, not rolled"
WHISPERED = "it was whispered or hidden"
WRONG_SUM = "its dice and its total disagree"

NUMBER = r"-?\d{1,15}"
DIE = r"\d{0,9}[dD](?:\d{1,9}|[%fF])"
_PLAIN_TERM = re.compile(r" *(\d{0,2})[dD]([1-9]\d{0,8}|%) *(?:\[[^\[\]:]*\] *)?")

# How many dice, and their sides.
Term = tuple[int, int]


@lru_cache(maxsize=1024)
def plain_terms(formula: str) -> tuple[Term, ...]:
    """Empty unless the formula is dice added together, with nothing else but labels."""
    matches = [_PLAIN_TERM.fullmatch(term) for term in formula.split("+")]
    terms = tuple((int(m[1] or 1), 100 if m[2] == "%" else int(m[2])) for m in matches if m)
    return terms if len(terms) == len(matches) and all(count for count, _ in terms) else ()


def modified(total: int) -> HeardRoll:
    return HeardRoll((), (), total, MODIFIED)


def from_faces(terms: Sequence[Term], faces_by_term: Sequence[Sequence[int]], total: int) -> HeardRoll:
    """More faces than dice means that some were rolled again."""
    if not terms or [count for count, _ in terms] != [*map(len, faces_by_term)]:
        return modified(total)
    faces = tuple(face for term in faces_by_term for face in term)
    return HeardRoll(_dice(terms), faces, total, "" if sum(faces) == total else WRONG_SUM)


def from_sums(terms: Sequence[Term], sums: Sequence[int], total: int) -> HeardRoll:
    """A term's sum is a face only if the term is one die."""
    if not terms:
        return modified(total)
    dice = _dice(terms)
    faces = tuple(sums) if len(dice) == len(sums) else ()
    return HeardRoll(dice, faces, total, "" if sum(sums) == total else WRONG_SUM)


def flawed(roll: HeardRoll, flaw: str) -> HeardRoll:
    return replace(roll, flaw=flaw) if flaw else roll


def commented(roll: HeardRoll, comment: object) -> HeardRoll:
    """A roll with any `comment` was made for something else, such as perception."""
    return flawed(roll, COMMENTED) if comment and not roll.flaw else roll


def numbers_in(text: str) -> list[int]:
    return [*map(int, re.findall(r"\d{1,15}", text))]


def _dice(terms: Sequence[Term]) -> tuple[int, ...]:
    return tuple(sides for count, sides in terms for _ in range(count))
