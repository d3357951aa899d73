"""A campaign: its records, changed in transactions and saved as steps that can be undone and redone."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from msgspec import Raw, json

from gm_tools.campaign import format_1, schema
from gm_tools.campaign.heard import HeardChat
from gm_tools.campaign.history import DONE, NOTE, UNDONE, Change, Entry, History, Step
from gm_tools.campaign.records import MAIN, Kept, Note, OpenTable, Record, Scratch, Settings, StepSummary, TableCounter
from gm_tools.campaign.reversal import Reversal, note_touches
from gm_tools.campaign.state import Slot, State
from gm_tools.campaign.storage import Storage

_COUNTED_FOR_EACH_TABLE = ("exposures", "request")


class Campaign(State):
    """It takes charge of `storage`: an empty one becomes a new campaign, and one of an older format is converted."""

    def __init__(self, storage: Storage) -> None:
        super().__init__()
        self.storage = storage
        self._counters: dict[str, int] = {}
        self._saved_counters: dict[str, int] = {}
        self._stale = True
        try:
            self._open()
        except BaseException:
            storage.close()
            raise

    def close(self) -> None:
        self.storage.close()

    @property
    def heard(self) -> HeardChat:
        return HeardChat(self.storage.db)

    def counter(self, name: str) -> int:
        """Counters only go up: undo leaves them alone."""
        if key := self._table_counter(name):
            return self.get(TableCounter, key).value
        return self._counters.get(name, 0)

    def count(self, name: str) -> int:
        if key := self._table_counter(name):
            self.put(TableCounter(value := self.counter(name) + 1), key)
        else:
            value = self._counters[name] = self._counters.get(name, 0) + 1
        return value

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Holds the write lock, catches up with other processes, and stores everything or nothing."""
        self._journal[:] = [change for change in self._journal if not issubclass(change[0][0], Scratch)]
        with self.storage.explained():
            try:
                self._begin()
                written = self.storage.db.total_changes
                yield
                if self.storage.db.total_changes != written:
                    self.count("revision")
                self._commit()
            except BaseException as error:
                self.roll_back(0)
                self._counters = dict(self._saved_counters)
                # An interrupt can land anywhere, even just after the commit.
                self._stale = self._stale or not isinstance(error, Exception)
                self.storage.db.rollback()
                raise

    def is_behind(self) -> bool:
        """Whether another process has stored something since the last transaction."""
        with self.storage.explained():
            return schema.read_counters(self.storage.db) != self._saved_counters

    def save_step(self, summary: StepSummary, now: float) -> int:
        """Stores what has changed as one step of the current table, and gives its id."""
        table, history = self._table_of_step(), History(self.storage.db)
        changed, before_touches = self._unsaved(), len(self._journal)
        touched = dict(changed)
        if table != MAIN:
            # The table must not be undone from under its own steps.
            touched.setdefault((OpenTable, "", table), self.get(OpenTable, table))
        note_touches(self, touched, table)
        changed |= self._changed_since(before_touches, Record)
        written = self._write(changed)
        history.end_redoing(table)
        settings = changed.get((Settings, "", ""), self.get(Settings)) or Settings()
        if isinstance(settings, Settings) and settings.currency != self.get(Settings).currency:
            history.end_redoing_everywhere()
        changes = [_change(slot, before, written) for slot, before in (touched | changed).items()]
        self._saved_up_to = len(self._journal)
        return history.add(DONE, Entry(int(now), table, summary, changes))

    def save_without_step(self) -> None:
        """Stores what has changed as the state that the history starts from."""
        self._write(self._unsaved())
        self._saved_up_to = len(self._journal)

    def save_note(self, line: str, now: float) -> None:
        """Adds a line to the history that cannot be undone, such as that of an undo."""
        History(self.storage.db).add(NOTE, Entry(int(now), self._table_of_step(), StepSummary(line), []))

    def undo(self) -> StepSummary | None:
        """Takes back the current table's latest step, if it has one. A refusal changes nothing."""
        return self._reverse(History(self.storage.db).to_undo(self.table), forward=False)

    def redo(self) -> StepSummary | None:
        return self._reverse(History(self.storage.db).to_redo(self.table), forward=True)

    def steps(self, count: int) -> list[Step]:
        """The latest steps of all tables, the oldest first."""
        return History(self.storage.db).latest(count)

    def done_steps(self, count: int) -> frozenset[int]:
        """The ids of those among the latest steps that are done. Unlike `steps`, it unpacks nothing."""
        return History(self.storage.db).done_among_latest(count)

    def _table_counter(self, name: str) -> str:
        """Those of other tables are notes, so that the counters stay on one page however many tables come and go."""
        return f"{name} {self.table}" if self.table != MAIN and name in _COUNTED_FOR_EACH_TABLE else ""

    def _table_of_step(self) -> str:
        return self.table if self.table in self.all(OpenTable) else MAIN

    def _unsaved(self) -> dict[Slot, Kept | None]:
        changed = self._changed_since(self._saved_up_to, Record)
        return {slot: before for slot, before in changed.items() if before != self.find(slot)}

    def _write(self, slots: Iterable[Slot]) -> dict[schema.Address, bytes]:
        """Stores these records as they are now, and gives their JSON."""
        values = {(slot[0].__name__, slot[1], slot[2]): json.encode(self.find(slot)) for slot in slots}
        schema.write_records(self.storage.db, values)
        return values

    def _reverse(self, number: int | None, *, forward: bool) -> StepSummary | None:
        if number is None:
            return None
        history, mark = History(self.storage.db), self.mark()
        entry = history.entry(number)
        try:
            Reversal(self, history, entry, forward=forward).perform()
        except Exception:
            self.roll_back(mark)
            raise
        self._write(self._changed_since(mark.position, Record))
        history.set_state(number, DONE if forward else UNDONE)
        self._saved_up_to = len(self._journal)
        self.epoch += 1
        return entry.summary

    def _open(self) -> None:
        """Takes the write lock only if there is something to write."""
        db = self.storage.db
        with self.storage.explained():
            db.execute("BEGIN")
            if schema.format_of(db) == schema.FORMAT:
                self._load()
            db.execute("COMMIT")
        if self._stale:
            with self.transaction():
                pass

    def _begin(self) -> None:
        self._stale = self.storage.begin() or self._stale
        while self._stale and schema.format_of(self.storage.db) < schema.FORMAT:
            self._bring_up_to_date()
            self.storage.begin()
        if self._stale or schema.read_counters(self.storage.db) != self._saved_counters:
            revision = self.counter("revision")
            self._load()
            if self.counter("revision") < revision:
                path = self.storage.path
                self.storage.notes.append(
                    f"{path} has been replaced by a file with a shorter history. Play goes on in that."
                )

    def _bring_up_to_date(self) -> None:
        """A commit of its own, so that it stands whatever becomes of the input."""
        db = self.storage.db
        if not (old_format := schema.format_of(db)):
            schema.create(db)
            self.storage.commit(has_changed=False)
            return
        check(db)
        kept = self.storage.keep_old_format(old_format)
        format_1.convert(db)
        self.storage.commit(has_changed=True)
        self.storage.notes.append(f"The campaign has been converted to a newer format. The old file is kept as {kept}.")
        self.storage.give_back_room()

    def _commit(self) -> None:
        db = self.storage.db
        if notes := self._changed_since(0, Note):
            self._write(notes)
            # Other windows catch up when a counter has moved.
            self.count("notes")
        if changed := self._counters.items() - self._saved_counters.items():
            db.executemany("REPLACE INTO counters VALUES (?, ?)", changed)
        self.storage.commit(has_changed=bool(changed))
        self._saved_counters = dict(self._counters)
        self._forget_changes()

    def _load(self) -> None:
        self._stale = True
        self.load(schema.read_records(self.storage.db))
        self._counters = schema.read_counters(self.storage.db)
        self._saved_counters = dict(self._counters)
        self._stale = False


def _change(slot: Slot, before: Kept | None, written: Mapping[schema.Address, bytes]) -> Change:
    """A record that has not been written is as it was before."""
    kind, table, key = slot
    was = json.encode(before)
    return Change(kind.__name__, table, key, Raw(was), Raw(written.get((kind.__name__, table, key), was)))


def check(db: sqlite3.Connection) -> None:
    """Raises if a campaign's records are damaged, in this format or an older one. It writes nothing."""
    is_old = schema.format_of(db) < schema.FORMAT
    db.execute("SELECT 1 FROM steps, heard LIMIT 0" if is_old else "SELECT 1 FROM steps, heard, blocks LIMIT 0")
    schema.read_counters(db)
    State().load(format_1.read_records(db) if is_old else schema.read_records(db))
