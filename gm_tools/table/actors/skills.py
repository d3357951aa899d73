"""The table's names for the skills of a game system."""

from collections.abc import Mapping
from functools import lru_cache

from gm_tools.table.checks import skill_name

_DND5E = {
    "acr": "acrobatics",
    "ani": "animal handling",
    "arc": "arcana",
    "ath": "athletics",
    "dec": "deception",
    "his": "history",
    "ins": "insight",
    "inv": "investigation",
    "itm": "intimidation",
    "med": "medicine",
    "nat": "nature",
    "per": "persuasion",
    "prc": "perception",
    "prf": "performance",
    "rel": "religion",
    "slt": "sleight",
    "ste": "stealth",
    "sur": "survival",
}
# In pf2e, to palm an object is Thievery, and to sense a motive is Perception.
_PF2E_STAND_INS = {"sleight": "thievery", "insight": "perception"}


@lru_cache(maxsize=1_000)
def _our_name(system: str, key: str) -> str:
    return skill_name(_DND5E.get(key, key) if system == "dnd5e" else key)


def renamed(system: str, scores: Mapping[str, int]) -> dict[str, int]:
    named = {_our_name(system, key): score for key, score in scores.items()}
    if system == "pf2e":
        named |= {ours: named[theirs] for ours, theirs in _PF2E_STAND_INS.items() if theirs in named}
    return named
