"""A campaign's SQLite file, which other windows, a sync or the GM may change, move or replace at any time."""

import sqlite3
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from gm_tools.hosts.storage import backups, journal, opening, side_files


class CampaignFile:
    """The storage that a `Campaign` is handed on a computer. `notes` has what the GM has yet to be told about it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notes: list[str] = []
        with self.explained():
            self.db = opening.connect(path, self.notes)
            self._fingerprint = opening.fingerprint(path)

    def explained(self) -> AbstractContextManager[None]:
        return opening.explained(self.path)

    def begin(self) -> bool:
        """Starts a transaction, and returns whether anything else has touched the file.

        It is then opened afresh, since SQLite would not notice a replacement.
        """
        if not (found := opening.fingerprint(self.path)):
            # A file that is gone can still be read and copied. SQLite refuses to write to it.
            self.db.execute("BEGIN")
            return False
        is_touched = found != self._fingerprint or side_files.are_beside(self.path)
        if is_touched:
            before, self.db = self.db, opening.reconnect(self.path, self.notes)
            before.close()
        self.db.execute("BEGIN IMMEDIATE")
        self._fingerprint = found
        return is_touched

    def commit(self, *, has_changed: bool) -> None:
        if has_changed:
            self.db.execute("REPLACE INTO counters VALUES ('commit', ?)", (journal.stamp(self.path),))
        self.db.execute("COMMIT")
        if has_changed:
            self._fingerprint = opening.fingerprint(self.path)

    def keep_old_format(self, number: int) -> Path:
        return backups.keep_old_format(self.path, number)

    def give_back_room(self) -> None:
        # On a full disk the file stays as large as it was, and later steps fill it.
        with suppress(sqlite3.OperationalError):
            self.db.execute("VACUUM")

    def copy_to(self, path: Path) -> None:
        with opening.explained(path):
            if not self.path.exists():
                backups.copy(self.db, path)
                return
            # A connection that holds the write lock cannot be the source of a backup.
            with backups.reading(self.path) as source:
                backups.copy(source, path)

    def close(self) -> None:
        self.db.close()
