"""Makes the day's backup of each campaign that is opened, in the background if it is large. Only a failure is told."""

import math
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

from gm_tools.hosts.storage import backups

# Such a copy is quick, and then has the campaign as it was before the first command.
AT_ONCE_BELOW = 1_000_000
# A larger copy would hold up the end of the program, and is left for the next start.
FINISHED_AT_CLOSE_BELOW = 20_000_000
_LULL_SECONDS = 2


class BackupKeeper:
    """Sees to the backups of one run of the program. A failure is told to `complain`, once for each campaign."""

    def __init__(self, complain: Callable[[str], None]) -> None:
        self._complain = complain
        self._failed: set[Path] = set()
        self._paths: set[Path] = set()
        self._threads: list[Thread] = []
        self._closing = Event()

    def notice(self, path: Path) -> None:
        """Starts the backup of the campaign that is open now, unless it has been seen before."""
        if path in self._paths:
            return
        self._paths.add(path)
        if not self._keep_now(path, AT_ONCE_BELOW):
            self._threads.append(Thread(target=self._keep_slowly, args=(path,), daemon=True))
            self._threads[-1].start()

    def close(self) -> None:
        """Stops the slow copies, and makes the quick ones.

        A campaign that was empty at the start gets its first backup here.
        """
        self._closing.set()
        for thread in self._threads:
            thread.join()
        for path in self._paths:
            self._keep_now(path, FINISHED_AT_CLOSE_BELOW)

    def _keep_slowly(self, path: Path) -> None:
        left_before = math.inf

        def give_way(left: int) -> None:
            nonlocal left_before
            # A command makes SQLite start the copy again, and more are likely to follow.
            if self._closing.wait(_LULL_SECONDS if left >= left_before else 0):
                raise InterruptedError
            left_before = left

        with self._telling_faults(path):
            backups.keep_todays(path, give_way)

    def _keep_now(self, path: Path, below: int) -> bool:
        """Makes the backup at once, or returns False if the file is too large for that."""
        with self._telling_faults(path):
            if path.stat().st_size >= below:
                return False
            backups.keep_todays(path)
        return True

    @contextmanager
    def _telling_faults(self, path: Path) -> Iterator[None]:
        """Complains of a fault, and swallows it.

        The game goes on without a backup. A campaign that has gone is reported by its own commands.
        """
        try:
            yield
        except (OSError, sqlite3.Error) as fault:
            if not isinstance(fault, InterruptedError) and path not in self._failed and path.exists():
                self._failed.add(path)
                why = getattr(fault, "strerror", None) or fault
                self._complain(
                    f"Today's backup of {path.stem} could not be made: {why}. /backup FILE.db makes one elsewhere."
                )
