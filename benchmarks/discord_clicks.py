"""Times a click on Discord until it is acknowledged, and until the round's message is edited, in hands of Blackjack.

gm-tools runs in a process of its own with the real discord.py, saves each move to disk, and talks to the tests'
stand-in for Discord. The network is left out, and so is the second that the dealer leaves between two edits.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

CLICKS = 60
TABLES = (2, 7)
NAMES = ("Mira", "Bram", "Cole", "Dara", "Elke", "Fenn", "Gorm")
# Keeps under the limit on flooding, and outlasts the shortened pause between two edits.
PAUSE_SECONDS = 0.2


def _clicks(discord, program, players: int) -> Iterator[tuple[float, float]]:
    """Each player is dealt 2 and 2, draws a 3 and stands, and so loses to the House's 17."""
    from discord_dealer.fake import OWNER
    from discord_dealer.people import Person

    people = [Person(discord, name) for name in NAMES[:players]]
    program.type("/set admit all", "/discord")
    Person(discord, "Gwen", OWNER).types("/play blackjack wait=0 gamble=off")
    while True:
        for person in people:
            person.types("/bet 5")
        program.type(f"/rig {'2H 2S ' * players}10C 7D{' 3H' * players}", "/deal")
        for person in people:
            for label in ("Hit", "Stand"):
                person.sees(f"{person.name}, will you")
                time.sleep(PAUSE_SECONDS)
                edits = len(discord.history)
                click = person.clicks(label)
                discord.until(lambda edits=edits: discord.history[edits:])
                yield click.acknowledged_at - click.at, discord.published_at[edits] - click.at
        people[0].sees("Bets are open")


def _figures(seconds: tuple[float, ...]) -> tuple[float, float]:
    return median(seconds) * 1000, quantiles(seconds, n=100, method="inclusive")[-1] * 1000


def measure(count: int = CLICKS) -> dict[int, dict[str, tuple[float, float]]]:
    """For each number of players, the median and the 99th percentile, in ms."""
    from discord_dealer.fake import Discord
    from discord_dealer.program import Program

    figures = {}
    for players in TABLES:
        with TemporaryDirectory() as folder, closing(Discord()) as discord:
            program = Program(discord, "--campaign", Path(folder, "tavern.db"))
            try:
                acknowledged, edited = zip(*islice(_clicks(discord, program, players), count), strict=True)
            finally:
                program.kill()
        figures[players] = {"its acknowledgement": _figures(acknowledged), "the edited message": _figures(edited)}
    return figures
