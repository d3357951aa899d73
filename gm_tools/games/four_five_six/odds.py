"""The exact odds of 4-5-6."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import prod
from operator import mul

from gm_tools.analysis import pots
from gm_tools.analysis.figures import Odds, Prospects, Setup
from gm_tools.analysis.in_hand import Held, InHand, face_of_each, possible_throws
from gm_tools.analysis.tallies import with_another
from gm_tools.analysis.turn_order import places_of
from gm_tools.engine.game import Game
from gm_tools.engine.house_rules import Rules
from gm_tools.engine.requests import Roll, Seat, faces_of
from gm_tools.engine.run import Run
from gm_tools.games.four_five_six import DICE, ORDER_DIE, OUT, OUTRIGHT, THROWS, OrderView, View, score

# The chance of each score.
Turn = tuple[float, ...]
# What each place among those who have the best score is worth: in a tie of one, of two, and so on.
Ties = Sequence[Sequence[float]]


def before(game: Game, setup: Setup) -> Odds:
    """The odds before a round. The order is rolled for, so every seat has the same."""
    count, rules = setup.players, setup.rules
    most = pots.most_who_profit(count, rules)
    chance = sum(_outlook([_turn()] * count, rules, most)[1]) if rules["ties"] == "split" else min(most, 1)
    figures = pots.even_seats(setup, chance / count)
    return Odds(figures, "The order of play is rolled for, so no seat is better than another.")


def now(run: Run, in_hand: InHand) -> Prospects:
    assert isinstance(run.request, Roll)
    view: View | OrderView = run.request.view
    rules, count = run.deal.rules, len(run.deal.seats)
    most = pots.most_who_profit(count, rules)
    if isinstance(view, OrderView):
        rolled = face_of_each((throw.who for throw in run.request.throws), in_hand)
        shares, chances = (_by_seat(view, rolled, places) for places in _outlook([_turn()] * count, rules, most))
    else:
        turns = [*map(_certain, view.scores), _turn(view.misses, *in_hand)]
        turns += [_turn()] * (len(view.order) - len(turns))
        shares, chances = (dict(zip(view.order, places, strict=True)) for places in _outlook(turns, rules, most))
    return Prospects(pots.prospects(run, shares, chances))


def _certain(points: int) -> Turn:
    return tuple(float(each == points) for each in range(OUTRIGHT + 1))


@lru_cache(maxsize=64)
def _turn(misses: int = 0, held: Held = ()) -> Turn:
    if misses == THROWS:
        return _certain(OUT)
    scores = [*map(score, possible_throws(DICE, held))]
    missed = scores.count(None)
    return tuple((scores.count(points) + missed * then) / len(scores) for points, then in enumerate(_turn(misses + 1)))


def _outlook(turns: Sequence[Turn], rules: Rules, most: int) -> tuple[list[float], list[float]]:
    """The share and the chance of a profit of each place in the order. Up to `most` can share the pot at a profit."""
    sizes = range(1, len(turns) + 1)
    if rules["ties"] == "replay":
        shares = _contest(turns, [*map(_replay, sizes)])
        return shares, [share * (most > 0) for share in shares]
    shares = _contest(turns, [[1 / tied] * tied for tied in sizes])
    return shares, _contest(turns, [[tied <= most] * tied for tied in sizes])


@lru_cache(maxsize=64)
def _replay(count: int) -> list[float]:
    """Each place's chance of the pot. If all tie, they are back where they began, so that case is divided out."""
    if count == 1:
        return [1.0]
    wins = _contest([_turn()] * count, [*map(_replay, range(1, count)), [0.0] * count])
    return [win / sum(wins) for win in wins]


def _contest(turns: Sequence[Turn], ties: Ties) -> list[float]:
    """What each place is worth. Order matters, since a 4-5-6 ends the contest and ties replay in the same order."""
    prizes = [[tie[earlier] for tie in ties[earlier:]] for earlier in range(len(ties))]
    alone, unopposed = ties[0][0], prod(turn[OUT] for turn in turns[:-1])
    gets_to_throw = [*accumulate((1 - turn[OUTRIGHT] for turn in turns[:-1]), mul, initial=1.0)]
    worths = [chance * turn[OUTRIGHT] * alone for chance, turn in zip(gets_to_throw, turns, strict=True)]
    for points in range(OUT + 1, OUTRIGHT):
        earlier, later = _level_with(points, turns[:-1]), _level_with(points, turns[:0:-1])[::-1]
        for place, turn in enumerate(turns):
            rows = zip(earlier[place], prizes, strict=False)
            worths[place] += turn[points] * sum(chance * sum(map(mul, later[place], row)) for chance, row in rows)
    # With every rival out, the last would win with any score, and is spared the risk of making none.
    worths[-1] += unopposed * turns[-1][OUT] * alone
    return worths


def _level_with(points: int, turns: Sequence[Turn]) -> list[list[float]]:
    """For the first none, one, two... of the turns: the chance that none beats `points`, by how many equal it."""
    return [*accumulate(turns, lambda level, own: with_another(level, sum(own[:points]), own[points]), initial=[1.0])]


def _by_seat(view: OrderView, rolled: dict[Seat, int], places: list[float]) -> dict[Seat, float]:
    """What each seat is worth while the order is being rolled for, given what each place in it is."""
    found: dict[Seat, float] = {}
    for group in view.groups:
        own = places[len(found) : len(found) + len(group)]
        rolls = {who: (rolled[who],) if who in rolled else faces_of(ORDER_DIE) for who in group}
        chances = {who: places_of(who, rolls, ties_roll_again=True) for who in group if who in rolled}
        known = {who: sum(map(mul, by_place, own)) for who, by_place in chances.items()}
        left = sum(own) - sum(known.values())
        found |= {who: known[who] if who in known else left / (len(group) - len(known)) for who in group}
    return found
