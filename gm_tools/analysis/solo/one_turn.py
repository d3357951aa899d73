"""A rough hint for a game of many turns, such as first to 100: the choice that ends this turn with the best score."""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from itertools import islice, pairwise
from math import exp

from gm_tools.analysis import pots
from gm_tools.analysis.figures import Hint
from gm_tools.analysis.positions import Budget, OutOfReach, is_betting
from gm_tools.analysis.solo.player import OUT, Player, Spot, spot_of
from gm_tools.analysis.solo.shape import FOLLOWED, IDLE, program_of
from gm_tools.engine.game import Kind
from gm_tools.engine.requests import Choose, Contestant
from gm_tools.engine.run import Run
from gm_tools.sheets.choice_step import Menu
from gm_tools.sheets.dice_steps import Roll
from gm_tools.sheets.machine import Program
from gm_tools.sheets.position import Position, Reading
from gm_tools.sheets.score_steps import ADD, Count, Win, unbanked
from gm_tools.sheets.steps import Jump

Standing = Callable[[Position, Contestant], int]

WORK = 2_500
# So many choices are weighed after this one. Then the safe ones are made, for a few more rolls at most.
_CHOICES_AHEAD, _MOST_AHEAD = 1, 8
# A win is worth this many points, and being out as many less. Each point is worth a like part of the pot.
_POINTS_IN_A_WIN = 100
# One turn settles little of a long game.
_WEIGHT_OF_A_TURN = 0.1


@lru_cache(64)
def _standing(program: Program, top: int) -> Standing | None:
    """The score that the turn at `top` is played for, if that turn comes round again."""
    steps = program.steps
    turn = [step for step in steps if step.turn_end == top]
    comes_again = any(isinstance(step, Jump) and not step.turn_end and step.to < top for step in steps[top:])
    if not comes_again or not all(isinstance(step, (*IDLE, *FOLLOWED, Win)) for step in turn):
        return None
    if any(isinstance(step, Roll) and (step.skill or step.secret) for step in turn):
        return None
    reads: set[str] = set()
    for before, step in pairwise(steps):
        if isinstance(step, Win):
            if (ranked := step.subject.ranked) and all(read.startswith("count") for read in ranked.reads):
                return partial(_first_measure, ranked)
            reads |= step.subject.reads | (before.unless.reads if isinstance(before, Jump) and before.unless else set())
    gains = [step for step in turn if isinstance(step, Count) and step.how == ADD and not step.is_shared]
    slots = {step.slot for step in gains if f"count:{step.slot}" in reads - unbanked(turn)}
    return (lambda position, who: sum(position.hands[who].counts[slot] for slot in slots)) if slots else None


def _first_measure(ranked: Reading, position: Position, who: Contestant) -> int:
    return int(ranked.of(position, who)[0])


class _Turn:
    """Looks ahead through the rest of one turn, from the score that its player has `now`."""

    def __init__(self, run: Run, program: Program, top: int, standing: Standing, now: int) -> None:
        self.player, self._standing, self._now = Player(program, run.deal.rules, Budget(WORK)), standing, now
        # Play stops at a win, so one stands in for the end of the turn.
        self.player.steps[top] = Win(line=program.steps[top].line)
        self._known: dict[Hashable, float] = {}

    def gain(self, spot: Spot, ahead: int = 0) -> float:
        """The points that the rest of the turn should bring."""
        player, step = self.player, self.player.step_at(spot)
        if spot.place == OUT or (isinstance(step, Win) and step.turn_end):
            return -_POINTS_IN_A_WIN if spot.place == OUT else max(_POINTS_IN_A_WIN, abs(self._now))
        if ahead > _MOST_AHEAD or not isinstance(step, Roll | Menu):
            return self._standing(player.at(spot), player.who) - self._now
        if (key := (player.key(spot), ahead)) not in self._known:
            if isinstance(step, Roll):
                falls = player.falls(*player.about_to_roll(spot))
                self._known[key] = sum(chance * self.gain(after, ahead + 1) for after, chance in falls)
            else:
                ways = islice(player.choices(spot), None if ahead <= _CHOICES_AHEAD else 1)
                self._known[key] = max([self.gain(after, ahead + 1) for _, after in ways], default=0.0)
        return self._known[key]


def hint(run: Run, request: Choose) -> Hint:
    program = program_of(run.game)
    if program.kind is not Kind.POT or run.hidden() or is_betting(request):
        raise OutOfReach
    position, who = program.position_of(run.round), request.who
    if (standing := _standing(program, top := program.steps[position.place].turn_end)) is None:
        raise OutOfReach
    scores = [standing(position, seat) for seat in position.playing]
    turn, pot = _Turn(run, program, top, standing, standing(position, who)), pots.pot_of(run)
    lead, values = standing(position, who) - sum(scores) / len(scores), {}
    for choice, after in [*turn.player.choices(spot_of(program, position, who))]:
        # This flattens out towards a sure win or loss, so that more points are always better.
        edge = (lead + turn.gain(after)) / max(_POINTS_IN_A_WIN, *map(abs, scores))
        share = 1 / (1 + (len(scores) - 1) * exp(-max(min(4 * edge, 20), -20)))
        values[choice] = share * pot - pots.paid(run)[who]
    return Hint(values, pot / 2, _WEIGHT_OF_A_TURN)
