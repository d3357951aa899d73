"""Exact odds for any game: every throw and choice is played through the rules, and positions that meet are merged."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod

from msgspec.structs import replace

from gm_tools.analysis.in_hand import Held, InHand, known_faces, possible_faces, total_chances, with_held
from gm_tools.analysis.loads import HONEST, Loads, face_chances, favours_of
from gm_tools.analysis.positions import Budget, OutOfReach, assumed_candidates, copy_of, has_every_choice, is_betting
from gm_tools.analysis.spreads import Spread, mean, mixed, summed
from gm_tools.engine.game import Kind
from gm_tools.engine.judging import VERDICT
from gm_tools.engine.requests import CalledOff, Choose, Faces, Roll, Seat, Throw, faces_of
from gm_tools.engine.run import Run
from gm_tools.sheets.position import State

# For each seat of the deal, the spread of what it has yet to win or lose.
Future = dict[Seat, Spread]

_NOTHING_MORE: Spread = {0: 1.0}
# Python's own stack allows little more.
_DEEPEST = 160


class Search:
    """Works out the future of a round.

    Everyone plays for their own highest expected net, and takes the safe choice where two are worth the same.

    With `only_for`, a game against the House is followed only until that seat has nothing riding.
    """

    def __init__(self, budget: Budget, only_for: Seat | None = None, loads: Loads = HONEST) -> None:
        self._budget, self._only_for, self._loads = budget, only_for, loads
        # None marks a position that is still being worked out.
        self._known: dict[Hashable, Future | None] = {}
        self._depth = 0

    def future(self, run: Run, in_hand: InHand = (), has_secrets: bool = False) -> Future:
        request = run.request
        if request is None or self._is_settled(run):
            return dict.fromkeys(run.deal.seats, _NOTHING_MORE)
        if isinstance(request, Roll):
            has_secrets = has_secrets or any(throw.secret for throw in request.throws)
            return _mixed(
                [(self.after(run, faces, has_secrets), chance) for faces, chance in self._rolls(request, in_hand)]
            )
        if not isinstance(request, Choose) or request == VERDICT or not has_every_choice(request):
            raise OutOfReach
        if has_secrets and not is_betting(request):
            raise OutOfReach
        futures = [self.after(run, choice, has_secrets) for choice in assumed_candidates(request)]
        if len(futures) == 1:
            return futures[0]
        stake = run.deal.first_stake(request.who) or 1
        return max(futures, key=lambda future: round(mean(future[request.who]) / stake, 9))

    def after(self, run: Run, answer: object, has_secrets: bool = False) -> Future:
        """The future of `run` if it gets this answer."""
        child = copy_of(run)
        try:
            child.answer(answer)
        except CalledOff:
            raise OutOfReach from None
        self._budget.charge(child)
        self._budget.left -= len(run.deal.bets) // 8
        if self._budget.left < 0 or self._depth > _DEEPEST:
            raise OutOfReach
        self._depth += 1
        begins_stage = child.request is not None and child.stage_start.answers == len(child.answers)
        future = dict(self._merged(child, has_secrets) if begins_stage else self.future(child, (), has_secrets))
        self._depth -= 1
        for move in child.moves[len(run.moves) :]:
            for seat, gain in ((move.source, -move.amount), (move.target, move.amount)):
                if seat in future:
                    future[seat] = {net + gain: chance for net, chance in future[seat].items()}
        return future

    def _merged(self, run: Run, has_secrets: bool) -> Future:
        """The future from the start of a stage, which is worked out once for all the ways that lead there."""
        round = run.stage_start.round
        key = _what_matters(round.state), tuple(round.still_in), tuple(round.stakes.paid.items()), has_secrets
        if key not in self._known:
            self._known[key] = None
            self._known[key] = self.future(run, (), has_secrets)
        if (future := self._known[key]) is None:
            raise OutOfReach
        return future

    def _is_settled(self, run: Run) -> bool:
        if self._only_for is None or run.game.kind is not Kind.HOUSE:
            return False
        return not run.round.stakes.paid.get(self._only_for)

    def _rolls(self, request: Roll, in_hand: InHand) -> list[tuple[tuple[Faces, ...], float]]:
        throws = with_held(request, in_hand)
        # Each way will cost several units, so a roll that is too large is given up before it is listed.
        if 8 * prod(_count_of_ways(throw, held) for throw, held in throws) > self._budget.left:
            raise OutOfReach
        rolls = product(*(ways_to_fall(throw, held, self._loads).items() for throw, held in throws))
        return [(tuple(faces for faces, _ in roll), prod(chance for _, chance in roll)) for roll in rolls]


def _what_matters(state: Hashable) -> Hashable:
    """The part of a state that the future depends on. No rule of a sheet looks at a hand whose stake is settled."""
    if not isinstance(state, State):
        return state
    return replace(state, hands=tuple(pair for pair in state.hands if not pair[1].is_settled))


def ways_to_fall(throw: Throw, held: Held = (), loads: Loads = HONEST) -> dict[Faces, float]:
    """The answers to a throw that the game can tell apart, each with its chance."""
    favours = favours_of(throw, loads)
    if throw.sum_will_do and not favours:
        return {(total,): chance for total, chance in total_chances(throw.dice, held).items()}
    dice = [face_chances(faces, favours) for faces in possible_faces(throw.dice, held)]
    if throw.sum_will_do:
        totals = _NOTHING_MORE
        for die in dice:
            totals = summed(totals, dict(die.items()))
        return {(int(total),): chance for total, chance in totals.items()}
    if not _is_unordered(throw):
        return dict(zip(product(*dice), map(prod, product(*(die.values() for die in dice))), strict=True))
    known, die = known_faces(held), face_chances(faces_of(throw.dice[0]), favours)
    owed = len(throw.dice) - len(known)
    return {
        known + faces: factorial(owed) / prod(map(factorial, Counter(faces).values())) * prod(die[n] for n in faces)
        for faces in combinations_with_replacement(die, owed)
    }


def _is_unordered(throw: Throw) -> bool:
    return throw.any_order and len({*throw.dice}) == 1


def _count_of_ways(throw: Throw, held: Held) -> int:
    sizes = [len(faces) for faces in possible_faces(throw.dice, held)]
    if throw.sum_will_do:
        return sum(sizes)
    owed = len(sizes) - len(known_faces(held))
    return comb(max(sizes) + owed - 1, owed) if _is_unordered(throw) else prod(sizes)


def _mixed(cases: Sequence[tuple[Future, float]]) -> Future:
    """The future over several cases. Most throws leave most seats' futures as they are, and those need no sums."""
    future = dict(cases[0][0])
    for seat, first in future.items():
        if any(case[seat] is not first for case, _ in cases):
            future[seat] = mixed((case[seat], chance) for case, chance in cases)
    return future
