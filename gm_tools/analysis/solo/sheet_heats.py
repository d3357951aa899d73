"""Finds the heats in a sheet that is nothing but open rolls for everyone, each with a ranking after it."""

from functools import cache, lru_cache
from math import prod
from typing import Any

from msgspec.structs import replace

from gm_tools.analysis.heats import Course, Heat
from gm_tools.analysis.in_hand import possible_throws
from gm_tools.analysis.positions import OutOfReach
from gm_tools.analysis.solo.shape import IDLE, lone_position, program_of
from gm_tools.engine.game import Kind
from gm_tools.engine.house_rules import Rules
from gm_tools.engine.requests import Faces
from gm_tools.engine.run import Run
from gm_tools.sheets.dice_steps import Roll
from gm_tools.sheets.machine import Program
from gm_tools.sheets.position import OWN_DICE
from gm_tools.sheets.score_steps import PutOut, Win
from gm_tools.sheets.steps import Jump, Step
from gm_tools.sheets.subjects import EVERYONE, Subject

# Every way in which a heat's dice can fall is scored. This covers 4d6, in the time that a hint may take.
_MOST_FALLS = 1_300
# The place of a heat's roll, that of its ranking, and the heat.
Placed = tuple[int, int, Heat]


def course_of(run: Run) -> Course:
    program = program_of(run.game)
    if program.kind is not Kind.POT or run.deal.barred:
        raise OutOfReach
    placed, place = _heats_of(program, run.deal.rules), program.position_of(run.round).place
    if not (ahead := [each for each in placed if each[1] > place or each[2].repeats]):
        raise OutOfReach
    rolled, ranked, _ = ahead[0]
    return Course(tuple(heat for *_, heat in ahead), rolled < place < ranked)


@lru_cache(16)
def _heats_of(program: Program, rules: Rules) -> list[Placed]:
    steps = [(place, step) for place, step in enumerate(program.steps) if not isinstance(step, IDLE)]
    back = steps.pop()[1] if steps and isinstance(steps[-1][1], Jump) else None
    if not steps or len(steps) % 2 or any(isinstance(step, Win) for _, step in steps[:-1]):
        raise OutOfReach
    pairs = zip(steps[::2], steps[1::2], strict=True)
    found = [(rolled, ranked, _heat(program, rules, roll, ranking)) for (rolled, roll), (ranked, ranking) in pairs]
    if isinstance(back, Jump):
        rolled, ranked, last = found.pop()
        is_loop_of_last = not back.unless and (found[-1][1] if found else -1) < back.to <= rolled
        if not is_loop_of_last or isinstance(steps[-1][1], Win) or not _can_part(last):
            raise OutOfReach
        found.append((rolled, ranked, replace(last, repeats=True)))
    return found


def _heat(program: Program, rules: Rules, roll: Step, ranking: Step) -> Heat:
    subject, ranked = ranking.subject, ranking.subject.ranked
    puts_out = isinstance(ranking, PutOut) and not subject.all_but
    plain = Subject(EVERYONE, ranked, all_but=isinstance(ranking, PutOut) and not puts_out, unless_everyone=puts_out)
    if not isinstance(ranking, PutOut | Win) or subject != plain or ranked is None:
        raise OutOfReach
    if not isinstance(roll, Roll) or roll.subject != Subject(EVERYONE) or roll.more or roll.secret:
        raise OutOfReach
    if roll.dice is None or roll.dice.reads or not ranked.reads <= {*OWN_DICE, "size", "some-faces", "rank"}:
        raise OutOfReach
    position = lone_position(program, rules)
    dice = roll.dice.of(position, 1)
    if not dice or prod(dice) > _MOST_FALLS:
        raise OutOfReach

    @cache
    def score(faces: Faces) -> Any:
        position.hands[1] = program.empty_hand.with_dice(dice, faces)
        return ranked.of(position, 1)

    if roll.any_order and len({*dice}) == 1:
        return Heat(dice, lambda faces: score(tuple(sorted(faces))), puts_out)
    return Heat(dice, score, puts_out)


def _can_part(heat: Heat) -> bool:
    """Whether two players may score differently."""
    return len({*map(heat.score, possible_throws(heat.dice))}) > 1
