"""Those who wait for /admit: which of them may be a player already, and the seat that each gets."""

from collections.abc import Iterator, Sequence
from itertools import count

from gm_tools import limits
from gm_tools.campaign.records import Account, Seating, TableRecord
from gm_tools.engine.requests import HOUSE, Seat
from gm_tools.errors import Refusal
from gm_tools.spelling import look, revealed, visible, without_world
from gm_tools.table.name_index import NameIndex
from gm_tools.table.recognition import recognise
from gm_tools.table.roster import Roster, is_reserved
from gm_tools.table.table import Table


class Applying(TableRecord, frozen=True):
    """The account of a platform's user who waits for /admit, kept under the name that they wait by."""

    account: str = ""


def keep_bet(table: Table, name: str, line: str) -> None:
    """Until /admit. Where there are wagers, one name can have several."""
    waiting = table.bets.seating.applicants
    others = [applicant for applicant in waiting if applicant[0] != name]
    own = [bet for who, bet in waiting if who == name and bet != line and table.bets.game.wagers]
    if len(others) + len(own) >= limits.BETS:
        raise Refusal("Too many unknown names are waiting for /admit.")
    table.campaign.update(Seating, applicants=(*others, *((name, bet) for bet in (*own, line))))


def apply(table: Table, account: str, name: str, line: str) -> str:
    """Keeps a user's bet, and gives the name that they wait by, which is nobody else's who waits."""
    waiting, claims = {who for who, _ in table.bets.seating.applicants}, table.campaign.all(Applying)
    for stale in claims.keys() - waiting:
        table.campaign.delete(Applying, stale)
    taken = {who.casefold() for who in waiting}
    own = (who for who in waiting if claims.get(who) == Applying(account))
    label = next(own, None) or next(each for each in numbered(name) if each.casefold() not in taken)
    keep_bet(table, label, line)
    table.campaign.put(Applying(account), label)
    return label


def account_of(table: Table, name: str) -> str:
    return table.campaign.get(Applying, name).account


def tie(table: Table, name: str, seat: Seat | None) -> None:
    """Whoever waited by this name waits no longer. If they are a platform's user, that seat is theirs from now on."""
    if account := account_of(table, name):
        table.campaign.delete(Applying, name)
        if seat is not None:
            table.campaign.put(Account(seat), account)


def welcome(table: Table, name: str, others: Sequence[Seat] = ()) -> Seat:
    """Under `/set admit all`: a new player, with a number if their name is like another.

    They get the welcome purse, unless they may be one of these `others`, who have had theirs.
    """
    roster = table.roster
    free = (each for each in numbered(name) if not is_reserved(each) and look(each) != look(roster.dealer_name))
    seat = seat_as_new(table, next(each for each in free if not roster.index.looking_like(each)))
    table.bank.set_purse(seat, 0 if others else table.bank.welcome_purse)
    if others:
        new, old = roster.name(seat), roster.name(others[0])
        table.report.note(f"{new} may be {old} under a new name, and gets no welcome purse. If not, /purse sets one.")
    else:
        table.report.tell("welcome", who=seat, amount=table.bank.welcome_purse)
    return seat


def numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name[: limits.NAME_LENGTH - 6]}-{number}" for number in count(2))


def called(typed: str, names: list[str]) -> list[str]:
    """Those of `names` that the GM may mean."""
    index = NameIndex()
    for place, name in enumerate(names):
        index.put(place, (name, revealed(name)))
    places = index.named(typed) or index.looking_like(typed) or index.meant_by(typed) or index.resembling(typed)
    return [names[place] for place in sorted(places)]


def can_keep_name(roster: Roster, name: str) -> bool:
    """False if the ledger would show no name, or two that cannot be told apart."""
    has_twin = roster.index.looking_like(name) or look(name) == look(roster.dealer_name)
    return bool(visible(name).strip()) and not (has_twin and revealed(name) != name)


def doubt(table: Table, name: str) -> str:
    """What the GM must settle before this name is let in, if anything. A user may have chosen a player's name."""
    roster = table.roster
    who, shown = recognise(roster, name), revealed(name)
    if who.is_sure and account_of(table, name):
        player = roster.name(who.seats[0])
        return (
            f"Anyone could have taken the name {shown}. If this is {player}, use /admit {shown} as {player}. "
            f'If not, use /admit {shown} as "ANOTHER NAME".'
        )
    if who.is_sure or (not who.seats and can_keep_name(roster, name)):
        return ""
    as_new = f"/admit {shown} as " + ("new" if can_keep_name(roster, name) else '"ANOTHER NAME"')
    if players := [seat for seat in who.seats if seat != HOUSE]:
        player = "NAME" if players[1:] else roster.name(players[0])
        return (
            f"{shown} looks like {roster.either(players)}. "
            f"For the same person, use /admit {shown} as {player}. For someone else, use {as_new}."
        )
    why = "looks like the dealer" if who.seats else "is a name that cannot be seen"
    return f"{shown} {why}. To let them in, use {as_new}."


def seat(table: Table, name: str) -> Seat:
    """For a name that is in no doubt. It may have become a player's while it waited."""
    who = recognise(table.roster, name)
    if who.seats == [HOUSE]:
        raise Refusal("That name is the dealer's.")
    return who.seats[0] if who.is_sure else seat_as_new(table, name)


def seat_as_new(table: Table, name: str) -> Seat:
    """The world stays out of the name that is read aloud, unless it is all that tells two players apart."""
    roster, short = table.roster, without_world(name)
    if roster.index.looking_like(short) or look(short) == look(roster.dealer_name):
        short = name
    newcomer = roster.add(short)
    if short != name:
        roster.update(newcomer, aliases=(name,))
    roster.note_locals([name])
    table.report.newcomers.append(newcomer)
    return newcomer
