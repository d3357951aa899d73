"""Dice in hand: the faces of an awaited roll that have come in while others are still owed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, product
from operator import sub

from gm_tools.engine.requests import Faces, Roll, Throw, faces_of

# A face for each die of one throw, None where it is owed. Empty where all are.
Held = tuple[int | None, ...]
# One for each throw of the roll, or empty.
InHand = tuple[Held, ...]


def with_held(request: Roll, in_hand: InHand) -> list[tuple[Throw, Held]]:
    """Each throw of the roll, with what has come in of it."""
    return [*zip(request.throws, in_hand or [()] * len(request.throws), strict=True)]


def known_faces(held: Held) -> Faces:
    return tuple(face for face in held if face is not None)


def face_of_each(throwers: Iterable[int], in_hand: InHand) -> dict[int, int]:
    """The faces of those who have thrown, in a roll of one die each."""
    return {who: face for who, (face,) in zip(throwers, in_hand, strict=False) if face is not None}


def possible_faces(dice: Sequence[int], held: Held = ()) -> list[Sequence[int]]:
    """What each die may show."""
    each_die = zip(dice, held or (None,) * len(dice), strict=True)
    return [faces_of(die) if face is None else (face,) for die, face in each_die]


@lru_cache(256)
def total_chances(dice: tuple[int, ...], held: Held = ()) -> dict[int, float]:
    """The chance of each total of honest dice, from the lowest."""
    lowest, ways = 0, [1]
    for faces in possible_faces(dice, held):
        # The ways to reach a total are those of the run of earlier totals from which one face leads to it.
        running = [*accumulate(ways + [0] * (len(faces) - 1))]
        lowest, ways = lowest + faces[0], [*map(sub, running, [0] * len(faces) + running)]
    every = sum(ways)
    return {total: count / every for total, count in enumerate(ways, lowest)}


def possible_throws(dice: Sequence[int], held: Held = ()) -> list[Faces]:
    """The equally likely ways in which a throw can end."""
    return [*product(*possible_faces(dice, held))]
