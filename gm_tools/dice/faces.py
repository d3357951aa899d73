"""Where faces come from."""

import os
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

FaceSource = Callable[[int, int], Sequence[int]]
"""Given a count of dice and their sides, gives that many faces from 1 to sides."""

# Asking the system takes longer than the rest of a roll, so faces are drawn ahead, for each number of sides.
_SPARE_BYTES = 512
_stocks: defaultdict[int, Iterator[int]] = defaultdict(lambda: iter(b""))
if hasattr(os, "register_at_fork"):
    # A forked process must not roll what its parent will.
    os.register_at_fork(after_in_child=_stocks.clear)


def seeded_faces(rng: random.Random) -> FaceSource:
    """Faces drawn from `rng`, one call a die, so that a seed repeats them."""
    return lambda count, sides: [rng.randrange(sides) + 1 for _ in range(count)]


def system_faces(count: int, sides: int) -> Sequence[int]:
    """Fair faces from the operating system's randomness."""
    if sides > 255:
        return seeded_faces(random.SystemRandom())(count, sides)
    stock = _stocks[sides]
    faces = [*islice(stock, count)]
    while len(faces) < count:
        _stocks[sides] = stock = iter(fair_faces(os.urandom(count + _SPARE_BYTES), sides))
        faces += islice(stock, count - len(faces))
    return faces


def fair_faces(random_bytes: bytes, sides: int) -> bytes:
    """A face for each byte, leaving out the top bytes, which would favour low faces."""
    face_of_byte = (bytes(range(1, sides + 1)) * (256 // sides + 1))[:256]
    return random_bytes.translate(face_of_byte, bytes(range(256 - 256 % sides, 256)))
