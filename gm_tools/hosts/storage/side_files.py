"""Sorts out what a kill left beside a campaign, before SQLite sees it. None of it is ever deleted."""

import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from gm_tools.hosts.storage import journal, pages, wal


def are_beside(path: Path) -> bool:
    return any(pages.beside(path, ending).exists() for ending in (wal.ENDING, journal.ENDING))


def set_aside_strangers(path: Path) -> list[str]:
    """Moves away the side files of a file that had this name before. Returns what the GM should be told."""
    side, log = pages.beside(path, journal.ENDING), pages.beside(path, wal.ENDING)
    # If it has changed by the second reading, it is that of another window, which is alive.
    if (found := journal.read(side)) and not found.fits(path) and found == journal.read(side):
        _set_aside(path, journal.ENDING)
    if not pages.size(log):
        return []
    if not path.exists():
        return [
            f"{path} was gone, so this campaign is new. The latest commands of the old one are kept in "
            f"{_set_aside(path, wal.ENDING).name}. Open the old file in that folder, under any name, and it gets them."
        ]
    # Another window may have written the log into the file meanwhile, which leaves nothing to set aside.
    if wal.fits(path) or not pages.size(log):
        return []
    return [
        f"{path} has been replaced, and opens as it is. The latest commands of the file that was there before "
        f"are kept in {_set_aside(path, wal.ENDING).name}."
    ]


def fetch_own(path: Path) -> None:
    """Takes back the side files that stayed under the old name when the file was renamed."""
    if not pages.size(path) or are_beside(path):
        return
    for orphan in _orphans(path, journal.ENDING):
        if (found := journal.read(orphan)) and pages.COUNTERS in found.before and found.fits(path):
            orphan.rename(pages.beside(path, journal.ENDING))
            return
    for orphan in _orphans(path, wal.ENDING):
        header, counters = pages.first_two(path)
        if pages.is_in_wal_mode(header) and wal.starts_from(orphan) == pages.revision(counters):
            log = orphan.rename(pages.beside(path, wal.ENDING))
            if wal.fits(path):
                Path(str(orphan).removesuffix(wal.ENDING) + wal.INDEX_ENDING).unlink(missing_ok=True)
                return
            log.rename(orphan)


def _orphans(path: Path, ending: str) -> Iterator[Path]:
    for side in sorted(path.parent.glob(f"*.db{ending}")):
        if not Path(str(side).removesuffix(ending)).exists():
            yield side


def _set_aside(path: Path, ending: str) -> Path:
    """Renames a side file, and returns its new path.

    One whose file has only gone can still be fetched by it. One whose file was replaced must never come back.
    """
    mark = ".kept" if path.exists() else ""
    names = (f"{path.stem}-{time.strftime('%Y-%m-%d')}-{number}.db{ending}{mark}" for number in count(1))
    kept = next(kept for name in names if not (kept := path.with_name(name)).exists())
    if ending == wal.ENDING:
        # SQLite builds the index afresh from a log.
        pages.beside(path, wal.INDEX_ENDING).unlink(missing_ok=True)
    return pages.beside(path, ending).rename(kept)
