"""Times /hint and an NPC's choice at a table of seven, in a process that has worked out nothing before."""

import tempfile
from pathlib import Path

import front_ends

GAMES = ("blackjack", "dicejack", "swind", "vine-one", "dwindle", "winds-of-fate")
ROUNDS = 5
NAMES = "Mira, Bram, Cole, Dara, Eno, Fenn, Gale"


def measure(game):
    """The slowest hint. An NPC's choice is a hint's work and a few comparisons."""
    slowest = 0.0
    with tempfile.TemporaryDirectory() as folder, front_ends.pipe(Path(folder, "hints.db")) as send:
        for _ in range(ROUNDS):
            reply = send(f"/play {game} {NAMES} 5")
            while reply["waiting"]:
                slowest = max(slowest, front_ends.seconds(lambda: send("/hint")))
                reply = send(next(o for o in reply["waiting"][0]["options"] if o in ("stand", "call", "take")))
    return slowest
