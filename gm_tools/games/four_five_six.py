"""4-5-6, from the Lalakuza: three throws of three d6 to make a combination."""

from collections.abc import Sequence

from msgspec import Struct

from gm_tools.rules.game import Deal, Game, Kind
from gm_tools.rules.house_rules import Word
from gm_tools.rules.payouts import Pot, best
from gm_tools.rules.requests import Faces, Play, Seat, Throw, roll, roll_one_each, tell

ORDER_DIE = 99
DICE = (6, 6, 6)
THROWS = 3
# A pair scores 1 to 6, and triples 7 to 12.
OUT, TRIPLES, OUTRIGHT = 0, 6, 13


class OrderView(Struct, frozen=True):
    """The order of play as far as it is settled: those in one group are still level."""

    groups: tuple[tuple[Seat, ...], ...]


class View(Struct, frozen=True):
    """The order of play, the scores made so far in that order, and the misses of the player who is throwing."""

    order: tuple[Seat, ...]
    scores: tuple[int, ...]
    misses: int


def score(faces: Faces) -> int | None:
    """None where the throw is no combination."""
    low, middle, high = sorted(faces)
    if low == high:
        return TRIPLES + low
    if middle in (low, high):
        return low + high - middle
    return {(4, 5, 6): OUTRIGHT, (1, 2, 3): OUT}.get((low, middle, high))


def play(deal: Deal) -> Play[None]:
    order = yield from _order(deal.seats)
    yield tell("order", players=order)
    winners = yield from _contest(order)
    while len(winners) > 1 and deal.rules["ties"] == "replay":
        yield tell("replay", players=winners)
        winners = yield from _contest(winners)
    yield from Pot(deal).award(winners)


def _order(seats: Sequence[Seat]) -> Play[list[Seat]]:
    groups, line = [tuple(seats)], "order-rolls"
    while tied := next((group for group in groups if len(group) > 1), None):
        rolls = yield from roll_one_each(tied, ORDER_DIE, OrderView(tuple(groups)))
        yield tell(line, rolls=rolls)
        faces, place, line = sorted(set(rolls.values()), reverse=True), groups.index(tied), "order-tie"
        groups[place : place + 1] = [tuple(seat for seat in tied if rolls[seat] == face) for face in faces]
    return [seat for (seat,) in groups]


def _contest(order: Sequence[Seat]) -> Play[list[Seat]]:
    scores: dict[Seat, int] = {}
    for who in order:
        if who == order[-1] and not any(scores.values()):
            yield tell("unopposed", who=who)
            return [who]
        scores[who] = yield from _turn(who, tuple(order), tuple(scores.values()))
        if scores[who] == OUTRIGHT:
            break
    return best(scores)


def _turn(who: Seat, order: tuple[Seat, ...], scores: tuple[int, ...]) -> Play[int]:
    for misses in range(THROWS):
        dice = yield from roll(Throw(who, DICE), View(order, scores, misses))
        points = score(dice)
        if points is not None:
            line = {OUT: "one-two-three", OUTRIGHT: "outright"}.get(points, "triple" if points > TRIPLES else "pair")
            yield tell(line, who=who, dice=dice, points=points)
            return points
        yield tell("miss" if misses < THROWS - 1 else "last-miss", who=who, dice=dice, throw=misses + 1)
    return OUT


GAME = Game("4-5-6", "4-5-6", Kind.POT, play, {"ties": Word("replay", ("replay", "split"))}, rolls="manual")
