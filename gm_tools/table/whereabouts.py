"""Which table the GM is at, which a channel gets, and to which a player's own lines go."""

import re
from collections.abc import Collection
from itertools import chain, count

from gm_tools import limits
from gm_tools.campaign.records import MAIN, Note, Scratch
from gm_tools.campaign.store import Campaign
from gm_tools.engine.requests import HOUSE, POT, Seat
from gm_tools.errors import Refusal
from gm_tools.table.table import Table
from gm_tools.text import folded


class LastTable(Note, frozen=True):
    """Where a player last had a stake, kept under their seat, and where the GM last was, under the House's."""

    name: str = ""


class WindowsTable(Scratch, frozen=True):
    """Where the GM is in this window. Another window on the same campaign can be elsewhere."""

    name: str = ""


def gms_table(campaign: Campaign) -> str:
    name = campaign.get(WindowsTable).name or campaign.get(LastTable, str(HOUSE)).name
    return name if name in campaign.tables() else MAIN


def move_gm(campaign: Campaign, name: str) -> None:
    campaign.table = name
    campaign.put(WindowsTable(name))
    campaign.put(LastTable(name), str(HOUSE))


def open_table(campaign: Campaign, name: str) -> None:
    if name not in (tables := campaign.tables()) and len(tables) >= limits.TABLES:
        raise Refusal(f"A campaign has at most {limits.TABLES} tables. /close removes the one that you are at.")
    campaign.open_table(name)


def table_for_channel(campaign: Campaign, channel_name: str, taken: Collection[str]) -> str:
    """Main if no other channel has `taken` it, or else the table that is named after the channel, new or not."""
    # Some room is left for a number.
    name = "-".join(re.findall(r"\w+", channel_name))[: limits.NAME_LENGTH - 3] or "table"
    known = {folded(table): table for table in campaign.tables()}
    names = chain((MAIN, name), (f"{name}-{number}" for number in count(2)))
    return next(table for each in names if (table := known.get(folded(each), each)) not in taken)


def table_of(table: Table, seat: Seat | None, channel: str | None = None) -> str:
    """Where the player has stakes, or else the table of their channel or page, or else their last, or the GM's."""
    campaign = table.campaign
    tables = campaign.tables()
    if len(tables) == 1:
        return MAIN
    if seat and (staked := table.where_staked(seat)):
        return staked
    candidates = (channel, campaign.get(LastTable, str(seat)).name if seat else None)
    if known := next((name for name in candidates if name in tables), None):
        return known
    # Nothing was noted while main was the only table.
    with campaign.at(MAIN):
        played_at_main = any(bet.who == seat for bet in table.bets.seating.last_bets)
    return MAIN if played_at_main else gms_table(campaign)


def remember_players(table: Table) -> None:
    """Notes where each player who has just staked something has done so. With one table there is no need."""
    campaign = table.campaign
    if campaign.tables()[1:]:
        for seat in {move.source for move in table.report.moves if move.source > HOUSE and move.target == POT}:
            campaign.put(LastTable(table.where_staked(seat) or campaign.table), str(seat))
