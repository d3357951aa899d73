"""The syntax tree: immutable, hashable, and with one spelling for each meaning.

`at` is a node's offset in the text, for refusals that only a roll can bring to light.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Literal, NamedTuple

Number = int | Fraction
"""Always an int when whole."""

SpecialDie = Literal["F", "c"]
SPECIAL_FACES: dict[str, range] = {"F": range(-1, 2), "c": range(2)}
"""What Fate dice and coins show."""

COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}

Test = Callable[[Number], bool]

# The families of modifier, by name.
KEEP_OR_DROP = ("kh", "kl", "dh", "dl")
CLAMPS = ("min", "max")
REROLLS = ("r", "rr")
EXPLOSIONS = ("x", "xo", "!!", "!p")
ROLLING = (*REROLLS, *EXPLOSIONS)
COUNTS = ("cs", "cf", "even", "odd")
SORTS = ("s", "sd")
CRIT_RANGES = ("critical", "fumble")
DISPLAY = (*SORTS, *CRIT_RANGES)
"""Those that change how dice are shown, and never a total."""
REPEATING = ("rr", "x", "!!", "!p")
"""Those that test each new die in turn, where the rest of ROLLING go once."""


class Modifier(NamedTuple):
    """`name` is Foundry's where it has one. `amount` is how many to keep, a clamp, or a cap on extra dice."""

    name: str
    amount: int | None = None
    comparison: str = "="
    target: int | None = None

    def test(self, top_face: int) -> Test:
        """Tells whether a score matches. With no target, the top face does."""
        target_to_score = COMPARISONS[_MIRRORED.get(self.comparison, self.comparison)]
        return partial(target_to_score, top_face if self.target is None else self.target)


class Dice(NamedTuple):
    number: "Node"
    sides: "Node | SpecialDie"
    modifiers: tuple[Modifier, ...]
    at: int


class Pool(NamedTuple):
    entries: "tuple[Node, ...]"
    modifiers: tuple[Modifier, ...]
    at: int


class Chain(NamedTuple):
    """`first`, then each (operator, operand, at) from left to right. Flat, so a long sum is not a deep tree."""

    first: "Node"
    steps: "tuple[tuple[str, Node, int], ...]"


class Call(NamedTuple):
    function: str
    arguments: "tuple[Node, ...]"
    at: int


class Signed(NamedTuple):
    sign: str
    inner: "Node"


class Brackets(NamedTuple):
    inner: "Node"


class Labelled(NamedTuple):
    inner: "Node"
    label: str


Node = Number | Dice | Pool | Chain | Call | Signed | Brackets | Labelled
