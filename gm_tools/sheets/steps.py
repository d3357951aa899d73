"""What every step of a compiled sheet has, and the steps that decide which comes next."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import starmap
from typing import Any, ClassVar

from msgspec import Struct, field

from gm_tools.engine.requests import HOUSE, PAUSE, Contestant, Event, Play, Term
from gm_tools.sheets.lines import Line
from gm_tools.sheets.position import Position, Reading
from gm_tools.sheets.subjects import Subject


class Wording(Struct):
    """A line of narration for a step, if `when` holds. `facts` fill its placeholders. An empty `line` is silence.

    Where it would be told of `fewest` or more who share the facts in `alike`, the line `together` is told once instead,
    and has the line `each` for every one of them.
    """

    line: str
    when: Reading | None = None
    facts: dict[str, Reading] = field(default_factory=dict)
    together: str = ""
    each: str = ""
    alike: tuple[str, ...] = ()
    fewest: int = 2

    def event(self, group: list[dict[str, Any]]) -> Event:
        """`group` has the facts of each of those whom it is told of."""
        if len(group) < self.fewest:
            return Event(self.line, group[0])
        each = tuple(Event(self.each, facts) for facts in group) if self.each else ()
        return Event(self.together, group[0] | {"players": tuple(facts["who"] for facts in group), "each": each})


class Step(Struct, kw_only=True):
    """One instruction of a compiled sheet.

    `turn_end` is where play goes on if whoever's turn it is drops out. The first of `wordings` that fits is told. A
    step that `asks` needs an answer from the table. `is_house` says that its subject is the House, or nobody.
    """

    asks: ClassVar[bool] = False
    line: Line
    turn_end: int = 0
    is_house: bool = False
    subject: Subject = Subject()
    wordings: list[Wording] = field(default_factory=list)

    def run(self, position: Position) -> Play[None] | Iterable[Event] | None:
        """Plays the step. `position.place` is that of the next step already."""
        raise NotImplementedError

    def readings(self) -> Iterator[Reading]:
        """All that the rules of this step look at, its subject and narration apart."""
        return (value for name in self.__struct_fields__ if isinstance(value := getattr(self, name), Reading))

    @property
    def reads(self) -> frozenset[str]:
        """All that the rules of this step and its subject look at."""
        return self.subject.reads.union(*(part.reads for part in self.readings()))

    def leads_to(self, place: int) -> tuple[int, ...]:
        """The places that can come after this step, which is at `place`."""
        return (place + 1,)

    def told(self, position: Position, who: Contestant, **own: Any) -> list[Event]:
        """The narration of this step for one contestant."""
        return self.told_of(position, {who: own})

    def told_of(self, position: Position, subjects: Mapping[Contestant, Mapping[str, Any]]) -> list[Event]:
        """The narration of this step. `subjects` has the facts that the step itself knows of each."""
        groups: dict[object, tuple[Wording, list[dict[str, Any]]]] = {}
        for who, own in subjects.items():
            if (wording := self._wording_for(position, who)) and wording.line:
                facts = {name: fact.of(position, who) for name, fact in wording.facts.items()}
                facts |= position.round.about(who)
                facts |= own
                key = (wording.together, *(facts[name] for name in wording.alike)) if wording.together else who
                groups.setdefault(key, (wording, []))[1].append(facts)
        return [*starmap(Wording.event, groups.values())]

    def _wording_for(self, position: Position, who: Contestant) -> Wording | None:
        for wording in self.wordings:
            if wording.when is None or wording.when.of(position, who):
                return wording
        return None


class Jump(Step, kw_only=True):
    """Goes on from `to`, `unless` that holds."""

    to: int = 0
    unless: Reading | None = None

    def run(self, position: Position) -> Iterable[Event] | None:
        if self.unless and self.unless.of(position, position.actor):
            return None
        position.place = self.to
        if not self.wordings:
            return None
        # Someone has stopped, so their total is soft no longer.
        held = position.round.board.get(position.actor)
        if held and isinstance(held.score, Term) and held.score.key == "soft":
            position.round.show(position.actor, score=Term("hard", held.score.number))
        return self.told(position, position.actor)

    def leads_to(self, place: int) -> tuple[int, ...]:
        return (self.to, place + 1) if self.unless else (self.to,)


class StartLaps(Step, kw_only=True):
    """Sets how many laps a counted loop has left."""

    slot: int
    laps: Reading

    def run(self, position: Position) -> None:
        position.laps[self.slot] = self.laps.of(position, position.actor)


class NextLap(Step, kw_only=True):
    """Counts off one lap, or goes on from `to` if none is left."""

    slot: int
    to: int = 0

    def run(self, position: Position) -> None:
        if position.laps[self.slot] > 0:
            position.laps[self.slot] -= 1
        else:
            position.place = self.to

    def leads_to(self, place: int) -> tuple[int, ...]:
        return self.to, place + 1


class StartTurns(Step, kw_only=True):
    """Lines up those who get a turn.

    The next step is the one that ends each turn, so the House is put first to make way.
    """

    def run(self, position: Position) -> None:
        position.turns = (HOUSE, *self.subject.choose(position))


class NextTurn(Step, kw_only=True):
    """Passes the turn on, and goes on from `to` once everyone has had theirs.

    `slots` are those of the counted loops within a turn.
    """

    to: int = 0
    slots: range = range(0)

    def run(self, position: Position) -> None:
        position.turns = tuple(position.active_among(position.turns[1:]))
        for slot in self.slots:
            position.laps[slot] = 0
        if not position.turns:
            position.place = self.to

    def leads_to(self, place: int) -> tuple[int, ...]:
        return self.to, place + 1


class Pause(Step, kw_only=True):
    def run(self, position: Position) -> Iterable[Event]:
        return (PAUSE,) if self.subject.choose(position) else ()


class Say(Step, kw_only=True):
    def run(self, position: Position) -> list[Event]:
        return self.told_of(position, {who: {} for who in self.subject.choose(position)})
