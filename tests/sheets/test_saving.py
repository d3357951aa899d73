"""A sheet gives the same game however an editor, a word processor or a chat has saved it."""

import re
from random import Random

import pytest
from played_out import play_out
from random_sheets import REAL

from gm_tools.analysis.any_game import deal_of
from gm_tools.analysis.figures import Setup
from gm_tools.engine.run import Run
from gm_tools.games.common.actions import USUAL_ACTIONS
from gm_tools.sheets.game import game_from

NUMBERS_FIRST = """Naturals, against the House
each player in turn:
    roll 2d6
        told as "{who} can't look: {dice}."
    7 or 11 wins 3 to 1
    2, 3 or 12 loses
    if the total is over 8:
        they push
"""


def each_line(change):
    return lambda text: "\n".join(change(line, number) for number, line in enumerate(text.split("\n"), 1))


def marked(mark):
    return each_line(lambda line, number: re.sub(r"(?=\S)", mark.format(number), line, count=1))


WAYS = {
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "a byte order mark": lambda text: "\ufeff" + text,
    "curly quotes": lambda text: re.sub(r'"([^"]*)"', r"“\1”", text).replace("'", "’"),
    "tabs": lambda text: text.replace("    ", "\t"),
    "two spaces": lambda text: text.replace("    ", "  "),
    "tabs and spaces": each_line(lambda line, number: line.replace("    ", "\t") if number % 2 else line),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "double spaces": lambda text: text.replace(" ", "  "),
    "zero-width spaces": each_line(lambda line, _: f"\u200b{line}\u200b"),
    "upper case": str.upper,
    "lower case": str.lower,
    "dashes": marked("- "),
    "bullets": marked("•\t"),
    "hollow bullets": marked("◦ "),
    "numbered lines": marked("{}. "),
    "a comment on top": lambda text: "# From the Salty Dog\n\n \n" + text,
    "comments after": each_line(lambda line, _: line + " # so"),
    "blank rows": lambda text: text.replace("\n", "\n\n"),
    "an underlined title": lambda text: text.replace("\n", "\n=====\n", 1),
    "a chat's fence": lambda text: f"```\n{text}\n```",
    "every line indented": each_line(lambda line, _: "  " + line),
    "the rules indented": lambda text: text.replace("\n", "\n\t"),
    "trailing spaces": each_line(lambda line, _: line + " \t"),
}


def essence(text):
    """The game, its words and some rounds. Words in quotes are named after their place, which may differ."""
    game, random = game_from(text, USUAL_ACTIONS), Random(1)
    deal = deal_of(game, Setup(game.rules(), max(game.seats[0], 2)))
    runs = [Run(game, deal)]
    if game.id != "stakes":
        play_out(runs[0], lambda request: random.choice(request.options).most_modest, random)
    parts = game.id, game.kind, game.also, game.wagers, game.own_rules, game.actions, game.words, runs[0].events
    return re.sub(r"line-\d+-\d+", "", repr(parts)).lower()


@pytest.mark.parametrize("way", WAYS)
def test_a_saved_sheet_gives_the_same_game(way):
    for text in (NUMBERS_FIRST, *REAL):
        assert essence(WAYS[way](text)) == essence(text)
