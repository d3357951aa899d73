"""Refuses a sheet whose lines are each sound, but do not make a game together."""

import re
from collections.abc import Sequence

from gm_tools.engine.game import Kind
from gm_tools.sheets import limits
from gm_tools.sheets.choice_step import Menu
from gm_tools.sheets.dice_steps import Roll
from gm_tools.sheets.heading import Heading
from gm_tools.sheets.lines import Line
from gm_tools.sheets.position import OWN_DICE
from gm_tools.sheets.score_steps import Betting, Count, Judge, Stake
from gm_tools.sheets.steps import Step
from gm_tools.sheets.wagers import WagerLine

_SAY_WHOSE = 'Say "anyone has ...", or put this under "each player in turn:".'


def check_parts(heading: Heading, title: Line, play: list[Line], wagers: list[Line]) -> None:
    if wagers and heading.kind is not Kind.WAGERS:
        fix = f'Make the first line "{heading.title}, wagers", or write "they win x2" within a turn.'
        raise wagers[0].fault(f'A line with "pays" is a wager. {fix}')
    if wagers and heading.runners:
        raise wagers[0].fault('With runners, the only wager is on the winner. "house rules: pays=x3" sets its price.')
    if heading.played_as is Kind.WAGERS and not 0 < len(wagers) <= limits.WAGERS:
        raise title.fault(f"This takes 1 to {limits.WAGERS} wagers, such as: big pays x2 if the total is 11 or more")
    if not play:
        raise title.fault('There are no rules under the title. Start with a line such as "everyone rolls 2d6".')


def check_runners(heading: Heading, steps: Sequence[Step]) -> None:
    for step in steps:
        if heading.runners and isinstance(step, Menu | Betting | Stake | Judge):
            raise step.line.fault("Runners make no choices and have no stakes, and the dice decide which of them wins.")


def check_wagers(wagers: list[WagerLine]) -> None:
    taken, numbers = set[str](), 0
    for each in wagers:
        if (numbers := numbers + len(each.wager.numbers or ())) > limits.NUMBERS_IN_ALL_WAGERS:
            raise each.line.fault(f"The wagers offer at most {limits.NUMBERS_IN_ALL_WAGERS} numbers between them.")
        if both := taken & {each.wager.name, *each.wager.also}:
            raise each.line.fault(f"Another wager is called {min(both)} already.")
        taken |= {each.wager.name, *each.wager.also}


def check_house(steps: Sequence[Step], wagers: list[WagerLine]) -> None:
    """Refuses a line that looks at dice or counts of the House's, if the House has none."""
    own = [step for step in steps if step.is_house]
    has_counts = any(isinstance(step, Count) and not step.is_shared for step in own)
    has_dice = any(isinstance(step, Roll) for step in own)
    for step in own:
        if not has_counts and any(read.startswith("count") for read in step.reads):
            raise step.line.fault(f"Whose count is that? {_SAY_WHOSE}")
        if not has_dice and step.reads & OWN_DICE:
            raise step.line.fault(f"Whose dice are those? {_SAY_WHOSE}")
    is_needed = wagers or any(read.startswith("house") for step in steps for read in step.reads)
    if is_needed and not any(isinstance(step, Roll | Count) for step in own):
        naming = (step.line for step in steps if re.search("house|dealer|bank", step.line.words))
        line = wagers[0].line if wagers else next(naming)
        raise line.fault('The House has rolled nothing. Add a line such as "the House rolls 2d6".')
