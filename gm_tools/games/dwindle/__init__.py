"""Dwindle: ever smaller dice, the lowest roll out, and betting in between."""

from functools import partial

from gm_tools.analysis.heats import Course, Heat
from gm_tools.engine.betting import BETTING, betting_round
from gm_tools.engine.game import Game, Kind
from gm_tools.engine.requests import Play, Seat, tell
from gm_tools.engine.round import Round

DICE = (100, 20, 12, 10, 8, 6, 4)
HEATS = (*(Heat((die,), lambda faces: -faces[0], puts_out=True) for die in DICE[:-1]), Heat(DICE[-1:]))


def survivors(rolls: dict[Seat, int]) -> list[Seat]:
    lowest = min(rolls.values())
    return [seat for seat, face in rolls.items() if face > lowest] or [*rolls]


def play(round: Round) -> Play[list[Seat]]:
    for place, die in enumerate(DICE[:-1]):
        rolls = yield from round.roll_one_each(die, partial(Course, HEATS[place:]))
        yield tell("rolls", sides=die, rolls=rolls)
        staying = survivors(rolls)
        for who in rolls:
            if who not in staying:
                round.drop(who)
                yield tell("out", who=who, die=rolls[who])
        if len(staying) == 1:
            round.show(staying[0], score=rolls[staying[0]])
        if len(staying) == len(rolls):
            yield tell("level")
        yield from betting_round(round, dict.fromkeys(staying, Course(HEATS[place + 1 :])).get)
        if len(round.still_in) == 1:
            return round.still_in
    rolls = yield from round.roll_one_each(DICE[-1], partial(Course, HEATS[-1:]))
    yield tell("last-rolls", sides=DICE[-1], rolls=rolls)
    for who, face in rolls.items():
        round.show(who, score=face)
    return round.best(rolls)


GAME = Game("dwindle", "Dwindle", Kind.POT, play, __name__, actions=BETTING)
