"""The stored steps. Each is written once, as a block of its own, and later packed with its neighbours."""

import sqlite3
import zlib
from contextlib import suppress
from itertools import chain

from msgspec import Raw, Struct, json

from gm_tools.campaign.records import MAIN, StepSummary
from gm_tools.campaign.schema import checked, checksum
from gm_tools.campaign.storage import Damaged

# Larger blocks would pack tighter, but a step would take longer to reach.
BLOCK_BYTES = 96_000
# A large step has kept the table waiting long enough, so it lets more lie loose, for a small one to pack.
_LOOSE_BYTES, _LOOSE_STEPS = 6_000, 6
_WINDOW_BYTES = 1 << zlib.MAX_WBITS
# A step's state is stored as its place here. SQLite needs no bytes for a 0, or for the empty name of the main table.
STATES = ("done", "undone", "dropped", "note")
DONE, UNDONE, DROPPED, NOTE = range(len(STATES))


class Step(Struct, frozen=True):
    """An input in the history.

    `state` is done, undone, dropped (undone, and past redoing) or note (an undo or redo itself).
    """

    id: int
    at: int
    table: str
    state: str
    summary: StepSummary


class Change(Struct, frozen=True, array_like=True):
    """A record before and after a step, as JSON. It is `null` where there is none."""

    kind: str
    table: str
    key: str
    before: Raw
    after: Raw


class _Outline(Struct, frozen=True, array_like=True):
    """The start of an entry, which is all that a look at the history needs."""

    at: int
    table: str
    summary: StepSummary


class Entry(_Outline, frozen=True):
    """What a block holds for one step."""

    changes: list[Change]


def block_line(number: int, entry: bytes) -> bytes:
    return b"%d %s\n" % (number, entry)


def write_block(db: sqlite3.Connection, last_step: int, data: bytes, *, is_packed: bool) -> None:
    crc = checksum(data, last_step, int(is_packed))
    db.execute("INSERT INTO blocks VALUES (?, ?, ?, ?)", (last_step, is_packed, crc, data))


def packed(lines: bytes, after: bytes = b"") -> bytes:
    """Deflate data that goes on from the data of `after`. It is left without an end, so that more can follow."""
    packer = zlib.compressobj(wbits=-zlib.MAX_WBITS, zdict=after[-_WINDOW_BYTES:])
    return packer.compress(lines) + packer.flush(zlib.Z_SYNC_FLUSH)


def _lines_of(last_step: int, is_packed: int, crc: int, data: object) -> bytes:
    content = checked(data, crc, last_step, is_packed)
    return zlib.decompressobj(-zlib.MAX_WBITS).decompress(content) if is_packed else content


def _stored_name(table: str) -> str:
    return "" if table == MAIN else table


class History:
    """The steps in one database. It is made afresh for each use, and so never remembers what has been rolled back."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        # The entries of the block that was read last, by the digits of their numbers.
        self._block: dict[bytes, bytes] = {}

    def add(self, state: int, entry: Entry) -> int:
        row = self._db.execute("INSERT INTO steps VALUES (NULL, ?, ?)", (_stored_name(entry.table), state))
        number = row.lastrowid or 0
        line = block_line(number, json.encode(entry))
        write_block(self._db, number, line, is_packed=False)
        # An undo is slow, although its note is small.
        most_loose = BLOCK_BYTES if state == NOTE else min(_LOOSE_BYTES + _LOOSE_STEPS * len(line), BLOCK_BYTES)
        self._pack_if_over(most_loose, number)
        return number

    def latest(self, count: int) -> list[Step]:
        rows = self._db.execute("SELECT id, table_name, state FROM steps ORDER BY id DESC LIMIT ?", (count,))
        return [self._step(*row) for row in rows.fetchall()[::-1]]

    def to_undo(self, table: str) -> int | None:
        return self._one("SELECT max(id) FROM steps WHERE table_name = ? AND state = ?", _stored_name(table), DONE)

    def to_redo(self, table: str) -> int | None:
        return self._one("SELECT min(id) FROM steps WHERE table_name = ? AND state = ?", _stored_name(table), UNDONE)

    def set_state(self, number: int, state: int) -> None:
        self._db.execute("UPDATE steps SET state = ? WHERE id = ?", (state, number))

    def end_redoing(self, table: str) -> None:
        query = "UPDATE steps SET state = ? WHERE table_name = ? AND state = ?"
        self._db.execute(query, (DROPPED, _stored_name(table), UNDONE))

    def end_redoing_everywhere(self) -> None:
        self._db.execute("UPDATE steps SET state = ? WHERE state = ?", (DROPPED, UNDONE))

    def last_id(self) -> int:
        return self._one("SELECT max(id) FROM steps") or 0

    def entry(self, number: int) -> Entry:
        return json.decode(self._stored(number), type=Entry)

    def done_among_latest(self, count: int) -> frozenset[int]:
        query = "SELECT id FROM (SELECT id, state FROM steps ORDER BY id DESC LIMIT ?) WHERE state = ?"
        return frozenset(chain.from_iterable(self._db.execute(query, (count, DONE))))

    def _stored(self, number: int) -> bytes:
        if (digits := b"%d" % number) not in self._block:
            query = "SELECT * FROM blocks WHERE last_step >= ? ORDER BY last_step LIMIT 1"
            row = self._db.execute(query, (number,)).fetchone()
            lines = _lines_of(*row).split(b"\n") if row else ()
            self._block = dict([line.partition(b" ")[::2] for line in lines])
            if digits not in self._block:
                raise Damaged
        return self._block[digits]

    def _step(self, number: int, table: str, state: int) -> Step:
        entry = json.decode(self._stored(number), type=_Outline)
        if table != _stored_name(entry.table) or state not in range(len(STATES)):
            raise Damaged
        return Step(number, entry.at, entry.table, STATES[state], entry.summary)

    def _one(self, query: str, *values: object) -> int | None:
        found: int | None = self._db.execute(query, values).fetchone()[0]
        return found

    def _pack_if_over(self, most_loose: int, last_step: int) -> None:
        """Loose steps are added to the last packed block while that has room, so that each packing is small."""
        last_packed = self._one("SELECT max(last_step) FROM blocks WHERE is_packed") or 0
        if (self._one("SELECT sum(length(data)) FROM blocks WHERE last_step > ?", last_packed) or 0) < most_loose:
            return
        data = earlier = loose = b""
        for row in self._db.execute("SELECT * FROM blocks WHERE last_step >= ?", (last_packed,)).fetchall():
            # A damaged block must not stop play. Its steps are reported when they are reached.
            with suppress(Damaged):
                lines = _lines_of(*row)
                if row[0] != last_packed:
                    loose += lines
                elif len(lines) < BLOCK_BYTES:
                    data, earlier = row[-1], lines
        self._db.execute("DELETE FROM blocks WHERE last_step >= ?", (last_packed if data else last_packed + 1,))
        write_block(self._db, last_step, data + packed(loose, earlier), is_packed=True)
