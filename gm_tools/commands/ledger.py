"""The ledger, on screen and as a spreadsheet, and the close of a night."""

import csv
import io
import re
from functools import partial

from gm_tools.campaign.records import Player, Totals
from gm_tools.commands import holdings
from gm_tools.commands.dispatch import at_table
from gm_tools.commands.effects import DropStrandedWhispers, WriteFile
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rights import Rights
from gm_tools.commands.seating import hand_back_bets
from gm_tools.engine.requests import HOUSE
from gm_tools.errors import Refusal
from gm_tools.table import past
from gm_tools.table.actors import books
from gm_tools.table.actors.records import actor_of
from gm_tools.table.table import Table
from gm_tools.text import columns

_DATE_OR_TRUTH = re.compile(r"(?i)true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d[\W\d]*")


def everyone(table: Table) -> list[Player]:
    return [*table.roster.players(), table.roster[HOUSE]]


@command(Rights.GM, "ledger", "everyone's purse, tab and winnings", also=("purses", "who"))
def ledger(call: Call) -> None:
    currency, pot = call.table.bank.currency, call.table.bank.all_pots
    staked = [f"Staked now, and counted as lost above: {currency.say(pot)}."] if pot else []
    if call.aloud:
        nets = (f"{player.name} {currency.signed(player.tonight)}" for player in everyone(call.table))
        call.answer(f"Tonight so far: {', '.join(nets)}.", *staked, *holdings.debt_lines(call.table))
        return
    rows = [("", "purse", "tab", "tonight", "all time")]
    for player in everyone(call.table):
        purse = "-" if player.purse is None else currency.say(player.purse)
        tab = currency.signed(player.tab) if player.id != HOUSE and (player.tab or player.purse is None) else "-"
        rows.append((player.name, purse, tab, currency.signed(player.tonight), currency.signed(player.net)))
    call.answer(
        *columns(rows, right_from=1), *staked, *holdings.thing_lines(call.table), *holdings.debt_lines(call.table)
    )


@command(Rights.GM, "settle", "the night's net for each character, to paste; tabs are cleared and a new night begins")
def settle(call: Call) -> None:
    table = call.table
    for name in table.campaign.tables():
        with at_table(table, name):
            if table.dealer.in_round and table.campaign.tables()[1:]:
                raise Refusal(f"A round is in play at the table {name}. Finish it, or call it off with /abort.")
            hand_back_bets(call)
            table.dealer.clear_rig()
            table.cheats.forget_next()
    books.cover_shortfalls(table)
    players = [
        p
        for p in everyone(table)
        if p.played_tonight or p.tonight or p.gifts_tonight or p.tab or holdings.besides_coin(table, p.id)
    ]
    if not players:
        raise Refusal("Nothing has been played or given since the last /settle.")
    past.close_books(table)
    call.tell("settle")
    for player in players:
        gifts = ""
        if player.gifts_tonight:
            gifts = f", counting {table.bank.currency.signed(player.gifts_tonight)} in gifts and fines"
        net = player.tonight + player.gifts_tonight
        line = "settle-up" if net > 0 else "settle-down" if net else "settle-even"
        call.tell(line, who=player.id, profit=net, comment=gifts)
        if player.id != HOUSE:
            call.note(_settling_advice(table, player, call.context.announcer.target.pays_by_trade))
        table.bank.clear_tab(player.id)
        table.roster.update(player.id, tonight=0, gifts_tonight=0, played_tonight=False)
    for player in players:
        for thing in table.things.unwritten(player.id)[0]:
            if thing.claims:
                call.tell("settle-thing-won", who=player.id, thing=thing.name, amount=thing.claims[-1].price)
            else:
                call.tell("settle-thing", who=player.id, thing=thing.name)
    for debt in table.debts.all():
        call.tell("settle-debt", who=debt.debtor, players=(debt.creditor,), owed=debt.amount)
    for player in filter(partial(_coin_differs, table), players):
        call.tell("settle-coin" if player.tab else "settle-no-coin", who=player.id, profit=player.tab)
    table.things.end_night()
    call.ask_host(DropStrandedWhispers())
    table.campaign.update(Totals, night=table.campaign.get(Totals).night + 1)
    call.note(f"Night {table.campaign.get(Totals).night} begins. Tabs are clear, and purses stay as they are.")


def _coin_differs(table: Table, player: Player) -> bool:
    """Whether a thing or a loan would make this player's net the wrong sum to write on their sheet."""
    is_on_tab = player.purse is None and player.id != HOUSE
    differs = player.tab != player.tonight + player.gifts_tonight
    return is_on_tab and differs and bool(holdings.besides_coin(table, player.id))


def _settling_advice(table: Table, player: Player, pays_by_trade: bool) -> str:
    """A tab is what is still to be written down, which leaves out whatever /cashout has settled."""
    say = table.bank.say
    add, take = ("hand over", "collect") if pays_by_trade else ("add", "take off")
    tab = f"{add} {say(player.tab)}" if player.tab > 0 else f"{take} {say(-player.tab)}"
    has_own_purse = player.purse is not None and not actor_of(table.campaign, player.id)
    purse = [f"the purse holds {say(player.purse or 0)}"] if has_own_purse else []
    coin, others = [tab, *purse] if player.tab else purse, holdings.besides_coin(table, player.id)
    if not coin:
        coin = [f"no coin to {add} or {take}" if others else f"nothing to {add} or {take}"]
    return f"{player.name}: {'; '.join(coin + others)}.{holdings.written_for_you(table, player.id)}"


@command(Rights.KEYBOARD, "export FILE.csv", "writes the ledger as a sheet")
def export(call: Call) -> None:
    path, currency = call.context.computer.locate(call.rest, ".csv"), call.table.bank.currency
    call.context.computer.check_new(path)
    unit = next(coin.plural for coin in currency.coins if coin.value == 1)
    spreadsheet = io.StringIO()
    rows = csv.writer(spreadsheet, quoting=csv.QUOTE_NONNUMERIC)
    sums = [f"{heading} ({unit})" for heading in ("purse", "tab", "tonight", "all time", "staked")]
    headings = ["things", "owes", "is owed"] if call.table.things.all() or call.table.debts.all() else []
    rows.writerow(["name", *sums, "rounds", "rounds won", "tonight in coins", *headings])
    for player in everyone(call.table):
        results, tab = player.results, None if player.id == HOUSE else player.tab
        words = f"{'lost' if player.tonight < 0 else 'won'} {currency.say(abs(player.tonight))}"
        amounts = (player.purse, tab, player.tonight, player.net, results.staked)
        others = _things_and_debts(call.table, player) if headings else []
        rows.writerow([_as_text(player.name), *amounts, results.rounds, results.won, words, *others])
    # Without the byte order mark, Excel reads the file in the local code page.
    call.ask_host(WriteFile(path, spreadsheet.getvalue(), "utf-8-sig"))


def _things_and_debts(table: Table, player: Player) -> list[str]:
    things = [thing.name for thing in table.things.of(player.id)]
    debts = holdings.owes(table, player.id), holdings.is_owed(table, player.id)
    return [_as_text("; ".join(things)) if things else "", *map("; ".join, debts)]


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from reading a name as a formula, number, date or truth value."""
    return name if name[0].isalpha() and not _DATE_OR_TRUTH.fullmatch(name) else f"'{name}"
