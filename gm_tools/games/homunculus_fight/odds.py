"""Homunculus Fight: what the pot and the side bets are worth, given each fighter's chance of winning."""

from functools import partial

from gm_tools.analysis import pots
from gm_tools.analysis.figures import Figure, Odds, Prospect, Prospects, Setup
from gm_tools.analysis.in_hand import InHand
from gm_tools.engine.deal import Deal, Entrant
from gm_tools.engine.game import Game
from gm_tools.engine.house_rules import HIGHEST_MULTIPLIER
from gm_tools.engine.requests import HOUSE, Roll, Ruling, Seat
from gm_tools.engine.run import Run
from gm_tools.games.homunculus_fight import View
from gm_tools.games.homunculus_fight.fighters import fighter_of
from gm_tools.games.homunculus_fight.odds_forecast import Forecast, forecast


def before(game: Game, setup: Setup) -> Odds:
    fighters = setup.entrants or tuple(Entrant(seat) for seat in range(1, setup.players + 1))
    names = [fighter.name or pots.seat_name(place) for place, fighter in enumerate(fighters, 1)]
    standing = {fighter.key: fighter_of(fighter).hp for fighter in fighters if not fighter.fouled}
    if not standing:
        return Odds(tuple(Figure(name, 1.0, 0.0) for name in names), "Every fighter is thrown out: stakes go back.")
    found = forecast([*map(fighter_of, fighters)], View(standing, ordered=False), ())
    deal = Deal((), setup.rules, fighters)
    can_profit = pots.most_who_profit(len(fighters), setup.rules) > 0
    chances, margins = zip(*(found.expected({fighter.key: 1}) for fighter in fighters), strict=True)
    entries = pots.seat_figures(chances, [chance * can_profit for chance in chances], setup.rules, margins, names)
    side_bets = map(_side_bet, names, (float(deal.pays(fighter)) for fighter in fighters), chances, margins)
    return Odds((*entries, *side_bets), _basis(found))


def _side_bet(name: str, times: float, chance: float, margin: float) -> Figure:
    fair = f"pays={round(1 / chance, 2):g}" if chance * HIGHEST_MULTIPLIER >= 1 else ""
    returns, wins = chance * times, chance * (times > 1)
    return Figure(f"backing {name}", returns, wins, margin * times, partial(str, fair), is_side_bet=True)


def now(run: Run, in_hand: InHand) -> Prospects:
    assert isinstance(run.request, Roll)
    found = forecast([*map(fighter_of, run.deal.entrants)], run.request.view, in_hand)
    nets = {key: _nets_if_won_by(key, run) for key in run.request.view.hp}
    house = [HOUSE] if any(fighter.owner == HOUSE for fighter in run.deal.entrants) else []
    prospects = []
    for who in (*run.deal.seats, *house):
        own = {key: net.get(who, 0) for key, net in nets.items()}
        chance, _ = found.expected({key: net > 0 for key, net in own.items()})
        prospects.append(Prospect(who, chance, *found.expected(own)))
    return Prospects(tuple(prospects), _basis(found))


def _nets_if_won_by(key: int, run: Run) -> dict[Seat, int]:
    ended = Run(run.game, run.deal)
    ended.answer(Ruling("winner", key))
    return ended.net()


def _basis(found: Forecast) -> str:
    return f"From {found.fights:,} simulated fights." if found.fights else ""
