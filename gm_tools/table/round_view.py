"""How the latest round stands, and who is awaited in it."""

from msgspec.structs import replace

from gm_tools.campaign.records import Progress
from gm_tools.campaign.store import Campaign
from gm_tools.engine.betting import CALL
from gm_tools.engine.judging import VERDICT
from gm_tools.engine.requests import (
    HOUSE,
    Choose,
    Roll,
    Seat,
)
from gm_tools.errors import Refusal
from gm_tools.table import pacing, waits
from gm_tools.table.actors.records import actor_of
from gm_tools.table.bank import Bank
from gm_tools.table.replay import LatestRuns, RecordedRun
from gm_tools.table.roster import Roster
from gm_tools.table.waits import Wait


class RoundView:
    """The half of the dealer that only looks."""

    def __init__(self, campaign: Campaign, roster: Roster, bank: Bank) -> None:
        self._campaign, self._roster, self._bank, self._runs = campaign, roster, bank, LatestRuns(campaign)

    @property
    def progress(self) -> Progress:
        return self._campaign.get(Progress)

    @property
    def in_round(self) -> bool:
        return self._campaign.get(Progress).open

    @property
    def may_change(self) -> bool:
        """Whether the latest round is in play, or is over but can still be changed."""
        return self.in_round or self.progress.may_reopen

    def check_between_rounds(self) -> None:
        if self.in_round:
            raise Refusal("A round is in play. Finish it, or call it off with /abort.")

    def is_playing(self, seat: Seat) -> bool:
        return self.in_round and seat != HOUSE and seat in self.progress.paid

    @property
    def latest(self) -> RecordedRun | None:
        """The latest round, open or over, if there is one and it can be replayed."""
        return self._runs.current()

    @property
    def run(self) -> RecordedRun:
        if self._campaign.get(Progress).open and (run := self._runs.current()):
            return run
        raise Refusal(
            "No round is in play. /deal starts one, and /again repeats the last.",
            for_player="No round is in play. Place a bet to be in the next one.",
        )

    @property
    def is_broken(self) -> bool:
        return self.in_round and self.latest is None

    @property
    def is_paused(self) -> bool:
        run = self._runs.current() if self.in_round else None
        return bool(run and pacing.is_due(self._campaign, run)) and self.waits() == [pacing.PAUSED]

    @property
    def awaits_verdict(self) -> bool:
        return bool(self.in_round and self.latest and self.latest.request == VERDICT)

    def waits(self) -> list[Wait]:
        """Who is awaited now, and for what."""
        progress = self._campaign.get(Progress)
        if not (progress.open and (run := self._runs.current()) and run.request):
            return []
        return [*self._campaign.until_changed(("waits", run, len(run.answers)), lambda: self._waits_in(run, progress))]

    def _waits_in(self, run: RecordedRun, progress: Progress) -> list[Wait]:
        if isinstance(request := run.request, Choose):
            asked = [self.choice_wait(by_gm=self._is_played_by_gm(request.who))]
        else:
            asked = waits.dice_waits(request, progress.faces) if isinstance(request, Roll) else []
        # Where a person is awaited anyway, there is no need for a pause.
        is_paused = pacing.is_due(self._campaign, run) and all(map(self._program_plays, asked[:1]))
        return [pacing.PAUSED] if is_paused else asked

    def _program_plays(self, wait: Wait) -> bool:
        return self._program_rolls(wait) if wait.dice else bool(self._roster[wait.who].style)

    def choice_wait(self, *, by_gm: bool) -> Wait:
        """The awaited choice, with only the options that can be paid for."""
        request = self.run.request
        assert isinstance(request, Choose)
        assured = {}
        if actor_of(self._campaign, request.who):
            # A raise was held to what the sheet had then. Coins that were spent since must not force a fold.
            assured = {request.who: sum(option.cost for option in request.options if option.action == CALL)}

        def means(seat: Seat) -> int | None:
            # A purse can be below zero while a round is played again, and what is free must stay open.
            most = self._bank.means_in_round(seat, by_gm=by_gm)
            return None if most is None else max(most, assured.get(seat, 0))

        if called := self.run.game.called:
            options = (replace(each, called=called.get(each.usual_label, "")) for each in request.options)
            request = replace(request, options=tuple(options))
        return waits.choice_wait(request, means)

    def _is_played_by_gm(self, seat: Seat) -> bool:
        """Whoever had their bet typed by the GM is offered all that the GM could type for them."""
        return not (self._roster[seat].style or any(bet.from_chat for bet in self.run.deal.bets_of(seat)))

    @property
    def pot(self) -> int:
        """What is staked in the open round, without the bets for the next."""
        return self.progress.pot

    def offers(self, choice: str) -> bool:
        return any(option.name == choice for wait in self.waits() for option in wait.options)

    def affordable(self) -> Choose:
        """The awaited choice, with only the options that the purses allow."""
        request = self.run.request
        assert isinstance(request, Choose)
        return replace(request, options=self.waits()[0].options)

    def _program_rolls(self, wait: Wait) -> bool:
        progress, secret = self.progress, wait.throw is not None and wait.throw.secret
        return secret or not progress.manual or wait.who in progress.left or bool(self._roster[wait.who].style)
