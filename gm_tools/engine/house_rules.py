"""The kinds of house rule, and a set of them in force."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from msgspec import Struct

from gm_tools.text import listed

NONE, AUTO = "none", "auto"
_NO_LIMIT = (NONE, "unlimited")
_DECIMAL = r"\d{1,4}(?:\.\d{1,4})?"
HIGHEST_MULTIPLIER = 1_000


class Rule(Struct, frozen=True):
    """A rule is stored as text. `read` gives its value, or raises ValueError for one that is not among `choices`."""

    default: str

    def read(self, text: str) -> Any:
        raise NotImplementedError

    def beside(self, value: Any, others: Mapping[str, Any]) -> Any:
        """The value in force, for a rule that can follow others."""
        return value

    def allows(self, text: str) -> bool:
        try:
            self.read(text)
        except ValueError:
            return False
        return True

    def spelled(self, text: str) -> str:
        """The usual spelling of a text that can be read."""
        return text

    @property
    def choices(self) -> str:
        raise NotImplementedError


class Word(Rule, frozen=True):
    words: tuple[str, ...]

    def read(self, text: str) -> str:
        return self.words[self.words.index(text)]

    @property
    def choices(self) -> str:
        return listed(self.words, "or")


class Name(Rule, frozen=True):
    """Any one word, such as a skill."""

    def read(self, text: str) -> str:
        if not re.fullmatch(r"[^\W\d][\w-]{0,39}", text):
            raise ValueError
        return text

    @property
    def choices(self) -> str:
        return f"a word such as {self.default}"


class Count(Rule, frozen=True):
    least: int
    most: int

    def read(self, text: str) -> int | None:
        if self.default == NONE and text in _NO_LIMIT:
            return None
        if not self.least <= int(text) <= self.most:
            raise ValueError
        return int(text)

    def spelled(self, text: str) -> str:
        return text if text in _NO_LIMIT else str(int(text))

    @property
    def choices(self) -> str:
        return f"a whole number from {self.least} to {self.most:,}" + (", or none" if self.default == NONE else "")


class Seconds(Count, frozen=True):
    """A count that is None while it is left to the table."""

    def read(self, text: str) -> int | None:
        return None if text == AUTO else super().read(text)

    def spelled(self, text: str) -> str:
        return text if text == AUTO else super().spelled(text)

    @property
    def choices(self) -> str:
        return f"{super().choices}, or {AUTO}"


class Amount(Rule, frozen=True):
    """Stored in the smallest coin."""

    def read(self, text: str) -> int | None:
        if text in _NO_LIMIT:
            return None
        if int(text) < 1:
            raise ValueError
        return int(text)

    @property
    def choices(self) -> str:
        return "an amount above zero, or none"


class Percent(Rule, frozen=True):
    def read(self, text: str) -> Fraction:
        # A bare 0.05 could be five in a hundred or in ten thousand.
        if not re.fullmatch(rf"{_DECIMAL}%|\d+", text) or Fraction(text.rstrip("%")) >= 100:
            raise ValueError
        return Fraction(text.rstrip("%")) / 100

    @property
    def choices(self) -> str:
        return "a share from 0% to 99%, such as 5%"


class Multipliers(Rule, frozen=True):
    """What a winning stake comes back times, the stake included: as many figures as the default has."""

    def read(self, text: str) -> tuple[Fraction, ...]:
        parts = [re.fullmatch(rf"[x×]?({_DECIMAL})[x×]?", part) for part in text.split("/")]
        values = tuple(Fraction(part[1]) for part in parts if part)
        if not len(values) == len(parts) == self.default.count("/") + 1:
            raise ValueError
        if not all(1 <= value <= HIGHEST_MULTIPLIER for value in values):
            raise ValueError
        return values

    def spelled(self, text: str) -> str:
        return "/".join(f"{float(value):.4f}".rstrip("0").rstrip(".") for value in self.read(text))

    @property
    def choices(self) -> str:
        what = f"{self.default.count('/') + 1} multipliers" if "/" in self.default else "a multiplier"
        return f"{what} from 1 to {HIGHEST_MULTIPLIER:,}, the stake included, such as {self.default}"


class Rules:
    """Every rule of one game with its value. Equal rules are equal and hash alike, so results can be cached."""

    def __init__(self, kinds: Mapping[str, Rule], texts: Mapping[str, str]) -> None:
        self.texts = {name: texts.get(name, kind.default) for name, kind in kinds.items()}
        read = {name: kinds[name].read(text) for name, text in self.texts.items()}
        self._values = {name: kinds[name].beside(value, read) for name, value in read.items()}
        self._key = tuple(self._values.items())
        self._hash = hash(self._key)

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def times(self, name: str, which: int = 0) -> Fraction:
        multiplier: Fraction = self._values[name][which]
        return multiplier

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._key == other._key

    def __hash__(self) -> int:
        return self._hash
