"""Each part of the reference, played with known dice. Everyone stakes 100."""

import pytest

from gm_tools.engine.actions import Choice
from gm_tools.engine.deal import Bet, Deal
from gm_tools.engine.requests import CalledOff, Roll
from gm_tools.engine.run import Run
from gm_tools.errors import Refusal
from gm_tools.games.common.actions import USUAL_ACTIONS
from gm_tools.sheets.game import game_from

POT, HOUSE = "Test, for a pot\n", "Test, against the House\n"


def played(sheet, script, seats=2):
    """The script has faces, and choices such as `hit` or `swap:2,3`. All of it must be used."""
    game, words = game_from(sheet, USUAL_ACTIONS), script.split()
    run = Run(game, Deal(tuple(Bet(seat, 100) for seat in range(1, seats + 1)), game.rules()))
    while words:
        if isinstance(run.request, Roll):
            run.answer(tuple(tuple(int(words.pop(0)) for _ in throw.dice) for throw in run.request.throws))
        else:
            name, _, numbers = words.pop(0).partition(":")
            assert name in [option.name for option in run.request.options]
            run.answer(Choice(name, numbers=tuple(map(int, filter(None, numbers.split(","))))))
    assert run.request is None
    return [run.net()[seat] for seat in range(1, seats + 1)]


def holds(condition, faces, before=""):
    sheet = f"{HOUSE}each player in turn:\n  roll {len(faces.split())}d6\n  {before}\n  they win if {condition}"
    return played(sheet, faces, 1) == [100]


@pytest.mark.parametrize(
    ("number", "value"),
    [
        ("the total", 19),
        ("the total aside", 6),
        ("the total of the rest", 13),
        ("the highest die", 6),
        ("the lowest die", 2),
        ("the first die", 4),
        ("the second die", 2),
        ("the last die", 3),
        ("the number of 4s", 2),
        ("the number of 6s left", 0),
        ("the number of 6s aside", 1),
        ("the number of dice", 5),
        ("dice aside", 1),
        ("dice left", 4),
        ("the number of players", 1),
        ("the matching dice", 2),
        ("the matched face", 4),
        ("the odd die", 6),
        ("the longest run", 3),
        ("the digits", 64432),
        ("the matching dice aside", 1),
        ("the smaller of the total and 2", 2),
        ("the larger of the total and 2", 19),
        ("2 plus 3 times 4", 14),
        ("(the total minus 4) divided by 2", 7),
    ],
)
def test_numbers(number, value):
    for guess in (value, value + 1):
        assert holds(f"{number} is {guess}", "4 2 6 4 3", "set aside a 6") == (guess == value)


@pytest.mark.parametrize(
    ("condition", "yes", "no"),
    [
        ("the total is 7 or 11", "5 6", "4 6"),
        ("the total is 2, 3 or 12", "6 6", "2 2"),
        ("the total is not 7", "1 2", "3 4"),
        ("the total is 11 or more", "5 6", "4 6"),
        ("the total is from 4 to 10", "2 2", "5 6"),
        ("the total is between 4 and 10", "4 6", "1 2"),
        ("the total is even", "1 3", "1 2"),
        ("the total is over 7", "4 4", "3 4"),
        ("the total is under 7", "3 3", "3 4"),
        ("the total is at most 7", "3 4", "4 4"),
        ("the total reaches 7", "3 4", "3 3"),
        ("a die shows 1", "2 1", "2 2"),
        ("no die shows 2 or 5", "1 3", "1 5"),
        ("all dice show 6", "6 6", "6 5"),
        ("two dice show 3", "3 3 1", "3 3 3"),
        ("they have two 6s", "6 6 6", "6 1 1"),
        ("they have 4, 5 and 6", "6 4 5", "6 4 4"),
        ("they have no 1s", "2 3", "2 1"),
        ("a pair", "2 2 2", "1 2 3"),
        ("two pairs", "2 2 3 3", "2 2 2 2"),
        ("three pairs", "1 1 2 2 3 3", "1 1 2 2 3 4"),
        ("three of a kind", "2 2 2 1", "2 2 1 1"),
        ("a full house", "2 2 3 3 3", "3 3 3 3 2"),
        ("a straight", "3 2 4", "1 2 4"),
        ("a run of 3", "6 1 2 3", "6 1 2 4"),
        ("all dice match", "4 4", "4 5"),
        ("all dice differ", "4 5", "4 4"),
        ("a pair and the total is 4 or the total is 11", "5 6", "3 3"),
        ("a pair left", "4 4", "4 5"),
        ("not all dice match", "1 2", "2 2"),
    ],
)
def test_conditions(condition, yes, no):
    assert (holds(condition, yes), holds(condition, no)) == (True, False)


@pytest.mark.parametrize(
    ("dice", "total"),
    [
        ("a 4", 4),
        ("every 4", 8),
        ("two 4s", 8),
        ("three 4s", 8),
        ("every 2 and 3", 5),
        ("the highest die", 6),
        ("the lowest 2 dice", 5),
        ("the matching dice", 8),
        ("the unmatched dice", 11),
        ("the rest", 19),
        ("a 6, then a 5, then a 4", 6),
    ],
)
def test_which_dice(dice, total):
    assert holds(f"the total aside is {total}", "4 2 6 4 3", f"set aside {dice}")


@pytest.mark.parametrize(("faces", "total"), [("1 5", 16), ("1 1", 12), ("1 6 6", 13), ("3 2", 2)])
def test_what_a_face_counts(faces, total):
    assert holds(f"the total is {total}", faces, "a 1 counts 11 unless that goes over 21\n  3s count 0")


@pytest.mark.parametrize(
    ("rules", "script", "nets"),
    [
        ("everyone rolls 1d6\nthe lowest total wins", "3 2 2", [-100, 50, 50]),
        (
            "each player in turn:\n roll 3d6\n keep FACES, if the total picked is 6: set them aside\n"
            " score 10 for each 2 picked\n score 1 for each die left\nthe highest score wins",
            "2 2 4 keep:2,4  1 1 1  2 2 2 keep:2,2,2",
            [-100, -100, 200],
        ),
        (
            "the faces are skull, coin, rum\neveryone rolls 2d3\n"
            "each player in turn: they win if they have a rum and nobody else has two skulls",
            "3 3  1 2  1 3",
            [200, -100, -100],
        ),
        (
            "each player in turn:\n roll 2d6\n name N (1 to 6), if the number of Ns is 2: score N\n"
            "the highest score wins",
            "3 3 name:3  5 6  2 2 name:2",
            [200, -100, -100],
        ),
        ("everyone rolls 2d6\nthe closest to 7 wins", "6 6 2 3 4 4", [-100, -100, 200]),
        ("everyone rolls 2d6\nthe most 6s wins", "6 1 5 5 4 4", [200, -100, -100]),
        ("everyone rolls 3d6\nthe highest rank, then by total wins", "5 5 1 4 4 6 6 5 3", [-100, 200, -100]),
        ("everyone rolls 3d6\nthe best hand wins", "5 5 1 4 4 6 6 5 3", [200, -100, -100]),
        ("repeat:\n everyone rolls 1d6\n everyone but the highest total is out", "5 5 1 2 3", [-100, 200, -100]),
        ("everyone rolls 1d6\nanyone whose total is under 6 is out", "1 2 3", [0, 0, 0]),
        (
            "everyone starts with 2 lives\nrepeat:\n everyone rolls 1d6\n"
            " the lowest total loses a life, unless that is everyone\n anyone with no lives is out",
            "1 1 1  1 1 2  1 2 2  1 2",
            [-100, -100, 200],
        ),
        (
            "everyone starts with 1 chip\neach player in turn:\n roll 1d6\n"
            " if the die is even: pass 1 chip to the next player\nthe most chips wins",
            "2 1 1",
            [-100, 200, -100],
        ),
        (
            "the limit starts at 100\nrepeat:\n each player in turn:\n  roll 1 to the limit\n"
            "  set the limit to the total\n  1 is out",
            "50 1 1",
            [200, -100, -100],
        ),
        (
            "each player in turn:\n guess N (1 to 6): carry on\nthe House rolls 1d6\n"
            "anyone whose N is the House's total wins",
            "guess:1 guess:4 guess:6 4",
            [-100, 200, -100],
        ),
        (
            "each player in turn:\n roll 2d6\n swap FACES: roll them again\n stand: stop\nthe highest total wins",
            "1 6 swap:1 5  5 5 stand  1 1 swap:1,1 2 2",
            [200, -100, -100],
        ),
        (
            "each player in turn:\n roll 1d6\n if the total is 1: ante again\n otherwise if the total is 2: score 5\n"
            " otherwise:\n  everyone else gains 1 point\n  score 1\nthe highest score wins",
            "1 2 3",
            [-200, 300, -100],
        ),
    ],
)
def test_games_for_a_pot(rules, script, nets):
    assert played(POT + rules, script, 3) == nets


CRAPS = """each player in turn:
    roll 2d6
    7 or 11 wins
    2, 3 or 12 loses
    set their point to the total
    repeat:
        roll 2d6
        they win if the total is their point
        7 loses"""
HOUSE_DRAWS = """everyone rolls 2d6
the House rolls 1d6
the House in turn, while the total is under 7: roll 1d6 more
each player in turn:
    double: double the bet
    stand: carry on
    if their total beats the House's total: they win 3 to 1
    if their total is the House's total: they push"""


@pytest.mark.parametrize(
    ("rules", "script", "nets"),
    [
        (CRAPS, "3 4  1 2", [100, -100]),
        (CRAPS, "2 2 6 5 1 3  4 4 3 4", [100, -100]),
        (HOUSE_DRAWS, "6 6 4 4  3 3 2  double stand", [600, 0]),
        (HOUSE_DRAWS, "1 1 4 4  6 6  double stand", [-200, -100]),
    ],
)
def test_games_against_the_house(rules, script, nets):
    assert played(HOUSE + rules, script) == nets


def test_a_round_that_asks_nothing_for_ever_is_called_off():
    with pytest.raises(CalledOff):
        played(POT + "repeat:\n everyone gains a point, quietly", "")


@pytest.mark.parametrize(
    ("sheet", "line", "cause", "points_at"),
    [
        ("Test\neveryone rolls 2d6", 1, "for a pot", ""),
        (POT + "evryone rolls 2d6", 2, 'Did you mean "everyone"', "evryone"),
        (POT + "everyone rolls 2d6\nthe highest total", 3, '"wins"', ""),
        (POT + "everyone rolls 2d6\nthe highest scor wins", 3, 'Nothing sets "scor"', "scor"),
        (POT + "roll 2d6", 2, "Who does this", "roll"),
        (POT + "hit: stop", 2, "each player in turn", "hit"),
        (POT + "each player in turn:", 2, "Say what happens", ""),
        (POT + "everyone rolls 2d6\n  the highest total wins", 3, "indented", "the"),
        (POT + "everyone rolls 2d6 in secret\nover 7 is out", 3, "still secret", "over"),
        (POT + 'everyone rolls 2d6 in secret\n  told as "{who} has {total}"', 3, "still secret", "told"),
        (POT + 'everyone rolls 2d6\n  told as "{whom} rolls"', 3, "no {whom}", "{whom}"),
        (POT + "the House rolls 1d6, everyone wins if the total is 6", 2, "either part", ""),
        (POT + "each player in turn:\n  one-two: stop", 3, "one word", "one-two"),
        (HOUSE + "everyone wins x(2 plus 1)", 2, "plain number", "x("),
        (POT + "everyone rolls 1000d6", 2, "1 to 100 dice", "1000d6"),
        (POT + "everyone rolls 2d6\nthe highest total wins x2", 3, "against the House", "the"),
        ("Test, wagers\nthe House rolls 1d6\nbig pays x0.5 if the total is 6", 3, "from 1 to", "x0.5"),
    ],
)
def test_an_error_quotes_the_line_and_points_at_the_place(sheet, line, cause, points_at):
    with pytest.raises(Refusal) as raised:
        game_from(sheet, USUAL_ACTIONS)
    why, quoted, pointer = raised.value.message.split("\n")
    assert why.startswith(f"Line {line}:") and cause in why
    assert quoted.strip() == sheet.split("\n")[line - 1].strip()
    assert quoted[pointer.index("^") :].startswith(points_at)


@pytest.mark.parametrize(("first", "is_secret"), [("in secret", True), ("", False)])
def test_dice_that_are_rolled_again_are_as_secret_as_they_were(first, is_secret):
    sheet = f"everyone rolls 2d6 {first}\neach player in turn:\n    swap FACES: roll them again\nthe highest total wins"
    game = game_from(POT + sheet, USUAL_ACTIONS)
    run = Run(game, Deal((Bet(1, 100), Bet(2, 100)), game.rules()))
    run.answer(((1, 2), (3, 4)))
    run.answer(Choice("swap", numbers=(1,)))
    assert [throw.secret for throw in run.request.throws] == [is_secret]
