"""Makes each kind of node from what was typed, and refuses what has no meaning. `at` is an offset in the whole text."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from gm_tools.dice import limits
from gm_tools.dice.arithmetic import FUNCTIONS, calculate
from gm_tools.dice.spellings import Term, read_modifiers
from gm_tools.dice.tree import (
    KEEP_OR_DROP,
    SPECIAL_FACES,
    Call,
    Dice,
    Labelled,
    Modifier,
    Node,
    Number,
    Pool,
    SpecialDie,
)
from gm_tools.errors import Refusal

_SPECIAL_DICE: dict[str, tuple[SpecialDie, str]] = {"f": ("F", "Fate dice"), "c": ("c", "Coins")}
_split_dice = re.compile(r"([0-9]*)[dD]([0-9]+|.)(.*)", re.S).findall


class Piece(NamedTuple):
    """A part of the text, and its offset."""

    text: str
    at: int


def decimal(text: str, at: int) -> Number:
    whole, decimals = text.split(".")
    return calculate(Fraction, (limits.read_digits(whole.lstrip("0") + decimals, at), 10 ** len(decimals)), at)


def count(digits: str, at: int) -> int:
    """A number of dice, which is one if it is left out."""
    number = limits.read_digits(digits, at) if digits else 1
    if number > limits.MAX_DICE:
        raise limits.too_many_dice(at)
    return number


@lru_cache(maxsize=512)
def dice(text: str, at: int, target: str) -> Dice:
    """Dice and their modifiers, such as `4d6kh3`."""
    ((count_digits, die, modifier_text),) = _split_dice(text)
    number = count(count_digits, at)
    special, kind = _SPECIAL_DICE.get(die.lower(), (None, "Numbered dice"))
    sides = 1 if special else 100 if die == "%" else limits.read_digits(die, at)
    modifiers: tuple[Modifier, ...] = ()
    if modifier_text:
        term = Term(kind, f"{number}d{die}", sides)
        modifiers = read_modifiers(modifier_text, term, at + len(text) - len(modifier_text), target)
    if special:
        limits.check_repeats(SPECIAL_FACES[special], modifiers, at)
        return Dice(number, special, modifiers, at)
    limits.check_sides(sides, modifiers, at)
    return Dice(number, sides, modifiers, at)


def computed_dice(number: Node, sides: Node, written: Piece, at: int, target: str) -> Dice:
    return Dice(number, sides, read_modifiers(written.text, Term("Numbered dice", "3d6"), written.at, target), at)


def pool(entries: list[Node], written: Piece, at: int, target: str) -> Pool:
    if len(entries) == 1 and written.text.startswith(("<", ">", "=")):
        raise Refusal(
            "Dice tools disagree on comparing a pool of one. Write it like 3d6cs>=4 to count dice, "
            "or like {3d6}cs>=10 to test the total.",
            written.at,
        )
    modifiers = read_modifiers(written.text, Term("Pools", "{1d6,1d8}"), written.at, target)
    if len(entries) == 1 and any(modifier.name in KEEP_OR_DROP for modifier in modifiers):
        raise Refusal(
            "Dice tools disagree on keeping from a pool of one. Write it like 4d6kh3, or like {1d6, 1d8}kh1.",
            written.at,
        )
    return Pool(tuple(entries), modifiers, at)


def labelled(term: Node, label: str) -> Node:
    words = label.strip()[1:-1].split()
    return Labelled(term, " ".join(words)) if words else term


def call(name: str, arguments: list[Node], at: int) -> Call:
    if name not in FUNCTIONS:
        raise Refusal(f'There is no function "{name}". Choose from {", ".join(FUNCTIONS)}.', at)
    wanted = FUNCTIONS[name][1]
    if wanted not in (None, len(arguments)):
        raise Refusal(f"{name} takes {'one number' if wanted == 1 else 'two numbers'}.", at)
    return Call(name, tuple(arguments), at)
