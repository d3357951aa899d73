"""The parts of the table, put together over one campaign."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from gm_tools.campaign.records import Settings, StepSummary
from gm_tools.campaign.store import Campaign
from gm_tools.engine.requests import Seat
from gm_tools.errors import Refusal
from gm_tools.games.shelf import Shelf
from gm_tools.table.bank import Bank
from gm_tools.table.bets import Bets
from gm_tools.table.chance import Chance
from gm_tools.table.cheats import Cheats
from gm_tools.table.checks import Checks
from gm_tools.table.crooks import Crooks
from gm_tools.table.dealer import Dealer
from gm_tools.table.debts import Debts
from gm_tools.table.own_games import shelf_of
from gm_tools.table.pledges import Pledges
from gm_tools.table.remarks import Remarks
from gm_tools.table.report import Report
from gm_tools.table.results import Statistics
from gm_tools.table.roster import Roster
from gm_tools.table.side_bets import SideBets
from gm_tools.table.supply import Supply
from gm_tools.table.talk_limit import TalkLimit, TooFast
from gm_tools.table.things import Things

OUTDATED = "The open round was called off and its stakes handed back, because its rules have changed."


class Table:
    def __init__(
        self, campaign: Campaign, seed: int | None, now: float, after_play: Sequence[Callable[["Table"], None]]
    ) -> None:
        """`now` dates the step that calls off a round whose rules have changed, if there is one.

        Each of `after_play` is given the table whenever play has gone as far as it can.
        """
        self.campaign, self._after_play = campaign, after_play
        self.report = Report(campaign)
        self.roster, self.talk_limit = Roster(campaign), TalkLimit()
        self.bank = Bank(campaign, self.roster, self.report)
        self.chance = Chance(campaign, seed)
        self.debts = Debts(campaign, self.roster, self.bank, self.report)
        self.checks = Checks(campaign, self.roster, self.chance, self.report)
        self.cheats = Cheats(campaign, self.roster, self.checks, self.report)
        supply = Supply(campaign, self.roster, self.chance, self.cheats, self.report)
        self.dealer = Dealer(campaign, self.roster, self.bank, self.chance, supply, self.report)
        self.dealer.watchers.append(self.cheats)
        self.dealer.watchers.append(Statistics(campaign, self.roster))
        self.bets = Bets(campaign, self.roster, self.bank, self.dealer, self.report)
        self.things = Things(campaign, self.roster)
        self.dealer.watchers.append(Pledges(campaign, self.bank, self.bets, self.things, self.report))
        self.dealer.watchers.append(SideBets(campaign, self.roster, self.bank, self.report))
        self.moods = self.dealer.gamblers.moods
        self.dealer.watchers += [self.moods, Crooks(campaign, self.roster, self.checks, self.cheats, self.bets)]
        self.remarks = Remarks(campaign, self.roster, self.report)
        self.dealer.watchers.append(self.remarks)
        self._owes_notice = False
        for name in campaign.tables():
            with campaign.at(name):
                if self.dealer.is_broken:
                    self._call_off_outdated(now)

    def _call_off_outdated(self, now: float) -> None:
        """A step of its own, so that it stands whatever becomes of the first input."""
        self.report.begin()
        with self.campaign.transaction():
            if self.dealer.is_broken:
                self.dealer.call_off("outdated")
                self.play_on()
                self.campaign.save_step(StepSummary(OUTDATED, moves=tuple(self.report.moves)), now)
                self._owes_notice = True

    def where_staked(self, seat: Seat) -> str | None:
        """The table at which this player has bets or money on a round."""
        return self.campaign.where_staked(seat)

    def is_playing_anywhere(self, seat: Seat) -> bool:
        with self.campaign.at(self.where_staked(seat) or self.campaign.table):
            return self.dealer.is_playing(seat)

    @property
    def games(self) -> Shelf:
        return shelf_of(self.campaign)

    @property
    def settings(self) -> Settings:
        return self.campaign.get(Settings)

    def play_on(self) -> None:
        """After any change: plays on if that is now possible, and leaves no purse below zero."""
        self.dealer.advance()
        for act in self._after_play:
            act(self)
        # Winnings that have been bet again or spent can be taken back, by calling a round off or changing it.
        while self.bank.overdrawn:
            seat = min(self.bank.overdrawn)
            if (self.roster[seat].purse or 0) < 0:
                with self.campaign.at(self.where_staked(seat) or self.campaign.table):
                    if self.bets.hand_back(lambda bet, seat=seat: bet.who == seat):  # type: ignore[misc]
                        self.report.tell("unbet", who=seat)
                self.debts.cover(seat)
            self.bank.overdrawn.discard(seat)

    @contextmanager
    def limiting_talk(self, who: str, now: float) -> Iterator[None]:
        """Around one line of a player's at a live table, within an attempt."""
        report, bets = self.report, self._bets_placed()
        answers, told = report.answers, (len(report.tellings), len(report.card))
        yield
        is_public = report.card[told[1] :] or any(each.event.to is None for each in report.tellings[told[0] :])
        is_play = report.answers > answers or self._bets_placed() > bets
        if is_public and not is_play and not self.talk_limit.spend(who, now):
            raise TooFast

    def _bets_placed(self) -> int:
        count = 0
        for name in self.campaign.tables():
            with self.campaign.at(name):
                count += len(self.bets.seating.bets)
        return count

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A part of an input that changes nothing if it fails."""
        records, report = self.campaign.mark(), self.report.mark()
        notice, self._owes_notice = self._owes_notice, False
        try:
            if notice:
                self.report.tell("outdated")
            yield
        except Exception as error:
            self.campaign.roll_back(records)
            self.report.roll_back(report)
            self._owes_notice = notice
            if notice and isinstance(error, Refusal):
                raise Refusal(f"{OUTDATED} {error}", error.at, gm_only=error.gm_only) from error
            raise
