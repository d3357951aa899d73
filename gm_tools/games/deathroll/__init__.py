"""Deathroll: each rolls under the last result until someone gets a 1."""

from msgspec import Struct

from gm_tools.engine.deal import Deal
from gm_tools.engine.game import Game, Kind, Stage
from gm_tools.engine.house_rules import NONE, Count, Rules, Word
from gm_tools.engine.requests import BARE_DICE, HOUSE, Play, Seat, Throw, tell
from gm_tools.engine.round import Round

CLOSE_CALL = 5
ROLLING = "rolling"


class View(Struct, frozen=True):
    """The seats that are still in, in order."""

    seats: tuple[Seat, ...]


def house_plays(rules: Rules) -> bool:
    return bool(rules["house"] == "plays")


def house_stake(deal: Deal) -> int:
    return sum(bet.amount for bet in deal.bets) // len(deal.bets)


def play(round: Round) -> Play[list[Seat] | Stage]:
    """Plays one stage. The first stage seats the House, and each later one rolls down to a 1."""
    duel, pot = len(round.deal.seats) == 1, round.stakes
    if round.state is None and house_plays(round.rules):
        round.join(HOUSE)
        yield pot.add(HOUSE, house_stake(round.deal))
        yield tell("duel" if duel else "house-joins", stake=house_stake(round.deal), pot=pot.total)
        return Stage(ROLLING)
    who = yield from _roll_down(round, "lucky-one" if duel else "out")
    if duel:
        return [who]
    round.drop(who)
    return Stage(ROLLING) if len(round.still_in) > 1 else round.still_in


def _roll_down(round: Round, last_line: str) -> Play[Seat]:
    """Has the seats roll in turn, and returns the one that gets the 1."""
    who, die = round.still_in[0], round.rules["start"] or BARE_DICE
    while True:
        (face,) = yield from round.roll(Throw(who, (die,)), lambda: View(tuple(round.still_in)))
        line = {0: "zero", 1: last_line}.get(face, "close" if face <= CLOSE_CALL else "rolls")
        yield tell(line, who=who, die=face, range="0-999" if die == BARE_DICE else f"1-{die}")
        if face == 1:
            return who
        if face:
            who, die = round.next_after(who), face


GAME = Game(
    "deathroll",
    "Deathroll",
    Kind.POT,
    play,
    __name__,
    {"start": Count(NONE, 2, 1_000_000), "house": Word("plays", ("plays", "watches"))},
    rolls="manual",
    gil_limits=(10_000, 100_000),
    house_plays=house_plays,
)
