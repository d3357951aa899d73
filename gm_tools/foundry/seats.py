"""Which player a Foundry user is."""

from collections.abc import Mapping

from gm_tools import limits
from gm_tools.campaign.records import Account
from gm_tools.errors import Refusal
from gm_tools.foundry.protocol import User
from gm_tools.rules.requests import Seat
from gm_tools.table.roster import RESERVED
from gm_tools.table.table import Table
from gm_tools.text import folded, harmless


def _name(text: str) -> str:
    return " ".join(harmless(text).split())[: limits.NAME_LENGTH]


def seat_of(table: Table, user: User, present: Mapping[str, User]) -> Seat | None:
    """A user's name, which only a GM can change, finds a player who is not tied to another of the `present` users.

    A character's name never does, because its owner can change it to anyone's.
    """
    accounts, roster = table.campaign.all(Account), table.roster
    taken = {roster[account.seat].id for key, account in accounts.items() if key != user.id and key in present}
    seat = roster.exactly(_name(user.name))
    if seat is None or seat in taken:
        seat = roster[accounts[user.id].seat].id if user.id in accounts else None
    return None if seat is None or roster[seat].style else seat


def take_seat(table: Table, user: User, present: Mapping[str, User]) -> Seat:
    """Ties the user to their player, who is made if need be."""
    roster, name, character = table.roster, _name(user.name), _name(user.character)
    if (seat := seat_of(table, user, present)) is None:
        if user.id in table.campaign.all(Account) or roster.exactly(name) is not None:
            raise Refusal(f"The player for {name} is an NPC or someone else's. Ask the GM to mend that with /alias.")
        if character and (known := roster.matches(character)):
            whom = roster.name(known[0])
            raise Refusal(f'Ask the GM to tie you to {whom} first, with /alias "{whom}" "{name}".')
        # Under another's name, this user would get the money and secrets that the GM means for them.
        others = (folded(_name(text)) for u in present.values() if u.id != user.id for text in (u.name, u.character))
        seat = roster.add(name if folded(character) in ("", *RESERVED, *others) else character)
        roster.update(seat, aliases=(name,) * (roster.exactly(name) is None and folded(name) not in RESERVED))
        table.report.newcomers.append(seat)
    table.campaign.put(Account(seat), user.id)
    return seat
