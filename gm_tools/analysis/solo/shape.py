"""Whether the hands of a sheet can be followed one at a time, and how the players then bear on each other."""

from enum import Enum
from functools import lru_cache

from gm_tools.analysis.positions import OutOfReach
from gm_tools.engine.deal import Bet, Deal
from gm_tools.engine.game import Game, Kind
from gm_tools.engine.house_rules import Rules
from gm_tools.engine.round import Conduct, Round
from gm_tools.sheets.choice_step import Menu
from gm_tools.sheets.dice_steps import PickUp, Remove, Roll, Show, Take
from gm_tools.sheets.machine import Program
from gm_tools.sheets.position import Position
from gm_tools.sheets.score_steps import Betting, Count, PutOut, Win
from gm_tools.sheets.steps import Jump, NextLap, NextTurn, Pause, Say, StartLaps, StartTurns, Step
from gm_tools.sheets.subjects import ACTOR, EVERYONE, SAME

# These change nothing that decides who wins, if everyone calls.
IDLE = (Pause, Say, Show, Betting)
FOLLOWED = (Roll, Take, Remove, PickUp, Count, Menu, PutOut, Jump, StartLaps, NextLap, StartTurns, NextTurn)


class Shape(Enum):
    WAGERS = "only the House rolls"
    LUCK = "open dice, no choices, and nobody goes out"
    TURNS = "open dice, and one turn each, in which a player may choose and go out"
    SECRET = "every die is secret to the end, and nobody goes out"


def program_of(game: Game) -> Program:
    """The compiled sheet of a game. One that is written in Python is out of reach."""
    if not isinstance(game.play, Program):
        raise OutOfReach
    return game.play


def lone_position(program: Program, rules: Rules) -> Position:
    """The start of a round in which seat 1 sits alone."""
    return program.position_of(Round(Deal((Bet(1, 1),), rules), Conduct(has_pot=True)))


@lru_cache(64)
def shape_of(program: Program) -> Shape | None:
    *steps, last = program.steps
    rolls = [step for step in program.steps if isinstance(step, Roll)]
    if any(roll.skill for roll in rolls) or not all(isinstance(step, (*IDLE, *FOLLOWED)) for step in steps):
        return None
    if program.kind is Kind.WAGERS:
        reads = {read for step in steps for read in step.reads}
        return None if "others" in reads or any(roll.secret for roll in rolls) else Shape.WAGERS
    if not (_is_plain_ranking(last) and all(isinstance(step, IDLE) or _keeps_to_itself(step) for step in steps)):
        return None
    if any(roll.secret for roll in rolls):
        is_told = any(isinstance(step, Show) for step in steps[:-1]) or any(isinstance(s, PutOut) for s in steps)
        return Shape.SECRET if all(roll.secret for roll in rolls) and not is_told else None
    turns = {step.turn_end for step in steps if isinstance(step, Menu | PutOut)}
    if not turns:
        return Shape.LUCK
    return Shape.TURNS if len(turns) == 1 and _is_last_and_once(steps, min(turns)) else None


def start_of_turns(program: Program) -> int:
    """The place of the turns in which players choose or go out. All before it is the deal."""
    return next((step.turn_end for step in program.steps if isinstance(step, Menu | PutOut)), 0)


def _reads_own_hand(step: Step) -> bool:
    return not any(read.startswith(("others", "house", "table")) for read in step.reads)


def _is_plain_ranking(step: Step) -> bool:
    subject = step.subject
    has_proviso = subject.test or subject.all_but or subject.unless_tied or subject.unless_everyone
    is_ranking = isinstance(step, Win) and subject.ranked is not None and subject.group == EVERYONE
    return is_ranking and not has_proviso and _reads_own_hand(step)


def _keeps_to_itself(step: Step) -> bool:
    subject = step.subject
    if subject.ranked or subject.unless_tied or subject.unless_everyone:
        return False
    if isinstance(step, Count) and (step.is_shared or step.way):
        return False
    if step.turn_end:
        return subject.group in (ACTOR, SAME) and _reads_own_hand(step)
    if isinstance(step, Jump):
        return step.unless is None or (
            step.unless.is_anyones and not any(read.startswith(("house", "table")) for read in step.unless.reads)
        )
    if isinstance(step, StartLaps | NextLap | NextTurn):
        return not any(part.reads for part in step.readings())
    return subject.group in (EVERYONE, SAME) and not step.is_house and _reads_own_hand(step)


def _is_last_and_once(steps: list[Step], top: int) -> bool:
    """Whether everyone gets the turn that is at `top`, with nothing left to chance after it."""
    if not top or steps[top - 1].subject.test:
        return False
    outside = [(place, step) for place, step in enumerate(steps) if step.turn_end != top and place != top]
    plays_on = any(isinstance(step, Roll | Jump) for place, step in outside if place > top)
    branches = any(isinstance(step, Jump) and step.unless and not step.turn_end for _, step in outside)
    return not (plays_on or branches)
