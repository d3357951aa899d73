"""What each choice is worth where no solver fits: by a search, or else by sampling."""

from collections.abc import Sequence
from operator import mul

from gm_tools.analysis.figures import Hint
from gm_tools.analysis.playouts import Playouts
from gm_tools.analysis.positions import Budget, OutOfReach, budget_for, copy_of, is_claim
from gm_tools.analysis.search import Search
from gm_tools.analysis.secrets import Imagination
from gm_tools.analysis.simulation import margin_of
from gm_tools.analysis.spreads import mean
from gm_tools.engine.actions import Choice
from gm_tools.engine.requests import Choose, Seat
from gm_tools.engine.run import Run

# The work that the search may do, that of the sampling after it, and that of sampling where secrets rule a search out.
SEARCH_WORK, SAMPLING_WORK, WORK_OVER_SECRETS = 4_500, 4_500, 7_500
# For an NPC, several of whose choices may fall in one command. It plays about as well on this.
WORK_AT_A_GLANCE = 3_000
# After this many samples, only so many of the choices that name numbers are followed further.
_TRIAL, _SHORTLIST = 5, 5
# How much less a fall of the secrets counts if it would make a rival's last claim a bluff.
_WEIGHT_OF_A_BLUFF = 0.5


def weighed(run: Run, who: Seat, choices: Sequence[Choice], at_a_glance: bool) -> Hint:
    if run.hidden():
        return _sampled(run, who, choices, budget_for(run, WORK_AT_A_GLANCE if at_a_glance else WORK_OVER_SECRETS))
    search, so_far = Search(budget_for(run, SEARCH_WORK), who), run.net()[who]
    try:
        return Hint({choice: so_far + mean(search.after(run, choice)[who]) for choice in choices})
    except OutOfReach:
        return _sampled(run, who, choices, budget_for(run, SAMPLING_WORK))


def _sampled(run: Run, who: Seat, choices: Sequence[Choice], budget: Budget) -> Hint:
    """A hint from sampled rounds. Every choice meets the same secrets, so that luck does little to tell them apart."""
    imagination = Imagination(run, who)
    playouts = Playouts(imagination.random, budget, safe_over_secrets=True)
    nets: dict[Choice, list[float]] = {choice: [] for choice in choices}
    samples = 0
    while budget.left > 0:
        if (twin := imagination.round(budget)) is None:
            continue
        for choice, found in nets.items():
            found.append(playouts.play(copy_of(twin), choice)[who][0])
        samples += 1
        if samples == _TRIAL:
            nets = _shortlisted(nets)
    if not samples:
        return Hint(dict.fromkeys(choices, 0.0), run.round.stakes.total)
    weights = _weights(run, who, nets[choices[0]]) if not choices[0].numbers else [1.0] * samples
    estimates = {choice: _weighted(found, weights) for choice, found in _shortlisted(nets).items()}
    margin = max(run.deal.first_stake(who) / samples, *(margin for _, margin in estimates.values()))
    values = {choice: net for choice, (net, _) in estimates.items()}
    first, *others = values
    if others and not first.numbers and values[first] < 0 and len({*values.values()}) == 1:
        # Nothing won in so few tries. Playing on still might, and costs no more than the safe choice.
        values[first] -= 1
    return Hint(values, margin)


def _weights(run: Run, who: Seat, if_safe: list[float]) -> list[float]:
    """How much each sample counts. A rival's claim was a bluff wherever the safe answer to it would pay."""
    asked, last = (run.asked[-1], run.answers[-1]) if run.answers else (None, None)
    if not (isinstance(asked, Choose) and asked.who != who and isinstance(last, Choice) and is_claim(run, asked, last)):
        return [1.0] * len(if_safe)
    usual = sum(if_safe) / len(if_safe)
    return [_WEIGHT_OF_A_BLUFF if net > usual else 1.0 for net in if_safe]


def _weighted(nets: list[float], weights: list[float]) -> tuple[float, float]:
    """The mean, and its margin."""
    whole = sum(weights)
    net = sum(map(mul, nets, weights)) / whole
    variance = sum((weight * (each - net)) ** 2 for each, weight in zip(nets, weights, strict=True)) / whole**2
    return net, margin_of(variance, 1)


def _shortlisted(nets: dict[Choice, list[float]]) -> dict[Choice, list[float]]:
    """The choices that are worth following further.

    Of choices that have done equally well, the most modest stays in, and then the boldest.
    """
    worth = {choice: round(sum(found) / len(found), 6) for choice, found in nets.items() if choice.numbers}
    if len(worth) <= _SHORTLIST:
        return nets
    soundest = max(worth, key=worth.__getitem__)
    others = sorted((choice for choice in worth if choice != soundest), key=worth.__getitem__)
    kept = {soundest, *others[1 - _SHORTLIST :]}
    return {choice: found for choice, found in nets.items() if choice in kept or not choice.numbers}
