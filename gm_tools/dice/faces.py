"""Where faces come from."""

import os
import random
from collections.abc import Callable, Sequence
from functools import cache

FaceSource = Callable[[int, int], Sequence[int]]
"""Given a count of dice and their sides, gives that many faces from 1 to sides."""


def seeded_faces(rng: random.Random) -> FaceSource:
    """Faces drawn from `rng`, one call a die, so that a seed repeats them."""
    return lambda count, sides: [rng.randrange(sides) + 1 for _ in range(count)]


def system_faces(count: int, sides: int) -> Sequence[int]:
    """Fair faces from the operating system's randomness."""
    if sides > 255:
        return seeded_faces(random.SystemRandom())(count, sides)
    face_of_byte, unfair_bytes = _byte_tables(sides)
    faces = os.urandom(count).translate(face_of_byte, unfair_bytes)
    while len(faces) < count:
        faces += os.urandom(count - len(faces)).translate(face_of_byte, unfair_bytes)
    return [*faces]


@cache
def _byte_tables(sides: int) -> tuple[bytes, bytes]:
    """The face for each byte, and the top bytes, which would favour low faces and are drawn again."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))
