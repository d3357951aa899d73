"""What a game asks of the table and tells it. A game is a generator that yields these."""

from collections.abc import Generator, Iterable
from itertools import groupby
from typing import Any, TypeVar

from msgspec import Struct

Seat = int
HOUSE: Seat = 0
POT: Seat = -1

Faces = tuple[int, ...]
# A die is its number of sides, except for the bare /dice of Final Fantasy XIV.
BARE_DICE = 0


def faces_of(die: int) -> range:
    return range(1000) if die == BARE_DICE else range(1, die + 1)


def formula(dice: Iterable[int]) -> str:
    return "+".join("dice" if die == BARE_DICE else f"{len([*run])}d{die}" for die, run in groupby(dice))


class Throw(Struct, frozen=True):
    """Where `sum_will_do`, a total that was rolled elsewhere may come back as the only face."""

    who: Seat
    dice: tuple[int, ...]
    secret: bool = False
    sum_will_do: bool = False
    on_behalf_of: Seat | None = None


class Roll(Struct, frozen=True):
    """Throws made at the same time. The answer is the faces of each."""

    throws: tuple[Throw, ...]
    view: Any = None


class Draw(Struct, frozen=True):
    """The answer is a card."""

    who: Seat
    secret: bool = False
    view: Any = None


class Option(Struct, frozen=True):
    """One thing that a player may do. The table withholds or narrows it to what the purses can pay.

    It takes `cost`, plus an amount from `least` to `most` where `least` is set. Each of `matched_by` is a rival, with
    what they owe already, who must be able to pay that amount on top. A roll of `die` chooses it with that face.
    """

    name: str
    cost: int = 0
    least: int | None = None
    most: int | None = None
    matched_by: tuple[tuple[Seat, int], ...] = ()
    die: int | None = None

    @property
    def label(self) -> str:
        return "check" if self.name == "call" and not self.cost else self.name


class Choice(Struct, frozen=True, array_like=True):
    name: str
    amount: int = 0


class HandOf(Struct, frozen=True):
    """One of a player's hands after a split, counted from 1."""

    who: Seat
    number: int


class Choose(Struct, frozen=True):
    """The answer is a Choice. `view` holds what this seat may know, and is all that hints and NPCs get."""

    who: Seat
    options: tuple[Option, ...]
    view: Any
    hand: HandOf | None = None


class Move(Struct, frozen=True, array_like=True):
    source: Seat
    target: Seat
    amount: int


class Event(Struct, frozen=True):
    """Something that happened: the name of a narration line and its facts, for everyone or only `to` one seat."""

    line: str
    facts: dict[str, Any]
    to: Seat | None = None


class Term(Struct, frozen=True):
    """A game's name for something, such as a wager or a hand. The narration has the words."""

    key: str
    number: int | None = None


class Ruling(Struct, frozen=True, array_like=True):
    """The GM's word on a fighter, `foul` or `winner`, given in place of an awaited roll."""

    kind: str
    fighter: int


class CalledOff(Exception):
    """The round cannot go on. The argument is the narration line that says why."""


Request = Roll | Draw | Choose
T = TypeVar("T")
Play = Generator[Request | Move | Event, Any, T]

# Marks a place where narration may be cut, so that one paste does not give away the ending.
PAUSE = Event("pause", {})


def tell(line: str, /, **facts: object) -> Event:
    return Event(line, facts)


def roll(throw: Throw, view: object = None) -> Play[Faces]:
    faces: tuple[Faces] = yield Roll((throw,), view)
    return faces[0]


def roll_together(
    seats: Iterable[Seat], *dice: int, secret: bool = False, view: object = None
) -> Play[dict[Seat, Faces]]:
    throws = tuple(Throw(seat, dice, secret) for seat in seats)
    faces = yield Roll(throws, view)
    return {throw.who: thrown for throw, thrown in zip(throws, faces, strict=True)}


def roll_one_each(seats: Iterable[Seat], die: int, view: object = None) -> Play[dict[Seat, int]]:
    thrown = yield from roll_together(seats, die, view=view)
    return {seat: face for seat, (face,) in thrown.items()}
