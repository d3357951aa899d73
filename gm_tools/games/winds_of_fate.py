"""Winds of Fate: one open d12, two secret ones, and two rounds of betting."""

from msgspec import Struct

from gm_tools.rules.betting import betting_round
from gm_tools.rules.game import Deal, Game, Kind
from gm_tools.rules.payouts import Pot, best
from gm_tools.rules.requests import Event, Faces, Play, Seat, Term, roll_one_each, roll_together, tell

DIE = 12
HANDS = ("dead-in-the-water", "open-seas", "three-winds", "favorable-winds")


class View(Struct, frozen=True):
    """Everyone's open die, and this seat's own secret dice once they are rolled."""

    open_dice: dict[Seat, int]
    secret: Faces = ()


def strength(dice: Faces) -> tuple[int, int]:
    """The kind of hand, as a place in HANDS, and then the total."""
    low, middle, high = sorted(dice)
    kind = 3 if low == high else 1 if middle in (low, high) else 2 if high - low == 2 else 0
    return kind, low + middle + high


def _hand_facts(who: Seat, dice: Faces) -> dict[str, object]:
    return {"who": who, "dice": dice, "hand": Term(HANDS[strength(dice)[0]]), "total": sum(dice)}


def play(deal: Deal) -> Play[None]:
    pot, seats, ante, most = Pot(deal), [*deal.seats], deal.bets[0].amount, deal.rules["max"]
    open_dice = yield from roll_one_each(seats, DIE)
    yield tell("open-dice", rolls=open_dice)
    yield from betting_round(seats, pot, ante, most, lambda _: View(open_dice))
    if len(seats) > 1:
        secret = yield from roll_together(seats, DIE, DIE, secret=True, view=View(open_dice))
        hands = {who: (open_dice[who], *secret[who]) for who in seats}
        yield tell("secret-dice", players=tuple(seats))
        for who in seats:
            yield Event(
                "your-dice", {**_hand_facts(who, hands[who]), "secret": secret[who], "die": open_dice[who]}, who
            )
        yield from betting_round(seats, pot, ante, most, lambda who: View(open_dice, secret[who]))
        if len(seats) > 1:
            seats = yield from _showdown({who: hands[who] for who in seats})
    yield from pot.award(seats)


def _showdown(hands: dict[Seat, Faces]) -> Play[list[Seat]]:
    for who, dice in hands.items():
        yield Event("shows", _hand_facts(who, dice))
    leaders = best({who: strength(dice) for who, dice in hands.items()})
    while len(leaders) > 1:
        yield tell("level", players=leaders)
        rolls = yield from roll_one_each(leaders, DIE)
        yield tell("roll-off", rolls=rolls)
        leaders = best(rolls)
    return leaders


GAME = Game("winds-of-fate", "Winds of Fate", Kind.POT, play, has_raises=True)
