"""What a line that the grammar cannot read may mean. A guess counts only on someone's word."""

import re

from gm_tools.app.listening import figures, speech
from gm_tools.app.listening.meanings import Situation, meaning_of
from gm_tools.app.listening.vocabulary import Phrase, is_emote
from gm_tools.engine.actions import Option
from gm_tools.text import one_slip_apart

_FIGURE = re.compile(r"(?<![^ ])(?:[\d#][^ ]*|all in)(?: (?:[\d#$][^ ]*|k|m|mil|million|thousand|hundred)(?![^ ]))*")
_OBJECT = re.compile(r" (the|a|an|my|your|his|her|this|of|at|up|back)(?![^ ])(?! [\d#])")
_OFFERING = frozenset(("please", "pls", "plz", "ill", "bet", "maybe", "heres"))


def guess_at(text: str, at: Situation) -> str:
    """The command, if there is a likely one. An emote is always about "he" or "she", so that makes no story of it."""
    words, is_emoted = at.vocabulary.words_in(text), is_emote(text)
    warnings = speech.words_of("NEGATION") if is_emoted else speech.words_of("NEGATION", "STORY")
    if "?" in words or text[:1] == ">" or not warnings.isdisjoint(words.split()):
        return ""
    figure = found[0] if (found := _FIGURE.search(words)) else ""
    if at.options:
        return _choice(text, words, figure, at)
    is_offered = is_emoted or words.startswith(figure) or not _OFFERING.isdisjoint(words.split())
    return _bet(words, figure, at) if figure and is_offered and not at.in_round else ""


def _bet(words: str, figure: str, at: Situation) -> str:
    said = speech.read(" ".join(("bet", figure, *re.findall(r"\{\S+\}", words)[:1])))
    is_money = said and (said.moves[0].has("SCALE", "COIN", "ALL_IN", "WAGER") or "bet" in words.split())
    return meaning_of(said, at).line if said and is_money else ""


def _phrases_in(words: str, at: Situation) -> dict[str, Phrase]:
    """By the name of their choice. A lone word with an object, as in "I'll hit the bar", is about something else."""
    phrases = {}
    for found in re.finditer(r"<\S+>", words):
        phrase = at.phrase(found[0])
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
    if option.action.amount == "required":
        amount = figure and figures.amount([figure] if figure == "all in" else figure.split(), everything="max")
        return f"{word} {amount}" if amount else ""
    return word
