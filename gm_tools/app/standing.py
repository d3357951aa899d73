"""How things stand at the GM's table, as plain data for a status line or a script."""

from msgspec import Struct

from gm_tools.app.listening.questions import Unsettled
from gm_tools.campaign.records import Round
from gm_tools.engine.game import Kind
from gm_tools.engine.requests import HOUSE, Seat
from gm_tools.narration.board import Place, middle, places
from gm_tools.narration.spans import Line
from gm_tools.table import door
from gm_tools.table.announcer import Announcer
from gm_tools.table.table import Table


class Awaited(Struct, frozen=True):
    """One who has to choose among `options`, which are shown as `labels`, or to roll `dice`."""

    who: str
    options: list[str]
    labels: list[str]
    dice: tuple[int, ...]


class Standing(Struct, frozen=True):
    """`pot` is what the round in play is for, or else the bets so far, in words. `applicants` wait for /admit.

    `may_repeat` says that the last bets were at this game. `doubted` is None unless a question about chat is open,
    and then the number of players that it names.
    """

    table: str
    has_other_tables: bool
    game: str
    title: str
    pot: str
    is_for_a_pot: bool
    bets: int
    may_repeat: bool
    awaited: list[Awaited]
    is_paused: bool
    is_rigged: bool
    applicants: list[str]
    doubted: int | None


class Board(Struct, frozen=True):
    """The round in play as everyone can see it. These are the `places` and the `middle` of each user's view."""

    places: list[Place]
    awaited: set[Seat]
    middle: str


def board_of(table: Table, announcer: Announcer) -> Board | None:
    if not table.dealer.waits():
        return None
    run, narrator = table.dealer.run, announcer.narrator()
    return Board([*places(run, narrator)], {wait.who for wait in table.dealer.waits()}, middle(run, narrator))


def standing_of(table: Table) -> Standing:
    campaign, seating, question = table.campaign, table.bets.seating, table.campaign.get(Unsettled).question
    pot = table.dealer.pot if table.dealer.in_round else table.bank.pot
    return Standing(
        table=campaign.table,
        has_other_tables=len(campaign.tables()) > 1,
        game=seating.game,
        title=table.games.title(seating.game),
        pot=table.bank.say(pot) if pot else "",
        is_for_a_pot=bool(pot and (game := table.games.get(seating.game)) and game.kind is Kind.POT),
        bets=len(seating.bets),
        may_repeat=bool(seating.last_bets) and campaign.get(Round).game == seating.game,
        awaited=[
            Awaited(table.roster.name(w.who), [o.name for o in w.options], [o.label for o in w.options], w.dice)
            for w in table.dealer.waits()
        ],
        is_paused=table.dealer.is_paused,
        is_rigged=bool(table.chance.rigs),
        applicants=door.all_waiting(table),
        doubted=len(question.seats) if question else None,
    )


def nets(table: Table) -> dict[str, int]:
    """What each has won or lost at games."""
    return {player.name: player.net for player in (*table.roster.players(), table.roster[HOUSE])}


def items(table: Table) -> dict[str, list[str]]:
    """The names of the things that each has."""
    found: dict[str, list[str]] = {}
    for thing in table.things.all():
        found.setdefault(table.roster.name(thing.owner), []).append(thing.name)
    return found


def debts(table: Table) -> list[dict[str, object]]:
    name = table.roster.name
    return [{"from": name(debt.debtor), "to": name(debt.creditor), "amount": debt.amount} for debt in table.debts.all()]


def all_secrets(table: Table, announcer: Announcer) -> dict[Seat, list[Line]]:
    """What each player alone may know of their round, at any table."""
    found: dict[Seat, list[Line]] = {}
    for name in table.campaign.tables():
        with table.campaign.at(name):
            found |= announcer.open_secrets()
    return found
