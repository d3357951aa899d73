"""Whether a seat's hand is strong, middling or weak, for all that the seat itself knows."""

from contextlib import suppress
from math import sqrt
from statistics import fmean

from gm_tools.analysis import any_game, evaluator, heat_odds
from gm_tools.analysis.figures import Prospects
from gm_tools.analysis.in_hand import InHand
from gm_tools.analysis.playouts import Playouts, Result
from gm_tools.analysis.positions import Budget, OutOfReach
from gm_tools.analysis.secrets import Imagination
from gm_tools.analysis.solo import pot_odds
from gm_tools.engine.game import Kind
from gm_tools.engine.requests import Roll, Seat
from gm_tools.engine.run import Run

STRENGTHS = STRONG, MIDDLING, WEAK = "strong", "middling", "weak"
WORK = 12_000
# How far from its fair share a middling hand may be, in standard deviations: from 40% to 60% between two players.
_MIDDLING = 0.2


def strength(run: Run, in_hand: InHand, seat: Seat) -> str:
    """One of the STRENGTHS. Other seats' secrets are drawn afresh, so the answer says nothing of them."""
    imagination, budget = Imagination(run, seat), Budget(WORK)
    results = _solved(run, in_hand)
    is_sampled = not results and not _suits_own_evaluator(run)
    if is_sampled:
        results = _sampled(imagination, budget, in_hand)
    elif not results:
        results = _evaluated(run, imagination, budget, in_hand)
    leads = [_lead(run, result, seat) for result in results]
    if not leads:
        return MIDDLING
    # A lead that a small sample could show by luck alone counts for nothing.
    lead, allowed = fmean(leads), max(_MIDDLING, 2 / sqrt(len(leads)) if is_sampled else 0)
    return STRONG if lead > allowed else WEAK if lead < -allowed else MIDDLING


def _as_result(found: Prospects) -> Result:
    return {each.who: (each.net, each.chance) for each in found.players}


def _solved(run: Run, in_hand: InHand) -> list[Result]:
    if not run.answers or run.hidden() or heat_odds.holds_secrets(run, in_hand):
        return []
    for solve in (pot_odds.prospects, heat_odds.prospects):
        with suppress(OutOfReach):
            return [_as_result(solve(run, in_hand, at_a_glance=True))]
    return []


def _suits_own_evaluator(run: Run) -> bool:
    """Whether the game's own evaluator can be asked.

    It may use everyone's secret dice, and it can be slow while a crowd has dice to roll for a pot.
    """
    has_secret_dice = any(isinstance(run.asked[place], Roll) for place, _ in run.hidden())
    is_crowded = run.game.kind is Kind.POT and isinstance(run.request, Roll) and len(run.round.still_in) > 2
    return evaluator(run.game) is not any_game and not has_secret_dice and not is_crowded


def _evaluated(run: Run, imagination: Imagination, budget: Budget, in_hand: InHand) -> list[Result]:
    while budget.left > 0:
        if twin := imagination.round(budget) if run.hidden() else run:
            return [_as_result(evaluator(twin.game).now(twin, in_hand))]
    return []


def _sampled(imagination: Imagination, budget: Budget, in_hand: InHand) -> list[Result]:
    """The results of sampled rounds. The first third of the work goes into learning habits, and is not counted."""
    playouts, results = Playouts(imagination.random, budget), []
    while budget.left > 0:
        if twin := imagination.round(budget):
            playouts.is_learning = bool(twin.game.actions) and budget.left > WORK * 2 // 3
            result = playouts.play_with_dice_in_hand(twin, in_hand)
            if not playouts.is_learning:
                results.append(result)
    return results


def _lead(run: Run, result: Result, seat: Seat) -> float:
    """How far the seat is above its fair share: an even chance of the pot, or else its stake back."""
    if seat not in result:
        return -sum(net for net, _ in result.values()) / (sum(bet.amount for bet in run.deal.bets) or 1)
    net, chance = result[seat]
    if run.game.kind is not Kind.POT:
        return net / (run.deal.first_stake(seat) or 1)
    fair = 1 / max(len(run.round.still_in), 2)
    return (chance - fair) / sqrt(fair * (1 - fair))
