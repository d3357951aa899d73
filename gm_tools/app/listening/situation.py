"""How things stand for whoever is speaking."""

from msgspec import Struct

from gm_tools.app.listening.vocabulary import Phrase, Vocabulary
from gm_tools.engine.actions import Option
from gm_tools.table.waits import Wait


class Situation(Struct, frozen=True):
    """`wait` is what the speaker is awaited for, if anything. A marked message began with a ! or a slash."""

    vocabulary: Vocabulary
    wait: Wait | None
    in_round: bool
    is_marked: bool = False

    @property
    def options(self) -> tuple[Option, ...]:
        return self.wait.options if self.wait else ()

    def option(self, name: str) -> Option | None:
        return next((option for option in self.options if option.name == name), None)

    def phrase(self, mark: str) -> Phrase:
        """Two choices may share a saying, and then the open one is meant."""
        phrases = self.vocabulary.choices[mark]
        return next((each for each in phrases if not phrases[0].is_named and self.option(each.action.name)), phrases[0])
