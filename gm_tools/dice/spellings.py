"""Reads the modifiers that follow dice, in any accepted spelling."""

import re
from functools import lru_cache

from gm_tools.dice.limits import MAX_MODIFIERS, read_digits
from gm_tools.dice.tree import CLAMPS, KEEP_OR_DROP, REROLLS, ROLLING, Modifier
from gm_tools.errors import Refusal

_SYNONYMS = {"k": "kh", "d": "dl", "pl": "dl", "ph": "dh", "ro": "r", "!": "x", "e": "x", "mi": "min", "ma": "max"}
NEED_A_NUMBER = ("min", "mi", "max", "ma", "ms", "e", "c")
_ALLOWED_ON = {
    "Numbered dice": (*KEEP_OR_DROP, *ROLLING, *CLAMPS, "cs", "cf", "df", "sf", "ms", "even", "odd"),
    "Fate dice": (*KEEP_OR_DROP, *REROLLS),
    "Coins": ("c",),
    "Pools": (*KEEP_OR_DROP, "cs", "cf"),
}

# The look-aheads keep `xodd` from reading as `xo d d`, and `!ph1` as `!p h1`.
MODIFIER = re.compile(
    r"(even|odd|min|max|m[ias]|[xr]o(?!dd)|rr|!!|!p(?![hl])|[kdp][hl]|c[sf]|[ds]f|[kdrxec!])"
    r"([0-9]*)(?:([<>]=?|=)([0-9]+))?"
)
_EXAMPLES = "Modifiers look like kh3, dl1, r1, x, min2 or cs>=5. Put a space before a comment."


def read_modifiers(text: str, subject: str, at: int) -> tuple[Modifier, ...]:
    """The modifiers in `text`, which starts at offset `at` and follows `subject`, such as "Pools"."""
    try:
        return _read_all(text.lower(), subject)
    except Refusal as refusal:
        raise Refusal(refusal.message, at + (refusal.at or 0)) from None


@lru_cache(maxsize=256)
def _read_all(text: str, subject: str) -> tuple[Modifier, ...]:
    modifiers: list[Modifier] = []
    for match in _split(text):
        modifier = _read_one(match)
        _check_place(modifier, modifiers, subject, match.start())
        modifiers.append(modifier)
    return tuple(modifiers)


def _split(text: str) -> list[re.Match[str]]:
    matches: list[re.Match[str]] = []
    at = 0
    while match := MODIFIER.match(text, at):
        matches.append(match)
        at = match.end()
    if at == len(text):
        return matches
    if comparison := re.match(r"([<>]=?|=)=?[0-9]+", text[at:]):
        raise unclear_comparison(comparison[0].replace("==", "="), at)
    # Letters that happened to spell modifiers belong to the unknown word: `damage` is not `d` and `amage`.
    at = len(text[:at].rstrip("abcdefghijklmnopqrstuvwxyz"))
    raise _unknown(text, at)


def unclear_comparison(comparison: str, at: int) -> Refusal:
    return Refusal(
        f"Dice tools disagree on what {comparison} means. To count dice, write it like 3d6cs{comparison}; "
        f"to test the total, like {{3d6}}cs{comparison}.",
        at,
    )


def _unknown(text: str, at: int) -> Refusal:
    return Refusal(f'"{text[at:]}" is not a dice modifier. {_EXAMPLES}', at)


def _read_one(match: re.Match[str]) -> Modifier:
    spelling, first_digits, comparison, last_digits = match.groups()
    at = match.start()
    name = _SYNONYMS.get(spelling, spelling)
    number = read_digits(first_digits, at) if first_digits else None
    if spelling in NEED_A_NUMBER and match[0] == spelling:
        if match.string.isalpha() and match.string != spelling:
            raise _unknown(match.string, 0)
        raise Refusal(f"{spelling} needs a number, as in {spelling}{1 if name == 'c' else 2}.", at)

    if name in ("even", "odd"):
        if match[0] != spelling:
            raise Refusal(f"{name} takes no number.", at)
        return Modifier(name)
    if name in (*KEEP_OR_DROP, *CLAMPS):
        if comparison:
            test = comparison + last_digits
            if number is not None:
                raise unclear_comparison(test, match.start(3))
            raise Refusal(f"{spelling} takes a plain number, as in {spelling}2. To count dice, use cs{test}.", at)
        return Modifier(name, (number or 1) if name in KEEP_OR_DROP else number)

    if not comparison:
        return Modifier(name, target=1 if number is None and name in (*REROLLS, "cf") else number)
    if number is not None and name not in ROLLING:
        raise Refusal(f"{spelling} takes one number, as in {spelling}{comparison}{last_digits}.", at)
    target = read_digits(last_digits, at)
    if spelling.startswith("!") and comparison in ("<", ">"):
        strict = target + (1 if comparison == ">" else -1)
        raise Refusal(
            f"Dice tools disagree on whether {match[0]} includes the {target}. "
            f"Write {spelling}{comparison}={target} if it does, or {spelling}{comparison}={strict} if not.",
            at,
        )
    return Modifier(name, number, comparison, target)


def _check_place(modifier: Modifier, earlier: list[Modifier], subject: str, at: int) -> None:
    name = modifier.name
    earlier_names = [other.name for other in earlier]
    if len(earlier) == MAX_MODIFIERS:
        raise Refusal(f"Dice can have at most {MAX_MODIFIERS} modifiers.", at)
    if name not in _ALLOWED_ON[subject]:
        raise Refusal(f"{subject} cannot take {name}. They take {', '.join(_ALLOWED_ON[subject])}.", at)
    if "ms" in earlier_names:
        raise Refusal("ms works on the total, so put it last.", at)
    if name == "c" and modifier not in (Modifier("c", target=0), Modifier("c", target=1)):
        raise Refusal("Call a coin with c1 for heads or c0 for tails.", at)
    if modifier.target is None:
        if name == "cs" and subject == "Pools":
            raise Refusal("On a pool, cs needs a target, as in cs>=10.", at)
        if name in ("df", "sf") and "cs" not in earlier_names and "cf" not in earlier_names:
            raise Refusal(f"{name} needs to know what fails. Give it a target, as in {name}<3, or put cs first.", at)
