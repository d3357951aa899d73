"""One character's reading of another: how good their hand is, and whether they cheat."""

from gm_tools.campaign.records import Record, Round, TableRecord
from gm_tools.campaign.store import Campaign
from gm_tools.engine.requests import HOUSE, Event, Seat, owner_of
from gm_tools.errors import Refusal
from gm_tools.table import past, tells
from gm_tools.table.table import Table

INSIGHT, DECEPTION = "insight", "deception"
HONEST, CHEATING, LOADED = "honest", "cheating", "loaded"
MISLED_BY = 5
_MISLED_TO_SUSPECT_ONE_TIME_IN = 3


class Reading(TableRecord, frozen=True):
    """Kept under `READER/OTHER`, for the round of this number. The reader `suspects` a cheat, perhaps wrongly.

    `found` is what the reader was told, such as `strong` and `honest`.
    """

    round: int = 0
    suspects: bool = False
    is_true: bool = False
    found: tuple[str, ...] = ()


class SeenLoaded(Record, frozen=True):
    """What the dice favoured when a reader saw through them, kept under `READER/OTHER` from round to round."""

    favours: str = ""

    def players_named(self, key: str) -> tuple[Seat, ...]:
        return tuple(map(int, key.split("/")))


def pool_seen_dice(campaign: Campaign, gone: Seat, kept: Seat) -> None:
    """Two players have become one, both as a reader and as the owner of loaded dice."""
    for key, seen in [*campaign.all(SeenLoaded).items()]:
        if gone in (pair := seen.players_named(key)):
            campaign.delete(SeenLoaded, key)
            campaign.put(seen, "/".join(str(kept if seat == gone else seat) for seat in pair))


def reading(table: Table, reader: Seat, other: Seat) -> Reading | None:
    """That of the latest round, if there was one."""
    kept = table.campaign.get(Reading, f"{reader}/{other}")
    return kept if kept.round and kept.round == table.campaign.get(Round).number else None


def has_learned(table: Table, reader: Seat, other: Seat) -> bool:
    """Whether insight has shown the reader a cheat of this round, or the loaded dice that are still in use."""
    found, favours = reading(table, reader, other), table.cheats.loaded(other)
    if found and found.is_true and found.suspects:
        return True
    return bool(favours) and table.campaign.get(SeenLoaded, f"{reader}/{other}").favours == favours


def readings(table: Table) -> dict[tuple[Seat, Seat], Reading]:
    """Those of the latest round, by reader and other."""
    number, kept = table.campaign.get(Round).number, table.campaign.all(Reading)
    pairs = ((key.partition("/"), each) for key, each in kept.items() if each.round == number)
    return {(int(reader), int(other)): each for (reader, _, other), each in pairs}


def whispers(table: Table) -> list[Event]:
    """What was whispered of the latest round's readings."""
    return [_whisper(*pair, what) for pair, each in readings(table).items() for what in each.found]


def _whisper(reader: Seat, other: Seat, what: str) -> Event:
    return Event(f"reads-{what}", {"who": other}, to=reader)


def misdeeds(table: Table, seat: Seat) -> list[str]:
    """What there is to find out about this seat in the latest round."""
    has_cheated = any(cheat.who == seat for cheat in table.cheats.of_round())
    return [what for what, holds in ((CHEATING, has_cheated), (LOADED, table.cheats.loaded(seat))) if holds]


def may_read(table: Table, reader: Seat, other: Seat) -> bool:
    try:
        _check_may_read(table, reader, other)
    except Refusal:
        return False
    return True


def read(table: Table, reader: Seat, other: Seat, given_total: int | None = None) -> None:
    """Whispers what the reader makes of the other. Once the other's play is over, there is only conduct to read."""
    _check_may_read(table, reader, other)
    total, against = table.checks.secret_total(reader, INSIGHT, given_total), table.checks.passive(other, DECEPTION)
    is_true, is_misled = total >= against, total <= against - MISLED_BY
    hand, conduct = (_hand(table, other), misdeeds(table, other)) if is_true or is_misled else ("", [])
    if is_misled:
        hand, conduct = _falsified(table, hand, conduct)
    found = [*filter(None, [hand]), *(conduct or [HONEST])] if is_true or is_misled else ["nothing"]
    for what in found:
        table.report.add(_whisper(reader, other, what))
    if is_true or is_misled:
        tells.earn(table, reader, other, is_true=is_true)
    key = f"{reader}/{other}"
    table.campaign.put(Reading(table.campaign.get(Round).number, bool(conduct), is_true, tuple(found)), key)
    if is_true and LOADED in conduct:
        table.campaign.put(SeenLoaded(table.cheats.loaded(other)), key)
    verdict = "reads the truth" if is_true else "is misled" if is_misled else "learns"
    checked = f"{table.roster.name(reader)} has {total} for insight against {table.roster.name(other)}'s {against}"
    table.report.note(f"{checked}, and {verdict}{':' if is_true or is_misled else ''} {', '.join(found)}.")


def _check_may_read(table: Table, reader: Seat, other: Seat) -> None:
    name, run = table.roster.name, past.changeable_round(table)
    if reader in (other, HOUSE):
        raise Refusal("Insight is one player's reading of someone else.")
    if other != HOUSE and other not in run.round.order:
        raise Refusal(f"{name(other)} has no hand in this round.")
    if reading(table, reader, other):
        raise Refusal(f"{name(reader)} has tried to read {name(other)} in this round already.")


def _hand(table: Table, seat: Seat) -> str:
    """Empty for a seat that has nothing left to play for."""
    if not table.dealer.in_round or table.dealer.awaits_verdict:
        return ""
    # Imported here, so that start-up does not wait for it.
    from gm_tools.analysis.strength import strength

    run = table.dealer.run
    is_in = seat in map(owner_of, run.round.still_in) or (
        seat == HOUSE and not run.game.has_equal_antes(run.deal.rules)
    )
    return strength(run, table.dealer.progress.faces, seat) if is_in else ""


def _falsified(table: Table, hand: str, conduct: list[str]) -> tuple[str, list[str]]:
    """The hand is always wrong, and a cheat always seems honest. With no hand to misread, the honest seem to cheat."""
    from gm_tools.analysis.strength import STRENGTHS

    random = table.chance.stream("checks")
    suspects = not conduct and not (hand and random.randrange(_MISLED_TO_SUSPECT_ONE_TIME_IN))
    false_hand = random.choice([each for each in STRENGTHS if each != hand]) if hand else ""
    return false_hand, [random.choice((CHEATING, LOADED))] if suspects else []
