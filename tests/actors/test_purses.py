"""Purses and skills that are those of character sheets, as the GM meets them."""

import re

import pytest
from actors.model import Foundry, Sheet

from gm_tools.app.requests import User

WIN, LOSE = "/winner Mira", "/winner Bram"


@pytest.fixture
def world(gm):
    return Foundry(gm, Brenna={"pp": 1, "gp": 20}, Osk={"gp": 30})


@pytest.fixture
def on(world):
    return world.turn_on()


def play(gm, stake, ending):
    return gm(f"/play stakes Mira, Bram {stake}", ending)


def test_the_gm_is_shown_what_becomes_of_purses_and_tabs_before_anything_does(gm, world):
    gm("/buyin Bram 7", "/give Mira House 32")
    world.plays["Cole"] = ""
    world.read()
    shown = gm("/sheets on")["gm"]
    assert "Brenna's sheet holds 30 gp. The 32 gp that Mira has lost on the tab will be taken off it." in shown
    assert "That leaves 2 gp as a debt" in shown
    assert "Bram's purse of 7 gp will be set aside" in shown
    assert "Cole has no character" in shown
    assert (world.read(), gm.purse("Bram")) == ((), 700)
    gm("/sheets yes")
    world.settle()
    assert (world["Brenna"].worth, world["Osk"].worth, gm.purse("Bram")) == (0, 3000, 3000)
    assert "Mira owes 2 gp to the House" in gm("/ledger")["gm"]
    gm("/undo")
    world.settle()
    assert (world["Brenna"].worth, gm.purse("Bram")) == (3000, 700)
    assert "-32 gp on the tab" in gm("/purse Mira")["gm"]


def test_yes_agrees_only_to_what_was_shown(gm, world):
    assert "not linked" in gm.refused("/sheets on")
    world.read()
    assert "nothing to agree to" in gm.refused("/sheets yes")
    gm("/sheets on", "/give House Mira 5")
    assert "Things have changed" in gm("/sheets yes")["gm"]
    assert "are off" in gm("/sheets")["gm"]
    gm("/play stakes", "/bet Mira 1")
    assert "money on the table" in gm.refused("/sheets yes")
    assert "Only the GM" in world.say("Mira", "/sheets yes").refusal.message


@pytest.mark.parametrize(
    ("currency", "coins", "rates", "reason"),
    [
        ("gil", {"gp": 1, "cp": 0}, {}, "no place for gil"),
        ("gp", {"": 12}, {}, "hold one number"),
        ("gp", {"gp": 1, "cp": 0}, {"gp": 1, "cp": 50}, "another rate"),
        ("gp", {}, {}, "name the field"),
    ],
)
def test_a_currency_that_does_not_fit_is_refused(gm, world, currency, coins, rates, reason):
    gm(f"/set currency {currency}")
    world.sheets, world.rates = {"Brenna": Sheet(coins)}, rates
    world.read()
    assert reason in gm.refused("/sheets on")


def test_a_field_that_is_one_number_keeps_its_fraction(gm, world):
    gm("/set currency dollar/dollars=1")
    world.sheets = {"Brenna": Sheet({"": 12.1}), "Osk": Sheet({"": 40})}
    world.turn_on()
    play(gm, 5, WIN)
    world.settle()
    assert (world["Brenna"].coins, world["Osk"].coins) == ({"": 17.1}, {"": 35})


def test_only_a_rounds_result_is_written_so_a_winner_breaks_no_coin(gm, on):
    gm("/play stakes Mira, Bram 25")
    assert (on.read(), gm.purse("Mira")) == ((), 500)
    gm(WIN)
    on.settle()
    assert on["Brenna"].coins == {"pp": 1, "gp": 45, "ep": 0, "sp": 0, "cp": 0}
    assert "the purse holds 5 gp" in gm.refused("/bet Bram 6")


def test_what_is_advanced_against_a_thing_never_reaches_the_sheet(gm, on):
    gm('/item Mira "Ruby" 50', "/play stakes", '/bet Mira "Ruby"', "/bet Bram 30")
    assert on.read() == ()


def test_undo_takes_back_play_and_leaves_what_the_player_has_done(gm, on):
    play(gm, 5, WIN)
    on.settle()
    on["Brenna"].coins["gp"] -= 3
    on.settle()
    gm("/undo 2")
    on.settle()
    assert (on["Brenna"].coins["gp"], on["Osk"].worth) == (17, 3000)
    on["Brenna"].coins["gp"] += 100
    on.settle()
    gm("/redo 2")
    on.settle()
    assert (on["Brenna"].coins["gp"], on["Osk"].worth, gm.purse("Mira")) == (122, 2500, 13_200)


@pytest.mark.parametrize(("ending", "left", "debts"), [(LOSE, 0, ["Brenna owes 15 gp to the House."]), (WIN, 3500, [])])
def test_a_stake_that_is_spent_in_mid_round_is_owed_if_it_is_lost(gm, on, ending, left, debts):
    gm("/play stakes Mira, Bram 25")
    on["Brenna"].coins["gp"] = 0
    on.settle()
    assert gm.purse("Mira") == 0
    gm(ending)
    on.settle()
    assert on["Brenna"].worth == left
    assert [line for line in gm("/ledger")["gm"].split("\n") if "owes" in line] == debts


def test_winnings_that_were_spent_before_an_undo_are_owed_and_redo_still_works(gm, on):
    gm("/give House Mira 50")
    on.settle()
    on["Brenna"].coins |= {"pp": 0, "gp": 10}
    gm("/undo")
    on.settle()
    gm("/ledger", "/redo")
    on.settle()
    assert on["Brenna"].worth == 1000
    gm("/undo")
    assert re.search("Brenna (is|owes the House) 40 gp", gm.told("/give House Bram 1"))


def test_a_round_ends_on_the_sheet_that_it_began_on(gm, on):
    gm("/play stakes Mira, Bram 5")
    on.sheets["Tavi"], on.plays["Mira"] = Sheet({**on["Osk"].coins}), "Tavi"
    on.settle()
    gm(WIN)
    on.settle()
    assert (on["Brenna"].worth, on["Tavi"].worth, gm.purse("Mira")) == (3500, 3000, 3000)
    gm("/undo", LOSE)
    play(gm, 1, WIN)
    on.settle()
    assert (on["Brenna"].worth, on["Tavi"].worth) == (2500, 3100)


def test_a_round_is_not_changed_once_its_player_has_another_sheet(gm, on):
    gm("/play dicejack Mira 5")
    while gm("/table")["waiting"]:
        gm("/stand")
    on.plays["Mira"] = "Osk"
    on.settle()
    assert "changed sheets" in gm.refused("/reroll Mira")


def test_a_newcomers_first_bet_comes_from_their_sheet(gm, on):
    gm("/play stakes")
    on.sheets["Tavi"], on.plays["Cole"] = Sheet({**on["Osk"].coins}), "Tavi"
    on.settle()
    assert "the purse holds 30 gp" in on.say("Cole", "/bet 31").refusal.message
    assert on.say("Cole", "/bet 30").ok
    assert gm.purse("Cole") == 0


def test_settling_and_cashing_out_do_not_ask_for_the_same_money_again(gm, on):
    play(gm, 5, WIN)
    on.unlink()
    assert gm("/cashout Mira")["gm"].endswith(
        "nothing to hand Brenna. gm-tools will write +5 gp on the sheet by itself."
    )
    on.settle()
    advice = gm("/settle")["gm"]
    assert "Brenna: nothing to add or take off. What was played from the sheet is on it already." in advice
    on.settle()
    assert (on["Brenna"].worth, on["Osk"].worth) == (3500, 2500)
    for line in ("/purse Mira 5", "/buyin Mira 5"):
        assert "character sheet" in gm.refused(line)


def test_turning_off_gives_back_purses_and_still_writes_what_was_due(gm, world):
    gm("/buyin Bram 7")
    world.turn_on()
    play(gm, 5, WIN)
    world.unlink()
    shown = gm("/sheets off")["gm"]
    assert "Bram will play with the purse of 7 gp" in shown and "will write -5 gp on Osk's sheet" in shown
    gm("/sheets yes")
    play(gm, 2, WIN)
    assert "Brenna: add 2 gp." in gm("/settle")["gm"]
    assert "Write +5 gp on Brenna's sheet by hand" in gm("/sheets skip Brenna")["gm"]
    world.settle()
    assert (world["Brenna"].worth, world["Osk"].worth, gm.purse("Bram")) == (3000, 2500, 500)


def test_a_copy_of_the_world_is_left_alone(gm, on):
    play(gm, 5, WIN)
    on.id = "copy"
    assert on.read() == ()
    assert "those of copy are left alone" in on.notes[-1]
    assert "will write +5 gp on Brenna's sheet" in gm("/sheets")["gm"]


def test_coins_that_are_spent_after_a_raise_do_not_force_a_fold(gm, on):
    gm("/rig 8 1 6 1 4 1", "/play gambit Mira, Bram 1", "/raise 20")
    on["Osk"].coins["gp"] = 3
    on.settle()
    assert "too light" in gm.refused("/raise 1")
    gm("/call")
    while gm("/table")["waiting"]:
        gm("/check")
    on.settle()
    assert (on["Brenna"].worth, on["Osk"].worth) == (5100, 0)
    assert "Osk owes 18 gp to the House" in gm("/ledger")["gm"]


def test_merging_players_moves_no_coin_of_a_sheet(gm, on):
    gm("/give House Zed 4", "/rename Zed Mira", "/sheets off", "/sheets yes")
    on.settle()
    assert on["Brenna"].worth == 3000
    assert "has +4 gp on the tab." in gm("/purse Mira")["gm"]


def test_skills_are_the_sheets_and_the_gm_can_add_others(gm, on):
    on["Brenna"].bonuses, on["Brenna"].passives = {"slt": 7, "prc": 2, "str": 30}, {"prc": 17}
    on.settle()
    assert "gaming +1, sleight +7, perception +2, strength +30" in gm("/skill Mira gaming=+1")["gm"]
    assert "on their character sheet" in gm.refused("/skill Mira sleight=+1")
    assert gm.table.checks.passive(gm.table.roster.known("Mira"), "perception") == 17
    gm("/play arm-wrestling Mira, Bram 1")
    assert gm.purse("Mira") == 3100
    assert gm("/sheets off", "/sheets yes", "/skill Mira")["gm"].endswith(": gaming +1.")


def test_pf2e_palms_with_thievery_and_reads_with_perception(gm):
    world = Foundry(gm, "pf2e", Brenna={})
    world["Brenna"].bonuses = {"thievery": 9, "perception": 6}
    world.turn_on()
    assert "sleight +9, insight +6" in gm("/skill Mira")["gm"]


def test_the_gm_turns_sheets_on_by_buttons(gm, world):
    def offered():
        extras = gm.hub.app.view(User("foundry:gm", "GM", is_gm=True), {}).extras
        return [button.line for button in extras if button.line.startswith("sheets")]

    assert offered() == []
    world.read()
    assert offered() == ["sheets on"]
    gm("/sheets on")
    assert offered() == ["sheets on", "sheets yes"]
    gm("/sheets yes")
    assert offered() == ["sheets off"]
