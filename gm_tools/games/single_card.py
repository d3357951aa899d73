"""Single Card: bets on one d24, told as the draw of a card."""

from gm_tools.rules.game import Game, Kind, Wager
from gm_tools.rules.house_rules import Multipliers
from gm_tools.rules.wagers import WagerTable

DIE = 24
WAGERS = (
    Wager(
        "exact",
        "exact",
        lambda faces, number, rules: rules.times("exact") if faces[0] == number else 0,
        ("exactly", "number"),
        numbers=range(1, DIE + 1),
    ),
    Wager("even", "parity", lambda faces, _, rules: 0 if faces[0] % 2 else rules.times("parity"), ("evens",)),
    Wager("odd", "parity", lambda faces, _, rules: rules.times("parity") if faces[0] % 2 else 0, ("odds",)),
)
RULES = {"exact": Multipliers("3"), "parity": Multipliers("1.5")}
GAME = Game("single-card", "Single Card", Kind.WAGERS, WagerTable((DIE,), WAGERS), RULES, ("roulette",), wagers=WAGERS)
