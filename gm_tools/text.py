"""Small tools for the words that people type and read."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

_INVISIBLE = [0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_SPACES = [*b"\t\n\v\f\r", 0x85, 0xA0, *range(0x2000, 0x200B), 0x2028, 0x2029, 0x202F, 0x3000]
_ODD_QUOTES = "“”„«»"
_ODD_QUOTE = re.compile(f"[{_ODD_QUOTES}]")
_HARMLESS: dict[int, str | None] = {
    **{code: chr(0x2400 + code) for code in range(0x20)},
    **dict.fromkeys([*range(0x7F, 0xA0), *range(0xD800, 0xE000)], "\ufffd"),
    **dict.fromkeys(_SPACES, " "),
    **dict.fromkeys(_INVISIBLE),
    **dict.fromkeys(map(ord, _ODD_QUOTES), '"'),
}
APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''")


def harmless(line: str) -> str:
    """One line that cannot steer a terminal: control codes become visible marks, and odd spaces plain ones."""
    if line.isascii() and line.isprintable():
        return line
    needs_changes = not line.isprintable() or _ODD_QUOTE.search(line)
    return unicodedata.normalize("NFC", line.translate(_HARMLESS) if needs_changes else line)


@lru_cache(maxsize=16_384)
def folded(name: str) -> str:
    """The form in which two spellings of one word are equal. For the names of players, see `spelling`."""
    return " ".join(unicodedata.normalize("NFKC", name.translate(APOSTROPHES)).casefold().split())


@lru_cache(maxsize=4_096)
def squeezed(title: str) -> str:
    """The letters and digits alone, so that `High Roll`, `high-roll` and `highroll` are equal."""
    return re.sub(r"[\W_]+", "", title.casefold())


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = [*items] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def one_slip_apart(typed: str, meant: str) -> bool:
    """True if one letter was added, dropped, changed or swapped with its neighbour."""
    same = next((i for i, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), min(len(typed), len(meant)))
    a, b = typed[same:], meant[same:]
    return a != b and (a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:]))


def closest(typed: str, choices: Iterable[str]) -> str | None:
    """The choice that `typed` most likely stands for."""
    from difflib import get_close_matches

    by_key = {folded(choice): choice for choice in choices}
    key = folded(typed)
    likely = (
        [choice for choice in by_key if len(key) > 2 and one_slip_apart(key, choice)]
        or [choice for choice in by_key if len(key) > 1 and choice.startswith(key)]
        or [choice for choice in by_key if len(key) > 3 and key in choice]
        or get_close_matches(key, by_key, 1, 0.7)
    )
    return by_key[likely[0]] if likely else None


def did_you_mean(typed: str, choices: Iterable[str], otherwise: str = "") -> str:
    guess = closest(typed, choices)
    return f"Did you mean {guess}?" if guess else otherwise


def _width(text: str) -> int:
    # Imported late, since most tables have no need of it.
    from rich.cells import cell_len

    return cell_len(text)


def columns(rows: Sequence[Sequence[str]], right_from: int | None = None) -> list[str]:
    """Rows as lines in which the cells line up, those from `right_from` on at their right edge."""
    padded = []
    for place, column in enumerate(zip(*rows, strict=True)):
        pad = str.ljust if right_from is None or place < right_from else str.rjust
        widths = [*map(len if "".join(column).isascii() else _width, column)]
        most = max(widths)
        padded.append([pad(cell, len(cell) + most - width) for cell, width in zip(column, widths, strict=True)])
    return ["  ".join(row).rstrip() for row in zip(*padded, strict=True)]


_NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS.split())}


def number_in(word: str) -> int | None:
    """The whole number that a word stands for: `4`, `four`, or a plural such as `4s` or `sixes`."""
    word = folded(word)
    for stem in (word, word.removesuffix("s"), word.removesuffix("'s"), word.removesuffix("es")):
        if stem.isdecimal() and len(stem) < 10:
            return int(stem)
        if stem in _NUMBERS:
            return _NUMBERS[stem]
    return None


def numbers_in(text: str) -> tuple[int, ...] | None:
    """`3 4`, `three 4s`, `3x4` and `3, 4` are the same two numbers. None if anything else is in the text."""
    words = re.split(r"(?i)[ ,]+(?:[x×] )?|(?<=\d)[x×] ?", text)
    numbers = [number_in(word) for word in words if word]
    return None if None in numbers else tuple(number or 0 for number in numbers)


def script_lines(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor a comment, each with its number."""
    for number, line in enumerate(lines, 1):
        if (text := line.strip("\ufeff\u200b").strip()) and not text.startswith("#"):
            yield number, text
