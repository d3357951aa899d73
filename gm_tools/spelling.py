"""The forms in which two names are the same, are typed the same, or only look the same."""

import re
import unicodedata
from functools import cache, lru_cache

from gm_tools.text import APOSTROPHES

# Blank letters and selectors, which draw nothing although Unicode does not class them as format characters.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")
_ACCENTS = re.compile("[\u0300-\u036f]")
# Marks that say nothing of their own. A plus or a backward arrow does, so they are not here.
_STRAY_MARKS = " -–—>→:;.!?*_~@#'()[]"
# A command cannot have a double quote inside a name, so a single one stands for it.
_QUOTES = APOSTROPHES | {ord('"'): ord("'")}
_ASCII_TWINS = str.maketrans("i10", "llo")
_WORD = re.compile(r"[^\W_]+")
_IN_BRACKETS = re.compile(r"([^()]+?) ?\(([^()]+)\)")
_TITLE_WORDS = """
    admiral aunt auntie baron baroness big brother captain count countess dame doc doctor dr duchess duke elder father
    granny king lady little lord madam madame master miss mister mistress mother mr mrs ms old prince princess professor
    queen saint ser sergeant sir sister the uncle young
"""
_TITLES = frozenset(_TITLE_WORDS.split())


@lru_cache(maxsize=16_384)
def exact(name: str) -> str:
    """Equal only for one and the same name: nothing but case, spacing and the shape of quotes may differ."""
    # Case folding alone would turn Roß into Ross.
    parts = unicodedata.normalize("NFC", name.translate(_QUOTES)).replace("ẞ", "ß").split("ß")
    return " ".join("ß".join(part.casefold() for part in parts).split())


def as_typed(name: str) -> str:
    """Without stray marks at either end, and with wide letters made plain."""
    return exact(unicodedata.normalize("NFKC", visible(name))).strip(_STRAY_MARKS)


def unaccented(name: str) -> str:
    if name.isascii():
        return name
    letters = _ACCENTS.sub("", unicodedata.normalize("NFD", name))
    return unicodedata.normalize("NFC", "".join(map(_without_stroke, letters)))


def _without_stroke(letter: str) -> str:
    """Letters such as ø and ł have no accent to take off, but their names in Unicode tell what they are made from."""
    made_from = re.match(r"LATIN \w+ LETTER \w(?= WITH )", unicodedata.name(letter, ""))
    return unicodedata.lookup(made_from[0]) if made_from else letter


def visible(name: str) -> str:
    return name if name.isascii() else "".join(c for c in _BLANK.sub("", name) if unicodedata.category(c) != "Cf")


@cache
def _latin_twins() -> dict[int, str]:
    from gm_tools.look_alikes import LOOK_ALIKES

    return {ord(letter): latin for latin, letters in LOOK_ALIKES.items() for letter in letters}


@lru_cache(maxsize=16_384)
def shapes(name: str) -> tuple[str, ...]:
    """The words of a name, in a form that is equal for words that a hurried reader would take for each other."""
    if not name.isascii():
        name = unaccented(unicodedata.normalize("NFKC", visible(name))).translate(_latin_twins())
    return tuple(_WORD.findall(name.casefold().translate(_ASCII_TWINS).replace("rn", "m")))


def look(name: str) -> str:
    """Equal for names that look alike. A name with no letters looks like itself alone."""
    return "".join(shapes(name)) or visible(name).strip()


def revealed(name: str) -> str:
    """With a code in place of each invisible character, and of each foreign look-alike among Latin letters."""
    if name.isascii():
        return name
    twins = _latin_twins() if re.search("[A-Za-z]", name) else {}

    def is_hidden(letter: str) -> bool:
        return not visible(letter) or (ord(letter) in twins and not unicodedata.name(letter, "").startswith("LATIN"))

    return "".join(f"<U+{ord(letter):04X}>" if is_hidden(letter) else letter for letter in name)


def without_marks(name: str) -> str:
    """For a new name: `Cole -` and `Cole:` are Cole, while `Sam Jr.` keeps its stop."""
    return " ".join(word for word in name.split() if word.strip(_STRAY_MARKS)).rstrip(":")


def without_titles(name: str) -> str:
    words = name.split()
    while words[1:] and words[0].casefold().rstrip(".") in _TITLES:
        del words[0]
    return " ".join(words)


def without_world(name: str) -> str:
    return name.partition("@")[0] or name


def first_name(name: str) -> str:
    """Without a surname, a world or a realm."""
    return re.split("[ @-]", name)[0]


def halves(name: str) -> tuple[str, ...]:
    """The character and the user in `Mira Vale (Sam)`, or nothing for a name of another form."""
    found = _IN_BRACKETS.fullmatch(name)
    return found.groups() if found else ()
