"""What Roll20's and Dice Maiden's modifiers are in Foundry's spelling."""

from typing import NamedTuple

from gm_tools.errors import Refusal

ROLL20 = "roll20"
# Dice Maiden's `3d6 e` explodes once.
MAIDENS_BARE_E = "xo"

_KEEPING = ("k", "kh", "kl", "d", "dh", "dl")
_ROLL20_NAMES = ("", *_KEEPING, "r", "ro", "!", "!!", "!p", "f", "cs", "cf", "s", "sa", "sd")
_ROLL20_MEANINGS = {"r": "rr", "cs": "critical", "cf": "fumble"}
_MAIDEN_MEANINGS = {
    "t": ("cs", ">="),
    "tl": ("cs", "<="),
    "ie": ("x", ">="),
    "ir": ("rr", "<="),
    "rg": ("r", ">="),
    "irg": ("rr", ">="),
}


class Written(NamedTuple):
    """One modifier as it was typed. A comparison by itself, as in `5d10>=8`, has no name."""

    name: str
    number: int | None
    comparison: str
    target: int | None
    at: int


def could_be_roll20(written: list[Written], *, is_pool: bool) -> bool:
    """A term with a modifier that Roll20 lacks was written by someone who means Foundry's notation."""
    return all(each.name in (("", *_KEEPING) if is_pool else _ROLL20_NAMES) for each in written)


def without_cap(written: Written, *, is_roll20: bool) -> list[Written]:
    """Only Foundry has caps such as `x2>=5`. In `kh3>=5` and `!10>=8`, the comparison is a count of its own."""
    name, number, comparison, target, at = written
    has_no_cap = is_roll20 or name in _KEEPING or (name.startswith("!") and comparison != "=")
    if number is None or not comparison or not has_no_cap:
        return [written]
    return [Written(name, number, "", None, at), Written("", None, comparison, target, at + len(f"{name}{number}"))]


def from_roll20(written: list[Written]) -> list[Written]:
    """There `<` and `>` include their number, `r` repeats, and `cs` and `cf` only mark dice.

    A modifier with `<=` or `>=` is not Roll20's, and keeps its usual meaning.
    """
    meant: list[Written] = []
    for each in written:
        if each.comparison in ("", "=", "<", ">"):
            comparison = each.comparison + "=" if each.comparison in ("<", ">") else each.comparison
            each = each._replace(name=_ROLL20_MEANINGS.get(each.name, each.name), comparison=comparison)
        if each.name == "rr" and meant and meant[-1].name == "rr":
            each = _joined_rerolls(meant.pop(), each)
        meant.append(each)
    return meant


def _joined_rerolls(first: Written, second: Written) -> Written:
    """`r1r2` rerolls until a die shows neither."""
    top = first.target or first.number or 1
    starts_at_one = first.comparison == "<=" or (top == 1 and first.comparison in ("", "="))
    if not (starts_at_one and second.comparison in ("", "=") and (second.target or second.number) == top + 1):
        raise Refusal("Rerolls can be joined only from 1 upward, as in r1r2. Write one range, as in r<2.", second.at)
    return first._replace(number=None, comparison="<=", target=top + 1)


def from_dice_maiden(written: list[Written]) -> list[Written]:
    """Its numbers are thresholds. Failures, which Roll20 also spells `f`, come off a count wherever they stand."""
    for each in written:
        if each.name == "f" or each.name in _MAIDEN_MEANINGS:
            break
    else:
        return written
    names = {each.name for each in written}
    meanings = _MAIDEN_MEANINGS | ({"f": ("f", "<=")} if names & {"t", "tl"} else {})
    meant = []
    for each in sorted(written, key=lambda each: each.name == "f"):
        if each.name == "f" and not names & {"", "t", "tl", "cs"}:
            raise Refusal("f takes failures from a count of successes, as in 5d10 t8 f1 or 5d10cs>=8df1.", each.at)
        name, comparison = meanings.get(each.name, (each.name, ""))
        if comparison and each.number is not None and not each.comparison:
            each = Written(name, None, comparison, each.number, each.at)
        meant.append(each._replace(name=name))
    return meant
