"""Trial rounds of a rule sheet, with a record of the steps that they come to."""

from collections.abc import Callable
from itertools import cycle
from random import Random

from msgspec import Struct
from msgspec.structs import astuple, replace

from gm_tools.analysis.any_game import deal_of
from gm_tools.analysis.figures import Setup
from gm_tools.analysis.playouts import Playouts
from gm_tools.analysis.positions import Budget, assumed_candidates
from gm_tools.analysis.simulation import random_throw
from gm_tools.engine.actions import Choice
from gm_tools.engine.game import Game, Kind
from gm_tools.engine.requests import CalledOff, Choose, Faces, Roll, Seat, Throw, faces_of
from gm_tools.engine.run import Run
from gm_tools.sheets.machine import Program
from gm_tools.sheets.position import Position
from gm_tools.sheets.steps import Step

# A round is given up after this many rolls and choices for each player, or this many steps.
LONGEST, _MOST_STEPS = 1_000, 12_000
# Bent dice can keep any loop going, so such a round is given up sooner.
_LONGEST_IF_BENT = 100
_FEWEST_TRIALS = 4
TOO_LONG = "too-long"


class Trace:
    """The steps that trial rounds have come to.

    `latest` has, for each place that play has come to, the number of `steps` that had been played by then. `acted` has
    the places whose step was about somebody.
    """

    def __init__(self) -> None:
        self.steps = 0
        self.latest: dict[int, int] = {}
        self.acted: set[int] = set()


class _Traced(Program, frozen=True, eq=False, kw_only=True):
    trace: Trace

    def next_step(self, position: Position) -> Step | None:
        if (step := super().next_step(position)) is not None:
            trace = self.trace
            trace.steps += 1
            trace.latest[position.place] = trace.steps
            if position.place not in trace.acted and step.subject.choose(position):
                trace.acted.add(position.place)
        return step


class Trial(Struct, frozen=True):
    """One round. `length` counts its rolls and choices, and `is_decided` says that somebody lost a pot.

    If it did not end, `cut_short` says why, and `last_places` are those that play kept coming to, the latest first.
    """

    players: int
    is_fair: bool
    length: int
    nets: dict[Seat, int]
    is_decided: bool
    cut_short: str = ""
    last_places: tuple[int, ...] = ()


def table_sizes(game: Game) -> list[int]:
    """The numbers of players to try, the smallest first. A game of wagers is the same at any table."""
    least, most = game.seats
    usual = {Kind.POT: (2, 3, 5), Kind.HOUSE: (1, 3), Kind.WAGERS: (1,)}[game.kind]
    return sorted({min(max(players, least), most) for players in usual})


class Trials:
    """Plays trial rounds, and keeps them in `rounds`.

    Half the rounds have fair dice. The others have dice that are bent towards matches, runs and extremes, so that lines
    for rare throws are played too. In a betting round, everyone calls.
    """

    def __init__(self, game: Game, program: Program) -> None:
        self.trace = Trace()
        self.rounds: list[Trial] = []
        self._game = replace(game, play=_Traced(*astuple(program), trace=self.trace))
        self._random = Random(0)

    def play_at_random(self, work: int) -> None:
        budget, sizes = Budget(work), table_sizes(self._game)
        for players in cycle([sizes[0], *sizes]):
            for is_fair in (True, False):
                self._record(players, budget, self._play_out if is_fair else self._play_bent, is_fair=is_fair)
            if budget.left <= 0 and len(self.rounds) >= _FEWEST_TRIALS:
                return

    def play_sensibly(self, work: int) -> None:
        """Plays by habits learned on the way. A poor habit may stall a sound game, so only whole rounds count."""
        budget, playouts = Budget(work), Playouts(self._random, Budget(work))
        while budget.left > 0:
            self._record(table_sizes(self._game)[0], budget, playouts.play, is_fair=True)
            if self.rounds[-1].cut_short:
                self.rounds.pop()

    def _record(self, players: int, budget: Budget, play: Callable[[Run], object], *, is_fair: bool) -> None:
        trace, start = self.trace, self.trace.steps
        try:
            run = Run(self._game, deal_of(self._game, Setup(self._game.rules(), players)))
            play(run)
            budget.charge(run)
            is_decided = any(event.line == "pot-losses" for event in run.events)
            trial = Trial(players, is_fair, len(run.answers), run.net(), is_decided, TOO_LONG if run.request else "")
        except CalledOff as reason:
            trial = Trial(players, is_fair, 0, {}, is_decided=False, cut_short=reason.args[0])
        budget.left -= 1 + (trace.steps - start) // 2
        if trial.cut_short:
            lately = [place for place, when in trace.latest.items() if when > (start + trace.steps) // 2]
            trial = replace(trial, last_places=tuple(sorted(lately, key=trace.latest.__getitem__, reverse=True)))
        self.rounds.append(trial)

    def _play_bent(self, run: Run) -> None:
        self._play_out(run, _LONGEST_IF_BENT, self._bent)

    def _play_out(
        self, run: Run, longest: int = LONGEST, roll: Callable[[Throw, Random], Faces] = random_throw
    ) -> None:
        players, random = 1 if self._game.wagers else len(run.deal.seats), self._random
        # Each round leans towards some choices, as a bold or a timid table would.
        leanings = {action.name: random.choice((1, 1, 4)) for action in self._game.actions}
        last_step = self.trace.steps + _MOST_STEPS * players
        while run.request and len(run.answers) < longest * players and self.trace.steps < last_step:
            if isinstance(request := run.request, Roll):
                run.answer(tuple(roll(throw, random) for throw in request.throws))
            elif isinstance(request, Choose):
                run.answer(self._choice(request, leanings))

    def _choice(self, request: Choose, leanings: dict[str, int]) -> Choice:
        names = [*dict.fromkeys(choice.name for choice in assumed_candidates(request))]
        (name,) = self._random.choices(names, [leanings.get(name, 1) for name in names])
        numbers = next((option.numbers for option in request.options if option.name == name), ())
        return Choice(name, numbers=self._random.choice(numbers) if numbers else ())

    @staticmethod
    def _bent(throw: Throw, random: Random) -> Faces:
        faces, count = faces_of(max(throw.dice)), len(throw.dice)
        first, few = random.choice(faces), random.choices(faces, k=random.randint(2, 3))
        shapes = (
            [faces[0]] * count,
            [faces[-1]] * count,
            [first] * count,
            [faces[(first + place) % len(faces)] for place in range(count)],
            [few[place % len(few)] for place in range(count)],
            random.choices(few, k=count),
            random_throw(throw, random),
        )
        return tuple(min(face, faces_of(die)[-1]) for face, die in zip(random.choice(shapes), throw.dice, strict=True))
