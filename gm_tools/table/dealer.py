"""Runs the round: answers what the program may answer, posts the money, and stops where a person is needed."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile

from msgspec.structs import replace

from gm_tools import limits
from gm_tools.campaign.records import Answer, Progress, Round
from gm_tools.campaign.store import Campaign
from gm_tools.engine.actions import Choice, safe_choice
from gm_tools.engine.betting import FOLD
from gm_tools.engine.judging import VERDICT
from gm_tools.engine.requests import (
    POT,
    CalledOff,
    Choose,
    Draw,
    Move,
    Request,
    Roll,
    Ruling,
    Seat,
    owner_of,
)
from gm_tools.engine.run import Run
from gm_tools.errors import Refusal
from gm_tools.table import own_games, pacing, replay, waits
from gm_tools.table.actors.records import has_changed_actor
from gm_tools.table.bank import Bank
from gm_tools.table.chance import Chance
from gm_tools.table.earlier_play import EarlierPlay, Leftovers
from gm_tools.table.gamblers import Gamblers
from gm_tools.table.replay import RecordedRun
from gm_tools.table.report import Report
from gm_tools.table.roster import Roster
from gm_tools.table.round_view import RoundView
from gm_tools.table.supply import Supply
from gm_tools.table.waits import InHand
from gm_tools.table.watcher import RoundWatcher


class Dealer(RoundView):
    def __init__(
        self, campaign: Campaign, roster: Roster, bank: Bank, chance: Chance, supply: Supply, report: Report
    ) -> None:
        super().__init__(campaign, roster, bank)
        self._chance, self._report = chance, report
        self.supply, self.gamblers = supply, Gamblers(campaign, roster, bank, chance, report)
        self.watchers: list[RoundWatcher] = []
        self._earlier = EarlierPlay(campaign)

    def start(self, dealt: Round) -> None:
        """The bets are in the pot already."""
        for key in [*self._campaign.all(Answer)]:
            self._campaign.delete(Answer, key)
        self._campaign.delete(Leftovers)
        self._campaign.delete(pacing.Pace)
        self._campaign.put(dealt)
        own_games.keep_dealt_sheet(self._campaign, dealt.game)
        paid, received = replay.tallied({}, {}, (Move(bet.who, POT, bet.amount) for bet in dealt.bets))
        manual = dealt.rules["rolls"] == "manual"
        self._campaign.put(Progress(True, manual, paid=paid, received=received))
        self._runs.keep(None)
        with self._calling_off():
            self._runs.keep(run := RecordedRun(self._campaign))
            self._post(run, 0, 0)
            for watcher in self.watchers:
                watcher.dealt(run)
            self.gamblers.maybe_talk(run.deal.seats)
        self.advance()

    def answer(self, answer: object) -> None:
        """`advance` plays on from here."""
        with self._calling_off():
            self._answer(answer)

    def rule(self, ruling: Ruling) -> None:
        """Dice that have been rolled already stand, wherever the same throw is still awaited."""
        before = self.run.request
        in_hand = dict(zip(before.throws, self.progress.faces, strict=False)) if isinstance(before, Roll) else {}
        self.answer(ruling)
        if in_hand and self.in_round and isinstance(request := self.run.request, Roll):
            held = zip(request.throws, waits.empty_hands(request), strict=True)
            self._campaign.update(Progress, faces=tuple(in_hand.get(throw, empty) for throw, empty in held))

    def go_back(self, run: RecordedRun, in_hand: InHand) -> None:
        """Puts in the latest round's place one that has only the first of its answers, and moves the money to match."""
        old = self.latest
        assert old is not None
        self.reopen()
        for place in range(len(run.answers), len(old.answers)):
            self._campaign.delete(Answer, str(place))
        same = len([*takewhile(lambda pair: pair[0] == pair[1], zip(old.moves, run.moves, strict=False))])
        self._bank.play(*(Move(move.target, move.source, move.amount) for move in reversed(old.moves[same:])))
        paid, received = replay.tallied({}, {}, (*run.stakes(), *run.moves[:same]))
        self._campaign.update(Progress, faces=in_hand, paid=paid, received=received)
        self._runs.keep(run)
        self._post(run, 0, same)
        self._tell_moved(run)

    def reopen(self) -> None:
        """Takes back what followed the latest round's payout, if it had come to that."""
        if not self.in_round and self.latest:
            for seat in self.progress.paid:
                if has_changed_actor(self._campaign, seat):
                    raise Refusal(f"That round can no longer change, as {self._roster.name(seat)} has changed sheets.")
            for watcher in reversed(self.watchers):
                watcher.reopened(self.latest)
            self._campaign.update(Progress, open=True, may_reopen=False)

    def advance(self) -> None:
        """Plays on until a person is needed or the round is over."""
        if not self.in_round:
            return
        with self._calling_off():
            while (progress := self._campaign.get(Progress)).open:
                run, left = self.run, self._earlier.left
                if (request := run.request) is None:
                    self._finish()
                elif left.rulings and (ruling := self._earlier.ruling(run, at_once=False)):
                    self.rule(ruling)
                elif progress.left and (leaver := self._leaver_to_put_out()) is not None:
                    self.rule(Ruling("leave", leaver))
                elif (answer := self._own_answer(run, request)) is not None:
                    self._answer(answer)
                elif ruling := self._earlier.ruling(run, at_once=True):
                    self.rule(ruling)
                else:
                    if isinstance(request, Choose):
                        self._earlier.stop_skipping()
                    return

    def _leaver_to_put_out(self) -> Seat | None:
        """Where there is betting, a leaver folds at once, unless they are all in. In most games they play on."""
        for seat in self.progress.left:
            run = self.run
            is_their_turn = isinstance(run.request, Choose) and run.request.who == seat
            is_due = is_their_turn or seat not in self.progress.fold_in_turn
            folds = run.game.has_raises and self._bank.means_in_round(seat, by_gm=True) != 0 and is_due
            is_in = seat in run.round.still_in and not self._earlier.is_to_be_ruled_out(seat)
            if is_in and (folds or run.game.restarts):
                return seat
        return None

    def replace_seen_cards(self) -> None:
        """A hidden card that was turned over before an undo is drawn afresh once play goes on, so a redo keeps it."""
        if not (exposures := self._campaign.counter("exposures")):
            return
        for place, _ in self.run.hidden():
            request, recorded = self.run.asked[place], self._campaign.get(Answer, str(place))
            if isinstance(request, Draw) and recorded.exposures < exposures:
                card = self.supply.draw(self.run, request, untampered=True)
                self._campaign.put(replace(recorded, card=card, exposures=exposures), str(place))
                self._runs.forget()

    def call_off(self, why: str) -> None:
        progress = self.progress
        for seat in {**progress.paid, **progress.received}.keys() - {POT}:
            owed = progress.paid.get(seat, 0) - progress.received.get(seat, 0)
            self._bank.play(Move(POT, seat, owed) if owed > 0 else Move(seat, POT, -owed))
        self._campaign.update(Progress, open=False, faces=())
        self._report.tell(why, own_games.dealt_game(self._campaign) or "")
        for watcher in reversed(self.watchers):
            watcher.called_off()
        self._report.wait_changed = True
        self.clear_rig()

    def clear_rig(self) -> bool:
        """False if nothing was rigged. Faces that were meant for one round must not turn up in another."""
        was_rigged = bool(self._chance.rigs)
        if was_rigged:
            self._chance.clear_rigs()
            self._report.note("The rig is cleared.")
        return was_rigged

    @contextmanager
    def _calling_off(self) -> Iterator[None]:
        try:
            yield
        except CalledOff as reason:
            self.call_off(str(reason))

    def _own_answer(self, run: RecordedRun, request: Request) -> object | None:
        if (run.has_steps and self.is_paused) or request == VERDICT:
            return None
        if isinstance(request, Draw):
            self._before_fall(request.who)
            return self.supply.draw(run, request)
        if isinstance(request, Choose):
            return self._earlier.choice(run, request) or self._own_choice(request)
        if self._earlier.left.dice:
            for wait in self.waits():
                self.supply.take_fallen(self.run, wait)
            if self.is_paused:
                return None
        return self._own_faces(request)

    def _own_faces(self, request: Roll) -> InHand | None:
        """None if a person has yet to roll. Only then need the program's faces be stored apart from the answer."""
        progress, is_whole = self._campaign.get(Progress), True
        in_hand = progress.faces
        for wait in waits.dice_waits(request, in_hand):
            if progress.manual and not self._program_rolls(wait):
                is_whole = False
                continue
            if wait.throw and wait.dice == wait.throw.dice:
                self._before_fall(owner_of(wait.throw.who))
            in_hand = waits.with_faces(request, in_hand, wait.place, wait.dice, self.supply.roll(wait, wait.dice))
        if is_whole:
            return in_hand
        self._campaign.update(Progress, faces=in_hand)
        return None

    def _before_fall(self, seat: Seat) -> None:
        if self._roster.stored(seat).style:
            for watcher in self.watchers:
                watcher.about_to_fall(self.run, seat)

    def _own_choice(self, request: Choose) -> Choice | None:
        options = self.waits()[0].options
        # The GM may yet call a raise of their own typing for someone whose tab cannot.
        is_forced = (
            len(options) == 1
            and not options[0].numbers[1:]
            and (options[0].action != FOLD or len(self.choice_wait(by_gm=True).options) == 1)
        )
        if is_forced:
            return options[0].most_modest
        if request.who in self.progress.left:
            return safe_choice(options)
        return self.gamblers.choice(self.run, self.affordable()) if self._roster[request.who].style else None

    def _answer(self, answer: object) -> None:
        self.replace_seen_cards()
        run = self.run
        assert run.request is not None
        self._report.answers += 1
        if self._report.answers > limits.ANSWERS_A_COMMAND:
            raise Refusal(f"That would take more than {limits.ANSWERS_A_COMMAND:,} rolls and choices in one command.")
        replay.record(self._campaign, run.request, answer)
        if run.has_steps and not isinstance(answer, Ruling) and pacing.is_due(self._campaign, run):
            pacing.go_on(self._campaign, run)
        if self._campaign.get(Progress).faces:
            self._campaign.update(Progress, faces=())
        events, moves = len(run.events), len(run.moves)
        run.answer(answer)
        self._post(run, events, moves)

    def _post(self, run: RecordedRun, events: int, moves: int) -> None:
        self._report.tellings += self._earlier.news(run.tellings(events))
        self._report.wait_changed = True
        if new_moves := run.moves[moves:]:
            self._bank.play(*new_moves)
            paid, received = replay.tallied(self.progress.paid, self.progress.received, new_moves)
            self._campaign.update(Progress, paid=paid, received=received)
            self._tell_moved(run)

    def _tell_moved(self, run: Run) -> None:
        for watcher in self.watchers:
            watcher.moved(run)

    def _finish(self) -> None:
        for watcher in self.watchers:
            watcher.finished(self.run)
        self._campaign.update(Progress, open=False, may_reopen=True)
