"""Which hands and throws a sheet's rules cannot tell apart."""

from collections.abc import Hashable
from functools import cache
from operator import itemgetter

from gm_tools.analysis.in_hand import Held, possible_faces
from gm_tools.analysis.loads import face_chances
from gm_tools.analysis.positions import Budget, OutOfReach
from gm_tools.engine.game import Kind
from gm_tools.engine.requests import Faces
from gm_tools.sheets.dice_steps import PickUp, Remove, Roll, rolls_again
from gm_tools.sheets.hands import UNROLLED, Hand
from gm_tools.sheets.machine import Program
from gm_tools.sheets.position import named_by, of_anyone

# Stands for any face that counts only towards the total.
_PLAIN = -1
_FACES_A_UNIT = 12


class Likeness:
    """Gives hands that are alike the same `key`. `slots` are the counts that the rules read, and do not only tell."""

    def __init__(self, program: Program) -> None:
        parts = [
            part
            for step in program.steps
            for part in (*step.readings(), step.subject.ranked, step.subject.test)
            if part
        ]
        parts += [holds for wager in program.wagers.values() for _, holds in wager.cases]
        reads = of_anyone(read for part in parts for read in part.reads)
        removed = [step.pick for step in program.steps if isinstance(step, Remove)]
        self._dice_move = any(isinstance(step, Remove | PickUp) or rolls_again(step) for step in program.steps)
        is_ordered = any(isinstance(step, Roll) and not step.any_order for step in program.steps)
        # Where a die can go whatever it shows, the total that is left depends on every face.
        goes_blindly = any(not pick.named for pick in removed)
        reads_all = (
            goes_blindly or "picked" in reads or is_ordered or any("house-faces" in part.reads for part in parts)
        )
        self._named = None if reads_all else named_by(parts)
        self.is_ordered = is_ordered or any("faces" not in pick.reads for pick in removed)
        self._reads_size, self._values = "size" in reads, program.face_values
        self._counts_faces = "some-faces" in reads
        every = range(len(program.empty_hand.counts))
        self.slots = [slot for slot in every if f"count:{slot}" in reads or program.kind is Kind.WAGERS]
        self._throws: dict[Hashable, list[tuple[Faces, float]]] = {}
        self.key = cache(self._key)

    def _key(self, hand: Hand) -> Hashable:
        counts = tuple([hand.counts[slot] for slot in self.slots]) if self.slots else ()
        if self._named is None or self._dice_move:
            aside = self._dice(hand.aside_sides, hand.aside) if hand.aside else ()
            return self._dice(hand.sides, hand.faces), aside, sum(hand.aside), counts, hand.picked
        total, size = sum(hand.faces), len(hand.faces) if self._reads_size else 0
        named = sorted(face for face in hand.faces if face in self._named)
        if not self._counts_faces and len(self._values) == 1:
            (value,) = self._values
            if value.ceiling is not None and value.counts > value.face:
                # The total only grows, so those that do not fit under the ceiling now never will.
                named = named[: max(value.ceiling - total, 0) // (value.counts - value.face)]
        return total, size, tuple(named), counts

    def _dice(self, sides: tuple[int, ...], faces: Faces) -> Hashable:
        if self._named is None:
            if self.is_ordered:
                return sides, faces
            if not sides or sides.count(sides[0]) == len(sides):
                return sides[:1], *sorted(faces)
            # Of dice that show the same face, a rule picks the first, and it may be of another size than the rest.
            return tuple(sorted(zip(sides, faces, strict=True), key=itemgetter(1) if self._dice_move else None))
        marks = [face if face in self._named or face == UNROLLED else _PLAIN for face in faces]
        return sum(faces), *sorted(zip(sides, marks, strict=True))

    def throws(self, dice: tuple[int, ...], held: Held, budget: Budget, favours: str = "") -> list[tuple[Faces, float]]:
        """One throw of each kind, with the chance of that kind. They are built up a die at a time."""
        if not dice:
            return [((), 1.0)]
        if (key := (dice, held, favours)) not in self._throws:
            shorter = self.throws(dice[:-1], held[:-1], budget, favours)
            faces = face_chances(possible_faces(dice[-1:], held[-1:])[0], favours).items()
            budget.left -= len(shorter) * len(faces) // _FACES_A_UNIT
            if budget.left < 0:
                raise OutOfReach
            kinds: dict[Hashable, tuple[Faces, float]] = {}
            for before, chance in shorter:
                total = sum(before)
                for face, share in faces:
                    kind = total + face if self._named == frozenset() else self._dice(dice, (*before, face))
                    first, so_far = kinds.get(kind) or ((*before, face), 0.0)
                    kinds[kind] = first, so_far + chance * share
            self._throws[key] = [*kinds.values()]
        return self._throws[key]
