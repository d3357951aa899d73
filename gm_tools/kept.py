"""Answers that are slow to work out and depend only on the program, kept in the user's cache folder between runs."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import msgpack

from gm_tools.drafts import write_whole
from gm_tools.version import __version__

_PACKAGE = Path(__file__).parent
# A change to any file in these may change an answer.
_SOURCES = ("analysis", "engine", "games", "sheets")
# In one file. The oldest make way.
_MOST_ANSWERS = 500


@contextmanager
def kept_answers(name: str) -> Iterator[dict[str, Any]]:
    """Those that are added are saved. A file that is missing, damaged or left by other code counts as empty."""
    from platformdirs import user_cache_path

    # Two installations do not share a file, or each would keep emptying it.
    path = user_cache_path("gm-tools", appauthor=False) / f"{name}-{zlib.crc32(bytes(_PACKAGE)):08x}.answers"
    answers: dict[str, Any] = {}
    with suppress(OSError):
        stored = path.read_bytes()
        if stored[:4] == _seal(stored[4:]):
            answers = msgpack.decode(stored[4:])
    count = len(answers)
    yield answers
    if len(answers) > count:
        content = msgpack.encode(dict([*answers.items()][-_MOST_ANSWERS:]))
        with suppress(OSError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(path, _seal(content) + content)


def _seal(content: bytes) -> bytes:
    return zlib.crc32(content, _edition()).to_bytes(4)


@cache
def _edition() -> int:
    """Like Python's own bytecode, it goes by each source file's size and time."""
    stamps = sorted(stamp for folder in _SOURCES for stamp in _stamps(str(_PACKAGE / folder)))
    return zlib.crc32(f"{__version__}{stamps}".encode())


def _stamps(folder: str) -> Iterator[tuple[int, int]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_file():
                yield (stat := entry.stat()).st_size, stat.st_mtime_ns
            elif entry.name != "__pycache__":
                yield from _stamps(entry.path)
