"""Reads the modifiers that follow dice, in any accepted spelling, into Foundry's."""

import re

from gm_tools.dice import dialects
from gm_tools.dice.dialects import Written
from gm_tools.dice.limits import MAX_MODIFIERS, read_digits
from gm_tools.dice.tree import CLAMPS, COUNTS, DISPLAY, KEEP_OR_DROP, REROLLS, ROLLING, SORTS, Modifier
from gm_tools.errors import Refusal

_SYNONYMS = {
    "k": "kh",
    "best": "kh",
    "worst": "kl",
    "d": "dl",
    "pl": "dl",
    "ph": "dh",
    "ro": "r",
    "!": "x",
    "e": "x",
    "mi": "min",
    "ma": "max",
    "sa": "s",
    "f": "df",
    "": "cs",
}
NEED_A_NUMBER = {"min", "mi", "max", "ma", "ms", "e", "c", "t", "tl", "f", "ir", "rg", "irg", "best", "worst"}
_TAKE_NO_NUMBER = ("even", "odd", *SORTS)
_ALLOWED_ON = {
    "Numbered dice": (*KEEP_OR_DROP, *ROLLING, *CLAMPS, *COUNTS, "df", "sf", "ms", *DISPLAY),
    "Fate dice": (*KEEP_OR_DROP, *REROLLS, *SORTS),
    "Coins": ("c",),
    "Pools": (*KEEP_OR_DROP, "cs", "cf"),
}

# The look-aheads keep `xodd` from reading as `xo d d`, `!ph1` as `!p h1`, and `sdl1` as `sd l1`.
# `!=` is "not equal" only straight after a name that takes a target: `3d6!=5` explodes on a 5.
MODIFIER = re.compile(
    r"(even|odd|min|max|best|worst|m[ias]|[xr]o(?!dd)|rr|i?rg|i[er]|!!|!p(?![hl])|[kdp][hl]|c[sf]|[ds]f|tl"
    r"|sa|sd(?![hlf0-9])|[kdrxec!tfs]|(?=[<>=]))"
    r"(?:(?<=st)\s+)?([0-9]*)(?:([<>]=?|=|(?:(?<=[rxof])|(?<=cs))!=)([0-9]+))?"
)
_COMPARISON_SIGNS = frozenset("<>=")
_ONE_TERM = r"[0-9]*[dD][\w%!<>=]+"
OR_COMMENT = " If it is a comment, put # before it."
SPACE_BEFORE_D = 'Take out the space before "{}", as in 2d6 or 4d6d1, or add dice with +.'
_EXAMPLES = "Modifiers look like kh3, dl1, r1, x, min2 or cs>=5. Put a space before a comment."


class Term:
    """What modifiers follow. `kind` is a key of _ALLOWED_ON, and `text` stands for the term in advice."""

    __slots__ = ("kind", "sides", "text")

    def __init__(self, kind: str, text: str, sides: int | None = None) -> None:
        self.kind, self.text, self.sides = kind, text, sides


def read_modifiers(text: str, term: Term, at: int, target: str) -> tuple[Modifier, ...]:
    """The modifiers in `text`, which starts at offset `at`, as someone who plays on `target` means them."""
    try:
        return _read_all(text.lower(), term, target)
    except Refusal as refusal:
        raise Refusal(refusal.message, at + (refusal.at or 0)) from None


def _read_all(text: str, term: Term, target: str) -> tuple[Modifier, ...]:
    written = _split(text)
    is_bare = text.isalnum()
    if not is_bare:
        _check_spaces(written, text, term, target)
    is_roll20 = target == dialects.ROLL20 and dialects.could_be_roll20(written, is_pool=term.kind == "Pools")
    if not (is_bare or _COMPARISON_SIGNS.isdisjoint(text)):
        written = [part for each in written for part in dialects.without_cap(each, is_roll20=is_roll20)]
        for each in written:
            if not each.name:
                _check_bare_count(each, text, term, is_roll20=is_roll20)
    if is_roll20:
        written = dialects.from_roll20(written)
    modifiers: list[Modifier] = []
    for each in dialects.from_dice_maiden(written):
        modifier = _read_one(each)
        _check_place(modifier, modifiers, term.kind, each.at)
        modifiers.append(modifier)
    return _counting_last(modifiers) if len(modifiers) > 1 else tuple(modifiers)


def _split(text: str) -> list[Written]:
    written: list[Written] = []
    at = 0
    while at < len(text):
        start = len(text) - len(text[at:].lstrip())
        match = MODIFIER.match(text, start)
        if not (match and (whole := match[0])):
            # Letters that happened to spell modifiers belong to the unknown word: `damage` is not `d` and `amage`.
            raise _unknown(text, len(text[:start].rstrip("abcdefghijklmnopqrstuvwxyz")))
        name, digits, comparison, target_digits = match.groups("")
        number = read_digits(digits, start) if digits else None
        target = read_digits(target_digits, start) if target_digits else None
        if whole == "e" and start > at:
            name = dialects.MAIDENS_BARE_E
        elif whole in NEED_A_NUMBER:
            if text.isalpha() and text != name:
                raise _unknown(text, 0)
            raise Refusal(f"{name} needs a number, as in {name}{1 if name in 'cf' else 2}.", start)
        written.append(Written(name, number, comparison, target, start))
        at = match.end()
    return written


def _check_spaces(written: list[Written], text: str, term: Term, target: str) -> None:
    """After a space, `d4` may be a die and `r2` may mean 2 or less. `d1` is clear, and so is `r1` away from Roll20."""
    for name, number, _, _, at in written:
        if not text[:at][-1:].isspace():
            continue
        if name == "d" and number != 1:
            raise Refusal(SPACE_BEFORE_D.format(f"d{number}"), at)
        if name == "r" and number != 1:
            raise unclear_after_a_space(term.text + text[:at].rstrip(), "r", str(number), at)
        if name == "r" and target == dialects.ROLL20:
            raise Refusal('"r1" after a space has two meanings. With no space, ro1 rerolls once and r1 goes on.', at)


def _check_bare_count(count: Written, text: str, term: Term, *, is_roll20: bool) -> None:
    """`5d10>=8` counts dice. In `3d6>=15` and `3d6<=10` no face could decide, so the total was meant."""
    fits_a_die = term.sides is None or "!!" in text or (count.target or 0) <= term.sides
    is_clear = is_roll20 or count.comparison in ("<=", ">=")
    if not (is_clear and fits_a_die):
        dice = term.text + text[: count.at]
        raise unclear_comparison(dice, count.comparison, str(count.target), count.at, may_count=fits_a_die)


def unclear_comparison(dice: str, comparison: str, target: str, at: int, *, may_count: bool = True) -> Refusal:
    """`dice` is the notation before the comparison. The advice has no < or > alone, so it reads the same anywhere."""
    tests = [comparison + target]
    if comparison in ("<", ">"):
        tests = [f"{comparison}={target}", f"{comparison}={int(target) + (1 if comparison == '>' else -1)}"]
    pool = dice if dice.startswith("{") else f"{{{dice}}}"
    advice = f"To test the total, write {' or '.join(f'{pool}cs{test}' for test in tests)}."
    if may_count and re.fullmatch(_ONE_TERM, dice):
        advice = f"To count dice, write {' or '.join(f'{dice}cs{test}' for test in tests)}. {advice}"
    return Refusal(f"Dice tools disagree on what {comparison}{target} means here. {advice}", at)


def unclear_after_a_space(roll: str, letter: str, number: str, at: int) -> Refusal:
    """The advice keeps the writer's own dice, where the roll is nothing else."""
    is_dice = re.fullmatch(_ONE_TERM, roll)
    dice, whole = (roll, roll) if is_dice else ("4d6", f"({roll})")
    choices = {
        "x": f"{whole} * {number} to multiply, or {dice}x{number} to explode on a {number}",
        "r": f"{dice}ro<={number} to reroll {number} or less, or {dice}ro{number} to reroll only a {number}",
        "e": f"{dice}xo>={number} to explode once, or {dice}x{number} to go on exploding",
    }
    return Refusal(f'"{letter}{number}" after a space has two meanings. Write {choices[letter]}.{OR_COMMENT}', at)


def _unknown(text: str, at: int) -> Refusal:
    return Refusal(f'"{text[at:]}" is not a dice modifier. {_EXAMPLES}', at)


def _read_one(written: Written) -> Modifier:
    spelling, number, comparison, target, at = written
    name = _SYNONYMS.get(spelling, spelling)
    if name in _TAKE_NO_NUMBER:
        if number is not None or comparison:
            raise Refusal(f"{spelling} takes no number.", at)
        return Modifier(name)
    if name in KEEP_OR_DROP or name in CLAMPS:
        if comparison:
            raise Refusal(
                f"{spelling} takes a plain number, as in {spelling}2. To count dice, use cs{comparison}{target}.", at
            )
        return Modifier(name, (number or 1) if name in KEEP_OR_DROP else number)

    if target is None:
        return Modifier(name, target=1 if number is None and name in (*REROLLS, "cf", "fumble") else number)
    if number is not None and name not in ROLLING:
        raise Refusal(f"{spelling} takes one number, as in {spelling}{comparison}{target}.", at)
    if spelling.startswith("!") and comparison in ("<", ">"):
        strict = target + (1 if comparison == ">" else -1)
        raise Refusal(
            f"Dice tools disagree on whether {spelling}{comparison}{target} includes the {target}. "
            f"Write {spelling}{comparison}={target} if it does, or {spelling}{comparison}={strict} if not.",
            at,
        )
    return Modifier(name, number, comparison, target)


def _check_place(modifier: Modifier, earlier: list[Modifier], kind: str, at: int) -> None:
    name = modifier.name
    if len(earlier) == MAX_MODIFIERS:
        raise Refusal(f"Dice can have at most {MAX_MODIFIERS} modifiers.", at)
    if name not in _ALLOWED_ON[kind]:
        raise Refusal(f"{kind} cannot take {name}. They take {', '.join(_ALLOWED_ON[kind])}.", at)
    if earlier and earlier[-1].name == "ms":
        raise Refusal("ms works on the total, so put it last.", at)
    if name == "c" and modifier not in (Modifier("c", target=0), Modifier("c", target=1)):
        raise Refusal("Call a coin with c1 for heads or c0 for tails.", at)
    if modifier.target is None:
        if name == "cs" and kind == "Pools":
            raise Refusal("On a pool, cs needs a target, as in cs>=10.", at)
        if name in ("df", "sf") and not any(other.name in ("cs", "cf") for other in earlier):
            raise Refusal(f"{name} needs to know what fails. Give it a target, as in {name}<3, or put cs first.", at)


def _counting_last(modifiers: list[Modifier]) -> tuple[Modifier, ...]:
    """A count waits for rerolls and explosions, or else a new die would add its face to the successes."""
    end = max((place for place, each in enumerate(modifiers) if each.name in ROLLING), default=0)
    start = next((place for place, each in enumerate(modifiers[:end]) if each.name in COUNTS), end)
    between = sorted(modifiers[start : end + 1], key=lambda each: each.name in (*COUNTS, "df", "sf"))
    return (*modifiers[:start], *between, *modifiers[end + 1 :])
