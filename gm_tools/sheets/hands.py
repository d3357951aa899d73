"""What one seat holds in a game that is played from a sheet, and the patterns that its dice can make."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress

from msgspec import Struct
from msgspec.structs import replace

from gm_tools.engine.requests import Faces
from gm_tools.sheets import limits

# The face of a die that has been taken and not rolled yet.
UNROLLED = 0


def at_places(values: tuple[int, ...], places: Iterable[int]) -> tuple[int, ...]:
    return tuple(map(values.__getitem__, places))


class Hand(Struct, frozen=True):
    """One seat's dice and counts.

    `sides` and `faces` are the dice in play, of which the last `hidden` are secret. `aside_sides` and `aside` are those
    that have been set aside.

    `bonus` is that of a check, `counts` has the sheet's counts in order, and `picked` the faces named in a choice.
    """

    sides: tuple[int, ...] = ()
    faces: Faces = ()
    aside_sides: tuple[int, ...] = ()
    aside: Faces = ()
    hidden: int = 0
    bonus: int = 0
    counts: tuple[int, ...] = ()
    picked: Faces = ()
    is_settled: bool = False

    @property
    def in_play(self) -> Faces:
        """The faces of the dice that have been rolled and not set aside."""
        return self.faces if UNROLLED not in self.faces else tuple(filter(None, self.faces))

    @property
    def all_faces(self) -> Faces:
        return self.aside + self.in_play

    def counting(self, slot: int, count: int) -> "Hand":
        """The hand, with this count at `slot`."""
        return replace(self, counts=(*self.counts[:slot], count, *self.counts[slot + 1 :]))

    def with_dice(self, sides: Sequence[int], faces: Faces, *, secret: bool = False) -> "Hand":
        """The hand with these dice added. Open ones go in front of the secret ones."""
        if not (self.faces or secret):
            return replace(self, sides=tuple(sides), faces=tuple(faces))
        at = len(self.faces) if secret else len(self.faces) - self.hidden
        return replace(
            self,
            sides=(*self.sides[:at], *sides, *self.sides[at:]),
            faces=(*self.faces[:at], *faces, *self.faces[at:]),
            hidden=self.hidden + len(faces) if secret else self.hidden,
        )

    def without(self, places: Sequence[int], *, to_aside: bool = False) -> "Hand":
        """The hand without the dice at these places, which are set aside or else gone for good."""
        stays = [place not in places for place in range(len(self.faces))]
        sides, faces = tuple(compress(self.sides, stays)), tuple(compress(self.faces, stays))
        hidden = sum(stays[-self.hidden :]) if self.hidden else 0
        if not to_aside:
            return replace(self, sides=sides, faces=faces, hidden=hidden, picked=())
        aside_sides, aside = (
            self.aside_sides + at_places(self.sides, places),
            self.aside + at_places(self.faces, places),
        )
        return replace(self, sides=sides, faces=faces, hidden=hidden, aside_sides=aside_sides, aside=aside)

    def emptied(self) -> "Hand":
        return Hand(counts=self.counts, is_settled=self.is_settled)

    def places_of(self, faces: Iterable[int]) -> list[int]:
        """One die in play for each of these faces, as far as there are any."""
        places: list[int] = []
        for wanted in faces:
            places += [place for place, face in enumerate(self.faces) if face == wanted and place not in places][:1]
        return places


class FaceValue(Struct, frozen=True):
    """A face that counts as another number, unless that would take the total over `ceiling`."""

    face: int
    counts: int
    ceiling: int | None = None


def total_of(faces: Faces, values: Sequence[FaceValue]) -> int:
    total = sum(faces)
    for value in sorted(values, key=lambda value: value.ceiling is not None):
        for _ in range(faces.count(value.face)):
            if value.ceiling is None or total + value.counts - value.face <= value.ceiling:
                total += value.counts - value.face
    return total


@lru_cache(maxsize=8192)
def groups(faces: Faces) -> tuple[tuple[int, int], ...]:
    """The size and the face of each group of equal dice: the larger first, and of one size the higher."""
    return tuple(sorted(((size, face) for face, size in Counter(faces).items()), reverse=True))


def most_matching(faces: Faces) -> int:
    return groups(faces)[0][0] if faces else 0


def pairs(faces: Faces) -> int:
    return sum(size > 1 for size, _ in groups(faces))


def is_full_house(faces: Faces) -> bool:
    return most_matching(faces) > 2 and pairs(faces) > 1


def longest_run(faces: Faces) -> int:
    longest = run = 0
    for face in sorted(set(faces)):
        run = run + 1 if face - 1 in faces else 1
        longest = max(longest, run)
    return longest


def odd_die(faces: Faces) -> int:
    """The highest die that matches no other."""
    return next((face for size, face in groups(faces) if size == 1), 0)


def as_digits(faces: Faces) -> int:
    """The greatest number that the faces can spell, as far as a count has digits for it."""
    return int("0" + "".join(map(str, sorted(faces, reverse=True)))[: len(str(limits.COUNT))])
