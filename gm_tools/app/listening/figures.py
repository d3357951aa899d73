"""Turns the numbers of a spoken clause into what a command takes."""

from collections import Counter
from collections.abc import Sequence

from gm_tools.engine.actions import Numbers, Option
from gm_tools.text import number_in

_TENS = ("thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_COUNTS = {"single": 1, "pair": 2, "fiver": 5, "tenner": 10, "dozen": 12}
_SCALES = {"hundred": 100, "k": 1_000, "thousand": 1_000, "grand": 1_000}
_SCALES |= dict.fromkeys(("m", "mil", "mill", "million"), 1_000_000)


def value_of(word: str) -> int | None:
    """Of `4`, `four`, `fours` or `forty`, with or without the # of a number word."""
    word = word.removeprefix("#")
    if word in _COUNTS:
        return _COUNTS[word]
    return 30 + 10 * _TENS.index(word) if word in _TENS else number_in(word)


def is_plural(word: str) -> bool:
    return word.endswith("s")


def _is_everything(word: str) -> bool:
    return word[0].isalpha() and word.split()[-1] not in (*_SCALES, "a", "an")


def amount(figure: Sequence[str], everything: str = "all") -> str | None:
    """As /bet takes it: `50k`, `2 gp 5 sp` or `max`. None for what is no amount, such as `4 5` or `three 4s`."""
    first = figure[0].removeprefix("table ")
    if figure[1:] and first.startswith(("half", "quarter", "a quarter")):
        return "500k" if first.startswith("half") else "250k"
    if figure[1:] and _is_everything(first):
        return amount(figure[1:])
    if first in ("a", "an"):
        return amount(["1", *figure[1:]])
    if _is_everything(first):
        return next((share for share in ("max", "min", "half") if first.startswith(share)), everything)
    parts, start = [], 0
    for place, word in enumerate((*figure, "$")):
        if word[0] == "$" and figure[start:place]:
            if (number := _one_number(figure[start:place])) is None:
                return None
            parts.append(f"{number} {word[1:]}".strip())
        start = place + 1 if word[0] == "$" else start
    return " ".join(parts)


def _one_number(words: Sequence[str]) -> str | None:
    """Digits stay as they were typed, for the currency to judge: 2.500 may be either of two amounts."""
    first, *rest = (word.removeprefix("a ") for word in words)
    if any(map(is_plural, words)):
        return None
    if not first[0].isalpha() and first[0] != "#":
        if rest and len(first) <= 3 and all(len(word) == 3 and word.isdecimal() for word in rest):
            return ",".join((first, *rest))
        if not rest or (len(rest) == 1 and _SCALES.get(rest[0], 0) > 100):
            return first + ("" if not rest else "k" if _SCALES[rest[0]] == 1_000 else "m")
        if not (first.isdecimal() and all(word in _SCALES for word in rest)):
            return None
    total = group = 0
    for word in (first, *rest):
        if word == "hundred":
            group = (group or 1) * 100
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], 0
        elif (value := value_of(word)) is None or group % (10 if value < 10 else 100) or 0 < group < 20:
            return None
        else:
            group += value
    return str(total + group)


def numbers(figure: Sequence[str], option: Option, *, are_others: bool = False) -> Numbers | None:
    """Those that follow a choice. Where they `are_others`, the dice that are meant are those that were not named."""
    figure = [part for word in figure for part in word.split(",")]
    if not option.action.takes_faces:
        values = tuple(value for word in figure if (value := value_of(word)) is not None)
        return values if len(values) == len(figure) == len(option.action.numbers) else None
    held = held_in(option)
    faces = _faces(figure, held) if figure else None
    if faces and are_others:
        return tuple((held - Counter(faces)).elements()) if Counter(faces) < held else None
    return faces


def held_in(option: Option) -> Counter[int]:
    """The dice from which a choice takes its faces."""
    held = Counter[int]()
    for way in option.numbers:
        held |= Counter(way)
    return held


def _faces(figure: list[str], held: Counter[int]) -> Numbers | None:
    """Among a player's own dice, `two 6s` is 6 6, `the 6s` is all that they have, and `123` is three dice."""
    if figure[0].startswith(("all", "every", "them all", "em all")):
        figure = figure[1:]
        if not figure or (len(figure) == 1 and not is_plural(figure[0])):
            return tuple(held.elements()) if not figure or value_of(figure[0]) == held.total() else None
    if len(figure) == 1 and figure[0].isdecimal() and max(held, default=10) < 10:
        figure = [*figure[0]]
    if figure == ["#pair"]:
        pairs = [face for face, count in held.items() if count == 2]
        return (*pairs, *pairs) if len(pairs) == 1 else None
    faces: list[int] = []
    for place, word in enumerate(figure):
        if (face := value_of(word)) is None:
            return None
        if word[1:] in _COUNTS and not any(map(is_plural, figure[place + 1 : place + 2])):
            return None
        if not is_plural(word):
            faces.append(face)
        elif place and not is_plural(figure[place - 1]):
            # One more than they have is enough to be refused.
            faces += [face] * min(faces.pop(), held[face] + 1)
        else:
            faces += [face] * max(held[face], 1)
    return tuple(faces)
