"""A campaign's records in memory, with the latest changes listed so that they can be rolled back."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import AbstractContextManager
from typing import Any, TypeVar

from msgspec import json
from msgspec.structs import replace

from gm_tools.campaign.records import (
    KINDS,
    MAIN,
    Kept,
    OpenTable,
    Player,
    Progress,
    Record,
    RoundSideBets,
    Scratch,
    Seating,
    TableRecord,
    Totals,
)
from gm_tools.campaign.schema import Address
from gm_tools.campaign.storage import Damaged
from gm_tools.engine.deal import BACKING
from gm_tools.engine.requests import HOUSE, Seat
from gm_tools.errors import Refusal

K = TypeVar("K", bound=Kept)
T = TypeVar("T")
# An address, with the kind as a class.
Slot = tuple[type[Kept], str, str]


class Mark(int):
    """How many undoable changes had been made at some moment. `position` counts notes and scratch too."""

    position = 0


class _Records(dict[tuple[type[Kept], str], dict[str, Any]]):
    """The records of each kind and table, by key.

    Stored values stay `encoded` until their kind is asked for, since its module may not have been imported yet.
    """

    def __init__(self, encoded: dict[tuple[str, str], dict[str, bytes]]) -> None:
        self._encoded = encoded

    def __missing__(self, place: tuple[type[Kept], str]) -> dict[str, Any]:
        kind, table = place
        stored = {} if issubclass(kind, Scratch) else self._encoded.get((kind.__name__, table), {})
        records = self[place] = {key: json.decode(value, type=kind) for key, value in stored.items()}
        return records


class _Visit:
    """A stay at some table. It is a class because a command makes a dozen, and a generator is four times as slow."""

    def __init__(self, state: "State", table: str) -> None:
        self._state, self._table = state, table

    def __enter__(self) -> None:
        self._before, self._state.table = self._state.table, self._table

    def __exit__(self, *_: object) -> None:
        self._state.table = self._before


class State:
    """`table` names the table whose records are meant, for the kinds that each table has its own of."""

    def __init__(self) -> None:
        self.table = MAIN
        # Goes up whenever records change other than by `put`, which outdates whatever was worked out from them.
        self.epoch = 0
        self._worked_out: dict[tuple[str, Hashable], Any] = {}
        self._records = _Records({})
        # The same records, as each table sees them. A command looks here a hundred times.
        self._in_view: dict[str, dict[type[Kept], dict[str, Any]]] = {}
        self._journal: list[tuple[Slot, Kept | None]] = []
        # How much of the journal is in steps already.
        self._saved_up_to = 0
        self._undoable_changes = 0

    def get(self, kind: type[K], key: str = "") -> K:
        """The record, or one of defaults."""
        try:
            # The usual way through `all`, without the call: a whole round comes here over a thousand times.
            records: Mapping[str, K] = self._in_view[self.table][kind]
        except KeyError:
            records = self.all(kind)
        return records.get(key) or kind()

    def all(self, kind: type[K]) -> Mapping[str, K]:
        try:
            return self._in_view[self.table][kind]
        except KeyError:
            records = self._in_view.setdefault(self.table, {})[kind] = self._records[kind, self._table_for(kind)]
            return records

    def put(self, record: Kept, key: str = "") -> None:
        self.set((type(record), self.table if isinstance(record, TableRecord) else "", key), record)

    def update(self, kind: type[K], key: str = "", /, **changes: object) -> None:
        self.put(replace(self.get(kind, key), **changes), key)

    def delete(self, kind: type[Kept], key: str = "") -> None:
        if key in self.all(kind):
            self.set((kind, self._table_for(kind), key), None)

    def find(self, slot: Slot) -> Kept | None:
        kind, table, key = slot
        return self._records[kind, table].get(key)

    def set(self, slot: Slot, record: Kept | None) -> None:
        kind, table, key = slot
        records = self._records[kind, table]
        if (before := records.get(key)) != record:
            self._journal.append((slot, before))
            self._undoable_changes += issubclass(kind, Record)
            self._worked_out.clear()
            if record is None:
                del records[key]
            else:
                records[key] = record

    def until_changed(self, question: Hashable, work_out: Callable[[], T]) -> T:
        """The answer to a question about the current table, which is remembered until any record changes."""
        if (key := (self.table, question)) not in self._worked_out:
            self._worked_out[key] = work_out()
        answer: T = self._worked_out[key]
        return answer

    def mark(self) -> Mark:
        mark = Mark(self._undoable_changes)
        mark.position = len(self._journal)
        return mark

    def roll_back(self, mark: int) -> None:
        """Takes back every change since `mark()` gave this, or with 0 all of the transaction's."""
        position, changes = mark.position if isinstance(mark, Mark) else mark, self._undoable_changes
        taken_back = self._journal[position:]
        for slot, before in reversed(taken_back):
            self.set(slot, before)
        del self._journal[position:]
        self._undoable_changes = changes - sum(issubclass(slot[0], Record) for slot, _ in taken_back)
        self._saved_up_to = min(self._saved_up_to, position)
        if self._undoable_changes != changes:
            self.epoch += 1

    def tables(self) -> list[str]:
        """Main, and then the others in the order of their opening."""
        if not (others := self.all(OpenTable)):
            return [MAIN]
        return [MAIN, *sorted(others, key=lambda name: (others[name].order, name))]

    def at(self, table: str) -> AbstractContextManager[None]:
        """Makes another table the current one for a while."""
        return _Visit(self, table)

    def open_table(self, name: str) -> None:
        """Adds a table, unless it is there. It does not become the current one."""
        if name not in self.tables():
            last = max((other.order for other in self.all(OpenTable).values()), default=0)
            self.put(OpenTable(last + 1), name)

    def remove_table(self) -> None:
        """Removes the current table with all its records. The step that does so belongs to main."""
        if self.table == MAIN:
            raise Refusal(f"The table {MAIN} cannot be removed.")
        if self.get(Seating).bets or self.get(Progress).open:
            raise Refusal(f"There is still money on the table {self.table}.")
        for kind in KINDS.values():
            if issubclass(kind, TableRecord):
                for key in [*self.all(kind)]:
                    self.delete(kind, key)
        self.delete(OpenTable, self.table)
        self.epoch += 1

    def staked_players(self, *, or_backed: bool = False) -> frozenset[Seat]:
        """Those who have bets at the current table or money on its round, and if asked those whom a bet backs."""
        bets, progress = self.get(Seating).bets, self.get(Progress)
        seats = [bet.who for bet in bets]
        if progress.open:
            seats += (*progress.paid, *self.get(RoundSideBets).backers)
        if or_backed:
            seats += (bet.number or HOUSE for bet in bets if bet.wager == BACKING)
        return frozenset(seat for seat in seats if seat > HOUSE)

    def where_staked(self, seat: Seat) -> str | None:
        for table in self.tables():
            with self.at(table):
                if seat in self.staked_players():
                    return table
        return None

    def load(self, stored: Iterable[tuple[Address, bytes]]) -> None:
        """Replaces everything but scratch, and raises if the records cannot be right."""
        encoded: dict[tuple[str, str], dict[str, bytes]] = {}
        for (name, table, key), value in stored:
            encoded.setdefault((name, table), {})[key] = value
        scratch = {place: kept for place, kept in self._records.items() if issubclass(place[0], Scratch)}
        self._records, self._in_view = _Records(encoded), {}
        self._records.update(scratch)
        self._forget_changes()
        self.epoch += 1
        self._worked_out.clear()
        for name, table in [*encoded]:
            if name in KINDS:
                # Damage is found now, and not in the middle of play.
                self.find((KINDS[name], table, ""))
        if sum(player.net for player in self.all(Player).values()) + self.get(Totals).pot:
            raise Damaged

    def _changed_since(self, position: int, base: type[Kept]) -> dict[Slot, Kept | None]:
        """Each changed record of this sort, as it was before."""
        return {slot: before for slot, before in reversed(self._journal[position:]) if issubclass(slot[0], base)}

    def _forget_changes(self) -> None:
        self._journal.clear()
        self._undoable_changes = self._saved_up_to = 0

    def _table_for(self, kind: type[Kept]) -> str:
        return self.table if issubclass(kind, TableRecord) else ""
