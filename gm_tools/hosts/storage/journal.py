"""SQLite's rollback journal, `NAME.db-journal`, which outlives a commit only if that is killed.

SQLite would roll a journal back into whatever file has the name, and so wreck a backup that was put there since.
Each commit therefore stores its journal's random number among the counters, which tells the two apart.
The layouts are those of SQLite's "Database File Format".
"""

import struct
from pathlib import Path
from typing import NamedTuple

from gm_tools.hosts.storage import pages

ENDING = "-journal"
_MAGIC = bytes.fromhex("d9d505f920a163d7")
_HEADER = struct.Struct(">8s4x4sIII")


class Journal(NamedTuple):
    """What a journal holds. `before` has the pages as they were before the commit, by number."""

    nonce: bytes
    is_of_creation: bool
    before: dict[int, bytes]

    def fits(self, path: Path) -> bool:
        """Whether the file is the one that this commit was changing."""
        header, counters = pages.first_two(path)
        if self.is_of_creation:
            return b"revision" not in counters
        if pages.COUNTERS in self.before and pages.is_leaf(counters):
            # Shrinking a file lays the same counters out afresh.
            return self.nonce in counters or pages.cells(counters) == pages.cells(self.before[pages.COUNTERS])
        # With no stamp to go by, as when the commit was not a command's.
        return 1 not in self.before or pages.commits(header) - pages.commits(self.before[1]) in (0, 1)


def read(side: Path) -> Journal | None:
    """The journal in this file, or None unless SQLite would roll it back."""
    content = pages.read(side)
    if len(content) < _HEADER.size or not content.startswith(_MAGIC):
        return None
    _, nonce, page_count, first, page_size = _HEADER.unpack_from(content)
    # Each entry is a page's number, the page and a checksum.
    starts = range(first, len(content) - page_size, page_size + 8)
    before = {int.from_bytes(content[at : at + 4]): content[at + 4 : at + 4 + page_size] for at in starts}
    return Journal(nonce, not page_count, before)


def stamp(path: Path) -> int:
    """The number for the transaction that is being written. Its top bit makes SQLite store every byte of the nonce."""
    header = pages.read(pages.beside(path, ENDING), _HEADER.size).ljust(_HEADER.size, b"\0")
    return 1 << 32 | int.from_bytes(_HEADER.unpack(header)[1])
