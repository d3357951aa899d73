"""What a whole channel is shown of a table, where everyone sees the same message and the same buttons."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from gm_tools.app.views import Button, betting, turns
from gm_tools.app.views.building import deadline, status_of
from gm_tools.campaign.records import Account, Round
from gm_tools.engine.requests import HOUSE, Seat, tell
from gm_tools.narration.board import board_lines, places
from gm_tools.narration.spans import Line
from gm_tools.table import asking
from gm_tools.table.announcer import Announcer
from gm_tools.table.report import Telling
from gm_tools.table.table import Table
from gm_tools.text import listed


class SharedButton(Struct, frozen=True):
    """It is for anyone, unless `whose` names the players that it is for. `accounts` are theirs."""

    button: Button
    whose: str = ""
    accounts: tuple[str, ...] = ()


class SharedView(Struct, frozen=True):
    """`questions` leave out the advice that a user has in their own view. `due` is a time, or else 0.

    `for_onlookers` are the side bets that are open to someone who has no seat.
    """

    title: str
    round: int
    is_in_round: bool
    questions: list[Line]
    status: str
    due: float
    board: list[str]
    has_secret_dice: bool
    buttons: list[SharedButton]
    for_onlookers: list[Button]


def shared_view_of(table: Table, announcer: Announcer) -> SharedView:
    run, narrator = table.dealer.run if table.dealer.waits() else None, announcer.narrator()
    return SharedView(
        title=table.bets.game.title if table.bets.seating.game else "",
        round=table.campaign.get(Round).number,
        is_in_round=table.dealer.in_round,
        questions=[*filter(None, announcer.public(asking.questions(table, tells_alone=True)))],
        status=status_of(table),
        due=deadline(table),
        board=[*board_lines(run, narrator)] if run else [],
        has_secret_dice=bool(run and any(die.is_secret for place in places(run, narrator) for die in place.dice)),
        buttons=[*(_for_the_awaited(table) if run else _for_betting(table, announcer))],
        for_onlookers=[*betting.side_bets(table, None)] if table.bets.seating.bets and not run else [],
    )


def without_frame(table: Table, announcer: Announcer, lines: Iterable[Line]) -> list[Line]:
    """The current table's narration without the line that names the table, and without the open question."""
    heading = Telling("", tell("at-table", name=table.campaign.table), 0)
    frame = announcer.public([heading, *asking.questions(table, tells_alone=False)])
    return [line for line in lines if line not in frame]


def accounts_of(table: Table, *seats: Seat) -> tuple[str, ...]:
    """The users who play these players."""
    return tuple(key for key, tie in table.campaign.all(Account).items() if table.roster[tie.seat].id in seats)


def _for_the_awaited(table: Table) -> Iterator[SharedButton]:
    """Only the moves that were asked for aloud. A player's other buttons would give away what they have found out."""
    waits = [wait for wait in table.dealer.waits() if wait.who != HOUSE]
    seats = dict.fromkeys(wait.who for wait in waits)
    request = f"{table.campaign.table}-{table.campaign.counter('request')}"
    if table.dealer.awaits_verdict:
        yield from (SharedButton(button, "the GM") for button in turns.for_waits(table, None, request, True))
    for button in turns.for_waits(table, waits[0].who, request, False) if waits else ():
        if len(seats) > 1:
            # One player's roll must not outdate the button under the fingers of the others.
            label = button.label if len({wait.dice for wait in waits}) == 1 else "Roll"
            button = replace(button, label=label, request=_this_round(table))
        yield SharedButton(button, listed(map(table.roster.name, seats)), accounts_of(table, *seats))


def _for_betting(table: Table, announcer: Announcer) -> Iterator[SharedButton]:
    """A newcomer's buttons, and those that mean something else for each player."""
    bets, request = table.bets, _this_round(table)
    if not bets.seating.game:
        return
    buttons = [*betting.for_a_player(table, announcer, None, request)]
    amounts = [table.bank.say(bet.amount) for bet in bets.seating.bets if not bet.wager]
    if not bets.given_ante():
        buttons[:0] = (Button(f"Bet {amount}", f"bet {amount}", request) for amount in amounts[:1])
        if any(betting.can_repeat(table, [bet]) for bet in bets.seating.last_bets):
            buttons.append(Button("Same as last time", "rebet", request))
    if bets.seating.bets:
        buttons.append(Button("Take back", "unbet", request))
    yield from map(SharedButton, buttons)


def _this_round(table: Table) -> str:
    """A request that holds for as long as the game and its latest round stay the same, whoever bets or rolls."""
    return f"{table.campaign.table}-{table.bets.seating.game}-{table.campaign.get(Round).number}"
