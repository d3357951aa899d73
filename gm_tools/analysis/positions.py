"""Copies of a round to think with, the choices worth trying in them, and the count of the work that they take."""

from gm_tools.engine.actions import Choice, Option
from gm_tools.engine.betting import CALL, View
from gm_tools.engine.game import Game
from gm_tools.engine.requests import Choose, Roll
from gm_tools.engine.run import Run

# Of a long list of numbers, the first few are all tried, and then ever fewer.
_FIRST_FEW, _STRIDE = 6, 1.45


class OutOfReach(Exception):
    """The search cannot finish: there is too much to try, play can go in a circle, or a choice turns on a secret."""


class Budget:
    """Work that may still be done. It is counted and never timed, so that every machine comes to the same answer.

    One unit is about what it takes to tell one event.
    """

    def __init__(self, units: int) -> None:
        self.left = units

    def charge(self, run: Run) -> None:
        """Takes off the work of all that this run has played."""
        throws = sum(len(request.throws) for request in run.asked if isinstance(request, Roll))
        self.left -= 3 + len(run.answers) + len(run.events) + 2 * (throws + len(run.checkpoints))


def budget_for(run: Run, units: int) -> Budget:
    """A budget for this game. A sheet takes about twice as long to play as a game that is written in Python."""
    return Budget(units // 2 if run.game.sheet else units)


def copy_of(run: Run, game: Game | None = None) -> Run:
    """The same position, reached again from the start of its stage. `game` stands in for the run's own."""
    twin = Run(game or run.game, run.deal, run.stage_start)
    for answer in run.answers[run.stage_start.answers :]:
        twin.answer(answer)
    return twin


def is_betting(request: Choose) -> bool:
    return isinstance(request.view, View)


def names_faces(request: Choose, choice: Choice) -> bool:
    return any(option.name == choice.name and option.action.takes_faces for option in request.options)


def is_claim(run: Run, request: Choose, choice: Choice) -> bool:
    """Whether a choice names numbers for all to hear while there are secret dice, as a bid does."""
    return bool(choice.numbers and run.hidden()) and not names_faces(request, choice)


def candidates(request: Choose) -> list[Choice]:
    """The choices that are tried: the safe ones first, and then the most modest."""
    options = sorted(request.options, key=lambda option: not option.is_safe)
    return [choice for option in options for choice in _ways_to_take(option)]


def assumed_candidates(request: Choose) -> list[Choice]:
    """The choices that are tried in a later turn. In betting, everyone is taken to check and call."""
    return [Choice(CALL.name)] if is_betting(request) else candidates(request)


def _ways_to_take(option: Option) -> list[Choice]:
    if not option.numbers:
        amounts = {option.least, option.most or option.least} if option.least else {0}
        return [Choice(option.name, amount) for amount in sorted(amounts)]
    choices, place = [], 0
    while place < len(option.numbers):
        choices.append(Choice(option.name, numbers=option.numbers[place]))
        place = place + 1 if place < _FIRST_FEW else int(place * _STRIDE)
    return choices


def has_every_choice(request: Choose) -> bool:
    """Whether `candidates` leaves out none of the numbers that may be named."""
    return all(len(option.numbers) <= _FIRST_FEW + 1 for option in request.options)
