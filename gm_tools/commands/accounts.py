"""The ledger."""

from gm_tools.campaign.records import Player
from gm_tools.commands.registry import Call, command
from gm_tools.rules.requests import HOUSE
from gm_tools.table.table import Table
from gm_tools.text import columns


def everyone(table: Table) -> list[Player]:
    return [*table.roster.players(), table.roster[HOUSE]]


@command("ledger", "everyone's purse, tab and winnings")
def ledger(call: Call) -> None:
    currency = call.table.bank.currency
    rows = [("", "purse", "tab", "tonight", "all time")]
    for player in everyone(call.table):
        purse = "-" if player.purse is None else currency.say(player.purse)
        tab = currency.signed(player.tab) if player.id != HOUSE and (player.tab or player.purse is None) else "-"
        rows.append((player.name, purse, tab, currency.signed(player.tonight), currency.signed(player.net)))
    staked = [f"Staked now, and counted as lost above: {currency.say(pot)}."] if (pot := call.table.bank.pot) else []
    call.answer(*columns(rows, right_from=1), *staked)
