"""Moving between tables, and listing them."""

import re

from gm_tools import limits
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rights import Rights
from gm_tools.errors import Refusal
from gm_tools.table import whereabouts
from gm_tools.table.table import Table
from gm_tools.table.wording import awaited
from gm_tools.text import columns, folded, listed, one_slip_apart


@command(Rights.GM, "at NAME", "moves you to that table, which is made if it is new", alone=True)
def at(call: Call) -> None:
    campaign, typed = call.table.campaign, " ".join(call.rest.strip('"').split())
    if not typed:
        raise call.misused("Which table? /tables lists them, and a new name makes another.")
    if not re.fullmatch(rf"\w[\w '-]{{0,{limits.NAME_LENGTH - 1}}}", typed):
        raise call.misused(
            f"A table's name has 1 to {limits.NAME_LENGTH} letters, digits, spaces and hyphens.", call.at
        )
    name = next((known for known in campaign.tables() if folded(known) == folded(typed)), None)
    if name is None:
        _check_new(call, typed)
        whereabouts.open_table(campaign, typed)
    whereabouts.move_gm(campaign, name or typed)
    call.note(f"You are at {name}: {_state(call.table)}." if name else f"You are at a new table, {typed}.")


def _check_new(call: Call, name: str) -> None:
    tables = call.table.campaign.tables()
    # Table 1 and Table 2 are different tables.
    alike = (known for known in tables if len(known) > 3 and one_slip_apart(folded(name), folded(known)))
    if not (call.rest.startswith('"') or re.search(r"\d| \w$", name)) and (meant := next(alike, None)):
        raise Refusal(f'Did you mean {meant}? For a new table, put its name in quotes: "{name}".', call.at)


@command(Rights.GM, "tables", "lists the tables, with their games, their players and whose turn it is")
def tables(call: Call) -> None:
    campaign, here, rows = call.table.campaign, call.table.campaign.table, []
    for name in campaign.tables():
        with campaign.at(name):
            rows.append((f"{'*' if name == here else ' '} {name}", _state(call.table)))
    call.answer(*columns(rows))


def _state(table: Table) -> str:
    if not table.bets.seating.game:
        return "no game is open"
    in_round = table.dealer.in_round
    seats = table.dealer.run.deal.seats if in_round else dict.fromkeys(bet.who for bet in table.bets.seating.bets)
    players = f" with {listed(map(table.roster.name, seats))}" if seats else ""
    return f"{table.bets.game.title}{players}; {awaited(table) if in_round else 'bets are open'}"
