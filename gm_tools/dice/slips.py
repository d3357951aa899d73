"""Tells a comment from notation gone wrong, and words the refusal."""

import re

from gm_tools.dice.spellings import (
    MODIFIER,
    NEED_A_NUMBER,
    OR_COMMENT,
    SPACE_BEFORE_D,
    unclear_after_a_space,
    unclear_comparison,
)
from gm_tools.errors import Refusal

_DICE = r"\b[0-9]*d(?:[0-9]+|%)|\b[0-9]+d[fc]\b"
_AS_A_MODIFIER = (
    'Write "{}" as a modifier straight after its dice, as in 4d6kh3, 4d6dl1, 4d6r1, 4d6x, 4d6min2 or 4d6cs>=5.'
    + OR_COMMENT
)
_ATTRIBUTE = "There is no character sheet to read {} from. Type the number instead."

# The start of `3#1d20` and `6 4d6`, but not of `2 d6`, which may be 2d6.
SEVERAL = r"(?i)\s*([0-9]+)(?:\s*#\s*(?=[-+({\[0-9]|d[0-9%(]|(?:d[fc]|e?adv|dis)\b|\w+\()|\s+(?=[0-9]+d[0-9%f]))"

# Patterns stay as text, so that a roll with no comment never pays to compile them.
_AT_THE_START = (
    (r"\^|\*\*", "For a power, write it like pow(2, 3) instead of using {}."),
    (r"//", "To divide and round down, write it like floor(7 / 2) instead of using {}."),
    (r"@[\w.]*", _ATTRIBUTE),
    (r"[)}]", "This {} has no opening bracket."),
    (r"\[|\]", "A label goes in one pair of square brackets, as in 2d6[fire]."),
    (r"(?:x\s+|times\s*)[0-9]+", 'For "{}", multiply with *, as in 2d6 * 10.'),
    (r"p(?![\w'.])", "For a private roll, end a roll command with p, as in /roll 4d6 p." + OR_COMMENT),
    (r"(?:plus|minus|add|subtract)\s*[0-9]+", 'For "{}", use + or -, as in 1d20 + 5.'),
    (r"[-+*/%]\s*[0-9(]", "Put brackets round what comes before, as in (1d20 adv) * 2." + OR_COMMENT),
    (r"d\s*[0-9]+(?!\w)|d[fc]$", SPACE_BEFORE_D),
    (rf"(?:{_DICE})\S*", 'Dice tools disagree on "{0}" after a space. Write + {0} to add it, or roll it by itself.'),
    (r"\.?[0-9]+(?![0-9]|st\b|nd\b|rd\b|th\b)", "Put + or another sign before {}." + OR_COMMENT),
    (r"\((?=\s*[-+]?[0-9]+\s*(?:[-+*/)]|d[0-9]))", "Put + or * before the bracket." + OR_COMMENT),
    (
        r"[^\w\s\"'“‘(]{1,2}\s*[0-9]+(?![0-9]*d[0-9%])|[¼-¾²³¹]",
        '"{}" would not count. Use + - * or / and plain digits.' + OR_COMMENT,
    ),
    (
        r"(?:b|km|ra|p)[0-9]+\b|(?:i?e|explod(?:e|es|ing)|(?:high|low)(?:er|est)|best|worst)$"
        r"|i?e(?=\s)|(?:reroll|min|max)\s*[0-9]+",
        _AS_A_MODIFIER,
    ),
)
_ANYWHERE = (
    (
        r"\b(?:(?:dis|e)?adv(?:antage)?|dis)(?![\w'])",
        'Put "{}" straight after the roll, as in 1d20+5 adv stealth.' + OR_COMMENT,
    ),
    (_DICE, "{} would not be rolled there. Join dice with + and label them, as in 1d8[cold] + 2d6." + OR_COMMENT),
    (
        # "With my +1 sword" names a thing.
        r"\+\s+[0-9]+|(?:\+|(?<!\w)[-*/])\s*[0-9]+$"
        r"|(?<!\ba )(?<!\bmy )(?<!\bthe )(?<!\bhis )(?<!\bher )(?<!\bwith )(?:\+|(?<!\w)[-*])[0-9]+\b",
        '"{}" would not count there. Put words last, or in square brackets, as in 1d8[cold] + 3.' + OR_COMMENT,
    ),
    (
        r"\b(?:keep|drop|take)\s+(?:the\s+)?(?:(?:high|low)(?:er|est)?(?!\s+(?:ground|road))|best|worst)\b"
        r"|^(?:keep|drop|top|highest|lowest)\s*[0-9]+|\b(?:best|worst)\s*[0-9]+|\breroll(?:ing)?\s+(?:[0-9]|ones)"
        r"|(?<!\S)(?:k[hl]?|d[hl]|t|i[er]|r[ro]|x|c[sf])[<>=]*[0-9]+\b",
        _AS_A_MODIFIER,
    ),
)


def comment_start(text: str, at: int) -> int:
    """Where the comment begins, given that notation ends at `at`. Refuses what was meant to change the roll."""
    if text[:at].strip().isdecimal() and (several := re.match(SEVERAL, text)):
        raise Refusal(f"That is {several[1]} rolls, and only one can be made here.", several.start(1))
    # Dice Maiden's comments follow a `!`, which `4d6 !p` and `4d6 !kh3` are not.
    start = _skip(r"\s+!(?:\s+(?=\S)|(?=[^\W\d]{3}))|\s*(?:[,;:.](?:\s+|$))?", text, at)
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
    roll, rest = text[:notation_end].strip(), text[start:]
    if not rest:
        return None
    if comparison := re.match(r"([<>]=?|=)=?\s*([0-9]+)", rest):
        return unclear_comparison(roll, comparison[1], comparison[2], start)
    if start > notation_end and (unclear := re.match(r"([xre])([0-9]{1,9})\b", rest, re.I)):
        return unclear_after_a_space(roll, unclear[1].lower(), unclear[2], start)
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
        return Refusal(f'Write "{word}" straight after its dice with no space.{OR_COMMENT}', start)
    for pattern, message in _ANYWHERE:
        if match := re.search(pattern, rest, re.I):
            return Refusal(message.format(match[0]), start + match.start())
    if start == notation_end and (rest.strip("!?") or rest.startswith("!")):
        return Refusal(f'"{rest[0]}" has no meaning here.{OR_COMMENT}', start)
    return None


def _could_be_modifiers(word: str) -> bool:
    word = word.lower()
    # Plain words such as `dex` and `red` can be spelled out of several modifiers.
    if word.isalpha():
        return MODIFIER.fullmatch(word) is not None and word not in NEED_A_NUMBER
    if any(match[0] in NEED_A_NUMBER for match in MODIFIER.finditer(word)):
        return False
    return bool(word) and not MODIFIER.sub("", word) and not re.fullmatch(r"(?:dc|[a-z]{3,}!|cr)[0-9!]*", word)


def _skip(pattern: str, text: str, at: int) -> int:
    match = re.compile(pattern).match(text, at)
    return match.end() if match else at
