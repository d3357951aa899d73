"""Tells which throw each die on the board is from, so that a page can tumble only the dice that were just thrown."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from gm_tools.engine.requests import Contestant, Faces, Roll
from gm_tools.engine.run import Run

# Where a die is in a round: the place of its answer, the number of its throw, and its slot in that.
Spot = tuple[int, int, int]


class _Fallen(Struct, frozen=True):
    """A throw that has been made, with the `place` of its answer and its `number` in that."""

    place: int
    number: int
    faces: Faces
    is_secret: bool


class ThrowMarks:
    """The throws of one round. `rerolled` has a die's spot once for each reroll."""

    def __init__(self, run: Run, rerolled: Sequence[Spot] = ()) -> None:
        self._rerolled = rerolled
        self._latest_first = defaultdict[Contestant, list[_Fallen]](list)
        for place in reversed(range(len(run.answers))):
            request, answer = run.asked[place], run.answers[place]
            if isinstance(request, Roll) and isinstance(answer, tuple):
                for number, (throw, faces) in enumerate(zip(request.throws, answer, strict=False)):
                    self._latest_first[throw.who].append(_Fallen(place, number, faces, throw.secret))

    def of(self, who: Contestant, faces: Sequence[int | None], *, sees_secrets: bool) -> list[str]:
        """A mark for each face. A game shows only faces, so each is taken to be from the latest throw that had it."""
        marks, thrown = [""] * len(faces), self._thrown(who, sees_secrets)
        left = [at for at, face in enumerate(faces) if face is not None][::-1]
        while left and (throw := next(thrown, None)):
            face, mark = throw
            if (at := next((at for at in left if faces[at] == face), None)) is not None:
                marks[at] = mark
                left.remove(at)
        return marks

    def _thrown(self, who: Contestant, sees_secrets: bool) -> Iterator[tuple[int, str]]:
        """Each face that this contestant has thrown, with a mark for its throw."""
        for throw in self._latest_first[who]:
            if sees_secrets or not throw.is_secret:
                for slot in reversed(range(len(throw.faces))):
                    yield throw.faces[slot], f"{throw.place}.{self._rerolled.count((throw.place, throw.number, slot))}"
