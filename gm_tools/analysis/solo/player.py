"""Plays a sheet's steps for one hand, with no narration and no money."""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from gm_tools.analysis.in_hand import Held
from gm_tools.analysis.positions import Budget, OutOfReach
from gm_tools.analysis.solo.likeness import Likeness
from gm_tools.analysis.solo.shape import IDLE, lone_position
from gm_tools.engine.actions import Choice, Option
from gm_tools.engine.game import Kind
from gm_tools.engine.house_rules import Rules
from gm_tools.engine.requests import HOUSE, CalledOff, Contestant, Faces
from gm_tools.sheets.choice_step import Menu
from gm_tools.sheets.dice_steps import Roll
from gm_tools.sheets.hands import Hand
from gm_tools.sheets.limits import DICE_TO_PICK_FROM
from gm_tools.sheets.machine import Program
from gm_tools.sheets.position import Position
from gm_tools.sheets.score_steps import PutOut, Win
from gm_tools.sheets.steps import Jump, NextLap, NextTurn, StartLaps, StartTurns

# The place of a hand that is out.
OUT = -1
_STEPS_A_UNIT = 4
_LAP_STEPS, _PASSED_OVER = {StartLaps, NextLap, NextTurn}, {*IDLE, Roll, Win}


class Spot(NamedTuple):
    """Where one hand stands, at the step at `place`. The rest is as in a `State`."""

    place: int
    hand: Hand
    laps: tuple[int, ...]
    counts: tuple[int, ...]
    is_chosen: bool = False


class Player:
    """Moves one hand from spot to spot.

    A spot is settled if its step is a roll, a choice or the end. Work is taken from `budget`.
    """

    def __init__(self, program: Program, rules: Rules, budget: Budget) -> None:
        self.steps, self.budget = [replace(step, wordings=[]) for step in program.steps], budget
        self.likeness, self.who = Likeness(program), HOUSE if program.kind is Kind.WAGERS else 1
        self._position = lone_position(program, rules)
        self._position.turns = (self.who,)
        self.start = Spot(0, program.empty_hand, program.start.laps, program.start.counts)
        self._falls: dict[Hashable, list[tuple[Spot, float]]] = {}
        self._stretches: dict[Hashable, Spot] = {}
        self._ends: dict[Hashable, dict[Faces, Spot]] = {}
        self._in_laps: dict[Hashable, Spot] = {}

    def key(self, spot: Spot) -> Hashable:
        return spot.place, self.likeness.key(spot.hand), spot[2:]

    def step_at(self, spot: Spot) -> Any:
        return self.steps[spot.place] if OUT < spot.place < len(self.steps) else None

    def at(self, spot: Spot) -> Position:
        """The one position that is played on, set to this spot."""
        position = self._position
        position.place, position.hands[self.who] = spot.place, spot.hand
        position.laps, position.counts = [*spot.laps], [*spot.counts]
        position.chosen = (self.who,) if spot.is_chosen else ()
        return position

    def _spot(self) -> Spot:
        at = self._position
        return Spot(at.place, at.hands[self.who], tuple(at.laps), tuple(at.counts), bool(at.chosen))

    def score(self, spot: Spot) -> Any:
        """How a hand that has reached the end is ranked."""
        self.spend(1)
        return self.step_at(spot).subject.ranked.of(self.at(spot), self.who)

    def spend(self, units: int) -> None:
        self.budget.left -= units
        if self.budget.left < 0:
            raise OutOfReach

    def settled(self, spot: Spot) -> Spot:
        self.at(spot)
        self._play_on(over_laps=True)
        return self._spot()

    def about_to_roll(self, spot: Spot) -> tuple[Spot, tuple[int, ...]]:
        """The spot without the dice that are rolled, and those dice."""
        try:
            kept, dice = self.step_at(spot).plan(self.at(spot), self.who)
        except CalledOff:
            raise OutOfReach from None
        return Spot(spot.place, kept, spot.laps, spot.counts, spot.is_chosen), dice

    def falls(self, kept: Spot, dice: tuple[int, ...], held: Held = (), favours: str = "") -> list[tuple[Spot, float]]:
        """Where a roll may lead, with the chances. Up to the end of a lap, that is the same in every lap."""
        key = kept.place, self.likeness.key(kept.hand), kept.counts, kept.is_chosen, dice, held, favours
        if key not in self._falls:
            found: dict[int, tuple[Spot, float]] = {}
            throws = self.likeness.throws(dice, held, self.budget, favours)
            self.spend(len(throws) // 2)
            hand, ends = kept.hand, self._ends_of(kept, dice)
            for faces, chance in throws:
                shown = tuple(sorted(hand.faces + faces))
                if ends is None or (spot := ends.get(shown)) is None:
                    spot = self._stretch(Spot(kept.place + 1, hand.with_dice(dice, faces), (), *kept[3:]))
                    if ends is not None:
                        ends[shown] = spot
                found[id(spot)] = spot, chance + found.get(id(spot), (spot, 0.0))[1]
            self._falls[key] = [*found.values()]
        if not kept.laps:
            return self._falls[key]
        return [(self._in_lap(spot, kept.laps), chance) for spot, chance in self._falls[key]]

    def _ends_of(self, kept: Spot, dice: tuple[int, ...]) -> dict[Faces, Spot] | None:
        """Where this roll has led so far, by the sorted faces after it. None if it matters which die shows which.

        Keeping 2 3 and rolling 5 is like keeping 3 5 and rolling 2, and this shows it before the hand is made.
        """
        sides = {*kept.hand.sides, *dice}
        if self.likeness.is_ordered or len(sides) != 1:
            return None
        bare = replace(kept.hand, sides=(), faces=())
        return self._ends.setdefault((self.key(Spot(kept.place, bare, (), *kept[3:])), *sides), {})

    def _in_lap(self, stretch_end: Spot, laps: tuple[int, ...]) -> Spot:
        if (found := self._in_laps.get(key := (id(stretch_end), laps))) is None:
            place, hand, _, counts, is_chosen = stretch_end
            found = self._in_laps[key] = self.settled(Spot(place, hand, laps, counts, is_chosen))
        return found

    def _stretch(self, spot: Spot) -> Spot:
        """Plays on to a roll, a choice or the end of the lap. Spots that are alike come back as one object."""
        if (found := self._stretches.get(key := self.key(spot))) is None:
            self.at(spot)
            self._play_on(over_laps=not self.start.laps)
            end = self._spot()
            if isinstance(self.step_at(end), NextLap | Roll):
                end = self._stretches.setdefault(("end", self.key(end)), end)
            found = self._stretches[key] = end
        return found

    def choices(self, spot: Spot) -> Iterator[tuple[Choice, Spot]]:
        """Each choice with where it leads, the safe ones first."""
        menu: Menu = self.step_at(spot)
        for option in sorted(self._options(menu, self.at(spot)), key=lambda option: not option.is_safe):
            for numbers in option.numbers or [()]:
                menu.take(self.at(spot), choice := Choice(option.name, numbers=numbers))
                self._play_on(over_laps=True)
                yield choice, self._spot()

    def _options(self, menu: Menu, position: Position) -> tuple[Option, ...]:
        if any(offer.when and offer.action.takes_faces for offer in menu.offers):
            self.spend(2 ** min(len(position.hands[self.who].faces), DICE_TO_PICK_FROM))
        try:
            return menu.options(position)
        except CalledOff:
            raise OutOfReach from None

    def _play_on(self, *, over_laps: bool) -> None:
        position, steps, done = self._position, self.steps, 0
        while OUT < position.place < len(steps):
            step: Any = steps[position.place]
            done += 1
            if done > self.budget.left * _STEPS_A_UNIT:
                raise OutOfReach
            kind = type(step)
            if kind is Win and (not step.turn_end or step.subject.choose(position)):
                break
            if not over_laps and kind in _LAP_STEPS:
                break
            if kind is Roll and step.subject.choose(position):
                break
            if kind is Menu and (_is_always_open(step) or self._options(step, position)):
                break
            position.place += 1
            try:
                self._play(step, position)
            except CalledOff:
                raise OutOfReach from None
        self.spend(1 + done // _STEPS_A_UNIT)

    def _play(self, step: Any, position: Position) -> None:
        if (kind := type(step)) in _PASSED_OVER:
            return
        if kind is Jump:
            step.run(position)
            if step.unless and step.unless.is_anyones and not step.turn_end:
                self._check_sits_out(step)
        elif kind is StartTurns:
            position.place += bool(step.subject.choose(position))
        elif kind is NextTurn:
            position.place = step.to
            for slot in step.slots if position.laps else ():
                position.laps[slot] = 0
        elif kind is PutOut:
            position.place = OUT if step.subject.choose(position) else position.place
        elif kind is Menu:
            position.place = step.to
        else:
            for _ in step.run(position) or ():
                pass

    def _check_sits_out(self, jump: Jump) -> None:
        """Gives up on a loop that goes on `while anyone` has something, unless it leaves alone a player who has not."""
        position, top = self._position, next(place for place, step in enumerate(self.steps) if step is jump)
        back = self.steps[jump.to - 1]
        if jump.to <= top or not isinstance(back, Jump) or back.to != top or back.unless:
            raise OutOfReach
        if position.place == jump.to:
            body = (step for step in self.steps[top + 1 : jump.to - 1] if not step.turn_end)
            for step in (step for step in body if not isinstance(step, (*IDLE, NextTurn))):
                if step.subject.choose(position):
                    raise OutOfReach


def _is_always_open(menu: Menu) -> bool:
    return any(not (offer.when or offer.action.takes_faces) for offer in menu.offers)


def spot_of(program: Program, position: Position, who: Contestant) -> Spot:
    """Where a seat stands in a round that awaits an answer. It may be before or after its turn."""
    place, laps = position.place, [*position.laps]
    if (top := program.steps[place].turn_end) and who != position.actor:
        next_turn = program.steps[top]
        assert isinstance(next_turn, NextTurn)
        place = top + 1 if who in position.turns else next_turn.to
        laps = [0 if slot in next_turn.slots else left for slot, left in enumerate(laps)]
    hand = replace(position.hands[who], hidden=0)
    return Spot(place, hand, tuple(laps), tuple(position.counts), who in position.chosen)
