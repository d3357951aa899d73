"""What a line that the grammar cannot read may mean. A guess counts only on someone's word."""

import re

from gm_tools.app.listening import figures, speech, utterances
from gm_tools.app.listening.phrases import Phrase
from gm_tools.app.listening.situation import Situation
from gm_tools.app.listening.understanding import meaning_of
from gm_tools.app.listening.vocabulary import is_emote
from gm_tools.engine.actions import Option
from gm_tools.text import one_slip_apart

# Numbers with all that joins them, so that a list is taken whole: "1, 2 and the 3".
_FIGURE = re.compile(
    r"(?<![^ ])(?:[\d#][^ ]*|all in)"
    r"(?:(?: (?:,|and|the|my|a|of|x))* [\d#][^ ]*| (?:\$[^ ]*|k|m|mil|million|thousand|hundred)(?![^ ]))*"
)
_JOINER = re.compile(r" (?:,|and|the|my|a|of|x)(?= )")
# A wager, with the number that belongs to it.
_WAGER = re.compile(r"\{\S+\}(?: =\d+)?")
# An amount, and the wager that follows it within a few words.
_STAKE = re.compile(rf"({_FIGURE.pattern})(?: [a-z~@]+){{0,3}}? ({_WAGER.pattern})")
_OBJECT = re.compile(r" (the|a|an|my|your|his|her|this|of|at|up|back)(?![^ ])(?! [\d#])")
_OFFERING = frozenset(("please", "pls", "plz", "ill", "bet", "maybe", "heres"))


def guess_at(text: str, at: Situation) -> str:
    """The command, if there is a likely one. An emote is always about "he" or "she", so that makes no story of it."""
    words, is_emoted = at.vocabulary.words_in(text, in_round=at.in_round), is_emote(text)
    if text[:1] == ">":
        return ""
    if not (at.options or at.in_round) and "{" in words:
        return _wager(words, at)
    warnings = ("NEGATION",) if is_emoted else ("NEGATION", "QUOTING", "PAST", "OTHERS")
    if "?" in words or not speech.phrases_of(*warnings).isdisjoint(words.split()):
        return ""
    # Of two figures, nobody can say which is meant.
    found = [_JOINER.sub("", figure) for figure in _FIGURE.findall(words)]
    figure = found[0] if len(found) == 1 and not speech.mentions(words.split(), "EXCEPTING") else ""
    if at.options:
        return _choice(text, words, figure, at)
    is_offered = is_emoted or words.startswith(figure) or not _OFFERING.isdisjoint(words.split())
    is_money = not figure.lstrip("#").isalnum() or "bet" in words.split()
    return _bet([figure], at) if figure and is_offered and is_money and not at.in_round else ""


def _wager(words: str, at: Situation) -> str:
    """A line with an amount and a wager is offered whatever else it has, unless the amount is denied or another's."""
    stakes = [f"{amount} on {wager}" for amount, wager in _STAKE.findall(words)]
    if not stakes and (wager := _WAGER.search(words)):
        stakes = [f"{amount} on {wager[0]}" for amount in _FIGURE.findall(words.replace(wager[0], ","))[-1:]]
    before = words.rpartition(stakes[-1].partition(" on ")[0])[0].split() if stakes else []
    lead_in = before[-2:] if speech.mentions(before[-1:], "BET") else before[-1:]
    return "" if speech.mentions(lead_in, "NEGATION", "OTHERS", "PAST") else _bet(stakes, at) or _bet(stakes[-1:], at)


def _bet(stakes: list[str], at: Situation) -> str:
    said = utterances.read(" , ".join(f"bet {stake}" for stake in stakes))
    return meaning_of(said, at).line if said else ""


def _phrases_in(words: str, at: Situation) -> dict[str, Phrase]:
    """By the name of their choice. A lone word with an object, as in "I'll hit the bar", is about something else."""
    phrases = {}
    for found in re.finditer(r"<\S+>", words):
        phrase = at.phrase(found[0], has_figure=speech.has_number(words))
        if "+" in found[0] or (phrase.is_gesture and not phrase.is_named) or not _OBJECT.match(words, found.end()):
            phrases[phrase.action.name] = phrase
    return phrases


def _choice(text: str, words: str, figure: str, at: Situation) -> str:
    phrases, lone_word = _phrases_in(words, at), text.casefold().strip(".! ")
    meant = (
        [option for option in at.options if option.name in phrases]
        or [option for option in at.options if one_slip_apart(lone_word, option.label)]
        or [option for option in at.options if figure and option.numbers and not option.action.takes_faces]
    )
    return _line(meant[0], phrases.get(meant[0].name), figure, at) if len(meant) == 1 else ""


def _line(option: Option, phrase: Phrase | None, figure: str, at: Situation) -> str:
    word = at.vocabulary.called(phrase.word if phrase else option.name)
    if option.numbers:
        numbers = figures.numbers(figure.split(), option, are_others=bool(phrase and phrase.names_others))
        return " ".join(map(str, (word, *numbers))) if numbers and figure else ""
    if figure and at.takes_faces:
        return ""
    if option.action.amount == "required":
        amount = figure and figures.amount([figure] if figure == "all in" else figure.split(), everything="max")
        return f"{word} {amount}" if amount else ""
    return word
