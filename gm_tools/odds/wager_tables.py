"""Any game of wagers on one roll: every way that the dice can fall is put to the game's own wagers."""

from functools import lru_cache

from gm_tools.odds import InHand
from gm_tools.odds.fairness import fair_rule
from gm_tools.odds.figures import Figure, Odds, Prospect, Prospects, Setup
from gm_tools.odds.spreads import Spread, chance_of_profit, evenly, mean, throws
from gm_tools.rules.game import Deal, Game, Wager
from gm_tools.rules.house_rules import Rules
from gm_tools.rules.requests import Faces, Roll
from gm_tools.rules.run import Run


def before(game: Game, setup: Setup) -> Odds:
    return _before(game, setup.rules)


@lru_cache(32)
def _before(game: Game, rules: Rules) -> Odds:
    rolls = _rolls(Run(game, Deal((), rules)), ())
    return Odds(tuple(_figure(game, wager, rolls, rules) for wager in game.wagers))


def _figure(game: Game, wager: Wager, rolls: list[Faces], rules: Rules) -> Figure:
    """A wager that names a number is judged by its best."""

    def spread(number: int | None, rules: Rules) -> Spread:
        return evenly({float(wager.returns(faces, number, rules)) - 1: 1} for faces in rolls)

    numbers: list[int | None] = [*(wager.numbers or [None])]
    number = max(numbers, key=lambda number: mean(spread(number, rules)))
    fair = fair_rule(game, rules, wager.rule, lambda changed: mean(spread(number, changed)))
    nets = spread(number, rules)
    return Figure(wager.name, 1 + mean(nets), chance_of_profit(nets), find_fair=fair)


def now(run: Run, in_hand: InHand) -> Prospects:
    wagers, rolls, players = {wager.name: wager for wager in run.game.wagers}, _rolls(run, in_hand), []
    for who in run.deal.seats:
        bets = [bet for bet in run.deal.bets if bet.who == who]
        nets = evenly(
            {
                float(
                    sum(bet.amount * (wagers[bet.wager].returns(faces, bet.number, run.deal.rules) - 1) for bet in bets)
                ): 1
            }
            for faces in rolls
        )
        players.append(Prospect(who, chance_of_profit(nets), mean(nets)))
    return Prospects(tuple(players))


def _rolls(run: Run, in_hand: InHand) -> list[Faces]:
    assert isinstance(run.request, Roll)
    return throws(run.request.throws[0].dice, *in_hand)
