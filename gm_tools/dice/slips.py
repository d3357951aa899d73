"""Tells a comment from notation gone wrong, and words the refusal."""

import re

from gm_tools.dice.spellings import MODIFIER, NEED_A_NUMBER, unclear_comparison
from gm_tools.errors import Refusal

_OR_COMMENT = " If it is a comment, put # before it."
_DICE = r"\b[0-9]*d(?:[0-9]+|%)|\b[0-9]+d[fc]\b"
_ATTRIBUTE = "There is no character sheet to read {} from. Type the number instead."

# Patterns stay as text, so that a roll with no comment never pays to compile them.
_AT_THE_START = (
    (r"\^|\*\*", "For a power, write it like pow(2, 3) instead of using {}."),
    (r"//", "To divide and round down, write it like floor(7 / 2) instead of using {}."),
    (r"@[\w.]*", _ATTRIBUTE),
    (r"[)}]", "This {} has no opening bracket."),
    (r"\[|\]", "A label goes in one pair of square brackets, as in 2d6[fire]."),
    (r"(?:x|times)\s+[0-9]+", 'For "{}", multiply with *, as in 2d6 * 10.'),
    (r"(?:plus|minus)\s+[0-9]+", 'For "{}", use + or -, as in 1d20 + 5.'),
    (r"[-+*/%]\s*[0-9(]", "Put brackets round what comes before, as in (1d20 adv) * 2." + _OR_COMMENT),
    (r"d\s*[0-9]+(?!\w)|d[fc]$", 'Take out the space before "{}", as in 2d6 or 4d6d1, or add dice with +.'),
    (rf"(?:{_DICE})\S*", 'Dice tools disagree on "{0}" after a space. Write + {0} to add it, or roll it by itself.'),
    (r"\.?[0-9]+(?![0-9]|st\b|nd\b|rd\b|th\b)", "Put + or another sign before {}." + _OR_COMMENT),
    (r"\((?=\s*[-+]?[0-9]+\s*(?:[-+*/)]|d[0-9]))", "Put + or * before the bracket." + _OR_COMMENT),
    (
        r"(?:keep|drop)\s+(?:the\s+)?(?:(?:high|low)(?:est)?\b|[0-9]+)|(?:reroll|min|max)\s*[0-9]+|explod(?:e|ing)$",
        'Write "{}" as a modifier, as in 4d6kh3, 4d6dl1, 4d6r1, 4d6x or 4d6min2.' + _OR_COMMENT,
    ),
)
_ANYWHERE = (
    (
        r"\b(?:(?:dis)?adv(?:antage)?|dis)(?![\w'])",
        'Put "{}" straight after the roll, as in 1d20+5 adv stealth.' + _OR_COMMENT,
    ),
    (_DICE, "{} would not be rolled there. Join dice with + and label them, as in 1d8[cold] + 2d6." + _OR_COMMENT),
    (
        r"\+\s+[0-9]+|(?:\+|(?<!\w)[-*/])\s*[0-9]+$",
        '"{}" would not count there. Put words last, or in square brackets, as in 1d8[cold] + 3.' + _OR_COMMENT,
    ),
)


def comment_start(text: str, at: int) -> int:
    """Where the comment begins, given that notation ends at `at`. Refuses what was meant to change the roll."""
    start = _skip(r"\s*(?:[,;:.](?:\s+|$))?", text, at)
    if text.startswith("#", start):
        return start + 1
    unmarked = text.partition("#")[0] if text.find("#") > start else text
    if refusal := _find_slip(unmarked.rstrip(), at, start):
        raise refusal
    return start


def explain(text: str, at: int, *, term_expected: bool) -> Refusal:
    """Why the parser stopped at offset `at`."""
    start = _skip(r"\s*", text, at)
    word = text[start : _skip(r"@[\w.]*|\w+|.?", text, start)]
    if not term_expected:
        if word in (")", "}"):
            return Refusal(f"This {word} has no opening bracket to match it.", start)
        if word == ",":
            return Refusal("A comma needs a pool, as in {1d6, 1d8}kh, and dice or a number after it.", start)
        return _find_slip(text, at, start) or Refusal("A closing bracket is missing here.", start)
    if word.startswith("@"):
        return Refusal(_ATTRIBUTE.format(word), start)
    if not text[:start].strip():
        return Refusal("Start with the dice to roll, such as 1d20+5 or 4d6kh3.", start)
    if not word:
        return Refusal("The roll ends too soon: dice or a number should come next.", start)
    return Refusal(f'Dice or a number should come here, not "{word}". Put # before a comment.', start)


def _find_slip(text: str, notation_end: int, start: int) -> Refusal | None:
    rest = text[start:]
    if not rest:
        return None
    if comparison := re.match(r"([<>]=?|=)=?\s*([0-9]+)", rest):
        return unclear_comparison(comparison[1] + comparison[2], start)
    if re.fullmatch(r"\s*(?:adv|dis)[a-z]*", text[:notation_end], re.I) and re.match(_DICE, rest, re.I):
        return Refusal("Put adv or dis after the roll, as in 1d20+5 adv.", start)
    if start == notation_end and rest[0].isalpha():
        return Refusal(
            f'"{rest.split()[0]}" cannot follow that directly. Dice look like 2d6 or 4d6kh3, * multiplies, '
            "and a comment needs a space before it.",
            start,
        )
    for pattern, message in _AT_THE_START:
        if match := re.match(pattern, rest, re.I):
            return Refusal(message.format(match[0]), start)
    if start > notation_end and _could_be_modifiers(word := re.split(r"[-+*/)},\s]", rest)[0]):
        return Refusal(f'Write "{word}" straight after its dice with no space, as in 4d6{word}.{_OR_COMMENT}', start)
    for pattern, message in _ANYWHERE:
        if match := re.search(pattern, rest, re.I):
            return Refusal(message.format(match[0]), start + match.start())
    if start == notation_end and (rest.strip("!?") or rest.startswith("!")):
        return Refusal(f'"{rest[0]}" has no meaning here.{_OR_COMMENT}', start)
    return None


def _could_be_modifiers(word: str) -> bool:
    word = word.lower()
    # Plain words such as `dex` and `red` can be spelled out of several modifiers.
    if word.isalpha():
        return MODIFIER.fullmatch(word) is not None and word not in NEED_A_NUMBER
    return bool(word) and not MODIFIER.sub("", word) and not re.fullmatch(r"(?:dc|[a-z]{3,}!|cr)[0-9!]*", word)


def _skip(pattern: str, text: str, at: int) -> int:
    match = re.compile(pattern).match(text, at)
    return match.end() if match else at
