"""Letting in those who bet in chat under a name that is nobody's for sure, and those who ask from a web page."""

from contextlib import suppress

from gm_tools.campaign.records import Seating
from gm_tools.commands import dispatch, resolver
from gm_tools.commands.registry import Call, Context
from gm_tools.engine.requests import HOUSE, Seat
from gm_tools.errors import Refusal
from gm_tools.spelling import revealed
from gm_tools.table import applicants, door, recognition
from gm_tools.table.table import Table
from gm_tools.text import listed

_MOST_TRIED = 6


class _OnlyTrying(Exception):
    pass


def objection(context: Context, name: str, line: str) -> str:
    """Why this bet would be refused if the name were let in now, as someone new or as any player whom it is like."""
    table, why = context.table, ""
    alike = sorted(set(recognition.recognise(table.roster, name).seats) - {HOUSE})
    for seat in (*alike[:_MOST_TRIED], None):
        try:
            with suppress(_OnlyTrying), table.attempt():
                dispatch.perform(context, line, seat or applicants.seat_as_new(table, _free_name(table, name)))
                raise _OnlyTrying
        except Refusal as refusal:
            why = refusal.message
        else:
            return ""
    return why


def _free_name(table: Table, name: str) -> str:
    """The GM can let them in under another name, so their own is no reason to refuse the bet."""
    with suppress(Refusal):
        table.roster.check_free(name, None)
        if applicants.can_keep_name(table.roster, name):
            return name
    return "The newcomer"


def admit(call: Call) -> None:
    table, waiting = call.table, call.table.bets.seating.applicants
    names, knocks = door.all_waiting(table), door.waiting(table)
    if not names:
        raise Refusal("Nobody is waiting to be admitted.")
    is_a_name = resolver.joined(call.tokens).casefold() in map(str.casefold, names)
    if call.tokens and resolver.is_word(call.tokens[0], "none") and not (call.tokens[1:] and is_a_name):
        _turn_away(call, names)
        return
    seats = _seat_chosen(call, names)
    for label in filter(seats.__contains__, knocks):
        door.answer(table, label, seat := seats.pop(label))
        if seat is not None:
            call.note(f"Let in: {table.roster.name(seat)}.")
    if seats:
        table.campaign.update(Seating, applicants=tuple(entry for entry in waiting if entry[0] not in seats))
    for name, seat in seats.items():
        applicants.tie(table, name, seat)
    for name, line in waiting:
        if (seat := seats.get(name)) is not None:
            try:
                dispatch.perform(call.context, line, seat)
            except Refusal as refusal:
                call.note(f"No bet from {revealed(name)}. {refusal}")
    table.report.join_bets()


def _turn_away(call: Call, names: list[str]) -> None:
    """All who wait, or the one who is named."""
    table, wanted = call.table, resolver.joined(call.tokens[1:])
    chosen = applicants.called(wanted, names) if wanted else names
    if wanted and len(chosen) != 1:
        raise Refusal(f"{wanted} is not just one of those who wait: {listed(map(revealed, names))}.", call.at)
    for label in door.waiting(table).keys() & chosen:
        door.answer(table, label, None)
    if waiting := table.bets.seating.applicants:
        table.campaign.update(Seating, applicants=tuple(entry for entry in waiting if entry[0] not in chosen))
    call.note(f"Turned away: {listed(map(revealed, chosen))}.")


def _seat_chosen(call: Call, names: list[str]) -> dict[str, Seat | None]:
    """Those who wait no longer, with a seat if they have got one. Whoever is in doubt is asked about instead."""
    table, tokens = call.table, call.tokens
    cut = max((place for place, token in enumerate(tokens) if resolver.is_word(token, "as")), default=len(tokens))
    wanted, player = resolver.joined(tokens[:cut]), tokens[cut + 1 :]
    if wanted:
        chosen = applicants.called(wanted, names)
    else:
        chosen = [name for name in names if not player or _doubt(table, name)] or names
    if (wanted or player) and len(chosen) != 1:
        who = f"{wanted} is not just one of" if wanted else "Name one of"
        raise Refusal(f"{who} those who wait: {listed(map(revealed, names))}.", call.at)
    if player:
        return {chosen[0]: _seat_as(table, chosen[0], player)}
    seats: dict[str, Seat | None] = {}
    doubts: list[str] = []
    for name in chosen:
        is_a_page = name in door.waiting(table)
        # To name a page is to answer the doubt about it.
        if not (wanted and is_a_page) and (doubt := _doubt(table, name)):
            doubts.append(doubt)
            continue
        try:
            seats[name] = door.seat_for(table, name) if is_a_page else applicants.seat(table, name)
        except Refusal as refusal:
            seats[name] = None
            call.note(f"No {'seat for' if is_a_page else 'bet from'} {revealed(name)}. {refusal}")
    if not seats:
        raise Refusal(" ".join(doubts))
    table.report.notes += doubts
    return seats


def _doubt(table: Table, name: str) -> str:
    return door.doubt(table, name) if name in door.waiting(table) else applicants.doubt(table, name)


def _seat_as(table: Table, name: str, player: resolver.Tokens) -> Seat:
    if len(player) == 1 and resolver.is_word(player[0], "new"):
        if not applicants.can_keep_name(table.roster, name):
            raise Refusal(applicants.doubt(table, name), player[0].at)
        return applicants.seat_as_new(table, name)
    seat = resolver.player(table, player)
    if table.roster[seat].style:
        raise Refusal(f"{table.roster.name(seat)} is an NPC, which plays by itself.", player[0].at)
    if applicants.account_of(table, name) or name in door.waiting(table):
        return seat
    if (owner := table.roster.exactly(name)) is not None and owner != seat:
        theirs = table.roster.name(owner)
        raise Refusal(f"{name} stands for {theirs}. Give that player another name with /rename first.")
    recognition.learn(table, name, seat)
    return seat
