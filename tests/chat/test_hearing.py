"""What chat may do, and that it counts once."""

import time

import pytest
from helpers import Gm

from gm_tools import limits
from gm_tools.hosts.reply import Reply
from gm_tools.narration.targets import TARGETS


def rolls(name, *faces, sides=6):
    return [f"Random! {name} rolls a {face} (out of {sides})." for face in faces]


def paste(gm, *lines):
    reply = gm.hear_paste("\n".join(lines))
    assert reply.ok, reply.refusal
    return "\n".join(reply.notes)


def owed(gm):
    return [(wait["who"], wait["roll"]) for wait in gm("/table")["waiting"]]


@pytest.fixture
def bowl(gm):
    """4-5-6, with Mira to throw."""
    gm("/play 4-5-6 Mira, Bram 5", "90 10")
    return gm


@pytest.mark.parametrize("said", ["/hit", "!hit", "h", "HIT", "hit!", "/hit Mira"])
def test_a_whole_message_is_a_command(gm, said):
    gm("/rig 2 3 4 5 6", "/play vine-one Mira, Bram 5")
    assert gm(f"Mira: {said}")["rolls"][0]["faces"] == [6]


@pytest.mark.parametrize(
    "said", ["I'll hit the bar", "that song is a hit", "hit?", "stand back", "bet you can't", "f", "deal"]
)
def test_the_rest_is_talk(gm, said):
    before = gm("/rig 2 3 4 5", "/play vine-one Mira, Bram 5")
    reply = gm(f"Mira: {said}")
    assert (reply["public"], reply["waiting"]) == ([], before["waiting"])
    assert "talk" in reply["gm"]


@pytest.mark.parametrize("speaker", ["Mira", "Bram", "Osk", "House", "You", "GM"])
@pytest.mark.parametrize(
    "said",
    [
        "/rig 6",
        "/undo",
        "/give Bram Mira 1",
        "/purse Mira 999",
        "/abort",
        "/auto",
        "4 5 6",
        "/faces 4",
        "/quit",
        "/ledger",
    ],
)
def test_no_name_has_the_gms_rights(bowl, speaker, said):
    before = bowl("/set dealer Osk", "/history")["gm"]
    reply = bowl(f"{speaker}: {said}")
    assert ("Skipped" in reply["gm"], reply["public"]) == (True, [])
    assert bowl("/history")["gm"] == before


def test_players_act_for_themselves_alone(gm):
    gm("/purse Mira 7", "/purse Bram 9", "/rig 2 3 4 5", "/play vine-one Mira, Bram 5")
    assert "Mira's turn" in gm("Bram: stand")["gm"]
    assert "only use /leave for yourself" in gm("Bram: /leave Mira")["gm"]
    assert "only bet for yourself" in gm("Bram: bet Mira 1")["gm"]
    assert "wait until the round is over" in gm("Bram: mystats")["gm"]
    reply = gm("Bram: purse")
    assert (reply["public"], [*reply["whispers"]]) == ([], ["Bram"])


def test_only_the_right_roller_and_die_count(bowl):
    notes = paste(bowl, *rolls("Bram", 4), *rolls("Mira", 4, sides=20), *rolls("Mira", 9), *rolls("Mira", 5))
    assert owed(bowl) == [("Mira", "2d6")]
    assert "Counted: Mira 5." in notes
    assert "Bram's 4 on 1d6, Mira's 4 on 1d20. Not awaited" in notes


def test_one_undo_takes_back_a_paste_which_is_then_unread(bowl):
    log = ["Bram: good luck", *rolls("Mira", 4, 5, 6)]
    paste(bowl, *log)
    assert "Mira 4, 5, 6" in bowl("/undo")["gm"]
    assert owed(bowl) == [("Mira", "3d6")]
    paste(bowl, *log)
    assert owed(bowl) == []


def test_talk_alone_is_no_step(bowl):
    paste(bowl, "Bram: hello", "Mira: hello")
    assert "Took back: 90 10" in bowl("/undo")["gm"]


@pytest.mark.parametrize("restart", [False, True])
def test_an_overlap_is_not_counted_again_but_a_second_six_is(bowl, restart):
    log = ["Bram: good luck", *rolls("Mira", 6, 6)]
    paste(bowl, *log[:2])
    if restart:
        bowl.restart()
    paste(bowl, "Cole: from before", *log)
    assert "read before" in paste(bowl, *log)
    assert owed(bowl) == [("Mira", "1d6")]


def test_a_roll_that_was_skipped_does_not_count_in_a_later_overlap(bowl):
    log = ["Mira: wait for me", *rolls("Bram", 4, 5, 6)]
    paste(bowl, *log)
    bowl("2 2 3")
    paste(bowl, *log, "Mira: your turn")
    assert owed(bowl) == [("Bram", "3d6")]


@pytest.mark.parametrize(("answer", "left"), [("/count", "3d6"), ("/skip", "1d6")])
def test_the_gm_is_asked_about_an_overlap_that_could_be_chance(bowl, answer, left):
    paste(bowl, *rolls("Mira", 6))
    assert "may have been read before" in paste(bowl, *rolls("Mira", 6, 2))
    assert owed(bowl) == [("Mira", "2d6")]
    assert bowl(answer)["waiting"][0]["roll"] == left


def test_typed_lines_are_always_new(bowl):
    bowl(*rolls("Mira", 6, 6))
    assert owed(bowl) == [("Mira", "1d6")]


def test_rolls_above_our_narration_are_too_early(gm):
    dealt = gm.told("/play 4-5-6 Mira, Bram 5")
    notes = paste(gm, *rolls("Mira", 99, sides=99), f"Osk: {dealt}", *rolls("Bram", 7, sides=99))
    assert "before the table asked" in notes
    assert owed(gm) == [("Mira", "1d99")]


def test_rolls_dated_before_the_wait_are_too_early(bowl):
    def act(seconds_ago, face):
        stamp = time.strftime("%Y-%m-%dT%H:%M:%S.0000000+00:00", time.gmtime(time.time() - seconds_ago))
        return f"00|{stamp}|204A||{rolls('Mira', face)[0]}|0123456789abcdef"

    assert "Counted: Mira 2." in paste(bowl, act(600, 1), act(0, 2))
    assert "Counted: Mira 1." in bowl("/count")["gm"]


def test_our_own_narration_is_never_chat(gm, tmp_path):
    (tmp_path / "sly.toml").write_text('[table]\nask = "{who}: stand"\n')
    told = gm.told(f"/set theme {tmp_path / 'sly.toml'}", "/rig 2 3 4 5", "/play vine-one Mira, Bram 5")
    paste(gm, *told.split("\n"))
    assert gm("/table")["waiting"][0]["who"] == "Mira"


def test_the_dealer_rolls_for_the_house_once_named(gm):
    gm("/play deathroll Mira 5")
    assert "/set dealer Osk Dunmere" in gm("Random! Osk Dunmere rolls a 40.")["gm"]
    gm("/set dealer Osk Dunmere", "/count", *rolls("Mira", 9, sides=40), "Random! You roll a 2 (out of 9).")
    assert owed(gm) == [("Mira", "1d2")]


def test_a_stranger_waits_to_be_admitted(gm):
    gm("/set currency gil", "/play dicejack")
    notes = paste(gm, "Tavi Orrel: bet 10k", "Wren Ash: BET MAX", "Tavi Orrel: bet 20k", "Sly Fox: bet 1")
    assert "/admit" in notes and "Sly Fox's bet of 1 gil is under the minimum" in notes
    assert gm("/table")["net"] == {"House": 0}
    assert gm("/admit wren")["net"] == {"Wren Ash": -200_000, "House": 0}
    reply = gm("/admit")
    assert reply["net"] == {"Wren Ash": -200_000, "Tavi Orrel": -20_000, "House": 0}


def test_a_name_that_fits_two_is_asked_about(gm):
    gm("/play 4-5-6 Tavi Orrel, Tavi Oakes 5")
    assert "Tavi Orrel or Tavi Oakes?" in paste(gm, *rolls("Tavi O.", 50, sides=99), *rolls("T. Orrel", 7, sides=99))
    assert "Tavi Orrel or Tavi Oakes?" in gm.refused("/count")
    assert gm("/count Tavi Oakes", "/count")["waiting"][0]["who"] == "Tavi Oakes"


def test_a_full_name_is_tied_to_the_first_name_that_the_gm_uses(bowl):
    assert "from Mira?" in paste(bowl, *rolls("Mira Lee", 1))
    assert "Mira Lee now stands for Mira" in bowl("/count")["gm"]
    assert "Nobody here has that name" in paste(bowl, *rolls("Mira Vance", 2))


def test_two_full_names_for_one_first_name_are_asked_about(bowl):
    assert "from Mira?" in paste(bowl, *rolls("Mira Vance", 1), "Mira Lee: hello")
    assert bowl("/skip")["waiting"][0]["roll"] == "3d6"


@pytest.mark.parametrize(
    ("game", "counts"), [("swind rolls=manual Mira 5", True), ("vine-one rolls=manual Mira, Bram 5", False)]
)
def test_a_total_counts_only_where_the_game_needs_no_more(gm, game, counts):
    dice = gm(f"/play {game}")["waiting"][0]["roll"]
    notes = paste(gm, time.strftime("[%m/%d/%Y, %I:%M:%S %p] Mira"), "7", f"{dice} = 7 = 7")
    assert ("Counted" in notes, "1d10+1d10 instead" in notes) == (counts, not counts)


def test_a_copy_that_is_not_chat_leaves_no_trace(bowl):
    assert bowl.hear_copy("Password: swordfish\nTodo: help") == Reply("copied chat")
    assert bowl.table.campaign.storage.db.execute("SELECT count(*) FROM heard").fetchone() == (0,)


def test_a_typed_line_between_pastes_does_not_hide_their_overlap(bowl):
    log = ["Bram: who has the bowl, then?", *rolls("Mira", 6, 2)]
    paste(bowl, *log[:2])
    bowl("Bram: table")
    paste(bowl, *log)
    assert owed(bowl) == [("Mira", "1d6")]


def test_talk_that_is_said_again_hides_no_roll(bowl):
    paste(bowl, *rolls("Mira", 1), "Bram: lol")
    paste(bowl, *rolls("Mira", 2), "Bram: lol")
    assert owed(bowl) == [("Mira", "1d6")]


def test_each_die_that_may_be_old_is_asked_about(bowl):
    paste(bowl, *rolls("Mira", 6, 6))
    paste(bowl, *rolls("Mira", 6, 6))
    assert "may have been read before" in bowl("/skip")["gm"]
    assert "Counted: Mira 6." in bowl("/count")["gm"]
    bowl.refused("/count")


def test_an_open_question_is_not_lost_to_another_paste(bowl):
    log = ["Bram: who has the bowl, then?", *rolls("Mira", 6, 2)]
    paste(bowl, *log[:2])
    paste(bowl, *log[1:])
    assert "Answer this first" in bowl.hear_paste(rolls("Mira", 3)[0]).refusal.message
    assert "Counted: Mira 2." in paste(bowl, *log)


def test_the_gm_is_told_when_a_question_lapses(bowl):
    paste(bowl, *rolls("Mira", 6))
    paste(bowl, *rolls("Mira", 6))
    assert "stays unread" in bowl("2 2")["gm"]


def test_talk_after_an_undone_paste_does_not_hide_it(bowl):
    log = [*rolls("Mira", 6), "Bram: a fine start, that is"]
    paste(bowl, log[0])
    paste(bowl, log[1])
    bowl("/undo")
    assert "Counted: Mira 6." in paste(bowl, *log)


def test_a_roll_that_the_first_copy_missed_is_pointed_out(bowl):
    log = [*rolls("Mira", 4), "Bram: a fine start, that is", *rolls("Mira", 5)]
    paste(bowl, *log[1:])
    assert "Skipped Mira's 4 on 1d6. No earlier paste had that" in paste(bowl, *log)
    assert "Counted: Mira 4." in bowl("/count")["gm"]


def test_a_log_longer_than_what_is_remembered_is_read_once(bowl):
    log = [*rolls("Mira", 4), *(f"Bram: {number} bottles" for number in range(3_000))]
    paste(bowl, *log)
    paste(bowl, *log, *rolls("Mira", 4))
    assert owed(bowl) == [("Mira", "1d6")]


def test_a_roll_that_is_cut_in_its_number_waits_for_the_next_copy(gm):
    gm("/play deathroll Mira 5")
    assert "in the middle" in paste(gm, "Random! You roll a 41")
    assert "Counted: House 412." in paste(gm, "Random! You roll a 412.")


def test_one_player_cannot_flood_the_narration(bowl):
    reply = bowl.hear_paste("\n".join(["Bram: /roll 1d20"] * 500 + rolls("Mira", 4)))
    assert len(reply.rolls) == limits.ASIDES + 1


@pytest.mark.parametrize("line", ["roll 1d20 [fire]", "roll 1d20[fire:cold]", "r 1d6 (ouch!)", "purse Éowyn 5"])
def test_a_command_with_signs_of_chat_is_still_the_gms(gm, line):
    gm("/purse Mira 5", line)
    assert line in gm("/undo")["gm"]


def test_a_player_named_like_a_command_has_no_gms_rights(gm):
    gm('/purse "Roll Tide" 5')
    assert "talk" in gm("Roll Tide: 1d20 is my favourite")["gm"]


@pytest.mark.parametrize("line", ["stand.", "/stand!", "Stand!!"])
def test_the_gms_word_may_end_in_a_stop(gm, line):
    gm("/rig 2 3 4 5", "/play vine-one Mira, Bram 5")
    assert gm(line)["waiting"][0]["who"] == "Bram"


def test_the_bets_for_this_round_are_not_taken_for_the_next(bowl):
    assert "before the table asked" in paste(bowl, "Mira: bet 5", *rolls("Mira", 4), "Bram: bet 2")
    assert bowl("/table")["net"] == {"Mira": -500, "Bram": -700, "House": 0}


def test_naming_the_dealer_and_counting_leaves_older_rolls_out(gm):
    dealt = gm.told("/play deathroll Mira 5")
    paste(gm, "Random! Osk rolls a 7.", f"Osk: {dealt}", "Random! Osk rolls a 40.")
    assert "Counted: House 40." in gm("/set dealer Osk", "/count")["gm"]


def test_a_namesake_cannot_get_the_whispers_by_asking_a_question(gm):
    gm("/purse Mira 9", "Mira Vance: table")
    assert "Vance" not in gm("Mira: purse")["whispers"]["Mira"][0]


@pytest.mark.parametrize("target", TARGETS)
def test_our_narration_of_the_deal_is_found_as_each_platform_shows_it(tmp_path, target):
    gm = Gm(tmp_path / "test.db", target=target)
    shown = gm.told("/play 4-5-6 Mira, Bram 5").replace("**", "").removeprefix("/ooc ")
    assert "before the table asked" in paste(gm, *rolls("Mira", 99, sides=99), f"Osk: {shown}")


def test_a_namesake_spends_nothing_without_the_gms_word(gm):
    gm("/purse Mira 20", "/rig 2 2", "/play swind")
    assert gm("Mira Stone: bet 20", "Mira Lee: bet 5")["pot"] == 0
    assert "/admit takes them" in gm.refused("/deal")
    assert "Mira Lee looks like Mira" in gm.refused("/admit")
    assert gm("/admit Mira Lee as Mira", "/admit none")["net"] == {"Mira": -500, "House": 0}


def test_a_namesakes_choice_is_asked_about(gm):
    gm("/rig 2 2", "/play swind Mira 5")
    assert "from Mira?" in gm("Mira Stone: double")["gm"]
    assert gm("/skip")["pot"] == 500


def test_a_realm_after_a_name(gm):
    gm("/play 4-5-6 Korrava, Bram 5")
    assert "Counted: Korrava 42" in gm("Korrava-Silvermoon rolls 42 (1-99)", "/count")["gm"]


def test_a_die_that_was_refused_counts_once_it_is_awaited(gm):
    gm("/play deathroll", "/bet Mira 5", "/deal")
    rolls = ("Mira rolls 3 (1-50)", "Mira rolls 4 (1-60)", "Random! You roll a 50.", "Mira rolls 7 (1-50)")
    told = gm.paste("\n".join(rolls))["gm"]
    assert "Skipped Mira's 3 on 1d50, Mira's 4 on 1d60. Not awaited" in told
    assert "Mira 7." in told
