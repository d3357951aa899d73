"""All the ways to say a game's choices, from the words and sayings that it declares."""

import re
from collections.abc import Iterator

from msgspec import Struct

from gm_tools.engine.actions import Action
from gm_tools.engine.game import Game

_OTHER_OPENINGS = {
    "i'll": ("i will", "i", "gonna", "i'm gonna"),
    "i'm": ("i am",),
    "you're": ("you are", "ur"),
    "that's": ("that is",),
}


class Phrase(Struct, frozen=True):
    """One way to say the choice that goes by `word`. One that `is_named` has a word of the choice's own in it."""

    action: Action
    word: str
    is_named: bool
    is_gesture: bool = False
    names_others: bool = False


def _forms(word: str) -> tuple[str, ...]:
    """`sip` and `sipping`."""
    is_short = re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", word)
    return word, (word + word[-1] if is_short else re.sub("(?<=[^e])e$", "", word)) + "ing"


def _wordings(saying: str) -> set[str]:
    """Whoever may say "I'll stop" may say "I will stop" or "I stop", and not everyone uses articles."""
    first, _, rest = saying.partition(" ")
    wordings = {f"{opening} {rest}".strip() for opening in (first, *_OTHER_OPENINGS.get(first, _forms(first)))}
    return wordings | {wording.replace(" a ", " ").replace(" the ", " ") for wording in wordings}


def phrases_in(game: Game) -> Iterator[tuple[str, Phrase]]:
    """The words of every choice come before the sayings of any."""
    for action in game.actions:
        for word in action.words:
            meant = word if word == action.when_free else action.name
            for own in filter(lambda own: own[1:], {word, game.called.get(word, word)}):
                yield from ((form, Phrase(action, meant, True)) for form in _forms(own))
                yield from ((own + end, Phrase(action, meant, True, True)) for end in ("s", "es"))
    for action in game.actions:
        forms = {form for word in action.words for form in _forms(word)}
        letters = [f"{action.letter} {word}" for word in ("pls", "please", "ty") if action.letter_in_chat]
        for saying in (*action.sayings, *letters):
            phrase = Phrase(action, action.name, not forms.isdisjoint(saying.split()))
            yield from ((wording, phrase) for wording in _wordings(saying))
        yield from ((gesture, Phrase(action, action.name, False, True)) for gesture in action.gestures)
        for opposite in action.opposites:
            yield from ((form, Phrase(action, action.name, False, names_others=True)) for form in _forms(opposite))
