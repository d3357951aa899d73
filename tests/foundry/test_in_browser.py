"""Games played through the module in Chromium, on the stand-in for Foundry, against the real hub."""

import json
import re

import pytest

WINDS = ("/rig 3 5 10 11 7 9", "/play winds of fate Mira, Bram 5")
# What does not pass through the chat box or the render hook is the same in each version.
in_one_version = pytest.mark.parametrize("unpaired", [14], ids=["v14"], indirect=True)

pytestmark = pytest.mark.end_to_end


def rolls_on(card):
    dice = [term for roll in map(json.loads, card["rolls"]) for term in roll["terms"] if term["class"] == "Die"]
    assert all(die["number"] == len(die["results"]) for die in dice)
    return [(die["faces"], one["result"], one["active"]) for die in dice for one in die["results"]]


@pytest.mark.parametrize("unpaired", [12, 13, 14], ids="v{}".format, indirect=True)
def test_blackjack_by_buttons_offers_each_their_own_options(night):
    gm, mira, bram = night.tabs
    night.prompt("/play blackjack wait=600", "/rig 10H 5S 9D 9C 10C 7D 4H 2S")
    assert (mira.buttons, gm.buttons) == (["Bet"], [])
    mira.click("Bet", "5")
    bram.click("Bet", "2gp")
    gm.click("Deal")
    assert (mira.buttons, bram.buttons, gm.buttons) == (["Hit", "Stand"], [], ["Hit", "Stand"])
    assert "19" in mira.click("Hit")
    mira.click("Stand")
    assert (mira.buttons, bram.buttons) == ([], ["Hit", "Stand", "Split (2 gp)"])
    gm.click("Stand")
    mira.click("Take")
    bram.click("Black")
    bram.click("Take")
    assert (night.net("Mira"), night.net("Bram")) == (5, 4)
    assert mira.page.locator(".gm-tools-as-red-card").first.text_content() == "10♥"


@in_one_version
def test_winds_of_fate_by_buttons_and_blackjack_by_typing(night):
    gm, mira, bram = night.tabs
    night.prompt(*WINDS)
    assert rolls_on(night.cards[-1]) == [(12, 3, True), (12, 5, True)]
    mira.click("Raise", "2")
    bram.click("Call (2 gp)")
    mira.click("Fold")
    assert (night.net("Mira"), night.net("Bram")) == (-7, 7)
    assert not re.search('"11"|>11<', bram.traffic)
    night.prompt("/play blackjack wait=600", "/rig 10H 5S 10C 7D 4H")
    mira.say("/bet 10")
    gm.say("/deal")
    for line in ("/hit", "/stand", "/take"):
        mira.say(line)
    assert night.net("Mira") == 3


def test_only_a_players_own_plain_public_roll_counts(night):
    _, mira, bram = night.tabs
    night.prompt("/play swind rolls=manual", "/bet Mira 10", "/deal")
    cards = len(night.cards)
    bram.page.evaluate("standIn.loaded.push(1, 1)")
    bram.say("/r 2d6")
    for line in ("/gmr 2d6", "/br 2d6", "/sr 2d6", "/r 2d6+1", "/r 2d6min6", "/r 2d6kh", "/r 2d8"):
        mira.page.evaluate("standIn.loaded.push(1, 1)")
        mira.say(line)
    mira.page.evaluate("standIn.loaded.push(3, 4)")
    mira.type("/r 2d6")
    night.await_cards(cards + 1)
    assert mira.page.locator(".gm-tools-card").last.locator(".gm-tools-as-die").all_text_contents() == ["3", "4"]
    assert rolls_on(night.cards[-1]) == [], "Foundry has shown these dice already"
    assert night.net("Mira") == 15


@in_one_version
def test_the_dice_on_a_card_are_roll_data_and_never_count_as_the_gms(night):
    night.prompt("/rig 1 5 3 6 8", "/roll 4d6kh3+1d8")
    assert rolls_on(night.cards[-1]) == [(6, 1, False), (6, 5, True), (6, 3, True), (6, 6, True), (8, 8, True)]
    roll = json.loads(night.cards[-1]["rolls"][0])
    assert (roll["formula"], roll["total"]) == ("4d6 + 1d8", 22)
    night.prompt("/play homunculus rolls=manual", "/bet Mira 2 sirens", "/deal")
    night["Bram"].say("/tavern roll 3d6")
    assert (night.cards[-1]["author"], len(rolls_on(night.cards[-1]))) == (night.gm.user, 3)
    night.gm.say("/table")
    assert night.gm.buttons == ["Roll 3d6 for House"]
    night.gm.page.evaluate("standIn.loaded.push(2, 2, 2)")
    cards = len(night.cards)
    night.gm.type("/r 3d6")
    night.await_cards(cards + 1)
    assert night.net("Mira") == 6


@in_one_version
def test_the_pages_find_a_restarted_prompt_and_outlast_a_cleared_chat(night):
    gm, mira, bram = night.tabs
    night.prompt(*WINDS, "check", "check")
    cards = len(night.cards)
    night.stop_prompt()
    mira.await_link(False)
    assert mira.buttons == []
    assert "not linked" in mira.say("/fold")
    night.start_prompt()
    night.hub.sources.reopen_link()
    mira.await_link()
    assert mira.secret_dice == ["10", "11", "3"]
    assert len(night.cards) == cards
    gm.page.evaluate("standIn.request('flush')")
    mira.page.locator(".gm-tools-dock .gm-tools-secret").wait_for()
    mira.click("Check")
    bram.click("Check")
    assert night.net("Mira") == 5


def test_hotbar_macros_are_added_once_and_play(night):
    gm, mira, _ = night.tabs
    for tab in (gm, mira, mira):
        assert "On your hotbar" in tab.say("/tavern macros")
    names = mira.page.locator("#hotbar button").all_text_contents()
    assert len(names) == len(set(names))
    assert "Deal" not in names
    night.prompt("/play blackjack gamble=off", "/rig 10H 5S 10C 7D 4H", "/bet Mira 5")
    gm.hotbar("Deal")
    mira.hotbar("Hit")
    mira.hotbar("Stand")
    assert night.net("Mira") == 5
