"""Times every kind of command, with its durable commit, over seeded nights at every game."""

import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

import front_ends

from gm_tools.engine.requests import faces_of
from gm_tools.games import built_in_game
from gm_tools.hosts.hub import Hub

# The games of release 0.1.0, so that a night at these alone can be compared with its figures.
FIRST_TWELVE = (
    *("4-5-6", "blackjack", "deathroll", "dicejack", "drop-dead", "dwindle"),
    *("homunculus", "homunculus-fight", "single-card", "swind", "vine-one", "winds-of-fate"),
)
COMMITS = 200
BETWEEN_ROUNDS = (
    "/ledger",
    "/stats",
    "/toprich",
    "/history",
    "/rules",
    "/copy round",
    "/undo",
    "/redo",
    "/roll 4d6kh3 + 2 strength",
    "/give Guest1 Guest2 1cp",
    "/help",
)


def night(players, rounds, game_ids):
    """The lines of a night, found by playing it once. Under one seed, every front end then plays the same."""
    random, lines = Random(players), []
    with tempfile.TemporaryDirectory() as folder, closing(Hub(Path(folder, "night.db"), 1)) as hub:
        hub.app.table.campaign.storage.db.execute("PRAGMA synchronous = OFF")

        def say(line):
            reply = hub.submit(line)
            assert reply.ok, (line, reply.refusal)
            lines.append(line)

        for game in map(built_in_game, game_ids):
            names = ", ".join(f'"Guest{n}"' for n in range(1, min(players, game.seats[1]) + 1))
            say(f"/play {game.id}")
            say(f"/bet {names} 5 {f'on {game.wagers[-1].name}' if game.wagers else ''}")
            for number in range(rounds):
                say("/again" if number else "/deal")
                say("/table")
                while waits := hub.app.table.dealer.waits():
                    say(_answer(hub.app.table, waits[0], random))
            for line in BETWEEN_ROUNDS:
                say(line)
    return lines


def _answer(table, wait, random):
    if wait.dice:
        return random.choice(["/roll", str(random.choice(faces_of(wait.dice[0])))])
    if wait.options[0].name == "winner":
        return "/winner Guest1"
    option = random.choices(
        wait.options, [6 if each.name in ("stand", "call", "take") else 1 for each in wait.options]
    )[0]
    line = f"{option.name} 1" if option.name == "raise" else option.name
    if option.numbers:
        line = " ".join(map(str, (line, *option.numbers[0])))
    return random.choice([line, f"{table.roster.name(wait.who)}: {line}"])


def measure(front_end, lines):
    """Each line with its seconds."""
    with tempfile.TemporaryDirectory() as folder, front_end(Path(folder, "timed.db")) as send:
        timed = []
        # The start is timed by itself.
        getattr(send, "prepare", str)("/table")
        send("/table")
        for line in lines:
            getattr(send, "prepare", str)(line)
            timed.append((line, front_ends.seconds(lambda line=line: send(line))))
            # As long as it takes to type the bets, in which the table's edge is worked out.
            time.sleep(0.7 * (line.startswith("/play") and front_end is not front_ends.pipe))
        return timed


def commit_seconds():
    """The median cost of a durable commit that changes one counter. Every command that changes anything pays it."""
    with tempfile.TemporaryDirectory() as folder, closing(Hub(Path(folder, "commits.db"), 1)) as hub:
        campaign = hub.app.table.campaign

        def commit():
            with campaign.transaction():
                campaign.count("timed")

        return median(front_ends.seconds(commit) for _ in range(COMMITS))
