"""A copy of a campaign that anyone may read, from which every coin, debt, thing and game can be brought back.

It has no history, and no die, card, cheat or rig. A kind of record is left out unless it is named here.
"""

from collections.abc import Iterator

from msgspec import DecodeError, Raw, Struct, json
from msgspec.structs import replace

from gm_tools.analysis.npcs.styles import STYLES
from gm_tools.app.app import App
from gm_tools.campaign import records
from gm_tools.campaign.records import Kept, Player, Progress, TableRecord
from gm_tools.campaign.state import Slot
from gm_tools.campaign.store import Campaign
from gm_tools.errors import Refusal
from gm_tools.table.actors.records import ActorSheet, LastPayer, SheetsInUse, Takings, Tie, WorldUsers
from gm_tools.table.checks import CheckDice, Skills
from gm_tools.table.debts import Debt
from gm_tools.table.extra_stakes import NextPledges, RoundPledges
from gm_tools.table.luck import Luck
from gm_tools.table.things import Thing

FORMAT = 1
_SHARED = (
    records.Settings,
    records.Totals,
    records.OpenTable,
    records.GameResults,
    records.HouseRules,
    records.OwnSheet,
)
_OF_PLAYERS = (Player, records.Account, Skills, CheckDice, Luck, Thing, Debt)
_OF_ACTORS = (SheetsInUse, Takings, LastPayer, ActorSheet, WorldUsers, Tie)
# Enough to hand back every stake.
_AT_TABLES = (
    records.Seating,
    records.Round,
    records.DealtSheet,
    Progress,
    records.RoundSideBets,
    NextPledges,
    RoundPledges,
)
_KINDS: dict[str, type[Kept]] = {kind.__name__: kind for kind in (*_SHARED, *_OF_PLAYERS, *_OF_ACTORS, *_AT_TABLES)}
_UNREADABLE = "The copy of the campaign cannot be read. Import a backup instead."


class _Copy(Struct):
    """Each record has its kind, its table and its key."""

    format: int
    records: list[tuple[str, str, str, Raw]]


def public_copy(app: App) -> bytes:
    """JSON. It is the same bytes for as long as only secrets change, so not even their timing shows."""
    found = [(kind.__name__, table, key, Raw(json.encode(record))) for (kind, table, key), record in _public(app)]
    return json.encode(_Copy(FORMAT, sorted(found, key=lambda row: row[:3])))


def restore(app: App, data: bytes) -> list[str]:
    """Into a new campaign. It gives the tables whose round had to be called off and refunded. It cannot be undone."""
    table, called_off = app.table, []
    campaign = table.campaign
    with campaign.transaction():
        if campaign.all(Player) or campaign.steps(1):
            raise Refusal("A copy can be brought back only into a new campaign.")
        _adopt(campaign, data)
        table.report.begin()
        for name in campaign.tables():
            with campaign.at(name):
                if table.dealer.in_round:
                    table.dealer.call_off("aborted")
                    table.play_on()
                    called_off.append(name)
        campaign.save_without_step()
    return called_off


def _public(app: App) -> Iterator[tuple[Slot, Kept]]:
    campaign = app.table.campaign
    for kind in _KINDS.values():
        for name in campaign.tables() if issubclass(kind, TableRecord) else [""]:
            with campaign.at(name or campaign.table):
                for key, record in campaign.all(kind).items():
                    # A crooked NPC's sleight would give it away.
                    if not (kind is Skills and app.table.roster[int(key)].style):
                        yield (kind, name, key), _without_secrets(record)


def _without_secrets(record: Kept) -> Kept:
    if isinstance(record, Progress):
        return replace(record, faces=(), may_reopen=False, extremes={})
    if isinstance(record, records.Round):
        # It has the skills of NPCs too.
        return replace(record, check=None)
    if isinstance(record, Player) and record.style:
        return replace(record, style=STYLES[record.style].poses_as or record.style)
    return record


def _adopt(campaign: Campaign, data: bytes) -> None:
    try:
        copy = json.decode(data, type=_Copy)
        if copy.format > FORMAT:
            raise Refusal("The copy of the campaign was made by a newer gm-tools. Update this one.")
        for name, table, key, value in copy.records:
            campaign.set((_KINDS[name], table, key), json.decode(value, type=_KINDS[name]))
    except (DecodeError, KeyError) as fault:
        raise Refusal(_UNREADABLE) from fault
    campaign.epoch += 1
    if sum(player.net for player in campaign.all(Player).values()) + campaign.get(records.Totals).pot:
        raise Refusal(_UNREADABLE)
