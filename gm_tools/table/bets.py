"""The bets for a table's next round: placing them, checking them and handing them back."""

from collections.abc import Callable

from msgspec.structs import replace

from gm_tools import limits
from gm_tools.campaign.records import Seating, Settings
from gm_tools.campaign.store import Campaign
from gm_tools.engine.deal import BACKING, Bet, Entrant
from gm_tools.engine.game import Game
from gm_tools.engine.house_rules import Rules
from gm_tools.engine.requests import HOUSE, POT, Move, Seat
from gm_tools.errors import Refusal
from gm_tools.table.bank import Bank
from gm_tools.table.dealer import Dealer
from gm_tools.table.extra_stakes import NextPledges, Pledge, keep
from gm_tools.table.open_game import OpenGame
from gm_tools.table.own_games import dealt_game, shelf_of
from gm_tools.table.report import Report
from gm_tools.table.roster import Roster
from gm_tools.table.things import Thing


class Bets(OpenGame):
    def __init__(self, campaign: Campaign, roster: Roster, bank: Bank, dealer: Dealer, report: Report) -> None:
        super().__init__(campaign, bank)
        self._roster, self._dealer, self._report = roster, dealer, report

    def is_on_no_runner(self, bet: Bet) -> bool:
        return bool(bet.runner) and all(wager.name != bet.wager for wager in self.wagers)

    def follow_runners(self) -> None:
        """Hands back the bets on runners that the rules no longer have."""
        for bet in self.hand_back(self.is_on_no_runner) if any(bet.runner for bet in self.seating.bets) else ():
            back = f"{self._roster.name(bet.who)} has {self._bank.say(bet.amount)} back"
            self._report.note(f"{bet.runner} no longer runs, so {back}.")

    def to_call(self, seat: Seat) -> int:
        """What this seat must put in to stay in the open round."""
        if not self._dealer.is_playing(seat):
            return 0
        run = self._dealer.run
        paid = run.round.stakes.paid
        return max(paid.values()) - paid[seat] if run.game.has_raises and seat in run.round.still_in else 0

    def is_side_bet(self, bet: Bet) -> bool:
        """Where there are entrants, a bet on one is the game's own business."""
        return bet.wager == BACKING and not self._has_entrants

    @property
    def last_side_bets(self) -> list[Bet]:
        backing = [bet for bet in self.seating.last_bets if bet.wager == BACKING]
        return [] if backing and (game := dealt_game(self._campaign)) and game.entrants else backing

    @property
    def regulars(self) -> list[Seat]:
        """Those who played the last round, and have not left."""
        side_bets = self.last_side_bets
        return [*dict.fromkeys(bet.who for bet in self.seating.last_bets if bet not in side_bets)]

    def own_stake(self, seat: Seat | None) -> int:
        """What this seat has bet on its own play in the next round."""
        return sum(bet.amount for bet in self.seating.bets if bet.who == seat and bet.wager != BACKING)

    @property
    def pledges(self) -> dict[Seat, Pledge]:
        return self._campaign.get(NextPledges).by_seat

    def place(self, bet: Bet, at: int | None = None, *, by_gm: bool = True, thing: Thing | None = None) -> None:
        """A bet on the same spot is replaced, and keeps its seat. The House advances what it can against `thing`."""
        game, player = self.game, self._roster[bet.who]
        elsewhere = self._campaign.where_staked(bet.who) if self._campaign.tables()[1:] else None
        if elsewhere not in (None, self._campaign.table):
            raise Refusal(f"{player.name} has stakes at the table {elsewhere}, and can play at only one at a time.", at)
        if game.id not in shelf_of(self._campaign):
            raise Refusal(f"{game.title} has been removed, so this round is its last.", at)
        self._check_sides(bet, at)
        self.check_limits(bet, self.rules(game), at)
        if game.has_raises and player.purse is not None and self._dealer.is_playing(bet.who):
            needed = f"{player.name}'s purse is needed for this round's calls"
            raise Refusal(f"{needed}. To bet in this round, use /raise AMOUNT.", at)
        bets = [*self.seating.bets]
        if earlier := next((other for other in bets if other.who == bet.who and other.spot == bet.spot), None):
            bets[bets.index(earlier)] = bet
        else:
            bets.append(bet)
            self._check_room(game, bets, at)
        if earlier:
            self._refund(earlier)
        advanced = self._pledge(thing, bet, at) if thing else 0
        self._bank.check_affords(bet.who, bet.amount - advanced, at, by_gm=by_gm and not bet.own)
        self._bank.transfer(Move(HOUSE, bet.who, advanced))
        self._bank.play(Move(bet.who, POT, bet.amount))
        self._campaign.update(Seating, bets=tuple(bets))
        if earlier:
            self._trim_side_bets()

    def _check_room(self, game: Game, bets: list[Bet], at: int | None) -> None:
        if len(bets) <= game.seats[1]:
            return
        if len(bets) > limits.BETS or len({each.who for each in bets}) > limits.SEATS:
            raise Refusal(f"The table is full: it has {limits.SEATS} seats and takes {limits.BETS} bets.", at)
        if len({each.who for each in bets if not self.is_side_bet(each)}) > game.seats[1]:
            raise Refusal(f"{game.title} seats {game.seats[1]}. Others can back a player: /bet NAME 5 on PLAYER.", at)

    def stake_for(self, thing: Thing, bet: Bet) -> int:
        """What a thing is staked for: the ante if someone else has set one, or else its whole worth."""
        return (None if bet.wager else self.given_ante(apart_from=bet.who)) or thing.worth

    def _pledge(self, thing: Thing, bet: Bet, at: int | None) -> int:
        if bet.who in self.pledges:
            raise Refusal(f"{self._roster.name(bet.who)} has a thing staked already, and can stake one a round.", at)
        pledge = Pledge(thing.id, thing.worth, bet, min(bet.amount, thing.worth))
        self._campaign.put(NextPledges(self.pledges | {bet.who: pledge}))
        return pledge.advanced

    def _refund(self, bet: Bet) -> None:
        self._bank.play(Move(POT, bet.who, bet.amount))
        if (pledge := self.pledges.get(bet.who)) and pledge.bet.spot == bet.spot:
            self._bank.transfer(Move(bet.who, HOUSE, pledge.advanced))
            keep(self._campaign, NextPledges({seat: kept for seat, kept in self.pledges.items() if seat != bet.who}))

    def _check_sides(self, bet: Bet, at: int | None) -> None:
        """Nobody both plays and has a side bet, and no side bet is above the bet that it follows."""
        name, say = self._roster.name(bet.who), self._bank.say
        if not self.is_side_bet(bet):
            if any(other.who == bet.who and self.is_side_bet(other) for other in self.seating.bets):
                raise Refusal(f"{name} has a side bet, and so cannot play. /unbet {name} takes it back.", at)
            return
        if bet.from_chat and not self._campaign.get(Settings).allows("sidebets"):
            raise Refusal("Side bets are off at this table. The GM can allow them with /set sidebets on.", at)
        backed, most = self._roster.name(bet.number or HOUSE), self.own_stake(bet.number)
        if self.own_stake(bet.who) or bet.number == bet.who:
            raise Refusal(f"A side bet is for someone who is not playing, and {name} would be.", at)
        if not most:
            raise Refusal(f"{backed} has no bet on the next round. A side bet comes after that, before the deal.", at)
        if not 0 < bet.amount <= most:
            raise Refusal(f"A side bet on {backed} must be above zero, and at most their own bet of {say(most)}.", at)

    def _trim_side_bets(self) -> None:
        """When a player lowers or withdraws a bet, the side bets on them follow it down."""
        kept = []
        for bet in self.seating.bets:
            if self.is_side_bet(bet) and (most := self.own_stake(bet.number)) < bet.amount:
                self._bank.play(Move(POT, bet.who, bet.amount - most))
                line = "side-cut" if most else "side-off"
                self._report.tell(line, who=bet.who, players=(bet.number,), stake=most, returned=bet.amount - most)
                bet = replace(bet, amount=most)
            if bet.amount:
                kept.append(bet)
        self._campaign.update(Seating, bets=tuple(kept))

    def hand_back(self, which: Callable[[Bet], bool]) -> list[Bet]:
        """Returns these bets, and any that back an entrant who leaves with them."""
        leaving = {bet.who for bet in self.seating.bets if which(bet) and not bet.wager and self._has_entrants}
        gone = [bet for bet in self.seating.bets if which(bet) or (bet.wager == BACKING and bet.number in leaving)]
        for bet in gone:
            self._refund(bet)
        self._campaign.update(Seating, bets=tuple(bet for bet in self.seating.bets if bet not in gone))
        self._trim_side_bets()
        return gone

    def withdraw(self, key: int) -> list[Bet]:
        """Forgets an entrant, and returns the bets that backed it."""
        backing = self.hand_back(lambda bet: bet.wager == BACKING and bet.number == key)
        self._campaign.update(Seating, entrants=tuple(each for each in self.seating.entrants if each.key != key))
        return backing

    def staked_on(self, bet: Bet) -> int:
        """The stake that this bet would replace."""
        return sum(other.amount for other in self.seating.bets if other.spot == bet.spot)

    def forget_last_bets(self, seat: Seat) -> None:
        self._campaign.update(Seating, last_bets=tuple(bet for bet in self.seating.last_bets if bet.who != seat))

    def entrant(self, key: int) -> Entrant:
        return next((entrant for entrant in self.seating.entrants if entrant.key == key), Entrant(key))

    def entered(self) -> list[Entrant]:
        """The entrants of the next round, in order of entry."""
        owned = [self.entrant(bet.who) for bet in self.seating.bets if not bet.wager]
        places = {entrant: (place, 1) for place, entrant in enumerate(owned)}
        places |= {entrant: (entrant.owners_before, 0) for entrant in self.seating.entrants if entrant.owner == HOUSE}
        return sorted(places, key=places.__getitem__)

    def npcs_bet(self, seat: Seat) -> Bet:
        """What an NPC would bet now, in place of any bet that it sized earlier."""
        self.hand_back(lambda bet: bet.who == seat and bet.own)
        bet, ante = self._dealer.gamblers.bet(seat, self.game, self.rules(self.game)), self.given_ante()
        return replace(bet, amount=ante or bet.amount)

    def place_or_sit_out(self, bet: Bet) -> bool:
        """An NPC that cannot pay does not hold up the table."""
        means = self._bank.means(bet.who, by_gm=not bet.own)
        if means is None or bet.amount <= means + self.staked_on(bet):
            self.place(bet)
            return True
        self.hand_back(lambda other: other.who == bet.who)
        self._report.tell("broke", who=bet.who)
        return False

    def given_ante(self, apart_from: Seat | None = None) -> int | None:
        antes = (bet.amount for bet in self.seating.bets if not (bet.wager or bet.own or bet.who == apart_from))
        return next(antes, None) if self.has_equal_antes else None

    def at_the_ante(self, bet: Bet, at: int | None = None) -> Bet:
        """Where the first bet has set the ante, a larger one is taken for that much. Nobody is made to stake more."""
        if bet.wager or not (ante := self.given_ante(apart_from=bet.who)):
            return bet
        if bet.amount < ante:
            raise Refusal(f"The first bet has set the ante at {self._bank.say(ante)}. Bet that much to join.", at)
        return replace(bet, amount=ante)

    def check_limits(self, bet: Bet, rules: Rules, at: int | None = None) -> None:
        if self.is_side_bet(bet):
            return
        least, most, say = rules["min"] or 1, rules["max"], self._bank.say
        if bet.amount < least or (most and bet.amount > most):
            limit = f"under the minimum, {say(least)}" if bet.amount < least else f"over the maximum, {say(most)}"
            raise Refusal(f"{self._roster.name(bet.who)}'s bet of {say(bet.amount)} is {limit}.", at)
