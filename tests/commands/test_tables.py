"""Several tables over one ledger. Nets are in copper."""

import pytest


@pytest.fixture
def split_party(gm):
    """Mira has 19 and Bram 12 at main. Cole has 4 and Dara 20 in the cellar, where the GM is."""
    gm("/rig 10 9 6 6", "/play vine one Mira, Bram 5", "/at Cellar", "/rig 2 2 10 10", "/play vine one Cole, Dara 2")
    return gm


def turn(reply):
    return reply["table"], [wait["who"] for wait in reply["waiting"]]


def test_a_campaign_starts_with_one_table_and_says_nothing_of_it(gm):
    reply = gm("/play swind")
    assert reply["table"] == "main" and "main" not in "".join(reply["public"]) + reply["gm"]


def test_lines_act_at_the_gms_table(split_party):
    assert turn(split_party("stand")) == ("Cellar", ["Dara"])
    assert turn(reply := split_party("/at MAIN")) == ("main", ["Mira"])
    assert reply["pot"] == 1400
    assert split_party("stand", "stand")["net"] == {"Mira": 500, "Bram": -500, "Cole": -200, "Dara": -200, "House": 0}


def test_the_list_has_games_players_and_turns(split_party):
    main, cellar = split_party("/tables")["gm"].split("\n")
    assert "Vine One with Mira and Bram; it is Mira's turn" in main and cellar.startswith("* Cellar")


def test_a_players_own_line_goes_to_their_table(split_party):
    reply = split_party.paste("Mira: stand\nCole: stand\nBram: stand")
    assert turn(reply) == ("Cellar", ["Dara"]) and reply["net"]["Mira"] == 500
    told = "\n".join(reply["public"])
    assert told.index("At the table main") < told.index("Mira") < told.index("At the table Cellar") < told.index("Cole")


def test_without_stakes_a_player_bets_at_their_last_table(split_party):
    split_party("/at main", "stand", "stand", "/at cellar", "Mira: bet 3")
    assert "Mira 3 gp" in split_party("/at main", "/table")["gm"]


def test_a_player_has_stakes_at_one_table_at_a_time(split_party):
    assert "main" in split_party.refused("/bet Mira 5")


def test_a_purse_in_a_round_elsewhere_is_not_lowered(split_party):
    assert "in this round" in split_party.refused("/purse Mira 1") or "main" in split_party.refused("/purse Mira 1")


def test_each_table_has_its_own_rig(gm):
    gm("/rig 6 6 6", "/at back")
    assert gm("/rig")["gm"] == "Nothing is rigged."


def test_undo_takes_back_the_latest_step_at_the_gms_table(split_party):
    split_party("/at main", "stand", "/at cellar", "stand", "/at main")
    assert turn(split_party("/undo")) == ("main", ["Mira"])
    assert turn(split_party("/at cellar")) == ("Cellar", ["Dara"])


def test_undo_reverses_the_houses_money_as_a_difference(gm):
    gm("/rig 1 1 2", "/play tides Mira 10 high", "/at back", "/rig 1 1 2", "/play tides Bram 3 high", "/at main")
    assert gm("/undo")["net"] == {"Bram": -300, "House": 300}
    assert "3 gp" in gm("/stats")["gm"] and "13 gp" not in gm("/stats")["gm"]


def test_undo_is_refused_when_a_later_step_elsewhere_touched_the_same_player(gm):
    gm("/purse Mira 10", "/at back", "/play swind", "/bet Mira 5", "/at main")
    why = gm.refused("/undo")
    assert "Mira" in why and "back" in why


def test_close_removes_an_extra_table_and_hands_back_its_bets(gm):
    reply = gm("/at back", "/play swind", "/bet Mira 5", "/close")
    assert (reply["table"], reply["pot"], "back" in gm("/tables")["gm"]) == ("main", 0, False)
    assert gm("/undo")["pot"] == 500


def test_settling_waits_for_every_table(split_party):
    split_party("stand", "stand")
    assert "table main" in split_party.refused("/settle")


def test_a_restart_finds_both_rounds_and_the_gm_where_they_were(split_party):
    split_party.restart()
    assert turn(split_party("/table")) == ("Cellar", ["Cole"])
    assert turn(split_party("/at main")) == ("main", ["Mira"])


def test_a_slip_in_a_tables_name_makes_no_table(split_party):
    assert "Did you mean Cellar?" in split_party.refused("/at celar")


def test_a_player_leaves_the_table_at_which_they_play(split_party):
    reply = split_party("/leave Mira")
    assert reply["table"] == "Cellar" and "main" in reply["public"][0]
    assert turn(split_party("/at main")) == ("main", ["Bram"])


@pytest.mark.parametrize("line", ["/unbet Mira", "/cashout Mira", "/leave Mira"])
def test_a_bet_at_another_table_is_handed_back(gm, line):
    gm("/buyin Mira 20", "/play swind", "/bet Mira 5", "/at Cellar")
    assert "5 gp more staked" in gm("/purse Mira")["gm"]
    reply = gm(line)
    assert (reply["pot"], reply["net"]["Mira"]) == (0, 0)
    assert gm("/undo")["pot"] == 500


def test_at_alone_asks_for_a_table(gm):
    assert "Which table? /tables lists them" in gm.refused("/at")


def test_a_late_reroll_from_another_table_can_be_undone_and_redone_with_a_thing_at_stake(gm):
    gm("/item Mira ring 8", "/rig 2 3 10 9 4", "/play vine one Mira ring, Bram 5", "stand", "stand")
    gm("/bet Mira 1", "/at back")
    reopened = gm("/reroll Mira 2")["items"]
    assert (gm("/undo")["items"], gm("/redo")["items"]) == ({"Bram": ["ring"]}, reopened)
    assert reopened == {"Mira": ["ring"]}
