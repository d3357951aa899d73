"""What the prompt had in hand when it stopped: narration and whispers to paste, and the chat that it was reading."""

import time
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from gm_tools.commands.effects import FollowLog
from gm_tools.hosts.live.log_tail import Place
from gm_tools.hosts.outbox import Outbox, Paste
from gm_tools.hosts.storage.folder import data_folder
from gm_tools.narration.spans import Line
from gm_tools.narration.targets import TARGETS
from gm_tools.table.table import Table
from gm_tools.text import counted

# After this long the evening is over, and its narration must not open the next one.
KEPT_SECONDS = 3 * 3600
_STEPS_CHECKED = 100


class Bookmark(Struct, frozen=True):
    """A followed log, and how far it had been read when the campaign was at this `revision`."""

    log: FollowLog
    place: Place | None
    revision: int


class _Ends(Struct):
    """Each of `pastes` comes with the name of its target.

    `answers` go by name, because a seat's number may be someone else's once a backup is restored.
    """

    pastes: list[tuple[Paste, str]] = []
    answers: dict[str, list[Line]] = {}
    bookmark: Bookmark | None = None
    is_watching: bool = False
    last: str = ""


class LooseEnds:
    """They have a file in the data folder, because in the campaign they would cost each command a second sync.

    `bookmark` is one that has been taken up, and is kept until the hub has seen to it.
    """

    def __init__(self, path: Path, table: Table, outbox: Outbox) -> None:
        self._file = data_folder() / "loose-ends" / f"{crc32(bytes(path.absolute())):08x}.json"
        self._table, self._outbox, self._written = table, outbox, b""
        self.bookmark: Bookmark | None = None

    def keep(self, bookmark: Bookmark | None, *, is_watching: bool) -> None:
        outbox, content = self._outbox, b""
        names = {player.id: player.name for player in self._table.roster.players()} if outbox.answers else {}
        answers = {names[seat]: lines for seat, lines in outbox.answers.items() if seat in names}
        ends = _Ends([*map(_kept, outbox.owed())], answers, bookmark or self.bookmark, is_watching)
        if ends != _Ends():
            content = json.encode(replace(ends, last=outbox.last))
        if content == self._written:
            return
        # Play must go on when the data folder cannot be written.
        with suppress(OSError):
            if content:
                self._overwrite(content)
            else:
                self._file.unlink(missing_ok=True)
            self._written = content

    def _overwrite(self, content: bytes) -> None:
        """A file that is emptied first is flushed to the disk as it is closed, which takes five times as long."""
        self._file.parent.mkdir(exist_ok=True)
        self._file.touch()
        with self._file.open("r+b") as file:
            file.write(content)
            file.truncate()

    def take_up(self) -> list[str]:
        """Puts back what was waiting and has not been undone since, and gives what to tell the GM."""
        try:
            self._written = self._file.read_bytes()
            ends = json.decode(self._written, type=_Ends)
            if time.time() - self._file.stat().st_mtime > KEPT_SECONDS:
                return []
        except (OSError, DecodeError):
            return []
        outbox, notes = self._outbox, []
        seats = {player.name: player.id for player in self._table.roster.players()}
        outbox.waiting += (replace(paste, target=TARGETS.get(name)) for paste, name in ends.pastes)
        if outbox.waiting:
            done = {0, *self._table.campaign.done_steps(_STEPS_CHECKED)}
            outbox.drop(lambda paste: paste.step not in done)
        outbox.hold_answers({seats[name]: lines for name, lines in ends.answers.items() if name in seats})
        outbox.last, self.bookmark = ends.last, ends.bookmark
        if parts := len(outbox.waiting):
            notes.append(f"You had {counted(parts, 'part')} of narration left to paste. Enter copies the next.")
        if ends.is_watching:
            notes.append("You were watching the clipboard. /watch starts that again.")
        return notes


def _kept(paste: Paste) -> tuple[Paste, str]:
    name = next((name for name, target in TARGETS.items() if target is paste.target), "")
    return replace(paste, target=None, by_itself=False), name
