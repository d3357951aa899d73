"""Copies of a campaign: those that the GM asks for, and the dated ones that are kept unasked."""

import os
import re
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path
from zlib import crc32

from gm_tools.drafts import drafted
from gm_tools.hosts.storage import folder, pages

KEPT = 5
_IDENTITY = ("SELECT * FROM counters", "SELECT * FROM records", "SELECT * FROM steps ORDER BY id DESC LIMIT 1")
# A commit waits for the step under way, so a step is short.
_PAGES_A_STEP = 256
_ABANDONED_AFTER_SECONDS = 3600


def automatic_folder() -> Path:
    return folder.data_folder() / "backups" / "automatic"


def reading(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(pages.address(path, "mode=ro"), uri=True))


def copy(source: sqlite3.Connection, path: Path, between_steps: Callable[[int], None] | None = None) -> None:
    """Copies a campaign.

    The copy gets its name only once it is whole. `between_steps` is told how many pages are left.
    """
    with drafted(path, 0o644) as draft, draft.open("r+b") as written, closing(sqlite3.connect(draft)) as target:

        def after_step(_status: int, left: int, _total: int) -> None:
            if between_steps and left:
                # One long sync at the end would hold up the campaign's own.
                os.fsync(written.fileno())
                between_steps(left)

        target.execute("PRAGMA journal_mode = OFF")
        # SQLite would sync while it still holds the source.
        target.execute("PRAGMA synchronous = OFF")
        source.backup(target, pages=_PAGES_A_STEP, progress=after_step)


def keep_todays(path: Path, between_steps: Callable[[int], None] | None = None) -> None:
    """Makes one copy a day of a campaign that has changed, and lets the oldest go."""
    name = path.stem
    if path.parent != folder.data_folder():
        # Campaigns in different folders can share a name.
        name += f".{crc32(bytes(path.parent)):08x}"
    todays = automatic_folder() / f"{name}-{time.strftime('%Y-%m-%d')}.db"
    if todays.exists():
        return
    dated = re.compile(rf"{re.escape(name)}-\d{{4}}-\d\d-\d\d\.db")
    earlier = sorted(old for old in automatic_folder().glob("*.db") if dated.fullmatch(old.name) and _is_unused(old))
    with reading(path) as source:
        counters = _counters(source)
        if "revision" not in counters or (earlier and _has_counters(earlier[-1], counters)):
            return
        _sweep_drafts()
        copy(source, todays, between_steps)
    for old in earlier[: 1 - KEPT]:
        old.unlink()


def keep_old_format(path: Path, number: int) -> Path:
    """Copies a campaign that is about to be converted, unless an earlier try at that has left the same copy."""
    names = (f"{path.stem}-format-{number}{f'-{copies}' if copies > 1 else ''}.db" for copies in count(1))
    with reading(path) as source:
        places = (path.parent / "backups" / name for name in names)
        kept = next(place for place in places if not place.exists() or _is_copy(place, source))
        if not kept.exists():
            copy(source, kept)
    return kept


def _is_copy(backup: Path, source: sqlite3.Connection) -> bool:
    try:
        with reading(backup) as db:
            return all(db.execute(query).fetchall() == source.execute(query).fetchall() for query in _IDENTITY)
    except sqlite3.DatabaseError:
        return False


def _is_unused(backup: Path) -> bool:
    """Whether a backup is as it was made. One that has been played on is a campaign, and is never removed."""
    return pages.commits(pages.first_two(backup)[0]) == 1


def _counters(db: sqlite3.Connection) -> dict[str, int]:
    return dict(db.execute("SELECT name, value FROM counters"))


def _has_counters(backup: Path, counters: dict[str, int]) -> bool:
    try:
        with reading(backup) as db:
            return _counters(db) == counters
    except sqlite3.DatabaseError:
        return False


def _sweep_drafts() -> None:
    for draft in automatic_folder().glob("*.draft"):
        if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
            draft.unlink()
