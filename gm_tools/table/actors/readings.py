"""What the Foundry module reads of a world, and the changes that it is asked to make."""

from typing import Annotated

from msgspec import Meta, Struct

from gm_tools.table.report import Effect

# So many of each coin, by the game system's name for it. A field that is one number has the empty name.
Counts = dict[str, Annotated[float, Meta(ge=-1e15, le=1e15)]]
Bonuses = dict[str, Annotated[int, Meta(ge=-999, le=999)]]


class WorldUser(Struct, frozen=True, rename="camel"):
    """`actor` is the id of their character, if they own it and it has coins."""

    account: str
    name: str
    character: str = ""
    is_gm: bool = False
    actor: str = ""


class Actor(Struct, frozen=True, rename="camel"):
    """`mark` is that of the last change that was begun on it. Skills go by the game system's names."""

    name: str
    coins: Counts
    mark: str = ""
    is_half_done: bool = False
    bonuses: Bonuses = {}
    passives: Bonuses = {}


class World(Struct, frozen=True, rename="camel"):
    """`rates` says how many of each coin have one same worth, if the game system tells.

    Unless it `is_atomic`, the system cannot write coins and a mark together.
    """

    id: str
    system: str
    users: tuple[WorldUser, ...]
    actors: dict[str, Actor]
    rates: Counts = {}
    is_atomic: bool = True


class Change(Struct, frozen=True):
    """To be made only if the actor has the mark `follows` and the coins `before`. It adds `amount` to their worth."""

    actor: str
    follows: str
    mark: str
    before: Counts
    after: Counts
    amount: int


class WriteActorSheets(Effect, frozen=True):
    """The changes to make now. The actors in `watch` are to be read even if they are nobody's character."""

    changes: tuple[Change, ...]
    watch: tuple[str, ...]
