"""Dwindle: ever smaller dice, the lowest roll out, and betting in between."""

from msgspec import Struct

from gm_tools.rules.betting import betting_round
from gm_tools.rules.game import Deal, Game, Kind
from gm_tools.rules.payouts import Pot, best
from gm_tools.rules.requests import Play, Seat, roll_one_each, tell

DICE = (100, 20, 12, 10, 8, 6, 4)


class View(Struct, frozen=True):
    """The dice that are still to be rolled."""

    dice_left: tuple[int, ...]


def survivors(rolls: dict[Seat, int]) -> list[Seat]:
    lowest = min(rolls.values())
    return [seat for seat, face in rolls.items() if face > lowest] or [*rolls]


def play(deal: Deal) -> Play[None]:
    pot, seats = Pot(deal), [*deal.seats]
    for place, die in enumerate(DICE):
        rolls = yield from roll_one_each(seats, die, View(DICE[place:]))
        yield tell("rolls" if die != DICE[-1] else "last-rolls", sides=die, rolls=rolls)
        if die == DICE[-1]:
            seats = best(rolls)
            break
        seats = survivors(rolls)
        for who in rolls:
            if who not in seats:
                yield tell("out", who=who, die=rolls[who])
        if len(seats) == len(rolls):
            yield tell("level")
        view = View(DICE[place + 1 :])
        yield from betting_round(seats, pot, deal.bets[0].amount, deal.rules["max"], dict.fromkeys(seats, view).get)
        if len(seats) == 1:
            break
    yield from pot.award(seats)


GAME = Game("dwindle", "Dwindle", Kind.POT, play, has_raises=True)
