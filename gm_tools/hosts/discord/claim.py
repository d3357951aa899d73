"""Lets one window at a time be the dealer. With two, each would get some of the clicks and tell half of the round."""

import sqlite3

from gm_tools.errors import Refusal
from gm_tools.hosts.storage.folder import data_folder


def claim_the_bot() -> sqlite3.Connection:
    """It lasts until it is closed or the process dies. SQLite's lock on a file works on every system."""
    try:
        data_folder().mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(data_folder() / "discord.lock", timeout=0, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"Cannot write in {data_folder()}: {error}.") from error
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        raise Refusal("Another window of gm-tools is dealing on Discord, so this one is not.") from error
    return lock
