"""Players who have gone quiet or left the chat, and whom a live table does not wait for long."""

from gm_tools.campaign.records import Note
from gm_tools.engine.requests import Seat
from gm_tools.table.table import Table

MISSES_TO_BE_AWAY = 2


class Absence(Note, frozen=True):
    """How many turns in a row a player has let run out, kept under their seat."""

    misses: int = 0


def is_away(table: Table, seat: Seat) -> bool:
    return table.campaign.get(Absence, str(seat)).misses >= MISSES_TO_BE_AWAY


def set_away(table: Table, seat: Seat, is_away: bool) -> None:
    if is_away:
        table.campaign.put(Absence(MISSES_TO_BE_AWAY), str(seat))
    elif str(seat) in table.campaign.all(Absence):
        table.campaign.delete(Absence, str(seat))


def count_miss(table: Table, seat: Seat) -> None:
    table.campaign.put(Absence(table.campaign.get(Absence, str(seat)).misses + 1), str(seat))
