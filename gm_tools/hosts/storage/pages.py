"""Looks at a campaign's bytes without opening it, since SQLite acts on the files beside it as soon as it does."""

from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

# The page of the first table.
COUNTERS = 2
_LARGEST_PAGE = 65536
_INDEX_LEAF = b"\x0a"
_TYPE_OF_ONE = 9


def address(path: Path, option: str) -> str:
    """The URI with which SQLite opens the file with this option."""
    # SQLite refuses what `as_uri` makes of a Windows share.
    return f"file:{quote(bytes(path), safe='')}?{option}"


def beside(path: Path, ending: str) -> Path:
    """The path of the side file with this ending. SQLite follows a link before it names the side files."""
    return _with_ending(path.resolve() if path.is_symlink() else path, ending)


# Every command asks three times, and making a path takes longer than looking at its file.
@lru_cache(maxsize=8)
def _with_ending(path: Path, ending: str) -> Path:
    return Path(f"{path}{ending}")


def size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def read(path: Path, count: int = -1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(count)
    except FileNotFoundError:
        return b""


def first_two(path: Path) -> tuple[bytes, bytes]:
    """The first page, which has the header, and the second, which has the counters."""
    content = read(path, 2 * _LARGEST_PAGE)
    page_size = int.from_bytes(content[16:18])
    return content[:page_size], content[page_size : 2 * page_size]


def commits(header: bytes) -> int:
    return int.from_bytes(header[24:28])


def is_in_wal_mode(header: bytes) -> bool:
    return header[18:19] == b"\2"


def is_leaf(page: bytes) -> bool:
    return page.startswith(_INDEX_LEAF)


def cells(counters: bytes) -> list[bytes]:
    """The rows of the counters' page. Each is its length, its header's length, two types, the name and the value."""
    starts = (int.from_bytes(counters[8 + 2 * row : 10 + 2 * row]) for row in range(int.from_bytes(counters[3:5])))
    return [counters[start : start + 1 + int.from_bytes(counters[start : start + 1])] for start in starts]


def revision(counters: bytes) -> int:
    for cell in cells(counters):
        if cell[4:12] == b"revision":
            return 1 if cell[3] == _TYPE_OF_ONE else int.from_bytes(cell[12:])
    return 0
