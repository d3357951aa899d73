"""Everything that a campaign stores. Names of classes and fields are the file format.

See docs/developers/file-format.md.
"""

from functools import reduce
from typing import TYPE_CHECKING

from msgspec import Struct, field

from gm_tools.engine.actions import Choice
from gm_tools.engine.deal import Bet, Check, Entrant
from gm_tools.engine.requests import POT, Faces, Move, Ruling, Seat
from gm_tools.money import GP, Currency

if TYPE_CHECKING:
    from gm_tools.dice import Roll

MAIN = "main"
# The kinds of record that steps can change, by the names under which they are stored.
KINDS: dict[str, type["Record"]] = {}


class Kept(Struct, frozen=True, omit_defaults=True):
    """Anything that a campaign keeps under a key. A kind derives from one of the next four classes, in any module."""


class Record(Kept, frozen=True):
    """A part of the present state that all tables share. Undo and redo swap whole records."""

    def __init_subclass__(cls) -> None:
        KINDS[cls.__name__] = cls

    def players_named(self, key: str) -> tuple[Seat, ...]:
        """The players who must go on existing for a shared record under this key to make sense."""
        return ()


class Trait(Record, frozen=True):
    """Something about one character, kept under their seat."""

    def players_named(self, key: str) -> tuple[Seat, ...]:
        return (int(key),)


class TableRecord(Record, frozen=True):
    """A record of which each table has its own."""

    def holds(self, *, in_round: bool) -> list[tuple[str, str]]:
        """The stored kinds and keys of shared records that are at stake here, which no other table may undo or redo."""
        return []


class Note(Kept, frozen=True):
    """Something that is saved at the commit, makes no step and is never undone."""


class Scratch(Kept, frozen=True):
    """Something that one window keeps in memory only."""


class OpenTable(Record, frozen=True):
    """A table other than main, kept under its name."""

    order: int = 0


class LastTouch(Record, frozen=True):
    """The table whose step last changed a record, if that is not the record's own table, or main for a shared one."""

    table: str = ""


class TableCounter(Note, frozen=True):
    """A counter of a table other than main."""

    value: int = 0


class Settings(Record, frozen=True):
    """What /set sets. An empty text stands for the default. `tab` and `turn` are otherwise `off` or a number."""

    currency: Currency = GP
    target: str = "foundry"
    theme: str = "tavern"
    dealer: str = ""
    rolls: str = ""
    tab: str = ""
    board: str = ""
    turn: str = ""
    admit: str = ""
    welcome: str = ""
    lending: str = ""
    sidebets: str = ""

    @property
    def admits_all(self) -> bool:
        return self.admit == "all"

    def allows(self, switch: str) -> bool:
        """Whether players may do what `lending` or `sidebets` is about. Strangers could use either to pool purses."""
        return (getattr(self, switch) or ("off" if self.admits_all else "on")) == "on"


class Results(Struct, frozen=True, omit_defaults=True):
    """Running totals over finished rounds."""

    rounds: int = 0
    won: int = 0
    staked: int = 0
    net: int = 0
    best: int = 0
    worst: int = 0

    def plus(self, other: "Results") -> "Results":
        sums = self.rounds + other.rounds, self.won + other.won, self.staked + other.staked, self.net + other.net
        return Results(*sums, max(self.best, other.best), min(self.worst, other.worst))


class Player(Record, frozen=True):
    """Money comes from `purse` or, while that is None, goes on `tab`. `net` and `tonight` count games only.

    `merged` has the ids under which the history knows players who were merged into this one.
    """

    id: Seat
    name: str
    aliases: tuple[str, ...] = ()
    purse: int | None = None
    tab: int = 0
    net: int = 0
    tonight: int = 0
    gifts_tonight: int = 0
    played_tonight: bool = False
    results: Results = Results()
    style: str = ""
    merged: tuple[Seat, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.aliases


class Account(Record, frozen=True):
    """The player that a platform's user plays, kept under `PLATFORM:ID`, such as `foundry:abc`."""

    seat: Seat = 0

    def players_named(self, key: str) -> tuple[Seat, ...]:
        return (self.seat,)


class Pass(Note, frozen=True):
    """The seat that a web page's user has been let in to, kept under `web:` and a hash of their token.

    Unlike an `Account` it is never undone. `name` is what their player is made again by, if that is.
    """

    seat: Seat = 0
    name: str = ""


class Totals(Record, frozen=True):
    """Figures of the whole campaign. `pot` is what is staked at all tables, and `last_player` the last id given out."""

    pot: int = 0
    last_player: Seat = 0
    night: int = 1
    money_moved_at: dict[str, bool] = {}

    @property
    def has_money(self) -> bool:
        return bool(self.money_moved_at)


class GameResults(Record, frozen=True):
    """The House's side of one game. Each table's share is kept apart, so that an undo also restores best and worst."""

    by_table: dict[str, Results] = {}

    @property
    def results(self) -> Results:
        return reduce(Results.plus, self.by_table.values(), Results())


class HouseRules(Record, frozen=True):
    texts: dict[str, str] = {}


class OwnSheet(Record, frozen=True):
    """The text of one of the GM's own games, kept under the game's id."""

    text: str = ""


class DealtSheet(TableRecord, frozen=True):
    """The text that the latest round was dealt with, if its game is one of the GM's own."""

    text: str = ""


class Seating(TableRecord, frozen=True):
    """The open table, and the bets for its next round. `applicants` are bets from chat under unknown names."""

    game: str = ""
    rules: dict[str, str] = {}
    bets: tuple[Bet, ...] = ()
    entrants: tuple[Entrant, ...] = ()
    last_bets: tuple[Bet, ...] = ()
    applicants: tuple[tuple[str, str], ...] = ()


class Round(TableRecord, frozen=True):
    """The latest round, as it was frozen at the deal. Those `barred` were thrown out after their play."""

    number: int = 0
    game: str = ""
    rules: dict[str, str] = {}
    bets: tuple[Bet, ...] = ()
    entrants: tuple[Entrant, ...] = ()
    barred: tuple[int, ...] = ()
    check: Check | None = None


class Progress(TableRecord, frozen=True):
    """How far the latest round has come. `faces` are those in hand for the awaited roll.

    `fold_in_turn` has those of `left` who are not folded at once, as in a round that comes from format 1.
    `may_reopen` says that it is over but can still be changed, and `extremes` has each best and worst that it replaced.
    """

    open: bool = False
    manual: bool = False
    left: tuple[Seat, ...] = ()
    faces: tuple[tuple[int | None, ...], ...] = ()
    paid: dict[Seat, int] = {}
    received: dict[Seat, int] = {}
    fold_in_turn: tuple[Seat, ...] = ()
    may_reopen: bool = False
    extremes: dict[Seat, tuple[int, int]] = {}

    @property
    def pot(self) -> int:
        return self.received.get(POT, 0) - self.paid.get(POT, 0) if self.open else 0


class RoundSideBets(TableRecord, frozen=True):
    """The side bets of the latest round. `extremes` has each backer's best and worst from before the payout."""

    bets: tuple[Bet, ...] = ()
    extremes: dict[Seat, tuple[int, int]] = field(default_factory=dict)

    @property
    def backers(self) -> list[Seat]:
        return [*dict.fromkeys(bet.who for bet in self.bets)]


class Answer(TableRecord, frozen=True):
    """Kept under its place in the latest round. `asked` lets a replay notice that the rules have changed.

    `exposures` is how often an undo had taken back a showing of secrets when this was given.
    """

    asked: str = ""
    faces: tuple[Faces, ...] | None = None
    card: str | None = None
    choice: Choice | None = None
    ruling: Ruling | None = None
    exposures: int = 0


class Cue(TableRecord, frozen=True):
    """When the table last opened for `bets` or began a `wait`, and the line of narration that said so."""

    since: float = 0.0
    narration: str = ""


class Rig(TableRecord, frozen=True):
    """What comes next: for anyone under the empty key, and ahead of that for one seat under its number."""

    faces: Faces = ()
    cards: tuple[str, ...] = ()


class Loaded(Trait, frozen=True):
    """A seat's loaded dice. They favour `high`, `low` or one face, written as a number."""

    favours: str = ""


class Shoe(TableRecord, frozen=True):
    """How many of each card are unseen, in the order of a deck, and how many are left before the cut."""

    decks: int = 0
    unseen: tuple[int, ...] = ()
    left: int = 0


class Macro(Record, frozen=True):
    lines: tuple[str, ...] = ()


class Rolled(Struct, frozen=True, omit_defaults=True):
    """`dice` has the sides and face of each numbered die, and whether it counts."""

    who: str
    formula: str
    faces: Faces
    total: int | float
    origin: str
    secret: bool = False
    dice: tuple[tuple[int, int, bool], ...] = ()


def rolled(who: str, roll: "Roll", origin: str, secret: bool = False) -> Rolled:
    total = roll.total if isinstance(roll.total, int) else float(roll.total)
    return Rolled(who, roll.formula, tuple(roll.faces), total, origin, secret, tuple(roll.dice))


class StepSummary(Struct, frozen=True, omit_defaults=True):
    """What one input did, for the history. It is never changed or replayed."""

    line: str
    told: tuple[str, ...] = ()
    rolls: tuple[Rolled, ...] = ()
    moves: tuple[Move, ...] = ()
