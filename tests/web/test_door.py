"""Asking for a seat, being let in, and keeping the seat."""

import pytest

from gm_tools import limits
from gm_tools.app import joining
from gm_tools.app.requests import Knocked, User
from gm_tools.hosts.live.source import Sender

GM = User("web:gm", "GM", is_gm=True)
ONE, TWO = (User(f"web:{number}", "A page", is_invited=False) for number in (1, 2))


@pytest.fixture(autouse=True)
def tavern(gm):
    gm("/purse Mira 100", "/purse Bram 50", "/npc Sable sharp 500", "/set dealer Odo", "/play dicejack")


def knock(gm, user, name):
    return gm.hub.answer(Knocked(name), Sender(user))


def plays(gm, user):
    seat = gm.hub.app.view(user, {}).seat
    return gm.table.roster.name(seat) if seat else None


def doorstep(gm, user):
    return joining.doorstep(gm.table, user.account)


def seated(gm, user, name):
    knock(gm, user, name)
    gm(f"/admit {name}")


def test_a_page_gets_its_character_only_when_the_gm_says(gm):
    assert doorstep(gm, ONE) == joining.Doorstep(["Bram", "Mira"], [], "")
    assert knock(gm, ONE, " mira ").notes == ["Someone asks to play Mira. F2 or /admit lets them in."]
    assert (plays(gm, ONE), gm.hub.app.standing().applicants) == (None, ["Mira"])
    assert gm("/admit")["gm"] == "Let in: Mira."
    gm.restart()
    assert (plays(gm, ONE), doorstep(gm, ONE)) == ("Mira", None)
    assert doorstep(gm, TWO) == joining.Doorstep(["Bram"], ["Mira"], "")


def test_a_new_name_becomes_a_player_or_whoever_the_gm_says(gm):
    knock(gm, ONE, 'Cole "the Ash"')
    knock(gm, TWO, "Brum")
    gm("/admit Brum as Bram", "/admit")
    assert (plays(gm, ONE), plays(gm, TWO)) == ("Cole 'the Ash'", "Bram")


def test_a_character_who_is_someones_must_be_named(gm):
    seated(gm, ONE, "Mira")
    assert "Mira is already someone's" in knock(gm, TWO, "Mira").notes[0]
    assert "use /admit Mira" in gm.refused("/admit")
    gm("/admit Mira")
    assert (plays(gm, ONE), plays(gm, TWO)) == (None, "Mira")


def test_turning_an_asker_away_never_takes_the_holders_seat(gm):
    seated(gm, ONE, "Mira")
    knock(gm, TWO, "Mira")
    assert gm("/admit none Mira")["gm"] == "Turned away: Mira."
    gm.refused("/admit none Mira")
    assert (plays(gm, ONE), plays(gm, TWO)) == ("Mira", None)


def test_the_gm_is_told_of_a_character_who_is_someones_in_foundry(gm):
    gm.run("bet 5", User("foundry:abc", "Mira"))
    assert "already someone's" in knock(gm, ONE, "Mira").notes[0]


def test_two_who_ask_for_one_character_are_told_apart(gm):
    knock(gm, ONE, "Mira")
    knock(gm, TWO, "Mira")
    assert doorstep(gm, TWO).waits_as == "Mira-2"
    assert "So does someone else." in gm.refused("/admit")
    gm("/admit Mira-2", "/admit none Mira")
    assert (plays(gm, ONE), doorstep(gm, ONE).waits_as, plays(gm, TWO)) == (None, "", "Mira")


@pytest.mark.parametrize("name", ["Sable", "Odo", "the House", "none", "Mіra", "\u3164"])
def test_some_names_cannot_be_had(gm, name):
    assert not knock(gm, ONE, name).ok


def test_admit_all_lets_in_a_new_name_but_never_a_character(gm):
    gm("/set admit all", "/set welcome 20")
    knock(gm, ONE, "Cole")
    knock(gm, TWO, "MIRA")
    assert (plays(gm, ONE), gm.purse("Cole"), plays(gm, TWO)) == ("Cole", 2000, None)
    knock(gm, ONE, "Another")
    assert len(gm.table.roster.players()) == 4


def test_undo_takes_back_play_and_no_seat(gm):
    gm("/bet Bram 5")
    seated(gm, ONE, "Mira")
    gm("/undo")
    assert (plays(gm, ONE), gm.purse("Bram")) == ("Mira", 5000)
    gm("/unseat Mira", "/undo")
    assert plays(gm, ONE) is None


def test_a_newcomer_whose_making_is_undone_stays_in_and_gets_nobody_elses_seat(gm):
    seated(gm, ONE, "Cole")
    gm("/undo", "/purse Duke 900")
    assert (plays(gm, ONE), doorstep(gm, ONE)) == (None, None)
    assert gm.run("bet 5", ONE).ok
    assert (plays(gm, ONE), gm.purse("Duke")) == ("Cole", 90000)
    gm("/undo", "/purse Cole 900")
    assert plays(gm, ONE) is None and doorstep(gm, ONE)


def test_a_seat_follows_a_rename_and_a_merge(gm):
    seated(gm, ONE, "Cole")
    gm("/rename Cole Colette")
    assert plays(gm, ONE) == "Colette"
    gm("/rename Colette Bram")
    assert plays(gm, ONE) == "Bram"


def test_the_gms_buttons_keep_the_door(gm):
    def view():
        return joining.with_door(gm.table, gm.hub.app.view(GM, {}))

    knock(gm, ONE, "Mira")
    knock(gm, TWO, "Cole as Bram")
    mira, cole = view().gm.requests
    assert cole.text == "Someone asks to play Cole as Bram, who is new here."
    assert gm.run(mira.answers[1].line, GM).ok and gm.run(cole.answers[0].line, GM).ok
    assert (plays(gm, ONE), plays(gm, TWO), view().gm.requests) == (None, "Cole as Bram", [])
    away = view().extras[-1]
    assert gm.run(away.line.format(away.fields[0].picks[0].value), GM).ok
    assert plays(gm, TWO) is None


def test_only_so_many_wait_and_none_past_a_restart(gm):
    for number in range(limits.KNOCKS):
        assert knock(gm, User(f"web:x{number}", "A page", is_invited=False), "Mira").ok
    assert "Too many" in knock(gm, ONE, "Bram").refusal.message
    gm.restart()
    assert gm.refused("/admit") == "Nobody is waiting to be admitted."
