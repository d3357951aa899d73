"""How an NPC calls, raises, bluffs and folds."""

from random import Random

from gm_tools.analysis.npcs.styles import Style
from gm_tools.engine.actions import Choice
from gm_tools.engine.betting import View
from gm_tools.engine.requests import Choose

MOST_RAISES_OF_ONE, MOST_RAISES = 2, 4
# Those who call a raise tend to hold more than the average, so it must promise this much of itself.
_WORTH_A_RAISE = 0.3


def bet(style: Style, request: Choose, values: dict[Choice, float], random: Random, *, has_secrets: bool) -> Choice:
    """The NPC's choice in a betting round. `values` has what each option is worth if everyone calls."""
    view: View = request.view
    options = {option.name: option for option in request.options}
    whim, bluff, size = random.random(), random.random(), random.random()
    if "call" not in options:
        return Choice("fold")
    owed, level = options["call"].cost, max(view.paid[seat] for seat in view.seats)
    pot = sum(level if seat in view.seats else paid for seat, paid in view.paid.items())
    # A rival's raise is news only once there are secret dice.
    warnings = sum(raiser != request.who for raiser in view.raisers) if has_secrets else 0
    share = max((values[Choice("call")] + level) / pot, 0) ** (1 + style.wariness * warnings)
    edge = share * len(view.seats) - 1
    may_raise = "raise" in options and view.raisers.count(request.who) < MOST_RAISES_OF_ONE
    may_raise &= len(view.raisers) < MOST_RAISES
    if whim < style.whim:
        name = random.choice(
            [name for name, is_open in (("call", True), ("raise", may_raise), ("fold", owed)) if is_open]
        )
    elif may_raise and (edge + style.daring > _WORTH_A_RAISE or (bluff < style.bluff and not view.raisers)):
        name = "raise"
    else:
        name = "fold" if share * pot < owed * (1 - 2 * style.daring) else "call"
    if name != "raise":
        return Choice(name)
    antes = 1 + int(size * style.raises + max(edge, 0) * style.presses)
    return Choice(name, min(antes * view.ante, options[name].most or antes * view.ante))
