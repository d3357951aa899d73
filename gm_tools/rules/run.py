"""One round of a game, stepped from request to request. Live play, replay and simulation all use it."""

from collections import Counter

from gm_tools.rules.game import Deal, Game, Kind
from gm_tools.rules.requests import HOUSE, POT, Event, Move, Request, Seat, tell


class Run:
    def __init__(self, game: Game, deal: Deal) -> None:
        self.game = game
        self.deal = deal
        self.answers: list[object] = []
        self.events: list[Event] = [_opening(game, deal)]
        self.moves: list[Move] = []
        self.request: Request | None = None
        self._play = game.play(deal)
        self._resume(None)

    def answer(self, answer: object) -> None:
        self.answers.append(answer)
        self._resume(answer)

    def _resume(self, answer: object) -> None:
        try:
            while True:
                item = self._play.send(answer)
                answer = None
                if isinstance(item, Event):
                    self.events.append(item)
                elif not isinstance(item, Move):
                    self.request = item
                    return
                elif item.amount:
                    self.moves.append(item)
        except StopIteration:
            self.request = None

    def stakes(self) -> list[Move]:
        """The bets, which were moved before the deal."""
        return [Move(bet.who, POT, bet.amount) for bet in self.deal.bets]

    def first_stake(self, seat: Seat) -> int:
        return sum(bet.amount for bet in self.deal.bets_of(seat))

    def net(self) -> dict[Seat, int]:
        """What each seat has won or lost so far, its bets included."""
        net: Counter[Seat] = Counter()
        for move in (*self.stakes(), *self.moves):
            net[move.source] -= move.amount
            net[move.target] += move.amount
        return {seat: amount for seat, amount in net.items() if seat >= HOUSE}


def _opening(game: Game, deal: Deal) -> Event:
    bets = deal.bets
    are_equal = len(bets) > 1 and all(bet.amount == bets[0].amount and not bet.wager for bet in bets)
    line = "deal-antes" if game.kind is Kind.POT and are_equal else "deal" if bets else "deal-no-bets"
    return tell(line, title=game.title, bets=bets, players=deal.seats, stake=bets[0].amount if bets else 0)
