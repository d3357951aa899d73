"""What a game asks of the table and tells it. A game is a generator that yields these."""

from collections.abc import Generator, Iterable
from functools import lru_cache
from itertools import groupby
from typing import Any, TypeVar

from msgspec import Struct

from gm_tools.engine.actions import Option

Seat = int
HOUSE: Seat = 0
POT: Seat = -1
# Whoever can win a round: a seat, or a number below zero for an entrant of the House's.
Contestant = int

Faces = tuple[int, ...]
# A die is its number of sides, except for the bare /dice of Final Fantasy XIV.
BARE_DICE = 0


def faces_of(die: int) -> range:
    return range(1000) if die == BARE_DICE else range(1, die + 1)


def formula(dice: Iterable[int]) -> str:
    return _formula(tuple(dice))


@lru_cache(maxsize=256)
def _formula(dice: tuple[int, ...]) -> str:
    return "+".join("dice" if die == BARE_DICE else f"{len([*run])}d{die}" for die, run in groupby(dice))


def owner_of(who: Contestant) -> Seat:
    return who if who > HOUSE else HOUSE


class Throw(Struct, frozen=True):
    """Dice that belong to `who`, though the House may be the one to roll them.

    Where `sum_will_do`, a total that was rolled elsewhere may come back as the only face. `any_order` promises that it
    makes no difference which die shows which face, so that analysis need try only one order.
    """

    who: Contestant
    dice: tuple[int, ...]
    secret: bool = False
    sum_will_do: bool = False
    by_house: bool = False
    any_order: bool = False

    @property
    def roller(self) -> Seat:
        return HOUSE if self.by_house else owner_of(self.who)


class Roll(Struct, frozen=True):
    """A request for throws that are made at the same time. The answer is the faces of each.

    Here and in the other requests, `view` is the position as the game's own evaluator wants it, if it has one.
    """

    throws: tuple[Throw, ...]
    view: Any = None


class Draw(Struct, frozen=True):
    """A request for one card from a shoe of this many decks. A secret card is seen by nobody."""

    who: Seat
    decks: int
    secret: bool = False


class HandOf(Struct, frozen=True):
    """One of a player's several hands, counted from 1."""

    who: Seat
    number: int


class Event(Struct, frozen=True):
    """Something that happened: the name of a narration line and its facts, for everyone or only `to` one seat."""

    line: str
    facts: dict[str, Any]
    to: Seat | None = None


class Choose(Struct, frozen=True):
    """A request for a Choice. Its `view` holds only what this seat may know.

    `question` replaces the usual way of asking. Where `advised`, the player is told the best choice.
    """

    who: Seat
    options: tuple[Option, ...]
    view: Any = None
    hand: HandOf | None = None
    question: Event | None = None
    advised: bool = False


class Move(Struct, frozen=True, array_like=True):
    """Money that goes from one account to another."""

    source: Seat
    target: Seat
    amount: int


class Term(Struct, frozen=True):
    """A game's name for something, such as a wager or a hand. The narration has the words."""

    key: str
    number: int | None = None


class Ruling(Struct, frozen=True, array_like=True):
    """What breaks into a round in place of an answer: a `foul`, a `winner`, or a player who must `leave` at once.

    A winner may share with `others`.
    """

    kind: str
    who: Contestant
    others: tuple[Contestant, ...] = ()


class CalledOff(Exception):
    """The round cannot go on. The argument is the narration line that says why."""


Request = Roll | Draw | Choose
T = TypeVar("T")
Play = Generator[Request | Move | Event, Any, T]

# Marks a place where narration may be cut, so that one paste does not give away the ending.
# Under pace=steps the round stops there, before the request that follows.
PAUSE = Event("pause", {})


def tell(line: str, /, **facts: object) -> Event:
    return Event(line, facts)
