"""The lines that tell whoever is awaited what to do."""

from gm_tools import analysis
from gm_tools.campaign.records import Account
from gm_tools.engine.requests import HOUSE, Choose, Event, Seat, tell
from gm_tools.narration.rota import Occasion
from gm_tools.narration.spans import Span
from gm_tools.table.report import Telling
from gm_tools.table.table import Table


def questions(table: Table, tells_alone: bool) -> list[Telling]:
    """With them comes any advice, unless a host `tells_alone` and the player is one of its users."""
    found: list[Telling] = []
    rollers: dict[tuple[int, ...], dict[Seat, None]] = {}
    for wait in table.dealer.waits():
        if wait.who == HOUSE:
            continue
        if wait.options:
            question = table.dealer.affordable().question
            found.append(_telling(table, question or tell("ask", who=wait.hand or wait.who, options=wait.options)))
            if not (tells_alone and _is_a_user(table, wait.who)):
                found += advice(table, wait.who)
        else:
            rollers.setdefault(wait.dice, {})[wait.who] = None
    for dice, seats in rollers.items():
        command = Span(" ".join(map(str, dice)), "roll")
        found.append(_telling(table, tell("ask-roll", players=(*seats,), command=command)))
    return found


def advice(table: Table, seat: Seat) -> list[Telling]:
    """The best choice, if it is this seat's turn in a game that gives advice."""
    dealer = table.dealer
    request = dealer.run.request if any(wait.who == seat for wait in dealer.waits()) else None
    if not (isinstance(request, Choose) and request.advised):
        return []
    return [_telling(table, tell("best", choice=analysis.best_action(dealer.run, dealer.affordable())))]


def _is_a_user(table: Table, seat: Seat) -> bool:
    return any(table.roster[account.seat].id == seat for account in table.campaign.all(Account).values())


def _telling(table: Table, event: Event) -> Telling:
    """A question may be asked again after an undo, so the built-in ones have no flourishes, and none is counted."""
    run = table.dealer.run
    return Telling(run.game, event, Occasion(run.number, [each.to for each in run.events].count(None)))
