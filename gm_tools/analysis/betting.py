"""What a betting game is worth if everyone who is still in calls from here on."""

from collections.abc import Collection, Mapping

from gm_tools.analysis import pots
from gm_tools.analysis.figures import Prospect, Prospects
from gm_tools.analysis.high_score import Wins, chance_among, share
from gm_tools.engine.actions import Choice
from gm_tools.engine.betting import View
from gm_tools.engine.game import Game
from gm_tools.engine.house_rules import Rules
from gm_tools.engine.requests import Choose, Seat
from gm_tools.engine.run import Run


def basis(game: Game) -> list[str]:
    """The sentence that tells the GM of this assumption, if the game has betting."""
    return ["Everyone checks and calls."] if game.has_raises else []


def called(paid: Mapping[Seat, int], seats: Collection[Seat], raised: int, rules: Rules) -> tuple[int, int]:
    """The stake of each who is still in, and the pot after rake, once all have called."""
    stake = max(paid[seat] for seat in seats) + raised
    return stake, pots.after_rake(sum(stake if seat in seats else amount for seat, amount in paid.items()), rules)


def most_who_profit(stake: int, pot: int) -> int:
    """How many may share the pot, and each still get back more than this stake."""
    return max(pot - 1, 0) // stake


def prospects(run: Run, wins: Mapping[Seat, Wins]) -> tuple[Prospect, ...]:
    """Every seat's prospect once all have called. `wins` has everyone who is still in."""
    paid = pots.paid(run)
    stake, pot = called(paid, wins, 0, run.deal.rules)
    most = most_who_profit(stake, pot)
    return tuple(
        Prospect(who, chance_among(wins[who], most), share(wins[who]) * pot - stake)
        if who in wins
        else Prospect(who, 0.0, -paid[who])
        for who in run.deal.seats
    )


def among_equals(run: Run, seats: Collection[Seat]) -> Prospects:
    """The prospects at a glance of seats that have the same share. A glance does not ask how often the pot is split."""
    return Prospects(prospects(run, dict.fromkeys(seats, (1 / len(seats),))))


def share_behind(net: float, request: Choose, rules: Rules) -> float:
    """The share of the pot that gives the chooser this expected net."""
    stake, pot = called(request.view.paid, request.view.seats, 0, rules)
    return (net + stake) / pot


def option_values(request: Choose, rules: Rules, own_share: float) -> dict[Choice, float]:
    """What folding, calling and raising are worth.

    The one raise that is weighed is the ante, or the nearest to it that is allowed.
    """
    view: View = request.view
    values: dict[Choice, float] = {}
    for option in request.options:
        raised = 0 if option.least is None else max(min(view.ante, option.most or view.ante), option.least)
        stake, pot = called(view.paid, view.seats, raised, rules)
        folds = option.name == "fold"
        values[Choice(option.name, raised)] = -view.paid[request.who] if folds else own_share * pot - stake
    return values
