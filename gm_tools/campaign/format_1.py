"""Converts a campaign of format 1, which had one table and kept for each step only the other side of its records."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any

from msgspec import DecodeError, Raw, json

from gm_tools.campaign import schema
from gm_tools.campaign.history import BLOCK_BYTES, STATES, Change, block_line, packed, write_block
from gm_tools.campaign.records import KINDS, MAIN, TableRecord
from gm_tools.campaign.schema import Address, checked
from gm_tools.campaign.storage import Damaged
from gm_tools.engine.requests import formula

_NONE = b"null"
_STEPS = "SELECT id, at, state, facts, facts_crc, swap, swap_crc FROM old_steps"
# The records as they are at one point in the history.
_Values = dict[Address, bytes]


def read_records(db: sqlite3.Connection) -> Iterator[tuple[Address, bytes]]:
    for kind, key, value, crc in db.execute("SELECT kind, key, value, crc FROM records"):
        yield _converted(kind, key, checked(value, crc, kind, key))


def convert(db: sqlite3.Connection) -> None:
    """Rewrites the database, within the caller's transaction."""
    present = dict(read_records(db))
    db.execute("DROP TABLE records")
    db.execute("ALTER TABLE steps RENAME TO old_steps")
    for statement in schema.TABLES_OF_THIS_FORMAT:
        db.execute(statement)
    schema.write_records(db, present)
    states = " ".join(f"WHEN '{state}' THEN {number}" for number, state in enumerate(STATES))
    db.execute(f"INSERT INTO steps SELECT id, '', CASE state {states} ELSE -1 END FROM old_steps")
    block: dict[int, bytes] = {}
    size = 0
    for number, entry in _entries_latest_first(db, present):
        block[number] = block_line(number, entry)
        size += len(entry)
        if size >= BLOCK_BYTES:
            _write(db, block)
            block, size = {}, 0
    if block:
        _write(db, block)
    db.execute("DROP TABLE old_steps")
    # The row under step -1 said which window had read a line of a log.
    db.execute("DELETE FROM heard WHERE step < 0")


def _write(db: sqlite3.Connection, lines: dict[int, bytes]) -> None:
    write_block(db, max(lines), packed(b"".join(reversed(lines.values()))), is_packed=True)


def _entries_latest_first(db: sqlite3.Connection, present: _Values) -> Iterator[tuple[int, bytes]]:
    """Walks away from the present in both directions, which gives each step the side that was not stored."""
    future, past = dict(present), dict(present)
    undone = {row[0]: _entry(future, *row[1:]) for row in db.execute(f"{_STEPS} WHERE state = 'undone' ORDER BY id")}
    for number, *columns in db.execute(f"{_STEPS} ORDER BY id DESC"):
        yield number, undone.get(number) or _entry(past, *columns)


def _entry(values: _Values, at: int, state: str, facts: object, facts_crc: int, swap: object, swap_crc: int) -> bytes:
    """What is damaged becomes `null`, and is reported when it is reached."""
    summary, changes = Raw(_NONE), None
    with suppress(Damaged):
        summary = Raw(checked(facts, facts_crc, at))
    with suppress(Damaged, DecodeError):
        changes = [*_changes(values, checked(swap, swap_crc), state)] if state in ("done", "undone") else []
    return json.encode((at, MAIN, summary, changes))


def _changes(values: _Values, swap: bytes, state: str) -> Iterator[Change]:
    """Takes `values` across the step."""
    for kind, key, value in json.decode(swap, type=list[tuple[str, str, Raw]]):
        address, far = _converted(kind, key, bytes(value))
        near, values[address] = values.get(address, _NONE), far
        before, after = (far, near) if state == "done" else (near, far)
        yield Change(*address, Raw(before), Raw(after))


def _converted(kind: str, key: str, value: bytes) -> tuple[Address, bytes]:
    if kind not in KINDS:
        raise Damaged
    if kind in _CONVERSIONS and value != _NONE:
        fields = json.decode(value)
        _CONVERSIONS[kind](fields)
        value = json.encode(fields)
    if kind == "Account":
        key = f"foundry:{key}"
    table = MAIN if issubclass(KINDS[kind], TableRecord) else ""
    return (kind, table, key), value


def _totals(fields: dict[str, Any]) -> None:
    if fields.pop("has_money", False):
        fields["money_moved_at"] = {MAIN: True}


def _game_results(fields: dict[str, Any]) -> None:
    fields["by_table"] = {MAIN: fields.pop("results", {})}


def _progress(fields: dict[str, Any]) -> None:
    if "left" in fields:
        fields["fold_in_turn"] = fields["left"]


def _entrants(fields: dict[str, Any]) -> None:
    if "fighters" in fields:
        fields["entrants"] = [*map(_entrant, fields.pop("fighters"))]


def _entrant(old: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had a field for each trait, and left out those that had their default."""
    traits: dict[str, str] = {name: str(old[name]) for name in ("ac", "hp", "hit") if name in old}
    if "pays" in old:
        times = Fraction(old["pays"])
        traits["pays"] = str(Decimal(times.numerator) / times.denominator)
    if "damage_dice" in old or "damage_bonus" in old:
        dice, bonus = formula(old.get("damage_dice", [4])), old.get("damage_bonus")
        traits["damage"] = f"{dice}{bonus:+}".lstrip("+") if bonus else dice
    kept: dict[str, Any] = {name: old[name] for name in ("key", "name", "fouled", "owners_before") if name in old}
    return {**kept, "traits": [*traits.items()]}


_CONVERSIONS = {
    "Totals": _totals,
    "GameResults": _game_results,
    "Progress": _progress,
    "Seating": _entrants,
    "Round": _entrants,
}
