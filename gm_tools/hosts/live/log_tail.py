"""The lines that are added to a log. The file is open only while it is read, so that its owner can rotate it."""

import codecs
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO
from zlib import crc32

from msgspec import Struct

from gm_tools import limits
from gm_tools.errors import Refusal
from gm_tools.hosts.live.rewrites import Rewrites

BYTES_A_READ = 64_000
LONGEST_LINE = 1_000_000
# The bytes before our place in the file, which show whether it is still the same log.
_LANDMARK = 4_096


class Place(Struct, frozen=True):
    """How many bytes of a log have been read, and a checksum of the last `checked` of them."""

    offset: int
    checked: int
    crc: int


class LogTail:
    """It begins at the log's end, or at an earlier place, and then `is_behind` until it has reached the end."""

    def __init__(self, path: Path, earlier: Place | None = None) -> None:
        self.path, self.is_behind = path, bool(earlier)
        try:
            if path.exists() and not path.is_file():
                what = "a folder" if path.is_dir() else "no ordinary file"
                raise Refusal(f"{path} is {what}. Name the file that the chat is written to.")
            with path.open("rb") as file:
                self._inode = os.fstat(file.fileno()).st_ino
                end = _offset_of(earlier, file) if earlier else file.seek(0, os.SEEK_END)
                start = file.seek(max(end - _LANDMARK, 0))
                self._landmark = file.read(end - start)
            whole_lines = self._landmark.partition(b"\n")[2] if start else self._landmark
            if "\0" in codecs.getincrementaldecoder("utf-8")().decode(whole_lines):
                raise UnicodeError
        except OSError as error:
            raise Refusal(f"Cannot follow {path}: {error.strerror}.") from error
        except UnicodeError as error:
            raise Refusal(f"{path} is not UTF-8 text. Have the log written with the encoding UTF-8.") from error
        self._place = start + len(self._landmark)
        self._half_line = whole_lines.rpartition(b"\n")[2]
        self._half_is_old = bool(self._half_line)
        self._skips_line = bool(start) and b"\n" not in self._landmark
        self._rewrites = Rewrites(map(_decoded, whole_lines.split(b"\n")))
        # The rest of a long log is gone through at the first read, so that starting to follow it is quick.
        self._has_unseen_top = bool(start)
        self.has_more = False
        # Of the latest read: how many lines at its start may be old ones written again, and how many were left out.
        self.unsure = self.repeated = 0

    @property
    def is_mid_line(self) -> bool:
        return bool(self._half_line)

    @property
    def place(self) -> Place | None:
        """Where the next new line begins, unless it is too long to tell."""
        unread = 0 if self._half_is_old else len(self._half_line)
        if self._skips_line or (unread > len(self._landmark) // 2 and len(self._landmark) < self._place):
            return None
        before = self._landmark[: len(self._landmark) - unread]
        return Place(self._place - unread, len(before), crc32(before))

    def read(self) -> list[str]:
        """The next whole lines that are new. Raises OSError for as long as the file cannot be read."""
        self.has_more, self.unsure, self.repeated = False, 0, 0
        lines = self._next_lines()
        new, self.unsure = self._rewrites.sift(lines, self.has_more)
        self.repeated = len(lines) - len(new)
        return new

    def _next_lines(self) -> list[str]:
        if renamed := self._renamed():
            with renamed.open("rb") as file:
                is_our_log = self._finds_place(file)
                if is_our_log and (added := file.read(BYTES_A_READ)):
                    self.has_more = True
                    return self._lines(added)
            if is_our_log and self.path.is_file():
                self._start_over()
        with self.path.open("rb") as file:
            self._inode = os.fstat(file.fileno()).st_ino
            if not self._finds_place(file):
                self._start_over()
                file.seek(0)
            elif self._has_unseen_top:
                self._rewrites, self._has_unseen_top = Rewrites(self._old_lines(file)), False
                file.seek(self._place)
            added = file.read(BYTES_A_READ)
        self.has_more = len(added) == BYTES_A_READ
        self.is_behind &= self.has_more
        return self._lines(added)

    def _old_lines(self, file: BinaryIO) -> Iterator[str]:
        left = self._place - file.seek(0)
        while left > 0 and (line := file.readline(min(left, LONGEST_LINE))):
            left -= len(line)
            yield _decoded(line.removesuffix(b"\n"))

    def _renamed(self) -> Path | None:
        """Where the log has been rotated to. Its last lines may not have been read yet."""
        with suppress(OSError):
            if self.path.stat().st_ino == self._inode:
                return None
        with suppress(OSError), os.scandir(self.path.parent) as entries:
            # A deleted file's number is given out again, so the name or the landmark has to agree as well.
            likely = (entry for entry in entries if self._landmark or entry.name.startswith(self.path.stem))
            return next((Path(entry) for entry in likely if entry.inode() == self._inode and entry.is_file()), None)
        return None

    def _finds_place(self, file: BinaryIO) -> bool:
        file.seek(self._place - len(self._landmark))
        return file.read(len(self._landmark)) == self._landmark

    def _start_over(self) -> None:
        self._place, self._landmark, self._half_line = 0, b"", b""
        self._half_is_old = self._skips_line = self._has_unseen_top = False
        self._rewrites.begin()

    def _lines(self, added: bytes) -> list[str]:
        if not added:
            return []
        self._place += len(added)
        self._landmark = (self._landmark + added)[-_LANDMARK:]
        # A line that lacked only its line end when following began is not new.
        self._skips_line |= self._half_is_old and added.startswith((b"\r", b"\n"))
        self._half_is_old = False
        *lines, self._half_line = (self._half_line + added).split(b"\n")
        if lines and self._skips_line:
            lines, self._skips_line = lines[1:], False
        if len(self._half_line) > LONGEST_LINE:
            self._half_line, self._skips_line = b"", True
        return [*map(_decoded, lines)]


def _offset_of(place: Place, file: BinaryIO) -> int:
    file.seek(place.offset - place.checked)
    is_same_log = crc32(file.read(place.checked)) == place.crc
    if not (is_same_log and file.seek(0, os.SEEK_END) - place.offset <= limits.FILE_BYTES):
        raise Refusal("The log has been replaced, or has grown by too much.")
    return place.offset


def _decoded(line: bytes) -> str:
    return line.decode("utf-8", "replace").removeprefix("\ufeff").removesuffix("\r")
