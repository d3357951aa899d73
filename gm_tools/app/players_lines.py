"""A command from a platform's user who is not a GM: finds or makes their seat, and carries it out as theirs."""

from gm_tools.app import accounts, actor_sheets
from gm_tools.app.listening.actions import FOR_ONLOOKERS
from gm_tools.app.listening.intent import verb_of
from gm_tools.app.requests import Request, User
from gm_tools.campaign.records import Account
from gm_tools.commands import admitting, dispatch
from gm_tools.commands.registry import Context
from gm_tools.engine.requests import HOUSE, Seat
from gm_tools.errors import Refusal
from gm_tools.table import absence, applicants, door, fresh_starts, whereabouts
from gm_tools.text import counted


def perform(context: Context, request: Request, user: User, line: str, message: str = "") -> None:
    """`message` is the whole of what was said, if the line was read from that."""
    table = context.table
    with table.limiting_talk(user.account, request.now):
        if user.is_invited:
            seat: Seat | None = accounts.take_seat(table, user, request.present)
            if table.report.newcomers:
                actor_sheets.catch_up(table)
            table.report.seated_at = table.campaign.mark()
        elif (seat := accounts.seat_of(table, user, request.present)) is None:
            seat = _seat_stranger(context, user, line, message)
        if seat is not None:
            table.campaign.table = whereabouts.table_of(table, seat, request.table)
            absence.set_away(table, seat, False)
            if request.deals_alone and not user.is_invited:
                _perform_with_fresh_start(context, user, seat, line, message)
            else:
                dispatch.perform(context, line, seat, message)


def _perform_with_fresh_start(context: Context, user: User, seat: Seat, line: str, message: str) -> None:
    """With no GM to ask for coins, whoever has none is given some, or is told when they will be."""
    table, others = context.table, accounts.other_seats(context.table, user)
    fresh_starts.give_if_due(table, seat, context.now, others)
    must_wait = fresh_starts.is_needed(table, seat)
    try:
        dispatch.perform(context, line, seat, message)
    except Refusal as refusal:
        if not must_wait or refusal.gm_only or verb_of(line) != "bet":
            raise
        wait = counted(fresh_starts.minutes_to_wait(table, seat, context.now, others), "minute")
        raise Refusal(f"{refusal.message} Bet again in {wait}, and the House will stake you.") from refusal


def _seat_stranger(context: Context, user: User, line: str, message: str) -> Seat | None:
    """None if the line has been dealt with. Only to look, nobody needs a place in the ledger."""
    table, name, found = context.table, accounts.name_of(user), context.commands.get(verb_of(line))
    if found and found.name in FOR_ONLOOKERS:
        dispatch.perform(context, line, HOUSE, message or f"/{line}")
        return None
    if door.is_let_in(table, user.account):
        return door.seat_again(table, user.account)
    if table.settings.admits_all:
        seat = applicants.welcome(table, name, accounts.other_seats(table, user))
        table.campaign.put(Account(seat), user.account)
        return seat
    if not (found and found.name == "bet" and table.bets.seating.game):
        raise Refusal("You have no seat here yet. Place a bet while a game is open, and the GM can let you in.")
    if why := admitting.objection(context, name, line):
        raise Refusal(why)
    name = applicants.apply(table, user.account, name, line)
    table.report.tell("applies", name=name)
    table.report.note(applicants.doubt(table, name) or f"{name} is new here: /admit lets them in with their bet.")
    return None
