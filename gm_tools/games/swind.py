"""Swind: 7 or 12 on 2d6, and a third die for those who double."""

from fractions import Fraction

from msgspec import Struct

from gm_tools.rules.game import Bet, Deal, Game, Kind
from gm_tools.rules.house_rules import Multipliers, Rules
from gm_tools.rules.payouts import settle
from gm_tools.rules.requests import POT, Choose, Move, Option, Play, Throw, roll, tell

DICE, EXTRA_DIE = (6, 6), 6
WINNING_TOTALS = (7, 12)


class View(Struct, frozen=True):
    total: int
    stake: int


def multiplier(total: int, rules: Rules) -> Fraction | int:
    return rules.times("win") if total in WINNING_TOTALS else 0


def play(deal: Deal) -> Play[None]:
    for bet in deal.bets:
        yield from _turn(bet, deal.rules)


def _turn(bet: Bet, rules: Rules) -> Play[None]:
    who, stake = bet.who, bet.amount
    dice = yield from roll(Throw(who, DICE, sum_will_do=True))
    total = sum(dice)
    yield tell("made" if total in WINNING_TOTALS else "missed", who=who, dice=dice, total=total)
    if total not in WINNING_TOTALS:
        choice = yield Choose(who, (Option("double", stake), Option("stand")), View(total, stake))
        if choice.name == "double":
            yield Move(who, POT, stake)
            stake *= 2
            yield tell("doubles", who=who, stake=stake, total=total)
            (face,) = yield from roll(Throw(who, (EXTRA_DIE,)), View(total, stake))
            total += face
            yield tell("rescued" if total in WINNING_TOTALS else "sunk", who=who, die=face, total=total)
    yield from settle(who, stake, multiplier(total, rules))


GAME = Game("swind", "Swind", Kind.HOUSE, play, {"win": Multipliers("2.5")})
