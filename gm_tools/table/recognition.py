"""Who a name in chat is: a player for sure, or only someone like a player, which is for the GM to say."""

from functools import lru_cache

from msgspec import Struct

from gm_tools import limits
from gm_tools.engine.requests import HOUSE, Seat
from gm_tools.spelling import exact, halves, revealed, without_world
from gm_tools.table.name_index import NameIndex
from gm_tools.table.roster import Nick, Roster
from gm_tools.table.table import Table


class Recognition(Struct, frozen=True):
    """The one seat that a name is sure to be, or else all that it resembles. The dealer's name is the House's."""

    seats: list[Seat]
    is_sure: bool = False


def recognise(roster: Roster, speaker: str) -> Recognition:
    if claimants := roster.claimants(speaker):
        return Recognition(claimants)
    who = _recognise(roster, speaker, roster.edition)
    is_visitor = "@" in speaker and who.seats == [roster.visitor(speaker)]
    return Recognition(who.seats, True) if is_visitor else who


# A log has the same few speakers over and over.
@lru_cache(maxsize=2048)
def _recognise(roster: Roster, speaker: str, _edition: object) -> Recognition:
    index, dealers = roster.index, _index_of_dealer(roster.dealer_name)
    like_dealer = dealers.resembling(speaker)
    if dealers.named(speaker) or (like_dealer and _has_alias(roster, HOUSE, speaker)):
        return Recognition([HOUSE], True)
    for form in (speaker, speaker.replace("@", "-")):
        if (seat := roster.exactly(form)) is not None:
            rivals = _rivals(roster, seat, form)
            return Recognition(sorted({seat, *rivals}), not rivals)
    if parts := halves(speaker):
        named = {seat for part in parts for seat in index.named(part) | dealers.named(part)}
        if len(named) == 1 and _is_tied_to_no_other(roster, min(named), parts):
            return Recognition([*named], True)
        alike = {seat for part in parts for seat in index.resembling(part)}
        return Recognition(sorted(named or alike | index.looking_like(speaker)))
    return Recognition(sorted(index.resembling(speaker) | like_dealer))


def learn(table: Table, speaker: str, seat: Seat) -> None:
    """Keeps a name that has counted for a player as their alias, unless it would fit another just as well."""
    roster, player = table.roster, table.roster[seat]
    if roster.claimants(speaker)[:1] == [seat]:
        table.campaign.delete(Nick, exact(speaker))
        if roster.exactly(speaker) == seat:
            return
    fits = roster.index.meant_by(speaker) | roster.index.with_initials(speaker)
    is_shared = seat in fits and len(fits) > 1
    is_anothers = roster.exactly(speaker) not in (None, seat)
    if is_shared or is_anothers or _has_alias(roster, seat, speaker) or len(speaker) > limits.NAME_LENGTH:
        return
    # Whispers go to the last alias, which must be a name that the chat can deliver to.
    address = (player.name, *player.aliases)[-1]
    if "@" in speaker and exact(without_world(speaker)) == exact(address):
        aliases = (*player.aliases, speaker)
    elif not player.aliases and (halves(speaker) or "." in speaker):
        aliases = (speaker, address)
    else:
        aliases = (speaker, *player.aliases)
    roster.update(seat, aliases=aliases)
    table.report.note(f"{revealed(speaker)} now stands for {player.name}.")


@lru_cache(maxsize=1)
def _index_of_dealer(name: str) -> NameIndex:
    index = NameIndex()
    index.put(HOUSE, (name,) if name else ())
    return index


def _has_alias(roster: Roster, seat: Seat, name: str) -> bool:
    return exact(name) in map(exact, roster[seat].aliases)


def _rivals(roster: Roster, seat: Seat, speaker: str) -> set[Seat]:
    """Whom to ask about although the name is this player's, or nobody if there is no doubt."""
    if _has_alias(roster, seat, speaker):
        # Initials that once fitted one player may fit a later one too.
        return roster.index.with_initials(speaker) - {seat}
    # A player who is known to come from another world is shown with it, so this may be a namesake from ours.
    is_visitor = any(exact(without_world(alias)) == exact(speaker) for alias in roster[seat].aliases)
    return {seat} if is_visitor else set()


def _is_tied_to_no_other(roster: Roster, seat: Seat, parts: tuple[str, ...]) -> bool:
    """Once Mira Vale is known to be Sam's, `Mira Vale (Eve)` is in doubt."""
    both_fit = all(roster.exactly(part) == seat for part in parts)
    return both_fit or set(map(exact, roster[seat].aliases)) <= set(map(exact, parts))
