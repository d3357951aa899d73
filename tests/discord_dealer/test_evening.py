"""Seven patrons play three games with a real gm-tools, which is killed in each. Its GM only sets it up."""

import re
from functools import cache
from itertools import count

import pytest
from discord_dealer.fake import OWNER, TOKEN
from discord_dealer.people import TAVERN, Person, as_read, controls
from discord_dealer.program import Program
from live import patrons as script

pytestmark = pytest.mark.end_to_end
GAMES = {"Blackjack": (10, 20, 30, 40, 50, 60, 70), "Deathroll": (50, 5, 10, 15, 20, 25, 15), "Liar's Dice": (25,) * 7}
SET_UP = ["/set theme terse", "/set admit all", "/set welcome 500", *(f"/house {game} wait=2" for game in GAMES)]
MOVES_BEFORE_THE_KILL = 4


@cache
def narration(content):
    """The lines between the heading and the board or the status."""
    story = re.split(r"\n```|\n\n|\n👉", content)[0]
    return [as_read(line) for line in story.splitlines()[1:] if line != "-# …"]


def all_that_was_shown(history):
    """Each line once, in order, though a message is shown many times and its first lines scroll away."""
    told = {}
    for message in history:
        known, lines = told.setdefault(message["id"], []), narration(message["content"])
        start = next(at for at in count() if known[at:] == lines[: len(known[at:])])
        known[start:] = lines
    return [line for lines in told.values() for line in lines]


def make_move(person, move, by_button):
    labels = [label for label in controls(person.message) if label.casefold().startswith(move.verb)]
    if by_button:
        person.clicks(labels[0], *map(str, move.numbers))
    else:
        person.starts_typing(f"/tavern {move.said}")


def look_at_dice(patron, person, hand):
    """They are usually sent unasked, but a restart forgets where to."""
    if hand not in patron.cups:
        if f"hand {hand} are" not in person.private:
            person.clicks("My dice")
        person.hears(f"hand {hand} are")
        patron.learn(person.private)


def play_round(discord, program, seats):
    """Everyone reads the round's message whenever it changes, and the one whom it asks answers."""
    read, heard, moves = None, 0, count(1)
    first = next(iter(seats.values()))
    while True:
        read = discord.until(lambda read=read: (text := first.message["content"].split("\n-# ⏳")[0]) != read and text)
        if "👉 Bets are open" in read:
            return
        lines = all_that_was_shown([*discord.history])
        for patron in seats:
            for line in (*lines[heard:], as_read(read.partition("👉")[2])):
                patron.hear(line)
        heard = len(lines)
        for patron, person in seats.items():
            if f"{patron.name}: [?]" in read:
                look_at_dice(patron, person, hand=sum(line.startswith("Hand ") for line in lines))
        for patron, person in seats.items():
            if move := patron.move():
                make_move(person, move, by_button=(number := next(moves)) % 3 == 0)
                if number == MOVES_BEFORE_THE_KILL:
                    # The move is acknowledged, and may or may not have reached the table.
                    program.kill_and_restart()
                    read = None


def purse_in_gp(balance):
    coins = re.findall(r"([\d,]+) (gp|sp)", balance)
    return sum(int(number.replace(",", "")) / (1 if coin == "gp" else 10) for number, coin in coins)


def test_seven_patrons_play_three_games_through_three_kills(discord):
    seats = {script.Patron(name): Person(discord, name) for name in script.NAMES}
    mira = next(iter(seats.values()))
    program = Program(discord)
    try:
        program.type(*SET_UP, "/discord")
        Person(discord, "Gwen", OWNER).types("/play")
        for game, stakes in GAMES.items():
            mira.clicks(game)
            mira.sees(f"Bets are open for {game}")
            for (patron, person), stake in zip(seats.items(), stakes, strict=True):
                person.starts_typing(f"/tavern {patron.bet(stake).said}")
            mira.sees(f"{game}: ")
            play_round(discord, program, seats)
        purses = {person.name: purse_in_gp(person.types("/balance")) for person in seats.values()}
    finally:
        program.kill()

    shown = all_that_was_shown(discord.history)
    assert purses == {name: 500 + won for name, won in script.winnings(shown).items()}
    assert len(discord.in_channel(TAVERN)) == len(GAMES)
    for person in seats.values():
        assert set(re.findall(r"(\w+), your secret", person.private)) == {person.name}
    script.check_secrets(shown, seats)
    boards = [message["content"].split("```")[1] for message in discord.history if "My dice" in controls(message)]
    assert boards
    assert not re.search(r"\[\d\]", "".join(boards))
    output = "".join(program.output)
    assert [word for word in (TOKEN, "Traceback", "a fault of") if word in output] == []
