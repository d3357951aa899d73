"""Cheating, side bets, things and loans, for players who only press what they are shown."""

import pytest
from discord_dealer.people import Person, controls

pytestmark = pytest.mark.end_to_end
ALL_ALLOWED = ("/set lending on", "/set sidebets on", "/house all cheating=on")


def own_buttons(person):
    person.types("/table")
    return [*controls(person.interactions[-1].private[-1])]


def test_a_night_with_a_loan_a_side_bet_a_dagger_and_a_cheat_needs_only_buttons(tavern, gm):
    mira, bram, cole = tavern.mira, tavern.bram, Person(tavern.discord, "Cole")
    tavern.open("vine one", *ALL_ALLOWED)
    mira.types("/bet 5")
    bram.types("/balance")
    tavern.at_prompt('/item Bram "Moon dagger" 20', "/skill Mira sleight=-20", "/skill Bram insight=+30")
    bram.clicks_in_seat("Stake Moon dagger")
    cole.clicks_in_seat("Back Bram…", "2")
    bram.clicks_in_seat("Lend…", "Mira", "10")
    mira.clicks_in_seat("Repay Bram…", "3")
    assert "Mira owes 7 gp to Bram" in mira.types("/balance")
    assert "Bram has Moon dagger, worth 20 gp" in bram.types("/table")
    tavern.at_prompt("/rig 10 2 9 8", "/deal")
    mira.sees("to read or accuse someone")
    mira.clicks_in_seat("Cheat: palm a die or card…", "8")
    mira.clicks("Hit")
    mira.sees("for 20")
    bram.clicks_in_seat("Read someone…", "Mira")
    bram.hears("Mira has cheated")
    assert not [each for each in tavern.discord.history if "cheated" in each["content"] or "palm" in each["content"]]
    bram.clicks_in_seat("Accuse Mira")
    bram.sees("Mira is thrown out")
    assert [gm.purse(name) for name in ("Mira", "Bram", "Cole")] == [102_00, 98_00, 102_00]


def test_a_seat_offers_only_what_its_user_can_do(tavern):
    tavern.open("vine one")
    tavern.mira.types("/bet 5")
    assert own_buttons(tavern.mira) == ["Bet…", "Take back"]
    assert own_buttons(tavern.bram) == ["Join (5 gp)"]
    assert "Join (5 gp)" not in own_buttons(tavern.owner)
    assert "talk" in tavern.bram.types("/tavern can I play too")
    assert "Join (5 gp)" in controls(tavern.bram.interactions[-1].private[-1])


@pytest.mark.parametrize("line", ["/bet 2 on Mira", "/tavern bet 2 on Mira"])
def test_a_side_bet_needs_no_second_slash(tavern, gm, line):
    tavern.open("vine one")
    tavern.mira.types("/bet 5")
    assert "/tavern set sidebets on" in tavern.bram.types(line)
    tavern.at_prompt("/set sidebets on")
    tavern.bram.types(line)
    assert gm.purse("Bram") == 98_00


def test_the_gm_is_asked_about_a_cheat_with_buttons_even_at_an_open_table(tavern):
    tavern.open("vine one", "/house all cheating=ask")
    tavern.mira.types("/bet 5")
    tavern.bram.types("/bet 5")
    tavern.at_prompt("/rig 10 2 9 8", "/deal")
    tavern.mira.types("/tavern cheat 8")
    asked = tavern.owner.shown_in_private("Allow Mira")
    tavern.owner.clicks("Allow Mira", on=asked)
    tavern.mira.clicks("Hit")
    tavern.mira.sees("for 20")
    assert "asks to cheat" not in tavern.bram.private + "".join(each["content"] for each in tavern.discord.history)


def test_the_gms_help_and_notes_name_commands_as_discord_takes_them(tavern):
    tavern.open("vine one")
    assert "You are the GM" in tavern.owner.types("/help")
    assert "/tavern deal starts the round" in tavern.owner.types("/play gambit")


def test_the_gms_own_games_come_first_in_the_menu(tavern, tmp_path):
    for title in ("Teeth", "Toes", "Tusks", "Talons"):
        (sheet := tmp_path / f"{title}.game").write_text(
            f"{title}, for a pot\neveryone rolls 2d6\nthe highest total wins"
        )
        tavern.at_prompt(f"/game add {sheet}")
    tavern.open("vine one")
    assert {"Teeth", "Toes", "Tusks", "Talons"} <= controls(tavern.mira.message).keys()


def test_the_gm_alone_gives_a_verdict_with_the_buttons_of_the_rounds_message(tavern, gm):
    tavern.deal("stakes")
    tavern.mira.sees("/tavern winner")
    tavern.mira.clicks("Mira wins")
    tavern.mira.hears("That button is for the GM")
    tavern.owner.clicks("Bram wins")
    tavern.owner.sees("Bets are open")
    assert (gm.purse("Mira"), gm.purse("Bram")) == (95_00, 105_00)
