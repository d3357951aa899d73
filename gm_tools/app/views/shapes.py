"""The parts of a view. A host only draws them: every amount is in words already, and every action is a line."""

from typing import Literal

from msgspec import Struct

from gm_tools.engine.requests import Seat
from gm_tools.narration.board import Place
from gm_tools.narration.spans import Line

FieldKind = Literal["amount", "number", "dice", "one", "several", "name", "text"]
Group = Literal["turn", "bet", "character", "dealings", "round", "looking", "people", "money"]
Phase = Literal["closed", "bets", "play", "over"]


class Pick(Struct, frozen=True):
    """A value that can be tapped. One that is a die has `sides`, which are 0 for a card."""

    label: str
    value: str
    sides: int | None = None


class Field(Struct, frozen=True):
    """Something that a button asks for.

    An `amount`, a `name` or a `text` is one of `picks`, or else typed, and a typed name goes in double quotes.
    A `number` or `one` is one of `picks`. `dice` are any of them, joined by spaces, and `several` by commas.
    """

    label: str
    kind: FieldKind
    picks: tuple[Pick, ...] = ()


class Button(Struct, frozen=True):
    """The value of each of `fields` takes the place of the next `{}` in `line`, and the line is sent.

    `request` names what the table was waiting for, so that a button that is out of date can be told. `note` is what
    it pays or does. Where there are `allowed` combinations, the fields' values must be one of them. `about` says
    what a house rule is for.
    """

    label: str
    line: str
    request: str = ""
    fields: tuple[Field, ...] = ()
    group: Group = "turn"
    note: str = ""
    allowed: tuple[tuple[str, ...], ...] = ()
    about: str = ""


class Sitter(Struct, frozen=True):
    """Someone at the table. `money` is their purse or tab. `bets` are in the round that is drawn.

    Once that round is over, `result` is what they won or lost in it, and `has_won` says which. `has_wagers` is
    set if `bets` say what they are on. Of several hands, `awaited_hand` is the one to be played.
    """

    seat: Seat
    name: str
    money: str
    is_npc: bool = False
    is_awaited: bool = False
    bets: tuple[str, ...] = ()
    next_bets: tuple[str, ...] = ()
    result: str = ""
    has_won: bool = False
    has_wagers: bool = False
    awaited_hand: int = 0


class Account(Struct, frozen=True):
    """One row of the ledger. `besides` has their things and debts."""

    name: str
    money: str
    tonight: str
    all_time: str
    besides: tuple[str, ...] = ()


class Asking(Struct, frozen=True):
    """Something that waits for the GM's yes or no."""

    text: str
    answers: list[Button]


class GmPart(Struct, frozen=True):
    """What only a GM has. Each of `games` opens one, and each of `house_rules` has its present value as its note."""

    games: list[Button]
    house_rules: list[Button]
    requests: list[Asking]
    ledger: list[Account]


class View(Struct, frozen=True, kw_only=True):
    """`seat` is the user's own, if they have one, and `verbs` are the commands that they may type.

    `places` are those of the round in play or, in the phase `over`, of the one that has just ended, when bets are open
    again. `round` differs for each round. `buttons` are what the table waits for, and `extras` all else that can work.
    `seconds_left` is the time until the deal or until the turn runs out. Runners must reach the score `finish`.
    """

    seat: Seat | None
    table: str
    title: str
    phase: Phase
    round: int
    status: str
    pot: str
    middle: str
    finish: int | None = None
    seconds_left: int | None
    sitters: list[Sitter]
    places: list[Place]
    narration: list[Line]
    rules: list[Line]
    secrets: list[Line]
    buttons: list[Button]
    extras: list[Button]
    verbs: list[str]
    gm: GmPart | None
