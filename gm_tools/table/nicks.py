"""Follows a player through a change of nick that a log shows, without ever giving one player's purse to another."""

from gm_tools import limits
from gm_tools.campaign.records import Seating
from gm_tools.engine.requests import HOUSE, Seat
from gm_tools.spelling import exact, revealed
from gm_tools.table.recognition import recognise
from gm_tools.table.roster import Nick, is_reserved
from gm_tools.table.table import Table


def player_called(table: Table, nick: str) -> Seat | None:
    """The person whom this nick is sure to be, if they play."""
    who = recognise(table.roster, nick)
    is_person = who.is_sure and who.seats != [HOUSE] and not table.roster[who.seats[0]].style
    return who.seats[0] if is_person else None


def change(table: Table, old: str, new: str) -> str:
    """Gives what to tell the GM, if anything."""
    roster, before, after = table.roster, recognise(table.roster, old), recognise(table.roster, new)
    seat = player_called(table, old)
    if exact(old) == exact(new) or roster.claimants(new):
        return ""
    if after.is_sure and before != after:
        # The real owner back from a dropped connection looks just like an impostor.
        table.campaign.update(Nick, exact(new), claimants=(*after.seats, *([seat] if seat else [])))
        owner = roster.name(after.seats[0])
        return f"{revealed(old)} has taken {owner}'s nick, {revealed(new)}. You are asked before it moves any money."
    if seat is None:
        waiting = tuple((new if name == old else name, bet) for name, bet in table.bets.seating.applicants)
        if waiting:
            table.campaign.update(Seating, applicants=waiting)
        return ""
    if is_reserved(new) or len(new) > limits.NAME_LENGTH:
        return ""
    _move(table, seat, old, new)
    return f"{roster.name(seat)} is now known as {revealed(new)}."


def _move(table: Table, seat: Seat, old: str, new: str) -> None:
    """Whispers go to the last alias. A nick that was only borrowed is given back, since anyone may take it next."""
    campaign, player = table.campaign, table.roster[seat]
    dropped = {exact(new)}
    if campaign.get(Nick, exact(old)).is_borrowed:
        campaign.delete(Nick, exact(old))
        dropped.add(exact(old))
    if exact(new) not in map(exact, (player.name, *player.aliases)):
        campaign.put(Nick(is_borrowed=True), exact(new))
    kept = tuple(alias for alias in player.aliases if exact(alias) not in dropped)
    table.roster.update(seat, aliases=(*kept, new) if kept or exact(new) != exact(player.name) else ())
