"""Coins: amounts are whole numbers of the smallest one, read and said as a person would."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from gm_tools import limits
from gm_tools.errors import Refusal
from gm_tools.text import listed

OTHER_COINS = (
    "Other coins need a new campaign. At the prompt, type /campaign new NAME. "
    "If a browser runs the tavern, click Campaign and Start afresh."
)
SCALES = {"k": 1_000, "m": 1_000_000}
# A coin of the GM's own may have one of these names, and then it is meant.
_SCALE_WORDS = {**SCALES, "thousand": 1_000, "million": 1_000_000, "mill": 1_000_000, "mil": 1_000_000}
_PART = re.compile(r"([+-]?[\d.,]+)\s*([^\d.,+-]*)")
_BETWEEN_COINS = re.compile(r"(?i)(?<=[^\W\d]) ?(,( and)?| and) ?(?=\d)")
_PLAIN_NUMBER = re.compile(r"(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?")
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+")
_DOT_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


class Coin(Struct, frozen=True):
    name: str
    plural: str
    value: int
    also: tuple[str, ...] = ()
    spoken: bool = True


class Currency(Struct, frozen=True, cache_hash=True):
    """The first coin is the main one, which a bare number counts."""

    coins: tuple[Coin, ...]

    @property
    def main(self) -> Coin:
        return self.coins[0]

    def coin(self, word: str) -> Coin | None:
        by_word, by_stem = _coins_by_name(self)
        return by_word.get(word.casefold()) or by_stem.get(word.casefold().removesuffix("s"))

    def is_unit(self, word: str) -> bool:
        return word.casefold() in _SCALE_WORDS or self.coin(word) is not None

    def say(self, amount: int) -> str:
        return _said(self, amount)

    def signed(self, amount: int) -> str:
        return ("+" if amount > 0 else "") + self.say(amount)

    def read(self, text: str) -> int:
        """The value of `5`, `2gp 5sp`, `12 gp, 8 sp and 4 cp`, `1.5 gp`, `10k` or `1mil`."""
        text = _BETWEEN_COINS.sub(" ", text.removesuffix("."))
        parts = _PART.findall(text)
        if not parts or _PART.sub("", text).strip():
            raise Refusal(f"{text} is not an amount. Write one like 5 or 5 {self.main.plural}.")
        total = Fraction(0)
        for number, words in parts:
            scale, coin = self._unit("".join(words.split()).casefold())
            if coin is None and len(parts) > 1:
                raise Refusal(f"{text} is more than one amount. Write it as one number, or name each coin.")
            worth = scale * (coin or self.main).value
            # The smallest coin has no fractions, so the dots of `25.000 gil` can only mark thousands.
            has_thousands = worth == 1 and _DOTTED_THOUSANDS.fullmatch(number)
            total += _number(number.replace(".", "") if has_thousands else number, text) * worth
        if total.denominator != 1:
            raise Refusal(f"{text} cannot be paid in whole coins: the smallest is {self.say(1)}.")
        if total >= 10**limits.AMOUNT_DIGITS:
            raise Refusal(f"That amount is too large: the limit is {limits.AMOUNT_DIGITS} digits in the smallest coin.")
        return int(total)

    def _unit(self, word: str) -> tuple[int, Coin | None]:
        if not word:
            return 1, None
        if coin := self.coin(word):
            return 1, coin
        for name, scale in _SCALE_WORDS.items():
            if word.startswith(name) and (word == name or (coin := self.coin(word[len(name) :]))):
                return scale, coin
        raise Refusal(f"There is no coin called {word} here. Use {listed((c.plural for c in self.coins), 'or')}.")


@lru_cache(maxsize=16)
def _coins_by_name(currency: Currency) -> tuple[dict[str, Coin], dict[str, Coin]]:
    """By each of their words, and by their names without a last s. Of two with one word, the earlier has it."""
    coins = currency.coins[::-1]
    by_word = {word: coin for coin in coins for word in (coin.name.casefold(), coin.plural.casefold(), *coin.also)}
    return by_word, {coin.name.casefold().rstrip("s"): coin for coin in coins}


# Narration and buttons name the same few sums over and over.
@lru_cache(maxsize=1024)
def _said(currency: Currency, amount: int) -> str:
    parts, rest = [], abs(amount)
    for coin in sorted(currency.coins, key=lambda coin: -coin.value):
        if coin.spoken and rest >= coin.value:
            count, rest = divmod(rest, coin.value)
            parts.append(f"{count:,} {coin.name if count == 1 else coin.plural}")
    return ("-" if amount < 0 else "") + (" ".join(parts) or f"0 {currency.main.plural}")


def _number(text: str, amount: str) -> Fraction:
    """One number of an `amount`, whose coins and other numbers the advice keeps."""
    if text.startswith("-"):
        raise Refusal("An amount cannot be below zero.")
    if text.startswith("+"):
        raise Refusal(
            f"{text} could mean that much, or that much more. Write the whole amount; /buyin adds to a purse."
        )
    if len(text) > 2 * limits.AMOUNT_DIGITS:
        raise Refusal(f"That amount is too long: the limit is {limits.AMOUNT_DIGITS} digits.")
    if _DOT_OR_THOUSANDS.fullmatch(text) or re.fullmatch(r"\d+,\d{1,2}", text):
        whole, decimal = int(re.sub("[.,]", "", text)), text.replace(",", ".").rstrip("0").rstrip(".")
        spellings = (_unmistakable(decimal), str(whole))
        small, large = (re.sub(rf"(?<![\d.,]){re.escape(text)}", each, amount, count=1) for each in spellings)
        raise Refusal(f"{text} could mean {decimal} or {whole:,}. Write {small} or {large}.")
    if not _PLAIN_NUMBER.fullmatch(text):
        raise Refusal(f"{text} is not a number. Write it like 1.5, 10000 or 10,000.")
    return Fraction(text.replace(",", ""))


def _unmistakable(decimal: str) -> str:
    return decimal + "0" if _DOT_OR_THOUSANDS.fullmatch(decimal) else decimal


def own_currency(coins: Sequence[tuple[str, int]]) -> Currency:
    """The GM's coins, each a `name` or `name/plural` with its worth. The smallest must divide the others."""
    if len(coins) > limits.COINS:
        raise Refusal(f"A currency has at most {limits.COINS} coins.")
    smallest = min(worth for _, worth in coins)
    made: list[Coin] = []
    for names, worth in coins:
        name, _, plural = names.partition("/")
        if not (name + plural).isalpha() or not name or name.casefold() in SCALES or len(names) > limits.NAME_LENGTH:
            raise Refusal(f"{names} will not do as a coin's name: use one word of letters, other than k and m.")
        if worth < 1 or smallest < 1 or worth % smallest:
            raise Refusal("Each coin must be worth a whole number of the smallest, as in crown=240 penny=1.")
        if Currency(tuple(made)).coin(name) or any(coin.value == worth // smallest for coin in made):
            raise Refusal(f"{name} repeats the name or the worth of another coin.")
        made.append(Coin(name, plural or name, worth // smallest))
    return Currency(tuple(made))


GP = Currency(
    (
        Coin("gp", "gp", 100, ("g", "gold")),
        Coin("sp", "sp", 10, ("silver",)),
        Coin("cp", "cp", 1, ("copper", "coppers")),
        Coin("pp", "pp", 1_000, ("platinum",), spoken=False),
        Coin("ep", "ep", 50, ("electrum",), spoken=False),
    )
)
GIL = Currency((Coin("gil", "gil", 1, ("g",)),))
CURRENCIES = {"gp": GP, "gil": GIL}
