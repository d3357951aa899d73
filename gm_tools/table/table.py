"""The parts of the table, put together over one campaign."""

from collections.abc import Iterator
from contextlib import contextmanager

from gm_tools.campaign.records import Facts, Settings
from gm_tools.campaign.store import Campaign
from gm_tools.errors import Refusal
from gm_tools.table.bank import Bank
from gm_tools.table.bets import Bets
from gm_tools.table.chance import Chance
from gm_tools.table.dealer import Dealer
from gm_tools.table.report import Report
from gm_tools.table.roster import Roster

OUTDATED = "The open round was called off and its stakes handed back, because its rules have changed."


class Table:
    def __init__(self, campaign: Campaign, seed: int | None) -> None:
        self.campaign = campaign
        self.report = Report()
        self.roster = Roster(campaign)
        self.bank = Bank(campaign, self.roster, self.report)
        self.chance = Chance(campaign, seed)
        self.dealer = Dealer(campaign, self.roster, self.bank, self.chance, self.report)
        self.bets = Bets(campaign, self.roster, self.bank, self.dealer, self.report)
        self._owes_notice = self.dealer.is_broken and self._call_off_outdated()

    def _call_off_outdated(self) -> bool:
        """A step of its own, so that it stands whatever becomes of the first input."""
        with self.campaign.transaction():
            if still_open := self.dealer.is_broken:
                self.dealer.call_off("outdated")
                self.settle_down()
                self.campaign.save_step(Facts(OUTDATED, moves=tuple(self.report.moves)))
        return still_open

    @property
    def settings(self) -> Settings:
        return self.campaign.get(Settings)

    def settle_down(self) -> None:
        """After any change: plays on if that is now possible, and leaves no purse below zero."""
        self.dealer.advance()
        # Winnings that were bet on the next round can be taken back by calling this one off.
        for seat in {bet.who for bet in self.bets.seating.bets}:
            if (self.roster[seat].purse or 0) < 0:
                self.bets.hand_back(lambda bet, seat=seat: bet.who == seat)  # type: ignore[misc]
                self.report.tell("unbet", who=seat)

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
