"""Takes one table's step back, or brings it back, unless that would spoil what another table has done."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from msgspec import Raw, json

from gm_tools.campaign import tallies
from gm_tools.campaign.history import Entry, History
from gm_tools.campaign.records import (
    KINDS,
    MAIN,
    Kept,
    LastTouch,
    Player,
    Progress,
    RoundSideBets,
    Seating,
    Settings,
    TableRecord,
    Totals,
)
from gm_tools.campaign.state import Slot, State
from gm_tools.errors import Refusal
from gm_tools.spelling import exact

_STEPS_SEARCHED = 100
_CALLED = {
    "Settings": "the settings",
    "HouseRules": "the house rules",
    "OwnSheet": "the game {key}",
    "Macro": "the macro {key}",
    "Account": "who plays whom",
    "OpenTable": "the table {key}",
}
# For each record, the value that it is taken from and the one that it is taken to.
Sides = dict[Slot, tuple[Kept | None, Kept | None]]


def note_touches(state: State, slots: Iterable[Slot], table: str) -> None:
    """Records that the step being saved at `table` is the latest to have touched these."""
    has_touches = bool(state.all(LastTouch))
    for slot in slots:
        if (has_touches or table != _home(slot)) and not tallies.is_tally(slot):
            state.set(_touch_slot(slot), None if table == _home(slot) else LastTouch(table))


@cache
def _decoder(kind: type[Kept]) -> Callable[[Raw], Kept | None]:
    return json.Decoder(kind | None).decode


def _touch_slot(slot: Slot) -> Slot:
    kind, table, key = slot
    return LastTouch, "", f"{kind.__name__}/{table}/{key}"


def _home(slot: Slot) -> str:
    """The table that is taken to have touched a record, so that a campaign with one table stores no touches."""
    return slot[1] or MAIN


class Reversal:
    """One undo, or with `forward` one redo. After a refusal, the caller rolls back what was changed."""

    def __init__(self, state: State, history: History, entry: Entry, *, forward: bool) -> None:
        self._state, self._history, self._entry, self._forward = state, history, entry, forward
        self._sides: Sides = {}
        for change in entry.changes:
            if not (kind := KINDS.get(change.kind)):
                raise Refusal("That step was made by a newer gm-tools. Upgrade to undo or redo it.")
            decode = _decoder(kind)
            before, after = decode(change.before), decode(change.after)
            self._sides[kind, change.table, change.key] = (before, after) if forward else (after, before)

    def perform(self) -> None:
        state, had_money = self._state, self._state.get(Totals).has_money
        shared = {*filter(tallies.is_tally, self._sides)}
        guarded = [slot for slot in self._sides if slot[0] is not LastTouch and slot not in shared]
        players = [slot for slot in guarded if slot[0] is Player]
        # A refusal names a player if it can.
        for slot in dict.fromkeys((*players, *guarded)):
            self._check_untouched(slot)
        for slot, (start, end) in self._sides.items():
            state.set(slot, self._shifted(slot, start, end) if slot in shared else end)
        if state.tables()[1:] or state.all(LastTouch):
            self._check_currency(had_money)
            self._check_stakes()
            for slot in players:
                self._check_player(slot)

    def _check_untouched(self, slot: Slot) -> None:
        touch, here = _touch_slot(slot), self._entry.table
        found = self._state.find(touch)
        expected = self._sides[touch][0] if touch in self._sides else None if here == _home(slot) else LastTouch(here)
        if not self._forward and found != expected:
            raise self._changed(slot, found.table if isinstance(found, LastTouch) else _home(slot))
        if self._forward and (found != expected or self._state.find(slot) != self._sides[slot][0]):
            raise self._changed(slot, self._other_table(slot))

    def _shifted(self, slot: Slot, start: Kept | None, end: Kept | None) -> Kept | None:
        try:
            result = tallies.shifted(slot[0], self._state.find(slot), start, end)
        except tallies.NoDifference:
            raise self._changed(slot, self._other_table(slot)) from None
        if isinstance(result, Player) and (result.purse or 0) < 0 and result != end:
            raise self._changed(slot, self._other_table(slot))
        return result

    def _check_currency(self, had_money: bool) -> None:
        start, end = (side or Settings() for side in self._sides.get((Settings, "", ""), (None, None)))
        assert isinstance(start, Settings) and isinstance(end, Settings)
        elsewhere = [table for table in self._state.get(Totals).money_moved_at if table != self._entry.table]
        if start.currency != end.currency and had_money and elsewhere:
            raise self._refusal(f"money has been moved in this currency at the table {elsewhere[0]}")

    def _check_stakes(self) -> None:
        state, here = self._state, self._entry.table
        with state.at(here):
            ours = state.staked_players()
        for table in state.tables():
            with state.at(table):
                if table != here and (both := ours & state.staked_players()):
                    name = state.all(Player)[str(min(both))].name
                    raise self._refusal(f"{name} now has stakes at the table {table}")
                if table != here and any((KINDS[kind], "", key) in self._sides for kind, key in self._held(table)):
                    raise self._refusal(f"a thing that it changed is now staked at the table {table}")

    def _held(self, table: str) -> Iterator[tuple[str, str]]:
        """The shared records at stake at `table`, which is the current one, but not in a round that the step played."""
        in_round = self._state.get(Progress).open and (Progress, table, "") not in self._sides
        for kind in KINDS.values():
            if issubclass(kind, TableRecord):
                for record in self._state.all(kind).values():
                    yield from record.holds(in_round=in_round)

    def _check_player(self, slot: Slot) -> None:
        """Another table can come to rely on a player, or take a name, without changing that player's record."""
        start, end = self._sides[slot]
        if not isinstance(end, Player):
            self._check_unneeded(slot)
            return
        if isinstance(start, Player) and start.names == end.names:
            return
        names = {*map(exact, end.names)}
        for key, other in self._state.all(Player).items():
            theirs: Slot = (Player, "", key)
            if theirs not in self._sides and not names.isdisjoint(map(exact, other.names)):
                raise self._refusal(f"the name is now {other.name}'s, given at {_named(self._other_table(theirs))}")

    def _check_unneeded(self, slot: Slot) -> None:
        state, seat = self._state, int(slot[2])
        if any(seat in player.merged for player in state.all(Player).values()):
            return
        for kind in KINDS.values():
            for key, record in () if issubclass(kind, TableRecord) else state.all(kind).items():
                if seat in record.players_named(key):
                    raise self._changed(slot, self._other_table((kind, "", key)))
        for table in state.tables():
            with state.at(table):
                entered = (each.key for each in state.get(Seating).entrants)
                if seat in (*state.get(Progress).paid, *state.get(RoundSideBets).backers, *entered):
                    raise self._changed(slot, table)

    def _other_table(self, slot: Slot) -> str:
        """The last other table whose step has this record in it, or nothing if that was long ago."""
        kind, table, key = slot
        last = self._history.last_id()
        for number in range(last, max(last - _STEPS_SEARCHED, 0), -1):
            entry = self._history.entry(number)
            has_it = any((each.kind, each.table, each.key) == (kind.__name__, table, key) for each in entry.changes)
            if has_it and entry.table != self._entry.table:
                return entry.table
        return ""

    def _changed(self, slot: Slot, other_table: str) -> Refusal:
        kind, table, key = slot
        player = self._state.find(slot) or self._sides[slot][0] or self._sides[slot][1]
        if isinstance(player, Player):
            what = player.name if player.id else "the House's purse"
        elif table:
            what = f"the table {table}"
        else:
            what = _CALLED.get(kind.__name__, "something that the tables share").format(key=key)
        return self._refusal(f"since then, a step at {_named(other_table)} has involved {what}")

    def _refusal(self, cause: str) -> Refusal:
        return Refusal(f"Cannot {'redo' if self._forward else 'undo'} {self._entry.summary.line}: {cause}.")


def _named(table: str) -> str:
    return f"the table {table}" if table else "another table"
