"""Parses, evaluates and prints a roll."""

from functools import lru_cache

from gm_tools.dice import printing
from gm_tools.dice.evaluation import Roller, Tray, roller
from gm_tools.dice.faces import FaceSource, system_faces
from gm_tools.dice.parsing import parse
from gm_tools.dice.tree import Node, Number


class Roll(Tray):
    """A finished roll.

    `total` is an int when whole, or else a Fraction. `faces` is every face as its source gave it, in the order rolled.
    """

    __slots__ = ("_layout", "_tree", "comment", "total")
    _layout: str
    _tree: Node
    comment: str
    total: Number

    @property
    def formula(self) -> str:
        """The expression in its normal spelling, without the comment."""
        return printing.formula(self._tree)

    @property
    def working(self) -> str:
        """The formula with every die shown."""
        return printing.working(self._layout, self.throws)

    @property
    def dice(self) -> list[tuple[int, int, bool]]:
        """(sides, face, whether it counts) for each numbered die, in the order rolled."""
        return [
            (die, int(face), counting is None or position in counting)
            for die, results, _, counting, _ in self.throws
            if isinstance(die, int)
            for position, face in enumerate(results)
        ]

    def __str__(self) -> str:
        # Not through `self.working`, which would add a call to every roll that is printed.
        text = f"{printing.working(self._layout, self.throws)} = {printing.write_number(self.total)}"
        return f"{text} {self.comment}" if self.comment else text

    def __repr__(self) -> str:
        return f"<Roll {self}>"


def roll(text: str, faces: FaceSource = system_faces, target: str = "") -> Roll:
    """Rolls dice notation such as `4d6kh3 + 2 strength`, as users of the `target` chat mean it, or raises a Refusal."""
    result = Roll()
    result._tree, roll_into, result._layout, result.comment = _prepare(text, target)
    result.source, result.faces, result.throws = faces, [], []
    result.total = roll_into(result)
    return result


@lru_cache(maxsize=512)
def _prepare(text: str, target: str) -> tuple[Node, Roller, str, str]:
    tree, comment = parse(text, target)
    return tree, roller(tree), printing.layout(tree), comment
