"""Which face a cheat would palm, if any is worth the risk."""

from collections.abc import Sequence
from random import Random

from gm_tools.analysis.positions import Budget, copy_of, is_betting
from gm_tools.analysis.secrets import Imagination
from gm_tools.analysis.simulation import mean_and_margin, random_answer
from gm_tools.engine import cards
from gm_tools.engine.actions import Choice, safe_choice
from gm_tools.engine.betting import CALL
from gm_tools.engine.requests import CalledOff, Choose, Draw, Roll, Seat, faces_of, owner_of
from gm_tools.engine.run import Run

Face = int | str

# The work of one look, and the part of it that is kept for testing the most promising face.
WORK, _KEPT_FOR_THE_TEST = 2_000, 0.4
# It looks before so many of its first throws or cards in a round.
MOST_LOOKS = 3
# In first stakes. A smaller gain is not worth a bad name.
_WORTH_CHEATING = 0.15
_FEWEST_TESTS, _MOST_FACES = 4, 12
# A round that is still going after this many answers is judged as it stands.
_LONGEST = 500


def face_to_palm(run: Run, who: Seat, risk: float, work: int = WORK) -> Face | None:
    """The face to palm for the first die or the card that the awaited request has for this seat, if any.

    `risk` is the chance of being caught. The cheat goes by nothing that its seat cannot see, and supposes that everyone
    goes on to take the safe choice.
    """
    if sum(_is_for(request, who) for request in run.asked) >= MOST_LOOKS:
        return None
    trials = _Trials(run, who, Budget(work))
    best = trials.most_promising(_faces(run, who), until=int(work * _KEPT_FOR_THE_TEST))
    stake = run.deal.first_stake(who)
    if_caught, gains = min(run.net()[who], -stake), []
    # The test has fresh dice, since the best of several faces is likely to have been a lucky one.
    while best is not None and (nets := trials.nets([best, None])):
        gains.append((1 - risk) * nets[0] + risk * if_caught - nets[1])
    if len(gains) < _FEWEST_TESTS:
        return None
    gain, margin = mean_and_margin(gains)
    return best if gain - margin / 2 > _WORTH_CHEATING * stake else None


def _is_for(request: object, who: Seat) -> bool:
    if isinstance(request, Roll):
        return any(owner_of(throw.who) == who for throw in request.throws)
    return isinstance(request, Draw) and request.who == who


def _faces(run: Run, who: Seat) -> Sequence[Face]:
    """The faces to try: of a large die, those at either end, and of cards, one of each value that is not in sight."""
    if isinstance(run.request, Roll):
        faces = faces_of(next(throw.dice[0] for throw in run.request.throws if owner_of(throw.who) == who))
        return faces if len(faces) <= _MOST_FACES else [*faces[:3], *faces[-2:]]
    hidden = {place for place, _ in run.hidden()}
    in_sight = [answer for place, answer in enumerate(run.answers) if place not in hidden]
    deck = Random(len(run.answers)).sample(cards.DECK, len(cards.DECK))
    return [*{cards.value(card): card for card in deck if card not in in_sight}.values()]


class _Trials:
    """Plays the round out with one face after another, and with the same luck for each."""

    def __init__(self, run: Run, who: Seat, budget: Budget) -> None:
        self._imagination, self._who, self._budget = Imagination(run, who), who, budget

    def most_promising(self, faces: Sequence[Face], until: int) -> Face | None:
        """The face that does best. After each trial, those that have done worse than the middle one are dropped."""
        sums: dict[Face, int] = {}
        while len(faces) > 1 and (nets := self.nets(faces, until)):
            sums = {face: sums.get(face, 0) + net for face, net in zip(faces, nets, strict=True)}
            middle = sorted(sums.values())[len(sums) // 2]
            faces = [face for face in faces if sums[face] >= middle]
        return max(sums, key=sums.__getitem__, default=None)

    def nets(self, faces: Sequence[Face | None], until: int = 0) -> list[int]:
        """The seat's net with each face, in one trial.

        None stands for an honest throw. There are no nets once the work that is left is down to `until`.
        """
        twin, nets, luck = None, list[int](), self._imagination.random.random()
        while len(nets) < len(faces):
            if self._budget.left <= until:
                return []
            if twin is None:
                twin = self._imagination.round(self._budget)
            else:
                nets.append(self._net(copy_of(twin), faces[len(nets)], Random(luck)))
        return nets

    def _net(self, run: Run, face: Face | None, random: Random) -> int:
        try:
            run.answer(with_palmed(run.request, _plain_answer(run, random), self._who, face))
            while run.request is not None and len(run.answers) < _LONGEST:
                run.answer(_plain_answer(run, random))
        except CalledOff:
            return 0
        finally:
            self._budget.charge(run)
        return run.net()[self._who]


def with_palmed(request: object, honest: object, who: Seat, face: Face | None) -> object:
    """The answer to this request, with the face in place of the seat's card or first die."""
    if face is None or not (isinstance(request, Roll) and isinstance(honest, tuple)):
        return face or honest
    place = [owner_of(throw.who) for throw in request.throws].index(who)
    return (*honest[:place], (face, *honest[place][1:]), *honest[place + 1 :])


def _plain_answer(run: Run, random: Random) -> object:
    request = run.request
    if isinstance(request, Choose):
        return Choice(CALL.name) if is_betting(request) else safe_choice(request.options)
    assert request is not None
    return random_answer(request, run, random)
