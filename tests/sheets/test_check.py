"""What the check of a rule sheet finds, and that it finds no fault in a sound game."""

import pytest

from gm_tools.analysis.sheet_check.findings import report
from gm_tools.games import all_games
from gm_tools.games.common.actions import USUAL_ACTIONS
from gm_tools.sheets.game import game_from

PIG = """Pig, for a pot
repeat:
    each player in turn:
        set their haul to 0
        repeat:
            roll 1d6
            if the die shows 1: stop
            add the total to their haul
            again: carry on
            hold:
                add haul to their score
                if their score reaches 100: they win
                stop
"""
CRAPS = """Craps, against the House
each player in turn:
    roll 2d6
    7 or 11 wins
    2, 3 or 12 loses
    set their point to the total
    repeat:
        roll 2d6
        if the total is point: they win
        7 loses
"""
LIVES = """Last Gasp, for a pot
everyone starts with 3 lives
repeat:
    everyone rolls 2d6
    the lowest total loses a life
    anyone with 0 lives is out
"""
LONG_SHOTS = """Long Shots, wagers
the House rolls 6d6
six pays x1000 if all dice match
ladder pays x60 if a straight
"""
JUDGED = "Boast, for a pot\neveryone rolls 1d6\nthe GM names the winners"
NEEDLE = "Needle, against the House\neach player in turn:\n    roll 1d1000\n    777 wins x900\n"


def checked(text, **how):
    return report(game_from(text, USUAL_ACTIONS), **how)


@pytest.mark.parametrize(
    "sheet", [PIG, CRAPS, LIVES, LONG_SHOTS, NEEDLE, JUDGED], ids=lambda sheet: sheet.split(",")[0]
)
def test_a_sound_game_has_no_fault(sheet):
    assert checked(sheet, quick=True).faults == []


@pytest.mark.parametrize("game", [game for game in all_games().values() if game.sheet], ids=lambda game: game.id)
def test_a_built_in_sheet_has_no_fault(game):
    assert report(game, quick=True).faults == []


FAULTY = [
    ("for a pot\nrepeat:\n    everyone rolls 1d6", 2, "nothing leaves the loop"),
    ("for a pot\nrepeat:\n    everyone rolls 1d6\n    anyone whose total is 7 wins", 2, "can run for ever"),
    ("for a pot\nrepeat:\n    everyone rolls 9d6\n    anyone whose total is 54 wins", 2, "only in theory"),
    ("for a pot\neveryone rolls 1d6\nrepeat:\n    anyone whose total is 6 wins", 3, "nothing rolled or chosen"),
    (
        "for a pot\nrepeat:\n    everyone rolls 1d6\n    everyone scores the total\n    anyone whose score is 6 wins",
        2,
        "can run for ever",
    ),
    ("for a pot\nrepeat:\n    everyone rolls 9d6 more\n    anyone whose total is 1 wins", 3, "too many dice"),
    ("for a pot\neveryone rolls 2d6", 1, 'no line says "wins"'),
    ("for a pot\neveryone rolls 2d6\nanyone whose total is 13 wins", 3, "Nobody wins the pot"),
    ("for a pot\neveryone rolls 2d6\neveryone wins", 3, "Nobody wins the pot"),
    ("against the House\neach player in turn:\n    roll 2d6", 1, "cannot win"),
    ("against the House\neach player in turn:\n    roll 2d6\n    over 12 wins", 4, "cannot win"),
    ("against the House\neach player in turn:\n    roll 2d6\n    over 1 wins", 4, "cannot lose"),
    ("wagers\nthe House rolls 2d6\nlow pays x2 if the total is 4\nhigh pays x2 if the total is 13", 4, "cannot win"),
    ("wagers\nthe House rolls 2d6\nsafe pays x2 if the total is under 13", 3, "cannot lose"),
    ("wagers\nthe House rolls 2d6\nspot N (1 to 13) pays x6 if the total is N", 3, "On 1 and 13, this wager cannot"),
    ("for a pot\neach player in turn:\n    stop\n    roll 1d6\nthe highest total wins", 4, "never reached"),
]


@pytest.mark.parametrize(("rules", "number", "words"), FAULTY)
def test_a_fault_is_found_and_its_line_quoted(rules, number, words):
    sheet = f"Trial, {rules}"
    (fault,) = checked(sheet, quick=True).faults
    assert fault.startswith(f"Line {number}: ")
    assert words in fault
    assert fault.endswith(sheet.splitlines()[number - 1].strip())


def test_a_wide_wheel_is_not_warned_of_numbers_that_no_trial_met():
    found = checked("Wheel, wagers\nthe House rolls 1d100\nspot N (1 to 100) pays x95 if the die shows N", quick=True)
    assert found.faults == found.warnings == []


def test_the_report_on_craps_has_its_known_edge_and_no_warning():
    found = checked(CRAPS)
    assert found.faults == found.warnings == []
    # The pass line wins 244 times in 495.
    (row,) = (line for line in found.lines if line.startswith("craps"))
    assert float(row.split()[1].rstrip("%")) == pytest.approx(100 * 244 / 495, abs=2)
    assert any(line.startswith("A round with 1 player takes about") for line in found.lines)


def test_a_choice_that_is_never_open_and_a_line_that_never_holds_are_warned_of():
    closed, idle = checked(
        "Trial, against the House\neach player in turn:\n    roll 1d6\n    hit, if the total is 7: roll 1d6 more\n"
        "    stand: carry on\n    over 3 wins\n    over 6 pushes"
    ).warnings
    assert closed.startswith("Line 4: This choice was never open")
    assert idle.startswith("Line 7: This was never true of anyone")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (
            "wagers\nthe House rolls 1d6\nsix pays x3 if the die shows 6",
            "keeps 50.0% of each bet. It would be fair at x6.",
        ),
        (
            "wagers\nthe House rolls 1d6\nsix pays x9 if the die shows 6",
            "loses 50.0% of each bet. It would be fair at x6.",
        ),
        # The first seat wins half the time, and shares a quarter of the time.
        ("for a pot\neach player in turn:\n    roll 1d6\n    over 3 wins", "gains 25.0% of an ante"),
    ],
)
def test_a_lopsided_edge_is_warned_of(rules, words):
    found = checked(f"Trial, {rules}", quick=True)
    assert found.faults == []
    assert words in found.warnings[0]


def test_a_dead_end_that_few_rounds_reach_is_a_fault():
    sheet = """Last Chip, for a pot
everyone starts with 2 chips
repeat:
    anyone with chips in turn:
        they win if nobody else has chips and they have exactly 2 chips
        roll 2d6
        lose a chip for each 1
"""
    (fault,) = report(game_from(sheet, USUAL_ACTIONS)).faults
    assert "for ever" in fault


def test_a_pot_that_the_gm_judges_after_a_roll_has_even_chances():
    sheet = "Boast, for a pot\neveryone rolls 1d6\nthe GM names the winners"
    assert "seat 1  50.0%" in "\n".join(report(game_from(sheet, USUAL_ACTIONS)).lines)
