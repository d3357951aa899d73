"""A game in which the House rolls once and every wager is paid from that roll."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from gm_tools.rules.game import Bet, Deal, Wager
from gm_tools.rules.house_rules import Rules
from gm_tools.rules.payouts import settle
from gm_tools.rules.requests import HOUSE, Faces, Play, Term, Throw, roll, tell


def multiplier(wagers: Iterable[Wager], bet: Bet, faces: Faces, rules: Rules) -> Fraction | int:
    return next(wager for wager in wagers if wager.name == bet.wager).returns(faces, bet.number, rules)


class WagerTable(Struct, frozen=True):
    dice: tuple[int, ...]
    wagers: tuple[Wager, ...]

    def __call__(self, deal: Deal) -> Play[None]:
        faces = yield from roll(Throw(HOUSE, self.dice))
        yield tell("result", who=HOUSE, dice=faces, total=sum(faces))
        for seat in deal.seats:
            for bet in deal.bets_of(seat):
                times = multiplier(self.wagers, bet, faces, deal.rules)
                yield from settle(seat, bet.amount, times, "wager-", wager=Term(bet.wager, bet.number))
