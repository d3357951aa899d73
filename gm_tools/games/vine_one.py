"""Vine One: the nearest to 21 on d10s takes the pot."""

from msgspec import Struct

from gm_tools.rules.game import Deal, Game, Kind
from gm_tools.rules.payouts import Pot, best
from gm_tools.rules.requests import Choose, Faces, Option, Play, Seat, Throw, roll, roll_together, tell
from gm_tools.rules.twenty_one import BEST, spoken_total, total

DIE = 10
OPTIONS = (Option("hit", die=DIE), Option("stand"))


class View(Struct, frozen=True):
    """The hands that are still in, in seat order, and whose turn it is. `pot` is before rake."""

    hands: dict[Seat, Faces]
    turn: Seat
    ante: int
    pot: int


def play(deal: Deal) -> Play[None]:
    pot = Pot(deal)
    hands = yield from roll_together(deal.seats, DIE, DIE)
    for who, dice in hands.items():
        yield tell("hand" if total(dice) < BEST else "perfect", who=who, dice=dice, total=spoken_total(dice))
    for who in deal.seats:
        if len(hands) > 1:
            yield from _turn(who, hands, pot)
    yield from pot.award(best({who: total(dice) for who, dice in hands.items()}))


def _turn(who: Seat, hands: dict[Seat, Faces], pot: Pot) -> Play[None]:
    while total(hands[who]) < BEST:
        view = View(dict(hands), who, pot.paid[who], pot.total)
        choice = yield Choose(who, OPTIONS, view)
        if choice.name == "stand":
            yield tell("stands", who=who, dice=hands[who], total=total(hands[who]))
            return
        (face,) = yield from roll(Throw(who, (DIE,)), view)
        dice = hands[who] = (*hands[who], face)
        line = "hits" if total(dice) < BEST else "hits-21" if total(dice) == BEST else "busts"
        yield tell(line, who=who, die=face, dice=dice, total=spoken_total(dice))
    if total(hands[who]) > BEST:
        del hands[who]


GAME = Game("vine-one", "Vine One", Kind.POT, play)
