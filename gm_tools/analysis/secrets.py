"""A round as it might be, for all that one seat knows."""

from random import Random

from gm_tools.analysis.loads import HONEST, Loads
from gm_tools.analysis.positions import Budget, names_faces
from gm_tools.analysis.simulation import random_card, random_throw
from gm_tools.engine.actions import Choice, safe_choice
from gm_tools.engine.requests import Choose, Draw, Event, Request, Roll, Seat
from gm_tools.engine.run import Run


class Imagination:
    """Plays a round again with fresh dice and cards in place of those that `viewer` cannot see.

    A viewer of None is an onlooker. `random` is seeded from what the viewer knows, and from nothing else.
    """

    def __init__(self, run: Run, viewer: Seat | None, loads: Loads = HONEST) -> None:
        self._run, self._viewer, self._loads = run, viewer, loads
        hidden = run.hidden()
        self._unseen = {(at, owner) for at, owner in hidden if owner != viewer or isinstance(run.asked[at], Draw)}
        # Where a stage is played afresh once someone is put out, the dice that they left with no longer count.
        live = [at for at, owner in self._unseen if not run.game.restarts or owner in run.round.still_in]
        self._start = run.checkpoint_before(min(live, default=len(run.answers)))
        self._told = self._heard(run.events[self._start.events :])
        own = run.round.board[viewer].faces if viewer in run.round.board else ()
        self.random = Random(f"{len(run.answers)} {len(run.events)} {own}")

    def round(self, budget: Budget) -> Run | None:
        """One imagined round, or None if its fresh secrets would not have led to what the viewer has seen and heard."""
        run, twin = self._run, Run(self._run.game, self._run.deal, self._start)
        for at in range(self._start.answers, len(run.answers)):
            if not _fits(twin.request, run.asked[at], None if self._is_unheard(at) else run.answers[at]):
                break
            twin.answer(self._answer(at, twin))
        budget.charge(twin)
        is_whole = len(twin.answers) == len(run.answers) - self._start.answers and _fits(twin.request, run.request)
        return twin if is_whole and self._heard(twin.events) == self._told else None

    def _is_unheard(self, at: int) -> bool:
        """Whether this answer named faces of dice that the viewer cannot see. Only how many is known."""
        request, answer = self._run.asked[at], self._run.answers[at]
        if not (isinstance(request, Choose) and isinstance(answer, Choice) and names_faces(request, answer)):
            return False
        return any(owner == request.who and place < at for place, owner in self._unseen)

    def _answer(self, at: int, twin: Run) -> object:
        request, answer = self._run.asked[at], self._run.answers[at]
        if self._is_unheard(at) and isinstance(answer, Choice) and isinstance(twin.request, Choose):
            ways = [way for option in twin.request.options if option.name == answer.name for way in option.numbers]
            alike = [way for way in ways if len(way) == len(answer.numbers)]
            return (
                Choice(answer.name, numbers=self.random.choice(alike)) if alike else safe_choice(twin.request.options)
            )
        if isinstance(request, Draw) and (at, request.who) in self._unseen:
            return random_card(request, twin, self.random)
        if not isinstance(request, Roll) or not isinstance(answer, tuple):
            return answer
        return tuple(
            random_throw(throw, self.random, (), self._loads) if (at, throw.who) in self._unseen else faces
            for throw, faces in zip(request.throws, answer, strict=True)
        )

    def _heard(self, events: list[Event]) -> list[Event]:
        return [event for event in events if event.to is None or event.to == self._viewer]


def _fits(request: Request | None, real: Request | None, answer: object = None) -> bool:
    """Whether the imagined round asks what the real one did, and allows the answer that it got."""
    if isinstance(request, Roll) and isinstance(real, Roll):
        return request.throws == real.throws
    if not (isinstance(request, Choose) and isinstance(real, Choose)):
        return request == real
    if not isinstance(answer, Choice):
        return request.who == real.who
    return request.who == real.who and any(
        option.name == answer.name and (not answer.numbers or answer.numbers in option.numbers)
        for option in request.options
    )
