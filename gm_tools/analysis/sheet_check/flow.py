"""Finds the loops of a rule sheet that do not end, and the lines that play does not come to."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import groupby
from statistics import median

from gm_tools.analysis.sheet_check.trials import LONGEST, TOO_LONG, Trace, Trial
from gm_tools.engine.game import Kind
from gm_tools.sheets import limits
from gm_tools.sheets.choice_step import Menu
from gm_tools.sheets.lines import Line
from gm_tools.sheets.machine import Program
from gm_tools.sheets.score_steps import Judge, PutOut, Settle, Win
from gm_tools.sheets.steps import Jump, NextTurn, Step

# A round that outlasts the usual one this many times over is stuck, and not merely unlucky.
_STUCK = 25
_WAYS_OUT = {
    Kind.POT: 'a line in it such as "anyone whose score reaches 50 wins"',
    Kind.HOUSE: 'a line in it such as "if the total is 7: they lose"',
    Kind.WAGERS: '"repeat until the total is 7:"',
}


def quoting(line: Line, why: str) -> str:
    return f"Line {line.number}: {why}\n    {line.text}"


def _reached(starts: Iterable[int], neighbours: Callable[[int], Iterable[int]]) -> set[int]:
    found = {*starts}
    to_visit = [*found]
    while to_visit:
        new = {*neighbours(to_visit.pop())} - found
        found |= new
        to_visit += new
    return found


def _reachable(steps: Sequence[Step]) -> set[int]:
    """The places that some way leads to, whatever the conditions on it. The end is a place too."""

    def after(place: int) -> tuple[int, ...]:
        return (*steps[place].leads_to(place), steps[place].turn_end) if place < len(steps) else ()

    return _reached([0], after)


def _outermost_loop(steps: Sequence[Step], places: Sequence[int]) -> Line:
    """The line of the loop that goes round these places."""
    for place in sorted(places, reverse=True):
        if isinstance(step := steps[place], Jump) and step.to <= place and not isinstance(steps[step.to], NextTurn):
            return step.line
    return steps[places[0]].line


def _way_out(program: Program) -> str:
    has_runners = program.kind is Kind.WAGERS and not program.wagers
    return f'Give it a way out: "repeat 3 times:", or {_WAYS_OUT[Kind.POT if has_runners else program.kind]}.'


def closed_loops(program: Program) -> Iterator[str]:
    """A fault for a loop that no step leads out of."""
    steps = program.steps
    before: dict[int, list[int]] = {}
    for place, step in enumerate(steps):
        for later in step.leads_to(place):
            before.setdefault(later, []).append(place)
    ends = [place for place, step in enumerate(steps) if isinstance(step, Win | PutOut | Settle | Judge)]
    if closed := _reachable(steps) - _reached([len(steps), *ends], lambda place: before.get(place, ())):
        why = "This can run for ever, because nothing leaves the loop or ends the round."
        yield quoting(_outermost_loop(steps, [*closed]), f"{why} {_way_out(program)}")


def endless_rounds(program: Program, rounds: Sequence[Trial]) -> Iterator[str]:
    """What kept a round with fair dice from ending, unless the game is merely a long one."""
    fair = [trial for trial in rounds if trial.is_fair]
    # Bent dice can draw a round out, but a dead end that they reach is one that fair dice can reach too.
    dead_ends = [trial for trial in rounds if trial.cut_short == limits.ENDLESS]
    if not (stuck := next((trial for trial in (*fair, *dead_ends) if trial.cut_short), None)):
        return
    lengths = [trial.length / trial.players for trial in fair if not trial.cut_short]
    if stuck.cut_short == limits.TOO_MANY_DICE:
        most = f"A hand holds {limits.DICE_IN_HAND} dice, and a choice of faces is from {limits.DICE_TO_PICK_FROM}."
        why = f"A round was called off here, with too many dice. {most} Roll fewer, or discard some first."
        yield quoting(program.steps[stuck.last_places[0]].line, why)
        return
    if stuck.cut_short != TOO_LONG:
        why = "This can run for ever: a round went on and on here with nothing rolled or chosen."
    elif lengths and median(lengths) * _STUCK > LONGEST:
        return
    elif lengths:
        why = "This can run for ever: some rounds got stuck here. A count may have passed the number that ends it."
    elif any(not trial.cut_short for trial in rounds):
        why = f"This ends only in theory: with fair dice, no round was over after {LONGEST:,} rolls and choices each."
    else:
        why = f"This can run for ever: no round was over after {LONGEST:,} rolls and choices each."
    fix = 'Make the way out easier to meet, as "reaches 50" is easier than "is 50", or write "repeat 10 times:".'
    if any(isinstance(step, Menu) and all(offer.when for offer in step.offers) for step in program.steps):
        fix += " See too that a choice is open when one should be: where none is, play goes straight on."
    yield quoting(_outermost_loop(program.steps, stuck.last_places), f"{why} {fix}")


def _unplayed(steps: Sequence[Step], reached: Container[int], acted: Container[int]) -> Iterator[tuple[Line, str]]:
    """The first of each run of lines that do nothing, and why."""
    lines: dict[int, tuple[Line, str]] = {}
    for place, step in enumerate(steps):
        _, why = lines.get(step.line.number, (step.line, None))
        # A jump that closes a loop or a choice is rightly skipped when the lines before it leave some other way.
        if not why and not (isinstance(step, Jump) and not step.unless and (why is not None or step.line.block)):
            why = "This was never true of anyone" if place in reached else "This was never reached"
            lines[step.line.number] = step.line, "" if place in acted else why
        for offer in step.offers if isinstance(step, Menu) and place in reached else ():
            lines[offer.line.number] = offer.line, "" if offer.to in reached else "This choice was never open"
    for is_unplayed, run in groupby((lines[number] for number in sorted(lines)), key=lambda each: bool(each[1])):
        if is_unplayed:
            yield next(run)


def lines_out_of_reach(program: Program) -> Iterator[str]:
    """A fault for the lines that no way leads to."""
    places = _reachable(program.steps)
    for line, _ in _unplayed(program.steps, places, places):
        why = 'This is never reached: the lines before it always "stop", "move on" or repeat. Move it up, or remove it.'
        yield quoting(line, why)


def lines_never_played(program: Program, trace: Trace, rounds: int) -> Iterator[str]:
    """A warning for the lines that no trial met. They may be for something rare."""
    for line, why in _unplayed(program.steps, trace.latest, trace.acted):
        fix = "That is fine if it is meant to be rare. If not, see that its condition can hold with these dice."
        yield quoting(line, f"{why} in {rounds:,} rounds. {fix}")
