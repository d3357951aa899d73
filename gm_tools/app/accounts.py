"""Which player a user of a platform is."""

from collections.abc import Mapping

from gm_tools import limits
from gm_tools.app.requests import User
from gm_tools.campaign.records import Account
from gm_tools.engine.requests import Seat
from gm_tools.errors import Refusal
from gm_tools.spelling import look, visible
from gm_tools.table import door
from gm_tools.table.roster import is_reserved
from gm_tools.table.table import Table
from gm_tools.text import harmless


def _name(text: str) -> str:
    return " ".join(harmless(text).split())[: limits.NAME_LENGTH]


def _taken(table: Table, user: User, present: Mapping[str, User]) -> set[Seat]:
    accounts = table.campaign.all(Account)
    return {table.roster[accounts[key].seat].id for key in present if key != user.account and key in accounts}


def seat_of(table: Table, user: User, present: Mapping[str, User]) -> Seat | None:
    """An invited user's name, which only a GM can change, finds a player who is tied to no other `present` user.

    A character's name never does, because its owner can change it to anyone's.
    """
    accounts, roster = table.campaign.all(Account), table.roster
    seat = roster.exactly(_name(user.name)) if user.is_invited else None
    if seat is None or seat in _taken(table, user, present):
        seat = roster[accounts[user.account].seat].id if user.account in accounts else door.seat_of(table, user.account)
    return None if seat is None or roster[seat].style else seat


def other_seats(table: Table, user: User) -> list[Seat]:
    """The players of a user's other selves."""
    accounts = table.campaign.all(Account)
    return [*dict.fromkeys(table.roster[accounts[key].seat].id for key in user.other_selves if key in accounts)]


def name_of(user: User) -> str:
    name = _name(user.name)
    return name if visible(name).strip() else "Stranger"


def knock(table: Table, user: User, name: str) -> None:
    """A double quote would end the name in the GM's commands."""
    door.knock(table, user.account, _name(name.replace('"', "'")).strip())


def follow_rename(table: Table, user: User, old_account: str) -> None:
    """The tie moves with the user, unless the new account has a player of its own, who is not theirs to take."""
    accounts = table.campaign.all(Account)
    if old_account in accounts and user.account not in accounts:
        table.campaign.put(accounts[old_account], user.account)
        table.campaign.delete(Account, old_account)


def take_seat(table: Table, user: User, present: Mapping[str, User]) -> Seat:
    """Ties an invited user to their player, who is made if need be."""
    roster, name, character = table.roster, _name(user.name), _name(user.character)
    if (seat := seat_of(table, user, present)) is None:
        check_newcomer(table, user, present)
        # Under another's name, this user would get the money and secrets that the GM means for them.
        others = (
            look(_name(text)) for u in present.values() if u.account != user.account for text in (u.name, u.character)
        )
        is_unfit = is_reserved(character) or look(character) in ("", look(roster.dealer_name), *others)
        seat = roster.add(name if is_unfit else character)
        if roster.exactly(name) is None and not is_reserved(name):
            roster.update(seat, aliases=(name,))
        table.report.newcomers.append(seat)
    table.campaign.put(Account(seat), user.account)
    return seat


def check_newcomer(table: Table, user: User, present: Mapping[str, User]) -> None:
    """Refuses a user with no seat for whom no new player can be made."""
    name = _name(user.name)
    if user.account in table.campaign.all(Account) or table.roster.exactly(name) is not None:
        raise Refusal(f"The player for {name} is an NPC or someone else's. Ask the GM to mend that with /alias.")
    _refuse_likeness(table, name, _name(user.character), _taken(table, user, present))


def _refuse_likeness(table: Table, name: str, character: str, taken: set[Seat]) -> None:
    """A user who may be in the ledger already gets neither that player's purse nor a second seat on a tab."""
    roster, index = table.roster, table.roster.index
    for text in filter(None, (character, name)):
        if alike := sorted(index.looking_like(text) | (index.resembling(text) - taken)):
            whom = roster.name(alike[0])
            raise Refusal(
                f'Ask the GM to tie you to {whom} first, with /alias "{whom}" "{name}". '
                f'If you are someone else, the GM can use /alias "ANOTHER NAME" "{name}".'
            )
