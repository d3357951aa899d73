"""A player's things and debts in words, for the ledger and for what is to be written on a character sheet."""

from gm_tools.commands.items import belongings
from gm_tools.engine.requests import HOUSE, Seat
from gm_tools.table.actors import books
from gm_tools.table.actors.records import ActorSheet, actor_of
from gm_tools.table.table import Table
from gm_tools.text import listed


def _name(table: Table, seat: Seat) -> str:
    return "the House" if seat == HOUSE else table.roster.name(seat)


def owes(table: Table, seat: Seat) -> list[str]:
    debts = (debt for debt in table.debts.all() if debt.debtor == seat)
    return [f"{table.bank.say(debt.amount)} to {_name(table, debt.creditor)}" for debt in debts]


def is_owed(table: Table, seat: Seat) -> list[str]:
    debts = (debt for debt in table.debts.all() if debt.creditor == seat)
    return [f"{table.bank.say(debt.amount)} by {_name(table, debt.debtor)}" for debt in debts]


def besides_coin(table: Table, seat: Seat) -> list[str]:
    """What this player's character sheet needs other than coin: things won and lost, and debts."""
    gained, lost = ([thing.name for thing in things] for things in table.things.unwritten(seat))
    parts = {"write in": gained, "cross off": lost, "owes": owes(table, seat), "is owed": is_owed(table, seat)}
    return [f"{verb} {listed(entries)}" for verb, entries in parts.items() if entries]


def written_for_you(table: Table, seat: Seat) -> str:
    """A sentence to add to any advice about this player's character sheet, if gm-tools writes on it."""
    if not (actor := actor_of(table.campaign, seat)):
        return ""
    sheet = table.campaign.get(ActorSheet, actor)
    if sheet.in_doubt:
        return f" {books.doubt_about(table, sheet)}"
    if waiting := books.due(table.campaign, actor):
        return f" gm-tools will write {table.bank.currency.signed(waiting)} on the sheet by itself."
    return " What was played from the sheet is on it already."


def debt_lines(table: Table) -> list[str]:
    debtors = dict.fromkeys(debt.debtor for debt in table.debts.all())
    return [f"{table.roster.name(seat)} owes {listed(owes(table, seat))}." for seat in debtors]


def thing_lines(table: Table) -> list[str]:
    things = table.things.all()
    offers = (
        f"Until /settle, {table.roster.name(claim.who)} can buy back {thing.name} for {table.bank.say(claim.price)}."
        for thing in things
        for claim in thing.claims
    )
    return [*(belongings(table, seat) for seat in dict.fromkeys(thing.owner for thing in things)), *offers]
