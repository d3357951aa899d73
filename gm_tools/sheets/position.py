"""Where a round of a sheet's game stands."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from gm_tools.engine.requests import HOUSE, Contestant
from gm_tools.engine.round import Round
from gm_tools.sheets.hands import Hand


class State(Struct, frozen=True):
    """All that the rest of a round depends on, besides the stakes and who is still in.

    `place` is that of the next step. `turns` has whoever's turn it is, and then those who have yet to take theirs.
    `laps` has what is left of each counted loop, and `counts` the table's own counts. `chosen` are those whom the
    line that is being played is about.
    """

    place: int
    turns: tuple[Contestant, ...]
    laps: tuple[int, ...]
    counts: tuple[int, ...]
    hands: tuple[tuple[Contestant, Hand], ...]
    chosen: tuple[Contestant, ...] = ()


class Position:
    """A state while steps are changing it, and the round that it belongs to."""

    __slots__ = ("chosen", "counts", "hands", "laps", "place", "round", "turns")

    def __init__(self, round: Round, state: State) -> None:
        self.round, self.place, self.turns, self.chosen = round, state.place, state.turns, state.chosen
        self.laps, self.counts, self.hands = [*state.laps], [*state.counts], dict(state.hands)

    def frozen(self) -> State:
        hands = tuple(self.hands.items())
        return State(self.place, self.turns, tuple(self.laps), tuple(self.counts), hands, self.chosen)

    @property
    def actor(self) -> Contestant:
        """Whoever's turn it is, and the House between turns."""
        return self.turns[0] if self.turns else HOUSE

    @property
    def playing(self) -> list[Contestant]:
        return [who for who in self.round.still_in if not self.hands[who].is_settled]

    def is_active(self, who: Contestant) -> bool:
        return who == HOUSE or (who in self.round.still_in and not self.hands[who].is_settled)

    def active_among(self, contestants: Iterable[Contestant]) -> list[Contestant]:
        """The same test for many at once, which a large table makes after every turn."""
        still_in, hands = {*self.round.still_in}, self.hands
        return [who for who in contestants if who == HOUSE or (who in still_in and not hands[who].is_settled)]

    def neighbour(self, who: Contestant, way: int) -> Contestant:
        """The next who is playing, going round forwards (1) or backwards (-1)."""
        order = self.round.order[::way]
        place = order.index(who) + 1 if who in order else 0
        return next((other for other in order[place:] + order[:place] if self.is_active(other)), who)


class Reading(Struct, frozen=True):
    """A number or a condition, worked out `of` a position for one contestant.

    `reads` names what it looks at. Of that contestant's own hand: `total`, `faces`, `order` (which die is which),
    `some-faces` (how many dice show them), `size` (how many dice), `last` (the last dice, whatever they show),
    `picked` (the faces named in a choice), `rank` and `count:N`. Otherwise `table:N`, `house` (its dice), `others`
    (anything of other players') and `others-dice`. What it reads of another's hand has `house-` or `others-` in front.

    `named` has the only faces that it tells apart, other than by their total, and is None if it may tell any apart.
    `is_anyones` marks a condition that holds if it does for any one player. `constant` is the value, if that never
    changes.
    """

    of: Callable[[Position, Contestant], Any]
    reads: frozenset[str] = frozenset()
    named: frozenset[int] | None = frozenset()
    is_anyones: bool = False
    constant: Any = None


OWN_DICE = frozenset({"total", "faces", "order"})


def reading(of: Callable[[Position, Contestant], Any], *parts: Reading | str) -> Reading:
    """A reading that reads whatever its parts do. A part that is a string is the name of one more read."""
    reads = frozenset().union(*({part} if isinstance(part, str) else part.reads for part in parts))
    return Reading(of, reads, None if "faces" in parts else named_by(p for p in parts if not isinstance(p, str)))


def named_by(parts: Iterable[Reading]) -> frozenset[int] | None:
    """The only faces that these readings tell apart, or None if they may tell any apart."""
    named = [part.named for part in parts]
    return None if None in named else frozenset().union(*filter(None, named))


def of_anyone(reads: Iterable[str]) -> set[str]:
    """The same reads, without whose hand each is of."""
    return {read.removeprefix("others-").removeprefix("house-") for read in reads}


def about_others(part: Reading) -> Reading:
    """`part`, marked as being worked out for other players."""
    dice = ["others-dice"] if part.reads & OWN_DICE else []
    return Reading(part.of, frozenset({"others", *dice, *_reads_for("others", part)}), part.named)


def of_the_house(part: Reading) -> Reading:
    """`part`, as it is worked out for the House."""
    marks = ["house" if part.reads & OWN_DICE else "house-count", *part.reads & {"rank"}]
    return reading(lambda position, _: part.of(position, HOUSE), *marks, *_reads_for("house", part))


def _reads_for(owner: str, part: Reading) -> set[str]:
    """What `part` reads when it is worked out for another hand."""
    own = {f"{owner}-{read}" for read in part.reads if read.startswith((*OWN_DICE, "count", "size", "some-faces"))}
    return own | {read for read in part.reads if read.startswith(("table", "house", "others"))}
