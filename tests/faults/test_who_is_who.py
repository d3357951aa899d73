"""Nobody becomes a player, or another player, by accident."""

from time import time

import pytest

from gm_tools.app.requests import Thrown, User
from gm_tools.chat.formats import read_chat
from gm_tools.chat.messages import HeardRoll
from gm_tools.hosts.live.source import Sender
from gm_tools.table import name_index

DISGUISES = ["Mira\u200d", "M\u0456ra", "Mira\u3164", "\u041cir\u0430", "Mi\u034fra", "Mira\U000e0041"]
LIKENESSES = [*DISGUISES, "Mïra", "MlRA", "Ｍｉｒａ", "𝐌𝐢𝐫𝐚", "Mira_", "Sir Mira", "Mira Stone"]


def players(gm):
    return set(gm("/ledger")["net"]) - {"House"}


def roll(name, face, sides=99):
    return f"Random! {name} rolls a {face} (out of {sides})."


def awaited(reply):
    return [wait["who"] for wait in reply["waiting"]]


def holdings(gm, name):
    return gm(f"/purse {name}")["gm"]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Sir Cole d'Arcy", "Cole"),
        ("Sir Cole d'Arcy", "Sir Cole"),
        ("Sir Cole d'Arcy", "cole d’arcy"),
        ("Madame Sable", "Sable"),
        ("Old Tom", "Tom"),
        ("Dr. Finch", "Finch"),
        ("Éowyn", "Eowyn"),
        ("Lady Éowyn of Rohan", "eowyn"),
        ("Bjørn", "Bjorn"),
        ("Mira Vale", "Mira Vale (Sam)"),
        *(
            ("Mira", typed)
            for typed in ("Mira -", "Mira:", "Mira —", "@Mira", "*Mira*", "Mira.", "- Mira", "Mira\u200d")
        ),
    ],
)
def test_a_short_or_marked_name_is_the_player_with_the_purse(gm, name, typed):
    gm(f"/purse {name} 150gp")
    assert f"{name} cannot pay" in gm.refused(f"/play homunculus {typed} 500gp low")


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Sir Cole d'Arcy", "d'Arcy"),
        ("Mira Vale", "Vale"),
        ("Mira Anne Vale", "Mira Vale"),
        ("Mira Vale", "Vale Mira"),
        ("Mira Vale", "MiraVale"),
        ("Mira Vale", "Mira V."),
        ("Mira Vale", "Mira Vale@Odin"),
        ("Ratcatcher Tom", "Tom"),
        ("Cole", "Sir Cole"),
        ("Sir Cole d'Arcy", "Coel"),
        ("Anne-Marie", "Marie"),
        ("Zoe", "Zoë"),
        ("Roß", "Ross"),
        ("Mira", "Mira's"),
        ("Mira", "Mira +"),
        ("Mira", "M\u0456r\u0430"),
    ],
)
def test_a_typed_likeness_is_asked_about_and_quotes_make_someone_new(gm, name, typed):
    gm(f"/purse {name} 150gp")
    assert f"Did you mean {name}?" in gm.refused(f"/play homunculus {typed} 5gp low")
    gm(f'/purse "{typed}" 5')
    assert players(gm) == {name, typed}
    assert (gm.purse(name), gm.purse(typed)) == (15_000, 500)


def test_a_surname_will_do_where_nobody_new_can_be_meant(gm):
    gm("/purse Mira Vale 7")
    assert holdings(gm, "Vale") == "Mira Vale has 7 gp in the purse."
    gm("/purse Bram Vale 8")
    assert "Mira Vale or Bram Vale" in gm.refused("/cashout Vale")


def test_a_short_name_that_fits_two_is_refused(gm):
    gm("/purse Old Tom 1", "/purse Tom Brand 2", "/purse Éowyn 3", '/purse "Èowyn" 4')
    assert "Old Tom or Tom Brand" in gm.refused("/buyin Tom 5")
    assert "Éowyn or Èowyn" in gm.refused("/buyin Eowyn 5")


def test_two_newcomers_in_one_line_are_not_taken_for_one(gm):
    assert "Old Tom again" in gm.refused("/play vine-one Old Tom, Tom 5")


@pytest.mark.parametrize("arrow", ["->", "→", "=>", ">"])
def test_an_arrow_is_no_part_of_a_name(gm, arrow):
    gm("/purse Mira 10", f"/give Mira {arrow} Bram 5", f"/give Mira {arrow} Bram 1")
    assert (players(gm), gm.purse("Mira")) == ({"Mira", "Bram"}, 400)


@pytest.mark.parametrize("line", ["/give Mira <- Bram 5", "/give Mira ← Bram 5", "/buyin House. 5", "/buyin - 5"])
def test_other_marks_move_no_money_and_make_no_player(gm, line):
    gm("/purse Mira 10", "/purse Bram 10")
    gm.refused(line)


def test_a_new_name_loses_its_stray_marks(gm):
    gm("/play dicejack Cole - 5, Dara: 5, Sam Jr. 5")
    assert players(gm) == {"Cole", "Dara", "Sam Jr."}


@pytest.mark.parametrize(
    ("name", "speaker"),
    [
        ("Tavi", "Tavi Stranger"),
        ("Tavi", "Tavi OrrelOdin"),
        ("Tavi Orrel", "Tavi O."),
        ("Tavi Orrel", "Tavi"),
        ("Sir Cole d'Arcy", "Cole d'Arcy"),
        ("Éowyn", "Eowyn"),
        ("Roß", "Ross"),
        *(("Mira", speaker) for speaker in LIKENESSES),
    ],
)
def test_a_roll_from_a_likeness_waits_for_the_gm(gm, name, speaker):
    gm(f"/purse {name} 100", f"/play 4-5-6 {name}, Bram 5")
    reply = gm.paste(roll(speaker, 3))
    assert f"from {name}?" in reply["gm"]
    assert awaited(reply) == awaited(gm("/skip")) == [name, "Bram"]
    assert f"from {name}?" in gm(roll(speaker, 90))["gm"]
    assert awaited(gm("/count", roll("Bram", 2))) == [name]
    assert f"Counted: {name} 4" in gm(roll(speaker, 4, 6))["gm"]


def test_a_namesake_from_another_world_does_not_roll_for_one_who_has_spoken(gm):
    gm("/play 4-5-6 Tavi Orrel, Bram 5")
    reply = gm.paste(f"Tavi Orrel: good luck\n{roll('Tavi OrrelOdin', 3)}")
    assert "from Tavi Orrel?" in reply["gm"]
    assert awaited(reply) == ["Tavi Orrel", "Bram"]


@pytest.mark.parametrize("speaker", ["Tavi Orrel", "Tavi OrrelShiva"])
def test_a_visitors_namesakes_are_asked_about(gm, speaker):
    gm("/play 4-5-6", "Tavi OrrelOdin: bet 5", "/admit", "/bet Bram 5", "/deal")
    assert "from Tavi Orrel?" in gm(roll(speaker, 3))["gm"]
    assert awaited(gm("/skip", roll("Tavi OrrelOdin", 4))) == ["Bram"]


def test_a_world_given_for_whispers_leaves_the_plain_name_working(gm):
    gm("/play 4-5-6 Tavi Orrel, Bram 5", "/alias Tavi Orrel, Tavi Orrel@Odin")
    assert awaited(gm(roll("Tavi Orrel", 4))) == ["Bram"]


def test_a_followed_log_holds_a_namesakes_choice_and_what_comes_after_it(gm):
    gm("/rig 2 3 4 5", "/play vine-one Tavi, Bram 5")
    assert "from Tavi?" in gm.hear_live(read_chat("Tavi Stranger: stand", time())).notes[-1]
    assert gm.hear_live(read_chat("Bram: stand", time())).public == []
    assert awaited(gm("/skip")) == ["Tavi"]


def test_one_answer_turns_a_stranger_away_for_the_whole_paste(gm):
    gm("/play 4-5-6 Tavi, Bram 5")
    gm.paste("\n".join([roll("Tavi Stranger", 3), roll("Tavi Stranger", 4), roll("Bram", 5)]))
    assert awaited(gm("/skip")) == ["Tavi"]


def test_initials_are_asked_about_again_once_they_fit_two(gm):
    gm("/play 4-5-6 Tavi Orrel, Bram 5", roll("Tavi O.", 90), "/count", roll("Bram", 2), "/purse Tavi Oakes 5")
    assert "Tavi Orrel or Tavi Oakes?" in gm(roll("Tavi O.", 4, 6))["gm"]


def test_the_dealers_namesake_is_asked_about(gm):
    gm("/set dealer Osk Dunmere", "/play deathroll Mira 5")
    assert "from House?" in gm("Random! Osk DunmereOdin rolls a 40.")["gm"]
    assert awaited(gm("/count", roll("Mira", 9, 40))) == ["House"]
    assert "Counted: House 5" in gm(roll("Osk DunmereOdin", 5, 9))["gm"]


@pytest.mark.parametrize("speaker", LIKENESSES)
def test_a_likeness_is_told_no_secret(gm, speaker):
    gm("/purse Mira 77")
    reply = gm(f"{speaker}: purse")
    assert not reply["whispers"]
    assert "looks like Mira" in reply["gm"]


@pytest.mark.parametrize("speaker", LIKENESSES)
def test_admit_warns_of_a_likeness_and_lets_the_others_in(gm, speaker):
    gm("/purse Mira 20", "/play swind")
    assert "looks like Mira" in gm.paste(f"{speaker}: bet 5\nWren: bet 2")["gm"]
    reply = gm("/admit")
    assert "looks like Mira" in reply["gm"]
    assert reply["net"] == {"Mira": 0, "Wren": -200, "House": 0}
    assert "looks like Mira" in gm.refused("/admit")
    assert "looks like Mira" in gm.refused("/admit Mira")
    assert gm("/admit as Mira")["net"]["Mira"] == -500
    assert gm(f"{speaker}: bet 6")["net"]["Mira"] == -600


def test_a_namesake_can_be_admitted_as_someone_new(gm):
    gm("/purse Mira 20", "/play swind", "Mira Stone: bet 5")
    assert gm("/admit Mira Stone as new")["net"] == {"Mira": 0, "Mira Stone": -500, "House": 0}


@pytest.mark.parametrize("speaker", [*DISGUISES, "\u3164"])
def test_a_disguised_name_is_shown_up_and_needs_another_to_play_under(gm, speaker):
    gm("/purse Mira 20", "/play swind", f"{speaker}: bet 5")
    assert "<U+" in gm.refused("/admit as new")
    gm("/admit as Rook")
    assert gm(f"{speaker}: bet 6")["net"] == {"Mira": 0, "Rook": -600, "House": 0}


def test_twins_who_arrive_together_are_not_both_let_in(gm):
    gm("/play swind", "Mira: bet 5", "M\u0456ra: bet 6")
    assert "M<U+0456>ra looks like Mira" in gm("/admit")["gm"]
    assert gm("/admit M<U+0456>ra as Rook")["net"] == {"Mira": -500, "Rook": -600, "House": 0}


def test_the_house_cannot_be_imitated(gm):
    assert "cannot be a player's name" in gm("/play swind", "H\u043euse: bet 5")["gm"]


def test_names_that_differ_stay_two_players_when_the_campaign_is_opened_again(gm):
    names = ["Roß", "Ross", "Mira", "Mira\u200d", "M\u0456ra", "Éowyn", "Eowyn", "Old Tom", "Tom", "Mira -"]
    gm(*(f'/purse "{name}" {amount}' for amount, name in enumerate(names, 1)))
    gm.restart()
    assert [holdings(gm, name) for name in names] == [f"{n} has {i} gp in the purse." for i, n in enumerate(names, 1)]


@pytest.mark.parametrize("name", ["Mira Vale", "Sam"])
def test_a_header_with_character_and_user_finds_the_one_who_fits(gm, name):
    gm(f"/purse {name} 20", "/play swind")
    assert gm.paste("[1/4/2099, 9:04:05 PM] Mira Vale (Sam)\nbet 5")["net"][name] == -500


def test_another_users_character_of_the_same_name_is_asked_about(gm):
    gm("/purse Mira Vale 20", "/play swind", "Mira Vale (Sam): bet 5")
    reply = gm("Mira Vale (Eve): bet 9")
    assert ("looks like Mira Vale" in reply["gm"], reply["pot"]) == (True, 500)


def test_a_header_that_names_two_players_is_asked_about(gm):
    gm("/play 4-5-6 Mira, Sam 5")
    assert "from Mira or Sam?" in gm.paste("[1/4/2099, 9:04:05 PM] Mira (Sam)\n7\n1d99 = 7 = 7")["gm"]


def test_a_slip_renamed_in_mid_round_plays_on_from_the_real_purse(gm):
    gm("/purse Mira 100", "/rig 10 10 5 5", '/play vine-one "Mria", Bram 5')
    assert "Mira has 95 gp in the purse." in gm("/rename Mria Mira")["gm"]
    gm("stand", "stand")
    assert holdings(gm, "Mira") == "Mira has 105 gp in the purse."
    gm("/undo", "/undo", "/undo")
    assert (players(gm), gm.purse("Mira")) == ({"Mira", "Mria", "Bram"}, 10_000)


def test_a_stake_that_the_real_purse_cannot_cover_stays_on_the_tab(gm):
    gm("/purse Mira 3", "/rig 2 2 5 5", '/play vine-one "Mria", Bram 5')
    assert "0 gp in the purse, -2 gp on the tab" in gm("/rename Mria Mira")["gm"]


def test_a_slips_bet_for_the_next_round_comes_out_of_the_real_purse(gm):
    gm("/purse Mira 100", "/play swind", '/bet "Mria" 5', "/rename Mria Mira", "/unbet Mira")
    assert holdings(gm, "Mira") == "Mira has 100 gp in the purse."


def test_a_rename_forces_no_fold(gm):
    gm("/purse Mira 10", '/play winds Bram, "Mria" 5', "raise 20")
    assert "20 gp to call" in gm.refused("/rename Mria Mira")
    assert awaited(gm("/buyin Mira 50", "/rename Mria Mira")) == ["Mira"]


def test_a_rename_to_part_of_a_name_is_asked_about(gm):
    gm("/purse Mira Vale 10", '/purse "Mria" 1')
    assert "Did you mean Mira Vale?" in gm.refused("/rename Mria Mira")


def test_an_old_name_is_free_after_a_rename_and_back_after_an_undo(gm):
    gm("/purse Old Tom 5", "/rename Tom Wren")
    assert "Nobody here is called Tom" in gm.refused("/purse Tom")
    gm("/undo")
    assert "Nobody here is called Wren" in gm.refused("/purse Wren")
    assert gm.purse("Tom") == 500


def test_a_look_up_goes_through_no_other_names(gm, monkeypatch):
    gm(*(f'/buyin "Patron {number}" 5' for number in range(30)), "/play 4-5-6 Tavi, Bram 5")
    lines = ("/buyin Wren 5", "/undo", "/purse Nobody", roll("Tavi Stranger", 3), "/skip", roll("Cole", 3))
    for line in lines:
        gm.send(line)
    seen = []
    for form in ("exact", "shapes", "look", "as_typed"):
        real = getattr(name_index, form)
        monkeypatch.setattr(name_index, form, lambda name, real=real: seen.append(name) or real(name))
    for line in lines:
        gm.send(line)
    assert seen
    assert not [name for name in seen if "patron" in name.casefold()]


def test_the_gms_own_roll_is_called_yours(gm):
    assert "Skipped your 9" in gm("Random! You roll a 9.")["gm"]


@pytest.mark.parametrize("likeness", LIKENESSES)
@pytest.mark.parametrize("as_user", [True, False])
def test_a_foundry_user_gets_no_seat_on_a_likeness(gm, likeness, as_user):
    gm("/purse Mira 20", "/play swind")
    user = User("e", likeness, "") if as_user else User("e", "Eve", likeness)
    assert "tie you to Mira" in gm.run("bet 5", user, {"e": user}).refusal.message
    gm(f'/alias "Rook" "{user.name}"')
    assert gm.run("bet 5", user, {"e": user}).ok
    assert gm("/table")["net"] == {"Mira": 0, "Rook": -500, "House": 0}


def test_a_foundry_user_is_told_when_too_few_dice_were_rolled(gm):
    gm("/play 4-5-6 Mira, Bram 5", "90 10")
    user = User("m", "Mira", "")
    reply = gm.hub.answer(Thrown(HeardRoll((6, 6), (4, 5), sum((4, 5)))), Sender(user, {"m": user}))
    assert "2 of 3 dice counted. Roll 1d6 next." in reply.whispers["Mira"][0]
    reply = gm.hub.answer(Thrown(HeardRoll((6,), (6,), sum((6,)))), Sender(user, {"m": user}))
    assert (reply.ok, reply.whispers, [rolled.faces for rolled in reply.rolls]) == (True, {}, [(6,)])
