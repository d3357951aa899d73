"""Opens, checks and creates the SQLite file, and puts its faults into words."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from msgspec import DecodeError

from gm_tools.errors import Refusal

FORMAT = 1
APPLICATION_ID = b"GMTL"
BUSY_SECONDS = 10
# Checking every page takes time in proportion to size. In larger files, damage is reported when it is reached.
CHECKED_WHOLE_BELOW = 8_000_000

_SCHEMA = (
    "CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID",
    "CREATE TABLE records (kind TEXT, key TEXT, value BLOB NOT NULL, crc INTEGER NOT NULL,"
    " PRIMARY KEY (kind, key)) WITHOUT ROWID",
    "CREATE TABLE steps (id INTEGER PRIMARY KEY, at INTEGER NOT NULL, state TEXT NOT NULL, facts BLOB NOT NULL,"
    " facts_crc INTEGER NOT NULL, swap BLOB, swap_crc INTEGER)",
    "CREATE INDEX steps_by_state ON steps (state)",
    "CREATE TABLE heard (id INTEGER PRIMARY KEY, step INTEGER NOT NULL, marks BLOB NOT NULL)",
    f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}",
    f"PRAGMA user_version = {FORMAT}",
)


class Damaged(Exception):
    """The file is readable, but what it holds cannot be right."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a fault of storage into a refusal."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"Cannot use {path}: {error.strerror}. Nothing was changed.", gm_only=True) from error
    except (sqlite3.Error, DecodeError, UnicodeDecodeError, Damaged) as error:
        raise Refusal(_explain(path, getattr(error, "sqlite_errorname", "")), gm_only=True) from error


def _explain(path: Path, code: str) -> str:
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return f"Another program is holding {path}. Nothing was changed; try again."
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return f"Cannot save to {path}: the disk is full or failing. Nothing was changed; make room and try again."
    if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        return f"Cannot write to {path}: the file or its folder is read-only or missing. Nothing was changed."
    return f"{path} is damaged, and was left untouched. Open a backup or another campaign with --campaign."


def connect(path: Path, read: Callable[[sqlite3.Connection], object]) -> sqlite3.Connection:
    """`read` raises if what the file holds is damaged. It is tried before anything could be written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    has_log, is_new = _size(Path(f"{path}-wal")), not path.exists()
    # SQLite would open it, and leave files beside it that are still read-only once the campaign no longer is.
    if not (is_new or os.access(path, os.W_OK)):
        raise Refusal(_explain(path, "SQLITE_READONLY"), gm_only=True)
    if _size(path):
        _check(path, read)
    elif has_log and not is_new:
        # SQLite would delete the log, which is all that is left.
        raise Damaged
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        db.execute("PRAGMA synchronous = FULL")
        if not _format(db):
            _create(db)
        _switch_to_wal(db)
    except BaseException as error:
        db.close()
        # An empty file would keep the name taken. If it is busy, another gm-tools is filling it.
        if is_new and not _size(path) and getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
            path.unlink(missing_ok=True)
        raise
    return db


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _format(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version


def _create(db: sqlite3.Connection) -> None:
    db.execute("BEGIN IMMEDIATE")
    if not _format(db):
        for statement in _SCHEMA:
            db.execute(statement)
    db.execute("COMMIT")


def _switch_to_wal(db: sqlite3.Connection) -> None:
    try:
        db.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError as error:
        # SQLite does not wait here. Whoever holds the new file is another gm-tools, which makes the same switch.
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise


def _check(path: Path, read: Callable[[sqlite3.Connection], object]) -> None:
    # Closing a writable connection would fold a log that a crash left behind into the file.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    # SQLite refuses what `as_uri` makes of a Windows share.
    address = f"file:{quote(bytes(path), safe='')}?mode={mode}"
    with closing(sqlite3.connect(address, timeout=BUSY_SECONDS, uri=True)) as db:
        db.execute("BEGIN")
        try:
            application = db.execute("PRAGMA application_id").fetchone()[0]
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
                raise
            application = None
        # Reading has rolled back a creation that was killed halfway.
        if not (size := path.stat().st_size):
            return
        if application != int.from_bytes(APPLICATION_ID):
            raise Refusal(f"{path} is not a gm-tools campaign, or is damaged. It was left untouched.")
        if _format(db) > FORMAT:
            raise Refusal(f"{path} was saved by a newer gm-tools, and was left untouched. Upgrade to open it.")
        if size % db.execute("PRAGMA page_size").fetchone()[0] and mode == "rw":
            raise Damaged
        if size < CHECKED_WHOLE_BELOW and db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise Damaged
        db.execute("SELECT 1 FROM steps, heard LIMIT 0")
        read(db)
