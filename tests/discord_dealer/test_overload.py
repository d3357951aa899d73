"""A full disk, and players who send too much or too fast."""

import sys

import pytest
from discord_dealer.fake import OWNER
from discord_dealer.people import Person
from discord_dealer.program import Program

pytestmark = pytest.mark.end_to_end


@pytest.mark.skipif(sys.platform != "linux", reason="provoked by Linux's own means")
def test_a_full_disk_refuses_the_move_in_one_line_and_the_same_button_works_later(discord):
    from test_faults import no_room

    mira, program = Person(discord, "Mira"), Program(discord)
    try:
        program.type("/set admit all", "/discord")
        Person(discord, "Gwen", OWNER).types("/play blackjack wait=0 gamble=off")
        mira.types("/bet 5")
        program.type("/rig 10S 9S 10D 7D", "/deal")
        shown = mira.sees("Stand")
        with no_room(program.process):
            mira.clicks("Stand", on=shown)
            mira.hears("The GM has been told why")
        mira.clicks("Stand", on=shown)
        mira.sees("Bets are open")
        assert "505 gp" in mira.types("/balance")
        assert len(program.says("disk is full")) == 1
    finally:
        program.kill()


def test_a_flood_and_an_endless_line_are_refused_in_private_and_the_bet_stands(tavern, gm):
    mira = tavern.mira
    tavern.open("blackjack")
    mira.types("/bet 5")
    assert "too long" in mira.types("/bet " + "9" * 1_000)
    for _ in range(40):
        mira.starts_typing("/bet 9000")
    mira.hears("Slow down")
    tavern.bram.types("/bet 5")
    assert "Slow down" not in mira.sees("Mira and Bram")["content"]
    assert gm.purse("Mira") == 95_00


def test_each_line_that_is_too_fast_is_told_so_and_none_is_taken_for_talk(tavern):
    tavern.open("blackjack")
    answers = [tavern.mira.types("/tavern hit") for _ in range(12)]
    assert ["Slow down" in answer for answer in answers] == [False] * 8 + [True] * 4
    flood = [tavern.mira.starts_typing("/tavern hit") for _ in range(40)]
    tavern.discord.until(lambda: all(each.text for each in flood))
    assert all(each.text.startswith("Slow down") and "\n" not in each.text for each in flood)
