"""Opens and checks the SQLite file, and puts its faults into words."""

import os
import random
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec import DecodeError

from gm_tools.campaign import schema, store
from gm_tools.campaign.storage import Damaged
from gm_tools.errors import Refusal, StorageRefusal
from gm_tools.hosts.storage import pages, side_files, wal

BUSY_SECONDS = 10
# Checking every page takes time in proportion to size. In larger files, damage is reported when it is reached.
CHECKED_WHOLE_BELOW = 8_000_000
_TRIES_AT_LEAVING_WAL = 20


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a fault of storage into a refusal."""
    try:
        yield
    except OSError as error:
        raise StorageRefusal(f"Cannot use {path}: {error.strerror}. Nothing was changed.", gm_only=True) from error
    except (sqlite3.Error, DecodeError, UnicodeDecodeError, Damaged) as error:
        raise StorageRefusal(_explain(path, getattr(error, "sqlite_errorname", "")), gm_only=True) from error


def _explain(path: Path, code: str) -> str:
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return f"Another program is holding {path}. Nothing was changed; try again."
    if code == "SQLITE_READONLY_DBMOVED":
        return (
            f"{path} has been moved, renamed or deleted. Nothing was changed. Put it back, open it where it is now "
            "with /campaign FILE.db, or save what is open with /backup."
        )
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return f"Cannot save to {path}: the disk is full or failing. Nothing was changed; make room and try again."
    if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        return f"Cannot write to {path}: the file or its folder is read-only or missing. Nothing was changed."
    return f"{path} is damaged, and was left untouched. Open a backup or another campaign with --campaign."


def fingerprint(path: Path) -> tuple[int, ...] | None:
    """What changes whenever the file is written or replaced, or None if it is gone."""
    try:
        found = path.stat()
    except FileNotFoundError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


def connect(path: Path, notes: list[str]) -> sqlite3.Connection:
    """Opens the campaign, or starts it. What the GM should be told is added to `notes`.

    What the file holds is checked before anything could be written.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    is_new = not path.exists()
    # SQLite would open it, and refuse only the first change.
    if not (os.access(path.parent, os.W_OK) and (is_new or os.access(path, os.W_OK))):
        raise Refusal(_explain(path, "SQLITE_READONLY"), gm_only=True)
    notes += side_files.set_aside_strangers(path)
    side_files.fetch_own(path)
    if pages.size(path):
        _check(path, is_thorough=True)
    elif pages.size(pages.beside(path, wal.ENDING)):
        # SQLite would delete the log, which is all that is left.
        raise Damaged
    try:
        return _open(path)
    except BaseException as error:
        # An empty file would keep the name taken. If it is busy, another gm-tools is filling it.
        if is_new and not pages.size(path) and getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
            path.unlink(missing_ok=True)
        raise


def reconnect(path: Path, notes: list[str]) -> sqlite3.Connection:
    """Opens whatever has the open campaign's name now. Mostly another window has written, so it must be quick."""
    if not pages.size(path):
        raise Damaged
    notes += side_files.set_aside_strangers(path)
    _check(path, is_thorough=False)
    return _open(path)


def _open(path: Path, tries: int = _TRIES_AT_LEAVING_WAL) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        # A commit is the removal of its journal, which only EXTRA syncs. A Mac's plain sync stops at the drive's cache.
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA fullfsync = ON")
        # No page may reach the file before the journal has the counters, by which it is recognized.
        db.execute("PRAGMA cache_spill = OFF")
        if not schema.format_of(db):
            _create(db)
        if _leave_wal(db):
            return db
    except BaseException:
        db.close()
        raise
    db.close()
    if not tries:
        raise Refusal(_explain(path, "SQLITE_BUSY"), gm_only=True)
    # Two windows that start together are each in the other's way.
    time.sleep(random.random() / 10)
    return _open(path, tries - 1)


def _leave_wal(db: sqlite3.Connection) -> bool:
    """Writes a log into the file and removes it. False if the file is open elsewhere, for SQLite does not wait here."""
    try:
        db.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


def _create(db: sqlite3.Connection) -> None:
    db.execute("BEGIN IMMEDIATE")
    if not schema.format_of(db):
        schema.create(db)
    db.execute("COMMIT")


def _check(path: Path, *, is_thorough: bool) -> None:
    # Closing a writable connection would fold a log that a crash left behind into the file.
    mode = "ro" if pages.beside(path, wal.ENDING).exists() else "rw"
    with closing(sqlite3.connect(pages.address(path, f"mode={mode}"), timeout=BUSY_SECONDS, uri=True)) as db:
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
        if application != schema.APPLICATION_ID:
            raise Refusal(f"{path} is not a gm-tools campaign, or is damaged. It was left untouched.")
        if schema.format_of(db) > schema.FORMAT:
            raise Refusal(f"{path} was saved by a newer gm-tools, and was left untouched. Upgrade to open it.")
        if size % db.execute("PRAGMA page_size").fetchone()[0] and mode == "rw":
            raise Damaged
        if is_thorough and size < CHECKED_WHOLE_BELOW and db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise Damaged
        if is_thorough:
            store.check(db)
