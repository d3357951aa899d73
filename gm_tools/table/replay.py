"""Records the answers of a round, and rebuilds the round from them."""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b

from gm_tools.campaign.records import Answer, Progress, Round
from gm_tools.campaign.store import Campaign
from gm_tools.engine.actions import Choice
from gm_tools.engine.deal import Check, Deal
from gm_tools.engine.requests import CalledOff, Choose, Draw, Move, Request, Ruling, Seat, Throw, formula
from gm_tools.engine.run import Run
from gm_tools.narration.rota import Occasion
from gm_tools.table.own_games import dealt_game
from gm_tools.table.report import Telling

_FIELDS = {Choice: "choice", Ruling: "ruling", str: "card", tuple: "faces"}


def mark_of(value: object) -> int:
    """A number that stands for this value, and is the same after a restart."""
    return int.from_bytes(blake2b(repr(value).encode(), digest_size=6).digest())


class RecordedRun(Run):
    """A run that knows its stored round, and words each event the same way however often it is replayed."""

    def __init__(self, campaign: Campaign) -> None:
        """The latest round, before its first answer."""
        dealt, game = campaign.get(Round), dealt_game(campaign)
        if game is None:
            raise KeyError(dealt.game)
        self.number = dealt.number
        self._tellings: list[Telling] = []
        self._uses: dict[tuple[str, Seat | None], int] = {}
        # For each answer, how many events came before it, and how many secrets had been shown.
        self.events_before: list[int] = []
        self._shown_before: list[int] = []
        self._seen = [0]
        super().__init__(
            game, Deal(dealt.bets, game.rules(dealt.rules), dealt.entrants, dealt.barred, dealt.check or Check())
        )
        self.has_steps = game.has_pauses and self.deal.rules["pace"] == "steps"

    def answer(self, answer: object) -> None:
        self.events_before.append(len(self.events))
        self._shown_before.append(self._secrets_shown())
        super().answer(answer)

    def has_shown_secrets_since(self, place: int) -> bool:
        """Since the answer at this place was asked for."""
        return place < len(self._shown_before) and self._secrets_shown() > self._shown_before[place]

    def _secrets_shown(self) -> int:
        return sum(self.round.secrets.values())

    def seen(self, events: int) -> int:
        """A mark of all that is public among the first so many events."""
        for event in self.events[len(self._seen) - 1 : events]:
            self._seen.append(self._seen[-1] if event.to is not None else mark_of((self._seen[-1], event)))
        return self._seen[events]

    def tellings(self, start: int = 0) -> list[Telling]:
        for event in self.events[len(self._tellings) :]:
            uses = self._uses.get(key := (event.line, event.to), 0)
            self._uses[key] = uses + 1
            self._tellings.append(Telling(self.game, event, Occasion(self.number, uses)))
        return self._tellings[start:]


class LatestRuns:
    """Each table's latest round, which is replayed only when its records have changed under it."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        # With each run, the campaign's epoch when it was built.
        self._runs: dict[str, tuple[RecordedRun | None, int]] = {}

    def current(self) -> RecordedRun | None:
        run, epoch = self._runs.get(self._campaign.table, (None, -1))
        if epoch != self._campaign.epoch:
            self.keep(run := replay(self._campaign))
        return run

    def keep(self, run: RecordedRun | None) -> None:
        self._runs[self._campaign.table] = run, self._campaign.epoch

    def forget(self) -> None:
        self._runs.pop(self._campaign.table, None)


def describe(request: Request) -> str:
    if isinstance(request, Choose):
        return f"choose {request.who} {'/'.join([option.name for option in request.options])}"
    if isinstance(request, Draw):
        return f"draw {request.who}"
    return "roll " + ", ".join(map(_throw_described, request.throws))


@lru_cache(maxsize=512)
def _throw_described(throw: Throw) -> str:
    return f"{throw.roller} {formula(throw.dice)}"


def record(campaign: Campaign, request: Request, answer: object) -> None:
    field = _FIELDS[type(answer)]
    recorded = Answer(describe(request), exposures=campaign.counter("exposures"), **{field: answer})  # type: ignore[arg-type]
    campaign.put(recorded, str(len(campaign.all(Answer))))


def tallied(paid: dict[Seat, int], received: dict[Seat, int], moves: Iterable[Move]) -> tuple[dict[Seat, int], ...]:
    """What each account has paid and received, after these moves."""
    paid, received = dict(paid), dict(received)
    for move in moves:
        paid[move.source] = paid.get(move.source, 0) + move.amount
        received[move.target] = received.get(move.target, 0) + move.amount
    return paid, received


def replay(campaign: Campaign) -> RecordedRun | None:
    """The latest round, or None if today's rules would not have played it that way. No money moves."""
    progress, answers = campaign.get(Progress), campaign.all(Answer)
    try:
        run = RecordedRun(campaign)
        for place in range(len(answers)):
            answer = answers[str(place)]
            if run.request is None or describe(run.request) != answer.asked:
                return None
            run.answer(answer.faces or answer.card or answer.choice or answer.ruling)
    except (KeyError, ValueError, CalledOff):
        return None
    same_money = tallied({}, {}, (*run.stakes(), *run.moves)) == (progress.paid, progress.received)
    return run if same_money and (run.request is not None or not progress.open) else None
