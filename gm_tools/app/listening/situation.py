"""How things stand for whoever is speaking."""

from msgspec import Struct

from gm_tools.app.listening.phrases import Phrase
from gm_tools.app.listening.speech import Clause
from gm_tools.app.listening.vocabulary import Vocabulary
from gm_tools.engine.actions import Option
from gm_tools.errors import Refusal
from gm_tools.table.waits import Wait

ALL = "all"


class Situation(Struct, frozen=True):
    """`wait` is what the speaker is awaited for, if anything. A marked message began with a ! or a slash.

    `stakes` are what the others have bet on the next round, with `ALL` among them if that is all that one of them has.
    `named_stake` is that of the one other player whom the message names.
    """

    vocabulary: Vocabulary
    wait: Wait | None
    in_round: bool
    is_marked: bool = False
    is_playing: bool = False
    stakes: frozenset[int | str] = frozenset()
    named_stake: int = 0

    @property
    def options(self) -> tuple[Option, ...]:
        return self.wait.options if self.wait else ()

    @property
    def takes_faces(self) -> bool:
        """Whether they may name some of their own dice."""
        return any(option.action.takes_faces for option in self.options)

    def option(self, name: str) -> Option | None:
        return next((option for option in self.options if option.name == name), None)

    def may_echo(self, amount: str) -> bool:
        """Whether someone else has just bet that, so that the speaker may only be remarking on it."""
        value = amount if amount == ALL else self.value_of(amount)
        return bool(self.stakes) if value is None else value in self.stakes

    def value_of(self, amount: str) -> int | None:
        """None for a share, such as `max`, and for what is no amount."""
        try:
            return self.vocabulary.currency.read(amount)
        except Refusal:
            return None

    def is_safe(self, move: Clause) -> bool:
        """Whether it is a choice that one makes to hold back."""
        return any(self.phrase(mark).action.is_safe for mark in move.texts("CHOICE"))

    def is_a_cry(self, move: Clause) -> bool:
        """Whether it is a choice whose word is no verb, and needs one in a sentence: "call liar"."""
        actions = (self.phrase(mark).action for mark in move.texts("CHOICE"))
        return any(action.phrase.endswith(f" {action.name}") for action in actions)

    def phrase(self, mark: str, *, has_figure: bool = False) -> Phrase:
        """Two choices may share a saying. The open one is meant, and of two that are open, the one that fits."""
        phrases = self.vocabulary.choices[mark]
        fitting = sorted(phrases, key=lambda each: each.action.takes_faces != has_figure)
        is_own_word = phrases[0].is_named and not (has_figure and fitting[0].names_others)
        return next((each for each in fitting if not is_own_word and self.option(each.action.name)), phrases[0])
