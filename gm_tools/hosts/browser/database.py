"""A campaign's database in the worker's memory, which tells which of its pages have changed."""

import sqlite3
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import DecodeError

from gm_tools.campaign import schema
from gm_tools.campaign.storage import Damaged
from gm_tools.errors import Refusal
from gm_tools.hosts.storage import opening

_NEWER = "The campaign in this browser was saved by a newer gm-tools, and was left untouched. Update the module."
_DAMAGED = "The campaign in this browser is damaged, and was left untouched. Import a backup."
# From SQLite's file format: the log's header, and before each page its number and five words that are not needed here.
_LOG_HEADER_SIZE = 32
_FRAME_HEADER = struct.Struct(">I20x")
_JOURNAL_MODE_AT = 18
_FAULTS = (sqlite3.Error, DecodeError, UnicodeDecodeError, Damaged)


class Database:
    """The storage that a `Campaign` is handed in a browser. `path` is in the worker's memory, until it is closed.

    Commits go to SQLite's write-ahead log, which is a list of the pages that they changed.
    """

    def __init__(self, path: Path, content: bytes) -> None:
        self.path, self._log = path, path.with_name(f"{path.name}-wal")
        self.notes: list[str] = []
        path.write_bytes(content)
        self.db = sqlite3.connect(path, isolation_level=None)
        with self.explained():
            # Without this the log needs shared memory, which a worker lacks.
            self.db.execute("PRAGMA locking_mode = EXCLUSIVE")
            self.db.execute("PRAGMA journal_mode = WAL")
            # Only commits may reach the log, and only `changed_pages` may empty it.
            self.db.execute("PRAGMA cache_spill = OFF")
            self.db.execute("PRAGMA wal_autocheckpoint = 0")
            self.db.execute("PRAGMA synchronous = OFF")
            if schema.format_of(self.db) > schema.FORMAT:
                self.close()
                raise Refusal(_NEWER)

    def changed_pages(self) -> dict[int, bytes]:
        """Those that have changed since this was last asked, by their place in the file."""
        if not (self._log.exists() and (log := self._log.read_bytes()[_LOG_HEADER_SIZE:])):
            return {}
        pages, step = {}, _FRAME_HEADER.size + self._pragma("page_size")
        for start in range(0, len(log), step):
            (number,) = _FRAME_HEADER.unpack_from(log, start)
            pages[number - 1] = log[start + _FRAME_HEADER.size : start + step]
        self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return pages

    def all_pages(self) -> list[bytes]:
        content, size = self.db.serialize(), self._pragma("page_size")
        return [content[start : start + size] for start in range(0, len(content), size)]

    @property
    def page_count(self) -> int:
        return self._pragma("page_count")

    def as_file(self) -> bytes:
        """A campaign file like the prompt's own."""
        return _without_a_log(self.db.serialize())

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except _FAULTS as error:
            raise Refusal(_DAMAGED, gm_only=True) from error

    def begin(self) -> bool:
        self.db.execute("BEGIN IMMEDIATE")
        return False

    def commit(self, *, has_changed: bool) -> None:
        self.db.execute("COMMIT")

    def keep_old_format(self, number: int) -> Path:
        """Only an imported file is converted, and the GM still has that."""
        return self.path

    def give_back_room(self) -> None:
        self.db.execute("VACUUM")

    def copy_to(self, path: Path) -> None:
        path.write_bytes(self.as_file())

    def close(self) -> None:
        self.db.close()
        self.path.unlink(missing_ok=True)

    def _pragma(self, name: str) -> int:
        return int(self.db.execute(f"PRAGMA {name}").fetchone()[0])


def check_file(content: bytes, name: str, scratch: Path) -> None:
    """Refuses what the prompt would refuse to open, and an empty file."""
    if not content:
        raise Refusal(f"{name} is empty, so it is not a gm-tools campaign.")
    # The prompt's own checks would need shared memory for a file that is marked as having a log.
    scratch.write_bytes(_without_a_log(content))
    try:
        opening.connect(scratch, []).close()
    except Refusal as refusal:
        raise Refusal(refusal.message.replace(str(scratch), name)) from None
    except _FAULTS as error:
        raise Refusal(f"{name} is damaged, and was not imported.") from error
    finally:
        scratch.unlink()


def _without_a_log(content: bytes) -> bytes:
    return content[:_JOURNAL_MODE_AT] + b"\1\1" + content[_JOURNAL_MODE_AT + 2 :]
