"""Finds the name at the start of free text, where what follows need not be made of tokens."""

import re
from itertools import islice

from gm_tools.commands.resolver import means_the_house
from gm_tools.engine.requests import HOUSE, Seat
from gm_tools.table.table import Table

_MOST_WORDS = 8


def leading_name(table: Table, text: str, at: int | None = None) -> tuple[Seat, int] | None:
    """The player or House, and where the rest begins.

    The longest whole name wins, and else the shortest that will do, so that no word of the rest is swallowed.
    """
    if quoted := re.match(r'\s*"([^"]+)"[,:]?\s*', text):
        readings = [(quoted[1], quoted.end())]
    else:
        words = islice(re.finditer(r"(\S+?)(?:[,:]?(?:\s+|$))", text), _MOST_WORDS)
        readings = [(text[: word.end(1)].strip(), word.end()) for word in words]
    for name, end in reversed(readings):
        if (seat := table.roster.exactly(name)) is not None:
            return seat, end
    for name, end in readings:
        if means_the_house(table, name):
            return HOUSE, end
        if (seat := table.roster.find(name, at)) is not None:
            return seat, end
    return None
