"""Which known names a name in chat can stand for."""

import re
from collections.abc import Iterable

from gm_tools.text import folded


def fitting(speaker: str, names: Iterable[str]) -> list[str]:
    """The closest fits only: the same name, or else the same but for a world, or else by initials."""
    heard, _, world = folded(speaker).partition("@")
    ranked: dict[int, list[str]] = {}
    for name in names:
        known, _, known_world = folded(name).partition("@")
        if folded(name) in (folded(speaker), f"{heard}-{world}"):
            ranked.setdefault(0, []).append(name)
        elif not (world and known_world and world != known_world):
            if heard == known:
                ranked.setdefault(1, []).append(name)
            elif _abbreviates(heard.split(), known.split()):
                ranked.setdefault(2, []).append(name)
    return ranked[min(ranked)] if ranked else []


def _abbreviates(heard: list[str], known: list[str]) -> bool:
    return len(heard) == len(known) == 2 and all(a in (b, f"{b[0]}.") for a, b in zip(heard, known, strict=True))


def has_rival(speaker: str, names: Iterable[str]) -> bool:
    """True if another's full name has the same first name."""
    alike = (name for name in names if is_full(name) and first_name(name) == first_name(speaker))
    return any(not (fitting(name, [speaker]) or fitting(speaker, [name])) for name in alike)


def first_name(speaker: str) -> str:
    """Without a surname, a world or a realm."""
    return re.split("[ @-]", speaker)[0]


def is_full(name: str) -> bool:
    return first_name(name) != name
