"""How much an NPC bets, and on what."""

from random import Random

from gm_tools.analysis import evaluator
from gm_tools.analysis.figures import Setup
from gm_tools.analysis.npcs.styles import STYLES, seeming
from gm_tools.engine.game import Game, Kind
from gm_tools.engine.house_rules import Rules
from gm_tools.money import GIL, Currency


def size(style: str, game: Game, rules: Rules, purse: int | None, currency: Currency, random: Random) -> int:
    """A round sum within the limits, and within the purse unless that is under the least bet."""
    least = rules["min"] or 1
    means = purse if purse is not None else max(20 * least, _usual_purse(currency))
    low, high = STYLES[style].stakes
    share = random.uniform(low, high)
    if seeming(style) == "sharp" and game.kind is not Kind.POT:
        best = max(figure.returns for figure in evaluator(game).before(game, Setup(rules, at_a_glance=True)).figures)
        if best <= 1:
            share = low
    amount = _rounded(int(means * share), currency)
    return max(min(amount, rules["max"] or amount), least)


def _usual_purse(currency: Currency) -> int:
    return 200_000 if currency == GIL else 50 * currency.main.value


def purse(currency: Currency, random: Random) -> int:
    """A round sum for a regular to walk in with."""
    return _rounded(int(_usual_purse(currency) * random.uniform(0.4, 2)), currency)


def _rounded(amount: int, currency: Currency) -> int:
    """The amount rounded down to one figure, in the largest coin that is spoken of."""
    coin = max((coin.value for coin in currency.coins if coin.spoken and coin.value <= amount), default=1)
    step = coin * 10 ** (len(str(amount // coin)) - 1)
    return int(amount // step * step)


def wager(style: str, game: Game, rules: Rules, random: Random) -> tuple[str, int | None]:
    """The wager that an NPC takes, and its number.

    The sharp take the best return, the cautious the best chance, and the reckless the worst.
    """
    figures = {figure.name: figure for figure in evaluator(game).before(game, Setup(rules)).figures}

    def appeal(name: str) -> float:
        figure = figures[name]
        appeals = {"sharp": figure.returns, "cautious": figure.chance, "reckless": -figure.chance}
        return appeals.get(seeming(style), 0)

    chosen = max(game.wagers_under(rules), key=lambda wager: (round(appeal(wager.name), 9), random.random()))
    return chosen.name, random.choice(chosen.numbers) if chosen.numbers else None
