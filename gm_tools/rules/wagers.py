"""A game in which the House rolls once and every wager is paid from that roll."""

from msgspec import Struct

from gm_tools.rules.game import Deal, Wager
from gm_tools.rules.payouts import settle
from gm_tools.rules.requests import HOUSE, Play, Term, Throw, roll, tell


class WagerTable(Struct, frozen=True):
    dice: tuple[int, ...]
    wagers: tuple[Wager, ...]

    def __call__(self, deal: Deal) -> Play[None]:
        faces = yield from roll(Throw(HOUSE, self.dice))
        yield tell("result", who=HOUSE, dice=faces, total=sum(faces))
        by_name = {wager.name: wager for wager in self.wagers}
        for seat in deal.seats:
            for bet in deal.bets:
                if bet.who == seat:
                    times = by_name[bet.wager].returns(faces, bet.number, deal.rules)
                    yield from settle(seat, bet.amount, times, "wager-", wager=Term(bet.wager, bet.number))
