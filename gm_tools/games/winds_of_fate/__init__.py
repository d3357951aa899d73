"""Winds of Fate: one open d12, two secret ones, and two rounds of betting."""

from functools import partial

from gm_tools.analysis.heats import Course, Heat
from gm_tools.engine.betting import BETTING, betting_round
from gm_tools.engine.game import Game, Kind
from gm_tools.engine.requests import Event, Faces, Play, Seat, Term, tell
from gm_tools.engine.round import Round

DIE = 12
HANDS = ("dead-in-the-water", "open-seas", "three-winds", "favorable-winds")


def strength(dice: Faces) -> tuple[int, int]:
    """The kind of hand, as a place in HANDS, and then the total."""
    low, middle, high = sorted(dice)
    kind = 3 if low == high else 1 if middle in (low, high) else 2 if high - low == 2 else 0
    return kind, low + middle + high


HEATS = (Heat((DIE,) * 3, strength), Heat((DIE,), repeats=True))


def _hand_facts(who: Seat, dice: Faces) -> dict[str, object]:
    return {"who": who, "dice": dice, "hand": Term(HANDS[strength(dice)[0]]), "total": sum(dice)}


def play(round: Round) -> Play[list[Seat]]:
    open_dice = yield from round.roll_one_each(DIE, partial(Course, HEATS))
    begun = Course(HEATS, is_begun=True)
    yield tell("open-dice", rolls=open_dice)
    yield from betting_round(round, lambda _: begun)
    if len(round.still_in) == 1:
        return round.still_in
    secret = yield from round.roll_together((DIE, DIE), lambda: begun, secret=True, adds=True)
    hands = {who: (open_dice[who], *secret[who]) for who in secret}
    yield tell("secret-dice", players=tuple(hands))
    for who, dice in hands.items():
        yield Event("your-dice", {**_hand_facts(who, dice), "secret": secret[who], "die": open_dice[who]}, who)
    yield from betting_round(round, lambda _: begun)
    if len(round.still_in) == 1:
        return round.still_in
    return (yield from _showdown(round, hands))


def _showdown(round: Round, hands: dict[Seat, Faces]) -> Play[list[Seat]]:
    for who in round.still_in:
        round.reveal(who)
        round.show(who, score=sum(hands[who]), state=Term(HANDS[strength(hands[who])[0]]))
        yield Event("shows", _hand_facts(who, hands[who]))
    leaders: list[Seat] = []
    # If all the leaders are thrown out during their roll-off, the best of the rest lead.
    while len(leaders := leaders or round.best({who: strength(hands[who]) for who in round.still_in})) > 1:
        yield tell("level", players=leaders)
        if rolls := (yield from round.roll_one_each(DIE, partial(Course, HEATS[1:]), among=leaders)):
            yield tell("roll-off", rolls=rolls)
        leaders = round.best(rolls)
    return leaders


GAME = Game("winds-of-fate", "Winds of Fate", Kind.POT, play, __name__, actions=BETTING)
