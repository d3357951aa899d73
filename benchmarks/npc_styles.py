"""Seats the four honest styles at one table, each in every seat in turn, and gives each one's mean net in first stakes.

`python benchmarks/npc_styles.py 400 vine-one sharp random` plays 400 rounds of one game, between those two. A style
that palms plays only if it is named, and nobody notices it.
"""

import sys
from collections import Counter
from random import Random

from gm_tools.analysis import evaluator, simulation
from gm_tools.analysis.npcs import choices, palming
from gm_tools.analysis.npcs.styles import STYLES
from gm_tools.engine.actions import Choice
from gm_tools.engine.deal import Bet, Deal
from gm_tools.engine.requests import Choose, Draw, owner_of
from gm_tools.engine.run import Run
from gm_tools.games import all_games
from gm_tools.games.common.actions import USUAL_ACTIONS
from gm_tools.sheets.game import game_from

# A game of many turns, as a GM might write it.
PIG = """Pig, for a pot
repeat:
    each player in turn:
        set their haul to 0
        repeat:
            roll 1d6
            if the die shows 1: move on
            add the total to their haul
            again: carry on
            hold: score their haul, then move on
        if their score reaches 50: they win
"""
PLAYED = {**all_games(), "pig": game_from(PIG, USUAL_ACTIONS)}
GAMES = tuple(game.id for game in PLAYED.values() if game.actions)
HONEST = tuple(name for name, style in STYLES.items() if not style.palms)
STAKE = 100
# Not an NPC's style: it takes any open action, with any of its numbers.
RANDOM = "random"


def at_random(request, random):
    option = random.choice(request.options)
    return Choice(option.name, option.least or 0, random.choice(option.numbers or [()]))


def play_out(run, policy, crooks, random):
    """Gives the seats that palmed something, which each does once at most."""
    palmed = []
    while (request := run.request) is not None:
        if isinstance(request, Choose):
            run.answer(policy(request))
            continue
        answer = simulation.random_answer(request, run, random)
        owners = [request.who] if isinstance(request, Draw) else [owner_of(throw.who) for throw in request.throws]
        for seat in crooks:
            if seat in owners and seat not in palmed and (face := palming.face_to_palm(run, seat, 0)) is not None:
                answer = palming.with_palmed(request, answer, seat, face)
                palmed.append(seat)
        run.answer(answer)
    return palmed


def measure(game_id, rounds, seed=1, styles=HONEST):
    """Each style's mean net with its 95% margin, and how often it made each choice."""
    game, random = PLAYED[game_id], Random(seed)
    rules, nets, made = game.rules(), {style: [] for style in styles}, {style: Counter() for style in styles}

    def policy(request):
        style = styles[request.who - 1]
        choice = at_random(request, random) if style == RANDOM else choices.choose(STYLES[style], run, request, random)
        made[style][choice.name] += 1
        return choice

    crooks = [seat for seat, style in enumerate(styles, 1) if style != RANDOM and STYLES[style].palms]
    bets = tuple(Bet(seat, STAKE) for seat in range(1, len(styles) + 1))
    for turn in range(len(styles)):
        for _ in range(rounds // len(styles)):
            run = Run(game, Deal(bets[turn:] + bets[:turn], rules))
            for seat in play_out(run, policy, crooks, random):
                made[styles[seat - 1]]["palm"] += 1
            for seat, style in enumerate(styles, 1):
                nets[style].append(run.net()[seat] / STAKE)
    return {style: simulation.mean_and_margin(samples) for style, samples in nets.items()}, made


if __name__ == "__main__":
    seated = [word for word in sys.argv[2:] if word in (*STYLES, RANDOM)]
    for game_id in [word for word in sys.argv[2:] if word not in seated] or GAMES:
        # An NPC takes far longer over a choice that it has to sample.
        rounds = 10_000 if hasattr(evaluator(PLAYED[game_id]), "values") else 1_000
        means, made = measure(game_id, int(sys.argv[1]) if sys.argv[1:] else rounds, styles=seated or HONEST)
        print(
            f"{game_id:14}",
            *(f"{style} {mean:+.2f} ±{margin:.2f}" for style, (mean, margin) in means.items()),
            *(f"palms {counts['palm']}" for counts in made.values() if counts["palm"]),
            sep="  ",
        )
