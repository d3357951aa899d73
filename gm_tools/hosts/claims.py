"""A claim to something that only one window at a time should do."""

import sqlite3

from gm_tools.errors import Refusal
from gm_tools.hosts.storage.folder import data_folder


def claim(name: str) -> sqlite3.Connection | None:
    """None while another window has it. It lasts until it is closed or the process dies.

    SQLite's lock on a file works on every system.
    """
    try:
        data_folder().mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(data_folder() / f"{name}.lock", timeout=0, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"Cannot write in {data_folder()}: {error}.") from error
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError:
        lock.close()
        return None
    return lock
