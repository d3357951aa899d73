"""Insight, accusations and /peek, and what each user is shown of them."""

import pytest

from gm_tools.app.requests import User
from gm_tools.games import all_games
from gm_tools.narration.spans import plain

USERS = {name: User(name, name, is_gm=name == "GM") for name in ("Mira", "Bram", "Cole", "GM")}
# Mira holds 20 and Bram 5, and it is Mira's turn.
VINE = ("/set theme terse", "/purse Mira 50", "/purse Bram 50", "/rig 10 10 2 3", "/play vine one Mira, Bram 5")


def as_user(gm, name, line):
    return gm.run(line, USERS[name], USERS)


def buttons(gm, name):
    return {button.label: button.line for button in gm.hub.app.view(USERS[name], USERS).buttons}


def read(gm, line):
    reply = gm.run(line)
    assert reply.ok
    assert not reply.public
    (lines,) = reply.secrets.values()
    return " ".join(map(plain, lines))


def test_insight_tells_the_truth_nothing_or_a_lie(gm):
    gm(*VINE, "/skill Mira deception=2", "/loaded Mira high")
    assert read(gm, "/insight Bram Mira roll=12") == "Mira has a strong hand. Mira has loaded dice."
    assert "already" in gm.refused("/insight Bram Mira roll=20")
    gm("/undo")
    assert read(gm, "/insight Bram Mira roll=8") == "You learn nothing of Mira."
    gm("/undo")
    lies = [f"Mira has a {hand} hand. No sign that Mira cheats." for hand in ("weak", "middling")]
    assert read(gm, "/insight Bram Mira roll=7") in lies
    assert read(gm, "/insight Mira Bram roll=10") == "Bram has a weak hand. No sign that Bram cheats."


@pytest.mark.parametrize(("own", "hand"), [("6 6", "strong"), ("1 3", "weak")])
def test_insight_uses_the_others_secrets_and_no_third_players(gm, own, hand):
    gm("/set theme terse", "/purse Mira 50", "/purse Bram 50", "/purse Cole 50")
    for third in ("6 6", "2 4"):
        gm("/rig Mira 6 " + own, "/rig Bram 5 1 2", "/rig Cole 6 " + third, "/play winds of fate Mira, Bram, Cole 5")
        gm("check", "check", "check")
        assert f"Mira holds in secret: {own}." in gm("/peek")["gm"]
        assert read(gm, "/insight Bram Mira roll=20").startswith(f"Mira has a {hand} hand.")
        gm("/abort")


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_insight_and_accusing_work_in_every_game(gm, game):
    wager = next((wager.name for wager in game.wagers if not wager.numbers), "")
    gm("/set theme terse", "/purse Mira 50", "/loaded Mira high")
    gm(f"/play {game.id} rolls=manual Mira 5 {wager}, Bram 5 {wager}")
    assert read(gm, "/insight Bram House roll=20").endswith("No sign that the House cheats.")
    if game.has_runners:
        assert "no hand" in gm.refused("/insight Bram Mira roll=20")
        assert gm("/cheat House 6 roll=1", "/accuse Bram House")["net"]["Mira"] == 0
        return
    assert read(gm, "/insight Bram Mira roll=20").endswith("Mira has loaded dice.")
    reply = gm("/accuse Bram Mira roll=1")
    assert "Proved." in reply["public"][0]
    assert reply["net"]["Mira"] == -500


def test_a_failed_accusation_reads_the_same_guilty_or_not(gm):
    gm(*VINE)
    innocent = gm.told("/accuse Bram Mira roll=15")
    gm("/undo", "/cheat Mira 1 roll=15")
    assert gm.told("/accuse Bram Mira roll=15") == innocent
    assert innocent == "Bram accuses Mira.\nNot proved.\nBram pays Mira 5 gp for slander."
    assert (gm.purse("Mira"), gm.purse("Bram")) == (5000, 4000)
    assert "already" in gm.refused("/accuse Bram Mira roll=20")
    assert "Proved." in gm.told("/undo", "/accuse Bram Mira roll=16")
    assert (gm.purse("Mira"), gm.purse("Bram")) == (4500, 5500)


def test_slander_is_owed_if_it_cannot_be_paid_and_can_be_turned_off(gm):
    gm("/set theme terse", "/purse Bram 7", "/play vine one Mira, Bram 5")
    assert "Bram pays Mira 2 gp for slander.\nBram owes Mira 3 gp" in gm.told("/accuse Bram Mira")
    assert gm.told("/undo", "/house vine one slander=off", "/accuse Bram Mira").endswith("Not proved.")
    assert gm.purse("Bram") == 200


def test_one_who_noticed_needs_no_check_even_after_the_payout(gm):
    gm(*VINE, "/cheat Mira 1 roll=9")
    gm("stand", "stand")
    assert gm.purse("Mira") == 5500
    gm("/accuse Bram Mira roll=1")
    assert (gm.purse("Mira"), gm.purse("Bram")) == (4500, 5500)


def test_a_die_palmed_for_the_next_round_cannot_be_accused_yet(gm):
    gm(*VINE, "stand", "stand", "/bet Mira, Bram 5", "/cheat Mira 10 roll=5")
    assert "not dealt yet" in gm.refused("/accuse Bram Mira")
    assert "not dealt yet" in as_user(gm, "Bram", "accuse Mira").refusal.message
    # A refusal would tell a player who saw nothing that there is something to see.
    gm("/undo", "/cheat Mira 10 roll=20")
    assert "Not proved." in as_user(gm, "Bram", "accuse Mira").public[0]


def test_a_players_rights(gm):
    gm(*VINE)
    assert "Only the GM" in as_user(gm, "Bram", "insight Mira roll=20").refusal.message
    assert "yourself" in as_user(gm, "Bram", "accuse Mira Bram").refusal.message
    assert "Only the GM" in as_user(gm, "Bram", "peek").refusal.message
    assert not gm.paste("Bram: !insight Mira")["whispers"]
    assert not gm.paste("Bram: accuse Mira")["public"]
    assert "Bram accuses Mira." in gm.paste("Bram: !accuse Mira")["public"][0]
    assert [*as_user(gm, "Bram", "insight Mira").whispers] == ["Bram"]


def test_what_was_found_out_can_be_copied_after_the_round_and_a_restart(gm):
    gm(*VINE, "/cheat Mira 1 roll=2", "/insight Bram Mira roll=8", "stand", "stand")
    whisper = "(For Bram only) You see Mira cheat. You learn nothing of Mira."
    assert gm.hub.copier.unsent_whispers() == [gm.table.roster.known("Bram")]
    assert gm("/whispers")["copy"] == whisper
    assert not gm.hub.copier.unsent_whispers()
    gm.restart()
    assert gm("/copy Bram")["copy"] == whisper
    gm("/bet Mira, Bram 5", "/cheat Mira 1 roll=2")
    assert gm.hub.copier.unsent_whispers()


def test_a_whisper_that_is_undone_is_not_owed(gm):
    gm(*VINE, "/cheat Mira 1 roll=2", "/undo")
    assert "no whisper" in gm.refused("/copy Bram")


def test_only_one_who_knows_has_the_accuse_button(gm):
    gm("/skill Bram perception=5", "/rig 10 10 2 3 4 4", "/play vine one Mira, Bram, Cole 5")
    before = {name: gm.hub.app.view(USERS[name], USERS) for name in ("Mira", "Cole")}
    gm("/cheat Mira 1 roll=12")
    assert {name: gm.hub.app.view(USERS[name], USERS) for name in before} == before
    assert as_user(gm, "Bram", buttons(gm, "Bram")["Accuse Mira"]).ok
    assert not buttons(gm, "Bram").keys() & {"Accuse Mira"}


def test_a_false_reading_brings_the_accuse_button_too(gm):
    gm(*VINE, "stand", "stand", "/insight Bram Mira roll=1")
    assert "Accuse Mira" in buttons(gm, "Bram")
    assert "Bram read Mira falsely" in gm("/peek")["gm"]


def test_the_reroll_button_lasts_while_luck_may_be_used(gm):
    gm(*VINE, "/luck Mira 1", "stand")
    assert buttons(gm, "Mira") == {"Reroll (1 left)": "reroll"}
    gm("stand")
    assert "Reroll (1 left)" not in buttons(gm, "Mira")


def test_a_gm_in_foundry_sees_a_try_and_answers_it(gm):
    gm(*VINE)
    assert as_user(gm, "Mira", "cheat 1").ok
    assert "Mira asks to cheat, and would palm 1." in gm.hub.app.view(USERS["GM"], USERS).status
    assert "cheat" not in repr(gm.hub.app.view(USERS["Bram"], USERS).status)
    assert as_user(gm, "GM", buttons(gm, "GM")["Allow Mira"]).ok
    assert "Deny Mira" not in buttons(gm, "GM")
    assert "In this round, Mira palms 1" in gm("/peek")["gm"]


def test_slander_does_not_force_a_fold(gm):
    gm("/set theme terse", "/purse Bram 12", "/play winds of fate Mira, Bram 5", "raise 5")
    assert "Bram owes Mira 5 gp for slander." in gm.told("/accuse Bram Mira")
    assert "Bram calls 5 gp" in gm.told("call")
