"""Users who ask for a seat before they bet, as a web page does: who waits, and who has been let in as whom."""

from collections.abc import Container

from gm_tools import limits
from gm_tools.campaign.records import Account, Pass, Player, Scratch
from gm_tools.engine.requests import Seat
from gm_tools.errors import Refusal
from gm_tools.spelling import look, revealed, visible
from gm_tools.table import applicants
from gm_tools.table.roster import is_reserved
from gm_tools.table.table import Table


class Knock(Scratch, frozen=True):
    """A user who waits to play as `name`, kept under the label by which the GM knows them.

    It is not stored, so that nobody is let in next week who asked tonight.
    """

    account: str = ""
    name: str = ""


def waiting(table: Table) -> dict[str, Knock]:
    return {**table.campaign.all(Knock)}


def all_waiting(table: Table) -> list[str]:
    """Every name that /admit may mean: these users, and those who have bet in a chat."""
    return [*dict.fromkeys((*waiting(table), *(name for name, _ in table.bets.seating.applicants)))]


def label_of(table: Table, account: str) -> str:
    """Empty if this user does not wait."""
    return next((label for label, each in waiting(table).items() if each.account == account), "")


def knock(table: Table, account: str, name: str) -> None:
    """Without a name, the user stops waiting. A character who exists is never given without the GM's word."""
    table.campaign.delete(Knock, label_of(table, account))
    if not name or is_let_in(table, account):
        return
    if (seat := _character(table, name)) is None and table.settings.admits_all:
        _give(table, account, applicants.welcome(table, name))
        return
    if len(waiting(table)) >= limits.KNOCKS:
        raise Refusal("Too many people are waiting to be let in. Tell the GM.")
    name = name if seat is None else table.roster.name(seat)
    taken = {each.casefold() for each in all_waiting(table)}
    label = next(each for each in applicants.numbered(name) if each.casefold() not in taken)
    table.campaign.put(Knock(account, name), label)
    table.report.note(doubt(table, label) or f"{request(table, label)} F2 or /admit lets them in.")


def request(table: Table, label: str) -> str:
    """What this user asks, and anything that the GM should know before answering."""
    name = waiting(table)[label].name
    seat, who = table.roster.exactly(name), "Someone" if label == name else f"Someone ({revealed(label)})"
    asks = f"{who} asks to play {revealed(name)}" + (", who is new here." if seat is None else ".")
    return f"{asks} {_rival(table, label)}".strip()


def doubt(table: Table, label: str) -> str:
    """Why /admit alone does not let this user in, if it does not."""
    if not _rival(table, label):
        return ""
    shown = revealed(label)
    return f"{request(table, label)} If that is right, use /admit {shown}. If not, use /admit none {shown}."


def seat_for(table: Table, label: str) -> Seat:
    name = waiting(table)[label].name
    return _character(table, name) or applicants.seat_as_new(table, name)


def answer(table: Table, label: str, seat: Seat | None) -> None:
    """Gives the user this seat, which any other page loses, or with None turns them away."""
    account = waiting(table)[label].account
    table.campaign.delete(Knock, label)
    if seat is not None:
        take_away(table, seat)
        _give(table, account, seat)


def holders(table: Table) -> dict[str, Seat]:
    """The seat of each account that has been let in."""
    return {account: table.roster[held.seat].id for account, held in table.campaign.all(Pass).items()}


def playing_without_a_page(table: Table, earlier: Container[Seat]) -> set[Seat]:
    """Of the people who have a bet at any table, have played tonight, or are known to have played `earlier`."""
    held = {*holders(table).values()}
    others = (player for player in table.roster.players() if not player.style and player.id not in held)
    return {each.id for each in others if each.played_tonight or each.id in earlier or table.where_staked(each.id)}


def take_away(table: Table, seat: Seat) -> None:
    for account, held in holders(table).items():
        if held == seat:
            table.campaign.delete(Pass, account)


def seat_of(table: Table, account: str) -> Seat | None:
    held = table.campaign.all(Pass).get(account)
    return table.roster[held.seat].id if held and _exists(table, held.seat) else None


def is_let_in(table: Table, account: str) -> bool:
    """Still so after the making of their player has been undone, unless the name is someone else's by now."""
    if not (held := table.campaign.all(Pass).get(account)):
        return False
    if _exists(table, held.seat):
        return not table.roster[held.seat].style
    return not table.roster.index.looking_like(held.name)


def seat_again(table: Table, account: str) -> Seat:
    """Makes anew the player of one who was let in, after an undo has unmade them."""
    make = applicants.welcome if table.settings.admits_all else applicants.seat_as_new
    _give(table, account, seat := make(table, table.campaign.get(Pass, account).name))
    return seat


def _give(table: Table, account: str, seat: Seat) -> None:
    table.campaign.put(Pass(seat, table.roster.name(seat)), account)


def _exists(table: Table, seat: Seat) -> bool:
    return str(table.roster[seat].id) in table.campaign.all(Player)


def _character(table: Table, name: str) -> Seat | None:
    """The player who has this name, or None if a new one can have it."""
    roster = table.roster
    if (seat := roster.exactly(name)) is not None and not roster[seat].style:
        return seat
    if not visible(name).strip():
        raise Refusal("A name needs a character that can be seen.")
    is_a_word_of_ours = is_reserved(name) or look(name) in (look(roster.dealer_name), look("none"))
    if is_a_word_of_ours or roster.index.looking_like(name):
        raise Refusal(f"The name {revealed(name)} is taken, or is too like one that is. Choose another.")
    return None


def _rival(table: Table, label: str) -> str:
    name, roster = waiting(table)[label].name, table.roster
    if (seat := roster.exactly(name)) in holders(table).values():
        return f"{revealed(name)} is already someone's, whose page would lose the seat."
    if seat in {roster[account.seat].id for account in table.campaign.all(Account).values()}:
        return f"{revealed(name)} is already someone's, in a chat or in Foundry."
    if sum(look(each.name) == look(name) for each in waiting(table).values()) > 1:
        return "So does someone else."
    return ""
