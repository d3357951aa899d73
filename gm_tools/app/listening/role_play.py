"""Puts what a player says of their own character into the first person, so that it is read like any other line."""

import re
from functools import lru_cache

_IRREGULAR = {"is": "am", "has": "have", "goes": "go", "does": "do", "will": "will", "in": "am in", "'s": "am"}
_ENDING = re.compile(r"(?:(?<=ss)e|(?<=[cs]h)e)?s$")
_THEIR_OWN = re.compile(r"\b(?:her|his)(?= (?:purse|stack|money|coins?|gold|gil|bet|last|usual|whole|entire|hand|\d))")
_PRONOUN = re.compile(r"\bs?he (\w+s|will)\b")
# `Mira is fine` and `Mira stands, stretching her legs` describe her, and are left as they are.
_SUBJECT = (
    r"(?<!on )(?<!for )\b(?:{name}|my character|this one(?= bets| wagers| stakes)) ?"
    r"(?!(?:'s|is) (?!in\b|all\b|out\b|gonna|\w+ing))"
    r"('s|(?<= )(?:\w+s|will|in))\b(?!,)"
)
_FOR_THEM = r"\b(for|from) {name}\b"
# In `"Call," she says, not blinking.` and `Mira leans in. "Call."` only one word is said aloud.
_SPEECH_FIRST = (
    r'"([^"]+)",? (?:s?he \w+s|{name} \w+|(?:says|said) {name}|I say)\b(?! to | her | his )[^"]*(?:"([^"]+)"[^"]*)?'
)
_SPEECH_LAST = r'(?:(?:s?he \w+s|{name})\b[^"]*\.|{name} \w+s\b[^"]*) "([^"]+)"'


def in_first_person(text: str, name: str) -> str:
    """`Mira calls` is `I call` if it is Mira who says it."""
    first_name, folded = name.partition(" ")[0], text.casefold()
    is_of_them = first_name.casefold() in folded or "my character" in folded or "this one " in folded
    if not (first_name and (is_of_them or '"' in text or "“" in text)):
        return text
    dialogue, subject, for_them = _patterns(first_name)
    if spoken := dialogue.fullmatch(text.replace("“", '"').replace("”", '"')):
        return " ".join(filter(None, spoken.groups()))
    text = for_them.sub(r"\1 me", text)
    text, count = subject.subn(_as_i, text)
    return _THEIR_OWN.sub("my", _PRONOUN.sub(_as_i, text)) if count else text


@lru_cache(maxsize=256)
def _patterns(first_name: str) -> list[re.Pattern[str]]:
    patterns = (f"{_SPEECH_FIRST}|{_SPEECH_LAST}", _SUBJECT, _FOR_THEM)
    return [re.compile(pattern.format(name=re.escape(first_name)), re.IGNORECASE) for pattern in patterns]


def _as_i(found: re.Match[str]) -> str:
    verb = found[1].casefold()
    return f"I {_IRREGULAR.get(verb) or _ENDING.sub('', re.sub('ies$', 'y', verb))}"
