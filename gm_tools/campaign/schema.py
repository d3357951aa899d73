"""The SQL tables of a campaign, and the checksums that guard their rows. See docs/developers/file-format.md."""

import sqlite3
from collections.abc import Iterator, Mapping
from zlib import crc32

from msgspec import convert

from gm_tools.campaign.storage import Damaged

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"GMTL")

# `counters` must come first: a journal is matched to its file by the first table's page.
_TABLES_OF_EVERY_FORMAT = (
    "CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID",
    "CREATE TABLE heard (id INTEGER PRIMARY KEY, step INTEGER NOT NULL, marks BLOB NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
)
TABLES_OF_THIS_FORMAT = (
    "CREATE TABLE records (kind TEXT, table_name TEXT, key TEXT, value BLOB NOT NULL, crc INTEGER NOT NULL,"
    " PRIMARY KEY (kind, table_name, key)) WITHOUT ROWID",
    "CREATE TABLE steps (id INTEGER PRIMARY KEY, table_name TEXT NOT NULL, state INTEGER NOT NULL)",
    "CREATE INDEX steps_by_table ON steps (table_name, state)",
    "CREATE TABLE blocks (last_step INTEGER PRIMARY KEY, is_packed INTEGER NOT NULL, crc INTEGER NOT NULL,"
    " data BLOB NOT NULL)",
    f"PRAGMA user_version = {FORMAT}",
)

# Where a record is kept: the name of its kind, its table (empty if it has none) and its key.
Address = tuple[str, str, str]


def format_of(db: sqlite3.Connection) -> int:
    """0 for an empty database."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version


def create(db: sqlite3.Connection) -> None:
    for statement in (*_TABLES_OF_EVERY_FORMAT, *TABLES_OF_THIS_FORMAT):
        db.execute(statement)


def checksum(value: bytes, *labels: object) -> int:
    """SQLite checks only its own structure: it would not notice a digit of a purse going bad."""
    return crc32(value, crc32("".join(map(str, labels)).encode()))


def checked(value: object, crc: int, *labels: object) -> bytes:
    if not isinstance(value, bytes) or checksum(value, *labels) != crc:
        raise Damaged
    return value


def read_counters(db: sqlite3.Connection) -> dict[str, int]:
    """Without `commit`, which is the storage's own."""
    return convert(dict(db.execute("SELECT name, value FROM counters WHERE name != 'commit'")), dict[str, int])


def read_records(db: sqlite3.Connection) -> Iterator[tuple[Address, bytes]]:
    for kind, table, key, value, crc in db.execute("SELECT kind, table_name, key, value, crc FROM records"):
        yield (kind, table, key), checked(value, crc, kind, table, key)


def write_records(db: sqlite3.Connection, values: Mapping[Address, bytes]) -> None:
    """The value `null` removes a record."""
    if gone := [address for address, value in values.items() if value == b"null"]:
        db.executemany("DELETE FROM records WHERE kind = ? AND table_name = ? AND key = ?", gone)
    rows = [(*at, value, checksum(value, *at)) for at, value in values.items() if value != b"null"]
    db.executemany("REPLACE INTO records VALUES (?, ?, ?, ?, ?)", rows)
