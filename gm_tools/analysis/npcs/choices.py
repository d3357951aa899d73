"""What an NPC does on its turn."""

from random import Random

from gm_tools import analysis
from gm_tools.analysis.npcs import betting
from gm_tools.analysis.npcs.styles import Style
from gm_tools.analysis.positions import is_betting, is_claim
from gm_tools.engine.actions import Choice, safe_choice
from gm_tools.engine.requests import Choose
from gm_tools.engine.run import Run

MOST_GAMBLES = 5
_CLAIMS_ON_A_WHIM = 10
# In stakes. Of two claims that are about as sound, the bolder leaves the next player less room.
_WORTH_OF_BOLDNESS = 0.06


def choose(style: Style, run: Run, request: Choose, random: Random) -> Choice:
    """The NPC's choice. It goes by nothing that its seat cannot see."""
    hint, stake = analysis.hint(run, request, at_a_glance=True), run.deal.first_stake(request.who)
    values = hint.values
    if is_betting(request):
        return betting.bet(style, request, values, random, has_secrets=bool(run.hidden()))
    if _gambles_so_far(run, request) >= MOST_GAMBLES:
        return safe_choice(request.options)
    if random.random() < style.whim:
        return _on_a_whim(request, values, random)
    safe = {option.name for option in request.options if option.is_safe}
    # They come with the most modest first.
    claims = [choice for choice in values if is_claim(run, request, choice)]

    def appeal(choice: Choice) -> tuple[float, bool, float]:
        """How much the NPC likes a choice.

        Of options that are worth the same, the safe one wins, and chance picks among the others.
        """
        bonus = 0.0 if choice.name in safe else style.daring * hint.weight
        if choice in claims:
            bonus = (style.daring + _WORTH_OF_BOLDNESS) * claims.index(choice) / len(claims)
        return round(values[choice] / stake + bonus, 9), choice.name in safe, random.random()

    best = max(values, key=appeal)
    is_bluff = best in claims and random.random() < style.bluff
    return random.choice(claims[claims.index(best) :]) if is_bluff else best


def _on_a_whim(request: Choose, values: dict[Choice, float], random: Random) -> Choice:
    """A choice at random. The claims that were weighed are the sound ones, so it takes any that is not far-fetched."""
    option = random.choice(request.options)
    if option.numbers:
        return Choice(option.name, numbers=random.choice(option.numbers[:_CLAIMS_ON_A_WHIM]))
    return random.choice([choice for choice in values if choice.name == option.name])


def _gambles_so_far(run: Run, request: Choose) -> int:
    """How often this seat has had the same offer, where all but the safe choice cost more money."""
    if not all(option.is_safe or option.cost for option in request.options):
        return 0
    actions = [option.action for option in request.options]
    return sum(
        isinstance(asked, Choose) and asked.who == request.who and [each.action for each in asked.options] == actions
        for asked in run.asked
    )
