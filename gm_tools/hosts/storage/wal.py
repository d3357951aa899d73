"""The write-ahead log, `NAME.db-wal`, in which a campaign that was saved in WAL mode can have a whole night.

SQLite would lay a log over whatever file has the name. Nothing in the log names its file, so the history must show it.
"""

import sqlite3
import struct
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from gm_tools.campaign import schema
from gm_tools.hosts.storage import pages

ENDING = "-wal"
INDEX_ENDING = "-shm"
_HEADER = struct.Struct(">8xI4x8s8x")
_FRAME = struct.Struct(">II8s8x")
_REVISION = "SELECT coalesce(max(value), 0) FROM counters WHERE name = 'revision'"
_LAST_STEP = "SELECT id, {} FROM steps WHERE id <= ? ORDER BY id DESC LIMIT 1"


class _History(NamedTuple):
    """How far a campaign has come, and whether /backup made its file."""

    revision: int
    last_step: tuple[int, ...] | None
    is_backup: bool


def fits(path: Path) -> bool:
    """Whether the log beside the file goes on from it. A file that cannot be read without the log needs it."""
    log = pages.beside(path, ENDING)
    if not (alone := _look(path, "immutable=1")):
        return True
    if not pages.is_in_wal_mode(pages.first_two(path)[0]):
        return False
    merged = _look(path, "mode=ro", alone.last_step[0] if alone.last_step else 0)
    if not merged or merged.last_step != alone.last_step:
        return False
    if alone.revision == merged.revision:
        # The log has been written into the file, though perhaps not all of it.
        return True
    # A backup from before the log's first command is the very state that the log goes on from.
    is_restored = alone.is_backup and max(path.stat().st_mtime, path.stat().st_ctime) > log.stat().st_mtime
    return alone.revision == starts_from(log) and not is_restored


def starts_from(log: Path) -> int | None:
    """The campaign's revision before the log's first command."""
    content = pages.read(log)
    if len(content) < _HEADER.size:
        return None
    page_size, salt = _HEADER.unpack_from(content)
    written: dict[int, bytes] = {}
    for at in range(_HEADER.size, len(content) - _FRAME.size, _FRAME.size + page_size):
        number, ends_commit, frame_salt = _FRAME.unpack_from(content, at)
        if frame_salt != salt:
            break
        written[number] = content[at + _FRAME.size : at + _FRAME.size + page_size]
        # A commit of counters alone leaves the revision as it was.
        if ends_commit and pages.COUNTERS in written and len(written) > 1:
            return pages.revision(written[pages.COUNTERS]) - 1
    return None


def _look(path: Path, option: str, up_to: int = 2**62) -> _History | None:
    """The history up to a step, as SQLite reads it with this option. None if the file cannot be read so."""
    try:
        with closing(sqlite3.connect(pages.address(path, option), uri=True)) as db:
            last_step = _LAST_STEP.format("at, facts_crc" if schema.format_of(db) == 1 else "table_name")
            revision, step = db.execute(_REVISION).fetchone()[0], db.execute(last_step, (up_to,)).fetchone()
            # A backup starts its schema's count afresh.
            return _History(revision, step, is_backup=db.execute("PRAGMA schema_version").fetchone()[0] == 1)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
            return None
        raise
