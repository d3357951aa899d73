"""Plays a round on with random dice, by habits that are learned along the way."""

from collections.abc import Hashable
from math import sqrt
from random import Random

from gm_tools.analysis import pots
from gm_tools.analysis.in_hand import InHand
from gm_tools.analysis.loads import HONEST, Loads
from gm_tools.analysis.positions import Budget, assumed_candidates, is_betting
from gm_tools.analysis.simulation import random_answer, random_faces
from gm_tools.engine.actions import Choice, safe_choice
from gm_tools.engine.board import EMPTY_HANDED
from gm_tools.engine.game import Kind
from gm_tools.engine.judging import VERDICT
from gm_tools.engine.requests import CalledOff, Choose, Roll, Seat, owner_of
from gm_tools.engine.run import Run

# For each seat, its net and its chance of a profit.
Result = dict[Seat, tuple[float, float]]

# A round that is still going after this many answers is judged as it stands.
_LONGEST = 5_000
# In first stakes: how much better than its record a choice may be thought, before it has been tried.
_CURIOSITY = 2.0


class Playouts:
    """Plays rounds out, and learns habits from them while it `is_learning`.

    A habit is the choice that has paid best so far, with the same options and the same score in front of the player.
    Habits take no account of secret dice. With `safe_over_secrets`, everyone takes the safe choice while there are any.
    """

    def __init__(
        self, random: Random, budget: Budget, loads: Loads = HONEST, *, safe_over_secrets: bool = False
    ) -> None:
        self._random, self._budget, self._loads, self._safe_over_secrets = random, budget, loads, safe_over_secrets
        # For each situation and each choice in it, how often it was tried and its mean net in first stakes.
        self._records: dict[Hashable, list[list[float]]] = {}
        self.is_learning = True

    def play(self, run: Run, first: object = None) -> Result:
        """Plays to the round's end, or to the next stage that says how everyone stands. `first` is the first answer."""
        tried: list[tuple[Seat, list[float]]] = []
        start = run.stage_start
        try:
            if first is not None:
                run.answer(first)
            while (request := run.request) is not None and request != VERDICT and len(run.answers) < _LONGEST:
                if run.stage_start is not start and run.stage_start.stage and run.stage_start.stage.standing:
                    break
                if isinstance(request, Choose):
                    run.answer(self._choice(run, request, tried))
                else:
                    run.answer(random_answer(request, run, self._random, self._loads))
            result = _result(run)
        except CalledOff:
            result = dict.fromkeys(run.deal.seats, (0.0, 0.0))
        self._budget.charge(run)
        self._budget.left -= 3 * len(tried) + len(result) // 2
        for who, record in tried if self.is_learning else ():
            record[0] += 1
            record[1] += (result[who][0] / run.deal.first_stake(who) - record[1]) / record[0]
        return result

    def play_with_dice_in_hand(self, run: Run, in_hand: InHand) -> Result:
        """Plays on from a request for which some dice may have come in already."""
        if isinstance(run.request, Roll):
            return self.play(run, random_faces(run.request, self._random, in_hand, self._loads))
        return self.play(run)

    def _choice(self, run: Run, request: Choose, tried: list[tuple[Seat, list[float]]]) -> Choice:
        held = run.round.board.get(request.who, EMPTY_HANDED)
        if self._safe_over_secrets and held.hidden and not is_betting(request):
            return safe_choice(request.options)
        choices = assumed_candidates(request)
        if len(choices) == 1:
            return choices[0]
        score = sum(held.faces[: len(held.faces) - held.hidden]) if held.score is None else held.score
        situation = score, tuple(choices)
        if situation not in self._records:
            self._records[situation] = [[0, 0.0] for _ in choices]
        records, draw = self._records[situation], self._random.random
        # Over secrets, a habit that never varied would be one that rivals could read.
        curiosity = _CURIOSITY if self.is_learning or held.hidden else 0.0
        hopes = [net + curiosity * (2 * draw() - 1) / sqrt(times + 1) for times, net in records]
        place = hopes.index(max(hopes))
        tried.append((request.who, records[place]))
        return choices[place]


def _result(run: Run) -> Result:
    """How a round has ended.

    A pot that is still open goes by how everyone stands, or else evenly to those who are still in.
    """
    net, stage = run.net(), run.stage_start.stage
    if run.request is None or run.game.kind is not Kind.POT:
        return {who: (net[who], float(net[who] > 0)) for who in run.deal.seats}
    standing = (stage and stage.standing) or dict.fromkeys(run.round.still_in, 1.0)
    shares, whole = dict.fromkeys(run.deal.seats, 0.0), sum(standing.values())
    for who, weight in standing.items():
        if owner_of(who) in shares:
            shares[owner_of(who)] += weight / whole
    pot = pots.after_rake(run.round.stakes.total, run.deal.rules)
    return {who: (net[who] + share * pot, share if net[who] + pot > 0 else 0.0) for who, share in shares.items()}
