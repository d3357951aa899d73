"""The things that a player can do on a turn, as a game declares them."""

from collections.abc import Sequence

from msgspec import Struct

Numbers = tuple[int, ...]


class Action(Struct, frozen=True):
    """One word that a player can say. Commands, completion, chat, buttons, NPCs and leavers all work from this.

    It may go by other words (`also`), by a `letter` that the GM types, and by `when_free` while it costs nothing.
    `phrase` is how it is put in a sentence, if not by its name. It may take an `amount`, which is `optional` or
    `required`, or one whole number for each of the labels in `numbers`, which `limits` explains. `is_safe` marks what
    is done for someone who is away. `for_all` lets the GM give it for everyone in turn. One that `takes_faces`
    names any number of the player's own dice, in rising order, and nobody else learns which.

    `sayings` are other ways in which people say it, in lower case. `gestures` are what an emote may have for it, and
    count only on someone's word. After one of its `opposites`, a player names the dice that it is not to take.
    """

    name: str
    summary: str
    also: tuple[str, ...] = ()
    letter: str = ""
    letter_in_chat: bool = False
    when_free: str = ""
    phrase: str = ""
    amount: str = ""
    numbers: tuple[str, ...] = ()
    limits: str = ""
    is_safe: bool = False
    for_all: bool = False
    takes_faces: bool = False
    sayings: tuple[str, ...] = ()
    gestures: tuple[str, ...] = ()
    opposites: tuple[str, ...] = ()

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.name, self.when_free, *self.also)))


def phrases(text: str) -> tuple[str, ...]:
    """Those of a list with commas between them."""
    return tuple(" ".join(phrase.split()) for phrase in text.split(","))


class Choice(Struct, frozen=True, array_like=True):
    """What a player chose: an action's name, with its amount or its numbers."""

    name: str
    amount: int = 0
    numbers: Numbers = ()


class Option(Struct, frozen=True):
    """An action that is open now. The table withholds or narrows it to what the players can pay.

    It takes `cost`, plus an amount from `least` to `most` where `least` is set. Each of `matched_by` is a rival, with
    what they owe already, who must be able to pay that amount on top. A roll of `die` chooses it with that face.
    `numbers` has all that may follow the action, the most modest first. It is `called` by a re-skin's word, if any.
    """

    action: Action
    cost: int = 0
    least: int | None = None
    most: int | None = None
    matched_by: tuple[tuple[int, int], ...] = ()
    die: int | None = None
    numbers: Sequence[Numbers] = ()
    called: str = ""

    @property
    def name(self) -> str:
        return self.action.name

    @property
    def label(self) -> str:
        return self.called or self.usual_label

    @property
    def usual_label(self) -> str:
        return self.action.when_free if self.action.when_free and not self.cost else self.action.name

    @property
    def phrase(self) -> str:
        return self.called or self.action.phrase or self.label

    @property
    def is_safe(self) -> bool:
        return self.action.is_safe and not self.cost

    @property
    def most_modest(self) -> Choice:
        return Choice(self.name, self.least or 0, self.numbers[0] if self.numbers else ())


def safe_choice(options: Sequence[Option]) -> Choice:
    """What is chosen for someone who is away: the first option that is safe and free, or else the first."""
    return next((option for option in options if option.is_safe), options[0]).most_modest
