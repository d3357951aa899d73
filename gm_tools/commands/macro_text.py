"""Cuts a macro into its commands, and puts arguments into them."""

import re
from collections.abc import Sequence

from gm_tools.errors import Refusal
from gm_tools.text import counted

_SLOT = re.compile(r"\$([1-9*])")
_QUOTED = r'"[^"]*"'


def _pieces(text: str, separator: str) -> list[re.Match[str]]:
    if text.count('"') % 2:
        raise Refusal("A quotation mark has no partner.")
    return [*re.finditer(rf'(?:{_QUOTED}|[^"{separator}])+', text)]


def commands_in(body: str) -> tuple[str, ...]:
    if found := re.search(r"\$(0|\d\d+)", body):
        raise Refusal(f"There is no argument {found[0]}. They are $1 to $9, and $* for the rest.")
    return tuple(line for piece in _pieces(body, ";") if (line := piece[0].strip()))


def _slots(lines: Sequence[str]) -> tuple[int, bool]:
    """How many numbered arguments there are, and whether more may follow."""
    slots = {slot for line in lines for slot in _SLOT.findall(line)}
    return max(map(int, slots - {"*"}), default=0), "*" in slots


def usage(name: str, lines: Sequence[str]) -> str:
    needed, takes_rest = _slots(lines)
    return " ".join([name, *(f"${number}" for number in range(1, needed + 1)), *["$*"] * takes_rest])


def arguments(name: str, lines: Sequence[str], typed: str) -> dict[str, str]:
    """What each slot stands for, as it was typed."""
    needed, takes_rest = _slots(lines)
    given = _pieces(typed, " ")
    if len(given) < needed or (given[needed:] and not takes_rest):
        takes = f"{'at least ' if takes_rest else ''}{counted(needed, 'argument')}"
        quotes = " Quotes keep words together." if needed and given[needed:] else ""
        raise Refusal(f"The macro {name} takes {takes}, not {len(given)}.{quotes} /macro show {name} shows it.")
    numbered = {str(number): piece[0] for number, piece in enumerate(given[:needed], 1)}
    return numbered | {"*": typed[given[needed].start() :] if given[needed:] else ""}


def filled(line: str, values: dict[str, str]) -> str:
    """One pass over one command, so that a `;` or `$1` in an argument stays as it is."""

    def value(slot: re.Match[str]) -> str:
        text = values[slot[1]]
        # Quotes force a name, which an amount or dice must not become.
        is_bare = line.count('"', 0, slot.start()) % 2 or re.fullmatch(r'"\d[^"]*"', text)
        return text.replace('"', "") if is_bare else text

    return _SLOT.sub(value, line).strip()
