"""What an NPC does on its turn."""

from random import Random

from gm_tools.npcs import betting
from gm_tools.npcs.styles import Style
from gm_tools.odds import evaluator
from gm_tools.rules.game import Game
from gm_tools.rules.house_rules import Rules
from gm_tools.rules.requests import Choice, Choose

SAFE = ("stand", "take", "fold")
MOST_GUESSES = 5


def choose(style: Style, game: Game, rules: Rules, request: Choose, stake: int, random: Random) -> Choice:
    """Nothing but the request and the NPC's own first stake tells it of the round."""
    values = evaluator(game).values(request, rules)
    if game.has_raises:
        return betting.bet(style, request, values, random)
    if getattr(request.view, "guesses", 0) >= MOST_GUESSES:
        return Choice("take")
    if random.random() < style.whim:
        return random.choice([*values])
    # Of options that are worth the same, the safe one wins, and red and black take turns.
    return max(values, key=lambda c: (_worth(c, values[c], style, stake), c.name in SAFE, random.random()))


def _worth(choice: Choice, value: float, style: Style, stake: int) -> float:
    return round(value / stake + (choice.name not in SAFE) * style.daring, 9)
