"""Every movement of money, each from one account to another."""

from collections.abc import Sequence

from gm_tools.campaign.records import Progress, Seating, Settings, Totals
from gm_tools.campaign.store import Campaign
from gm_tools.engine.requests import HOUSE, POT, Move, Seat
from gm_tools.errors import Refusal
from gm_tools.money import GIL, Currency
from gm_tools.table.actors.records import actor_of, post_to_actor
from gm_tools.table.extra_stakes import RoundPledges, riding
from gm_tools.table.report import Report
from gm_tools.table.roster import Roster

# Where buy-ins come from and cash-outs go.
OUTSIDE: Seat = -2
NO_CEILING = "off"
_CEILING_IN_GIL, _CEILING_IN_MAIN_COINS = 1_000_000, 500


class Bank:
    def __init__(self, campaign: Campaign, roster: Roster, report: Report) -> None:
        self._campaign, self._roster, self._report = campaign, roster, report
        # Seats whose purses may have gone below zero, which happens only when a payout is taken back.
        self.overdrawn: set[Seat] = set()

    @property
    def currency(self) -> Currency:
        return self._campaign.get(Settings).currency

    @property
    def pot(self) -> int:
        """What is staked at the current table, in its round and for its next."""
        bets = (*self._campaign.get(Seating).bets, *riding(self._campaign))
        return self._campaign.get(Progress).pot + sum(bet.amount for bet in bets)

    @property
    def all_pots(self) -> int:
        return self._campaign.get(Totals).pot

    def say(self, amount: int) -> str:
        return self.currency.say(amount)

    @property
    def tab_ceiling(self) -> int | None:
        """How far below zero players and NPCs can take themselves."""
        if chosen := self._campaign.get(Settings).tab:
            return None if chosen == NO_CEILING else int(chosen)
        return self._usual_means

    @property
    def welcome_purse(self) -> int:
        """What a newcomer is given under `/set admit all`."""
        return int(self._campaign.get(Settings).welcome or self._usual_means)

    @property
    def _usual_means(self) -> int:
        return _CEILING_IN_GIL if self.currency == GIL else _CEILING_IN_MAIN_COINS * self.currency.main.value

    def means(self, seat: Seat, *, by_gm: bool) -> int | None:
        """The most that this seat can stake, if there is a most. What the GM types is not held to a tab's ceiling."""
        player = self._roster[seat]
        if player.purse is not None or by_gm or seat == HOUSE or (ceiling := self.tab_ceiling) is None:
            return player.purse
        return max(player.tab + ceiling, 0)

    def means_in_round(self, seat: Seat, *, by_gm: bool) -> int | None:
        """With what the House would still advance against a thing that the seat has pledged in the open round."""
        means = self.means(seat, by_gm=by_gm)
        return None if means is None else means + self.unused_pledge(seat)

    def unused_pledge(self, seat: Seat) -> int:
        pledge = self._campaign.get(RoundPledges).by_seat.get(seat)
        return pledge.worth - pledge.advanced if pledge and self._campaign.get(Progress).open else 0

    def check_affords(self, seat: Seat, amount: int, at: int | None = None, *, by_gm: bool = True) -> None:
        player, means = self._roster[seat], self.means(seat, by_gm=by_gm)
        if player.purse is None and means is not None and amount > means:
            left = f"the tab has room for {self.say(means)}. The GM can lift its ceiling with /set tab"
            raise Refusal(f"{player.name} cannot stake {self.say(amount)}: {left}.", at)
        if player.purse is not None and amount > player.purse:
            raise Refusal(f"{player.name} cannot pay {self.say(amount)}: the purse holds {self.say(player.purse)}.", at)

    def play(self, *moves: Move) -> None:
        """Money that is staked, won, lost or handed back."""
        self._post(moves, "net", "tonight")

    def give(self, move: Move) -> None:
        self.check_affords(move.source, move.amount)
        self._post([move], "gifts_tonight")

    def transfer(self, move: Move) -> None:
        """Money that is neither winnings nor a gift, such as a loan."""
        if move.source != move.target:
            self._post([move])

    def set_purse(self, seat: Seat, amount: int) -> None:
        if actor_of(self._campaign, seat):
            name = self._roster.name(seat)
            raise Refusal(f"{name}'s purse is their character sheet. Change the coins there, or use /give.")
        held = self._roster[seat].purse or 0
        self._roster.update(seat, purse=held)
        self._post([Move(OUTSIDE, seat, amount - held) if amount >= held else Move(seat, OUTSIDE, held - amount)])

    def clear_tab(self, seat: Seat) -> None:
        if tab := self._roster[seat].tab:
            self._report.moves.append(Move(seat, OUTSIDE, tab) if tab > 0 else Move(OUTSIDE, seat, -tab))
            self._roster.update(seat, tab=0)

    def commit_to_currency(self) -> None:
        """An amount has been stored, which would mean something else in other coins."""
        if self._campaign.table not in (moved_at := self._campaign.get(Totals).money_moved_at):
            self._campaign.update(Totals, money_moved_at=moved_at | {self._campaign.table: True})

    def _post(self, moves: Sequence[Move], *tallies: str) -> None:
        """`tallies` are the fields of a player that count this sort of money, besides the purse or the tab."""
        gains: dict[Seat, int] = {}
        for move in moves:
            if move.amount:
                self._report.moves.append(move)
                gains[move.source] = gains.get(move.source, 0) - move.amount
                gains[move.target] = gains.get(move.target, 0) + move.amount
        if gains:
            self.commit_to_currency()
        for seat, gain in gains.items():
            if seat == POT:
                self._campaign.update(Totals, pot=self.all_pots + gain)
            elif seat != OUTSIDE:
                self._credit(seat, gain, tallies)

    def _credit(self, seat: Seat, gain: int, tallies: Sequence[str]) -> None:
        player = self._roster.stored(seat)
        changes = {name: getattr(player, name) + gain for name in tallies}
        if not post_to_actor(self._campaign, seat, gain):
            if player.purse is None:
                changes["tab"] = player.tab + gain
            else:
                changes["purse"] = player.purse + gain
                if seat != HOUSE and changes["purse"] < 0:
                    self.overdrawn.add(seat)
        self._roster.update(seat, **changes)
