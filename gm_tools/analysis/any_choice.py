"""What each choice is worth in a game that has no evaluator of its own, from what the chooser can see."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from gm_tools.analysis import betting
from gm_tools.analysis.figures import Hint
from gm_tools.analysis.positions import OutOfReach, assumed_candidates, is_betting
from gm_tools.engine.game import Game
from gm_tools.engine.requests import Choose
from gm_tools.engine.run import Run


def hint(run: Run, request: Choose, *, at_a_glance: bool = False) -> Hint:
    for solve in _solvers(run.game):
        with suppress(OutOfReach):
            return solve(run, request)
    from gm_tools.analysis.weighing import weighed

    found = weighed(run, request.who, assumed_candidates(request), at_a_glance)
    if not is_betting(request):
        return found
    (if_called,) = found.values.values()
    share = betting.share_behind(if_called, request, run.deal.rules)
    return Hint(betting.option_values(request, run.deal.rules, share), found.margin)


def _solvers(game: Game) -> Iterator[Callable[[Run, Choose], Hint]]:
    """The exact ways to a hint. Each is imported only when needed, since imports are much of a first hint's time."""
    if game.sheet:
        from gm_tools.analysis.solo import pot_odds

        yield pot_odds.hint
    from gm_tools.analysis import heat_odds

    yield heat_odds.hint
    if game.sheet:
        from gm_tools.analysis.solo import one_turn

        yield one_turn.hint
