"""Which of a line's wordings is used. Only the round's number and what has been said aloud have a say in it."""

from zlib import crc32

from msgspec import Struct

Wordings = tuple[str, ...]
# A flourish is due in one round out of so many, which spares the campaign from remembering each that was used.
CYCLE = 10
# In one round, a line has a flourish at most once in so many times.
SPACING = 3


class Occasion(Struct, frozen=True, gc=False):
    """The number of the table's latest round, and how often the line has been said in that round before."""

    round: int
    uses: int


def in_turn(line: str, wordings: Wordings, occasion: Occasion) -> str:
    """Picks each of the wordings in turn."""
    return wordings[(crc32(line.encode()) + occasion.round + occasion.uses) % len(wordings)]


def sparingly(line: str, wordings: Wordings, occasion: Occasion, *, is_for_each_seat: bool) -> str:
    """Picks the first, plain wording most of the time, and each other at most once in any CYCLE rounds in a row."""
    plain, *flourishes = wordings
    cycles, slot = divmod(crc32(line.encode()) + occasion.round, CYCLE)
    due = flourishes[slot::CYCLE]
    # Otherwise the first seat would get every flourish.
    first = occasion.round % SPACING if is_for_each_seat else 0
    used, between = divmod(occasion.uses - first, SPACING)
    return due[(cycles + used) % len(due)] if 0 <= used < len(due) and not between else plain
