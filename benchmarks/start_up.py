"""Times what a new process waits for: one roll, the prompt, and each game's opening and odds."""

import subprocess
import tempfile
from pathlib import Path
from statistics import median

import front_ends

from gm_tools.games import all_games

ATTEMPTS = 11
ODDS = (
    "bones players=7",
    "ship-captain-crew players=40",
    "drinking-contest players=40",
    "dice-poker players=40",
    "vine-one players=4",
    "vine-one players=7",
    "homunculus-fight players=40",
    "4d6kh3",
    "1000d6",
)


def run(*command):
    return front_ends.seconds(lambda: subprocess.run(command, check=True, capture_output=True))


def to_prompt(campaign):
    opening = front_ends.prompt(campaign)
    seconds = front_ends.seconds(opening.__enter__)
    opening.__exit__(None, None, None)
    return seconds


def against_d20(d20_python):
    """The median seconds of one roll, of the start to a usable prompt, and of the d20 script, taken in turns."""
    with tempfile.TemporaryDirectory() as folder:
        turns = [
            (
                run(front_ends.PROGRAM, "roll", "1d20"),
                to_prompt(Path(folder, "start.db")),
                run(d20_python, "-c", "import d20; print(d20.roll('1d20'))"),
            )
            for _ in range(ATTEMPTS)
        ]
    return [median(column) for column in zip(*turns, strict=True)]


def _opening(campaign, game, cache):
    with front_ends.pipe(campaign, cache) as send:
        send("/table")
        return front_ends.seconds(lambda: send(f"/play {game}"))


def openings():
    """The seconds of each game's first opening in a process: after installing, and in a later process."""
    first, later = {}, {}
    with tempfile.TemporaryDirectory() as folder:
        for game in all_games():
            tries = [_opening(Path(folder, f"{game}-{number}.db"), game, folder) for number in range(4)]
            first[game], later[game] = tries[0], median(tries[1:])
    return first, later


def odds():
    with tempfile.TemporaryDirectory() as folder:
        command = front_ends.PROGRAM, "--campaign", Path(folder, "odds.db"), "odds"
        return {asked: run(*command, *asked.split()) for asked in (*all_games(), *ODDS)}
