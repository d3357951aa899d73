"""Dicejack, exactly: dice have no memory, so hands with the same total have the same future."""

from functools import lru_cache

from gm_tools.analysis.fairness import fair_rule
from gm_tools.analysis.figures import Figure, Odds, Prospects, Setup
from gm_tools.analysis.in_hand import InHand, known_faces
from gm_tools.analysis.spreads import Spread, evenly, figure_of, mixed, prospect_of, scaled, summed
from gm_tools.engine.actions import Choice
from gm_tools.engine.game import Game
from gm_tools.engine.house_rules import Rules
from gm_tools.engine.requests import Choose, Roll, Seat, faces_of
from gm_tools.engine.run import Run
from gm_tools.games import dicejack
from gm_tools.games.common.twenty_one import Hand, house_draws, is_natural
from gm_tools.games.common.twenty_one_odds import Solver, Values, all_hands
from gm_tools.games.dicejack import BLACKJACK, DIE, View

_BASIS = "Players make the best choice at every turn."
_FACES = faces_of(DIE)
_DRAWS = [(face, 1 / DIE) for face in _FACES]


@lru_cache(512)
def _house_ends(dice: Values, soft17: str) -> dict[int, float]:
    if not house_draws(dice, soft17):
        return {dicejack.house_strength(dice): 1.0}
    return evenly(_house_ends(_plainest((*dice, face)), soft17) for face in _FACES)


def _plainest(dice: Values) -> Values:
    """Dice with the same future. Past the second die, only the sum matters, and whether there is a 1."""
    return dice if len(dice) <= 2 else (1, sum(dice) - 1, 0) if 1 in dice else (0, sum(dice), 0)


@lru_cache(256)
def _nets(mine: int, rules: Rules) -> dict[int, float]:
    return {house: float(dicejack.multiplier(mine, house, rules)) - 1 for house in range(BLACKJACK + 1)}


class _Table(Solver):
    """Play against these dice of the House's. A double is for the whole bet: if less is better, a hit beats both."""

    def __init__(self, house: Values, rules: Rules) -> None:
        super().__init__()
        self.rules, self.house_ends = rules, _house_ends(house, rules["soft17"])

    def key(self, hand: Values) -> tuple[int, bool]:
        return sum(hand), 1 in hand

    def draws(self, hand: Values) -> list[tuple[int, float]]:
        return _DRAWS

    def moves(self, hand: Values) -> tuple[str, ...]:
        return ("stand", "hit", "double") if dicejack.has_turn(hand) else ("stand",)

    def strength(self, hand: Values) -> int:
        return dicejack.strength(hand)

    def house(self, hand: Values) -> dict[int, float]:
        return self.house_ends

    def nets(self, mine: int) -> dict[int, float]:
        return _nets(mine, self.rules)

    def split_net(self, face: int) -> float:
        return 2 * self.worth((face,), "hit")[0]

    def splits(self, dice: Values) -> bool:
        return Hand(0, 0, dice).is_pair and self.split_net(dice[0]) > self.best(dice)[0][0]

    def opening_net(self, dice: Values) -> float:
        if is_natural(dice):
            return float(self.rules.times("blackjack")) - 1
        return self.split_net(dice[0]) if self.splits(dice) else self.best(dice)[0][0]

    def spread(self, hand: Hand, house: int, move: str = "") -> Spread:
        """A hand's nets for a stake of 1. `move` has been chosen already, and the stake of a double has been added."""
        dice = hand.values
        if move == "double":
            return evenly({self.nets(self.strength((*dice, face)))[house]: 1} for face in _FACES)
        if move or (hand.number and len(dice) < 2):
            return self.against(self.endings(dice, move or "hit"), house)
        if len(dice) < 2:
            return evenly(self.spread(Hand(hand.who, 1, (*dice, face)), house) for face in _FACES)
        if hand.is_blackjack:
            return {self.opening_net(dice): 1}
        if not hand.number and self.splits(dice):
            return summed(each := self.against(self.endings(dice[:1], "hit"), house), each)
        return self.against(self.endings(dice), house)


_table = lru_cache(32)(_Table)


@lru_cache(32)
def _whole_turn(house: Values, rules: Rules) -> Spread:
    if not house:
        return evenly(_whole_turn((face,), rules) for face in _FACES)
    table = _table(house, rules)
    return mixed((table.spread(Hand(0, 1), end), chance) for end, chance in table.house_ends.items())


@lru_cache(256)
def _net_under(rules: Rules) -> float:
    """The mean of `_whole_turn`, quickly enough to try many rules."""
    tables = [_Table((face,), rules) for face in _FACES]
    return sum(table.opening_net((one, two)) for table in tables for one in _FACES for two in _FACES) / DIE**3


def before(game: Game, setup: Setup) -> Odds:
    if setup.at_a_glance:
        return Odds((Figure(game.id, 1 + _net_under(setup.rules), 0.0),), _BASIS)
    fair = fair_rule(game, setup.rules, "win", _net_under)
    return Odds((figure_of(game.id, _whole_turn((), setup.rules), fair),), _BASIS)


def now(run: Run, in_hand: InHand) -> Prospects:
    assert isinstance(run.request, Choose | Roll)
    view: View = run.request.view
    seats = run.deal.seats
    to_come = seats[seats.index(view.playing[0].who) + 1 :] if view.playing else () if view.house else seats
    players = []
    for bet in run.deal.bets:
        if bet.who in to_come and bet.who in run.round.still_in:
            nets = scaled(_whole_turn(view.house, run.deal.rules), bet.amount)
        else:
            nets = _begun(run, view, bet.who, in_hand)
        players.append(prospect_of(bet.who, nets))
    return Prospects(tuple(players), _BASIS)


def _begun(run: Run, view: View, who: Seat, in_hand: InHand) -> Spread:
    """The round of a player whose turn has begun or is over."""
    moves = [(hand, "stand") for hand in view.standing] + [(hand, "") for hand in view.playing]
    if view.playing and isinstance(run.request, Roll):
        hand, last, place = view.playing[0], run.answers[-1], len(view.standing)
        if not hand.values and in_hand:
            moves[place] = Hand(hand.who, hand.stake, known_faces(in_hand[0])), ""
        elif isinstance(last, Choice) and len(hand.values) > 1:
            moves[place] = hand, last.name
    moves = [(hand, move) for hand, move in moves if hand.who == who]
    settled = run.net()[who] + sum(hand.stake for hand, _ in moves)
    table = _table(view.house, run.deal.rules)
    ends = table.house_ends
    hands = [{end: scaled(table.spread(hand, end, move), hand.stake) for end in ends} for hand, move in moves]
    return all_hands(settled, hands, ends)


def values(request: Choose, rules: Rules) -> dict[Choice, float]:
    """What each choice is worth to the hand in play alone."""
    view: View = request.view
    table, hand, found = _table(view.house, rules), view.playing[0], {}
    for option in request.options:
        net = table.split_net(hand.values[0]) if option.name == "split" else table.worth(hand.values, option.name)[0]
        if option.name == "double":
            for added in (option.most or 0, option.least or 0):
                found[Choice("double", added)] = net / 2 * (hand.stake + added)
        else:
            found[Choice(option.name)] = net * hand.stake
    return found
