"""How a sheet with no narration and no card of its own reads."""

import pytest

LIVES = """Lives, for a pot
house rules: stock=2
everyone starts with stock lives
repeat:
    everyone rolls 1d4
    the lowest total loses a life
    anyone with no lives is out
"""
WOBBLE = """Wobble, for a pot
repeat:
    everyone makes a strength check
    anyone whose total is under 15 gains a wobble
    anyone whose wobble reaches 2 is out
"""
PIG = """Pig, for a pot
house rules: target=6
repeat:
    each player in turn:
        set their points to 0
        repeat:
            roll 1d6
            if the die is 1: stop
            add the roll to their points
            risk: carry on
            hold: add their points to their score, then stop
    anyone whose score reaches target wins
"""
CRAPS = """Craps, against the House
each player in turn:
    roll 2d6
    if the total is 7 or 11: they win x2
    if the total is 2, 3 or 12: they lose
    set their point to the total
    repeat:
        roll 2d6
        if the total is their point: they win x2
        if the total is 7: they lose
"""
DERBY = """Derby, wagers on runners
runners: Slick, Pebble and Old Horns
house rules: pays=x3
every runner rolls 1d6
the highest total wins
"""


@pytest.fixture
def own(gm, tmp_path):
    def add(sheet):
        (tmp_path / "own.game").write_text(sheet, "utf-8")
        gm(f"/game add {tmp_path / 'own.game'}")
        return gm

    return add


def test_one_line_tells_of_several_seats(own):
    told = own(LIVES).told("/rig 1 1 3 2 2 4", "/play lives Mira, Bram, Cole 1")
    assert "Mira [1], Bram [1], Cole [3]." in told
    assert "Mira and Bram each lose 1 life. That leaves 1 for Mira, 1 for Bram." in told
    assert "Mira and Bram are out." in told


def test_a_count_agrees_with_its_number_and_a_die_is_not_its_own_total(own):
    told = own(WOBBLE).told("/rig 17 3 17 3", "/play wobble Mira, Bram 1")
    assert "Mira [17], Bram [3]." in told
    assert "Bram gains 1 wobble, and has 2." in told


def test_a_score_has_no_plural(own):
    gm = own(PIG)
    assert "Mira gains 6 points, and has 6." in gm.told("/rig 6", "/play pig Mira, Bram 1")
    assert "Mira's score goes up 6, to 6." in gm.told("hold")


def test_the_table_shows_the_banked_score_and_not_the_points_of_a_turn(own):
    gm = own(PIG)
    gm("/rig 4 3 2", "/play pig Mira, Bram 1", "hold", "hold")
    shown = gm("/table")["gm"]
    assert "Mira: [2], 4," in shown and "Bram: [3], 3," in shown


def test_a_turn_that_is_cut_short_says_so(own):
    assert "That ends Mira's turn." in own(PIG).told("/rig 1 2", "/play pig Mira, Bram 1")


def test_a_win_names_the_total_and_not_the_point(own):
    assert "with 7" in own(CRAPS).told("/rig 3 4", "/play craps Mira 1")


def test_the_card_has_the_rules_in_force_and_lists_the_choices(own):
    card = own(PIG).told("/house pig target=30", "/rules pig")
    assert "score reaches 30" in card
    assert "risk (carry on) or hold (add their points to their score, then stop)" in card


def test_a_gms_own_runners_may_win_together(own):
    gm = own(DERBY)
    reply = gm("/rig 2 5 5", "/play derby Mira 2 on old horns, Bram 2 slick")
    assert (reply["net"]["Mira"], reply["net"]["Bram"]) == (100, -200)
    # Of the 216 throws, a runner wins 55 alone, 30 with one other and 6 with both.
    assert gm("/odds derby")["odds"][0]["return"] == pytest.approx((55 * 3 + 30 * 1.5 + 6) / 216)


def test_the_card_gives_each_price_of_a_wager_that_pays_by_several_house_rules(own):
    wager = "high pays x9 if the total is 12, small if the total is over 8"
    card = own(f"Tiers, wagers\nhouse rules: small=x2\nthe House rolls 2d6\n{wager}").told("/rules tiers")
    assert "x9 (10 gp returns 90 gp) if the total is 12, or x2 (10 gp returns 20 gp) if the total is over 8." in card
