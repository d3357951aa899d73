"""4-5-6, from the Lalakuza: three throws of three d6 to make a combination."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from gm_tools.engine.game import Game, Kind
from gm_tools.engine.house_rules import Word
from gm_tools.engine.requests import Faces, Play, Seat, Term, Throw, tell
from gm_tools.engine.round import Round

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
    """The points of a throw, or None if it is no combination."""
    low, middle, high = sorted(faces)
    if low == high:
        return TRIPLES + low
    if middle in (low, high):
        return low + high - middle
    return {(4, 5, 6): OUTRIGHT, (1, 2, 3): OUT}.get((low, middle, high))


def play(round: Round) -> Play[list[Seat]]:
    order = yield from _order(round)
    yield tell("order", players=order)
    winners = yield from _contest(round, order)
    while not winners or (len(winners) > 1 and round.rules["ties"] == "replay"):
        # There are no winners if all who were to play again have been thrown out.
        winners = winners or _still_in(round, order)
        yield tell("replay", players=winners)
        for who in order:
            round.show(who, score=None, state=None if who in winners else Term("is-out"))
        winners = yield from _contest(round, winners)
    return winners


def _still_in(round: Round, seats: Sequence[Seat]) -> list[Seat]:
    return [seat for seat in seats if seat in round.still_in]


def _order(round: Round) -> Play[list[Seat]]:
    groups, line = [tuple(round.still_in)], "order-rolls"

    def view() -> OrderView:
        return OrderView(tuple(filter(None, (tuple(_still_in(round, group)) for group in groups))))

    while tied := next((group for group in groups if len(_still_in(round, group)) > 1), None):
        if rolls := (yield from round.roll_one_each(ORDER_DIE, view, among=tied)):
            yield tell(line, rolls=rolls)
        faces, place, line = sorted(set(rolls.values()), reverse=True), groups.index(tied), "order-tie"
        groups[place : place + 1] = [tuple(seat for seat in rolls if rolls[seat] == face) for face in faces]
    return [seat for (seat,) in view().groups]


def _contest(round: Round, order: Sequence[Seat]) -> Play[list[Seat]]:
    scores: dict[Seat, int] = {}

    def standing() -> dict[Seat, int]:
        return {who: scores[who] for who in _still_in(round, [*scores])}

    def view(misses: int) -> View:
        return View(tuple(_still_in(round, order)), tuple(standing().values()), misses)

    def turn(who: Seat) -> Play[None]:
        if OUTRIGHT in scores.values():
            return
        if who == _still_in(round, order)[-1] and not any(standing().values()):
            yield tell("unopposed", who=who)
            scores[who] = OUTRIGHT
        else:
            scores[who] = yield from _throws(round, who, view)

    yield from round.turns(turn, order)
    return round.best(standing())


def _kind(points: int) -> Term | None:
    if points in (OUT, OUTRIGHT):
        return Term("is-outright" if points else "is-out")
    return Term("is-triple", points - TRIPLES) if points > TRIPLES else None


def _throws(round: Round, who: Seat, view: Callable[[int], View]) -> Play[int]:
    for misses in range(THROWS):
        dice = yield from round.roll(Throw(who, DICE), partial(view, misses))
        points = score(dice)
        if points is not None:
            line = {OUT: "one-two-three", OUTRIGHT: "outright"}.get(points, "triple" if points > TRIPLES else "pair")
            round.show(who, score=points if line == "pair" else None, state=_kind(points))
            yield tell(line, who=who, dice=dice, points=points)
            return points
        yield tell("miss" if misses < THROWS - 1 else "last-miss", who=who, dice=dice, throw=misses + 1)
    round.show(who, score=None, state=Term("is-out"))
    return OUT


GAME = Game("4-5-6", "4-5-6", Kind.POT, play, __name__, {"ties": Word("replay", ("replay", "split"))}, rolls="manual")
