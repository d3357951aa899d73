"""Only a roll that was meant as a move is one, and it counts once."""

import pytest


def faces(reply):
    return [face for roll in reply["rolls"] for face in roll["faces"]]


def deathroll(gm, start):
    """The House is awaited first, and then Mira."""
    gm(f"/play deathroll start={start} rolls=manual", "/bet Mira 5", "/deal")


def table(gm):
    return gm("/table")["gm"]


@pytest.mark.parametrize(
    "text", ["1d10 random encounter", "1d10[encounter]", "1d10 (loot)", "1d10 # loot", "1d10 p", "2#1d10"]
)
def test_a_roll_for_something_else_is_no_choice_at_vine_one(gm, text):
    gm("/rig" + " 2" * 8, "/play vine one Mira, Bram 5")
    before = table(gm)
    gm(f"/roll {text}", f"Mira: /roll {text}")
    assert table(gm) == before
    gm("/roll 1d10")
    assert table(gm) != before


def test_a_roll_with_a_comment_is_not_the_awaited_die(gm):
    gm("/set rolls manual", "/play dwindle Mira, Bram 5")
    before = table(gm)
    reply = gm("/roll 1d100 Grizzle Perception")
    assert "(Grizzle Perception)" in reply["public"][0]
    assert "free roll" in reply["gm"]
    assert table(gm) == before
    gm("/roll 1d100")
    assert table(gm) != before


@pytest.mark.parametrize("text", ["1-500", "500", "[[1d500]]"])
def test_a_range_is_the_awaited_die(gm, text):
    deathroll(gm, 500)
    gm("/rig 77", f"/roll {text}")
    assert "77" in table(gm)


def test_r_and_a_number_may_be_a_raise(gm):
    gm("/play winds Mira, Bram 5")
    assert "/raise 5 or /roll 5" in gm.refused("r 5")


@pytest.mark.parametrize("said", ["random 6", "roll", "dice 6", "/random 6", "!roll", "roll 1d6"])
def test_only_the_real_dice_count_in_final_fantasy(gm, said):
    gm("/set target ffxiv", "/set rolls manual", "/play 4-5-6 Mira Vale, Bram Holt 5", "80 20")
    real = [f"Random! Mira Vale rolls a {face} (out of 6)." for face in (6, 5, 4)]
    reply = gm.paste("\n".join([f"Mira Vale: {said}", *real]))
    assert faces(reply) == [6, 5, 4]
    assert "only real dice count" in reply["gm"]


@pytest.mark.parametrize(
    ("target", "said", "counts"),
    [
        *[(target, "!dice 500", True) for target in ("irc", "plain", "foundry")],
        *[(target, "!dice 500", False) for target in ("ffxiv", "roll20", "discord")],
        *[("irc", said, True) for said in ("roll", "dice 500")],
        *[("plain", said, True) for said in ("/roll", "!1d500", "!roll   1d500")],
        *[("plain", said, False) for said in ("roll", "roll    500", "roll 1-500")],
        ("foundry", "roll 1d500", False),
    ],
)
def test_who_may_ask_for_a_roll_in_chat(gm, target, said, counts):
    gm(f"/set target {target}")
    deathroll(gm, 500)
    gm("500")
    assert len(faces(gm(f"<Mira> {said}"))) == counts


def test_the_gm_can_always_roll_for_a_patron(gm):
    gm("/set target ffxiv")
    deathroll(gm, 500)
    assert gm("500", "/roll")["rolls"][0]["who"] == "Mira"


@pytest.mark.parametrize("line", ["734,512", "/faces 734,512"])
def test_a_number_with_a_comma_is_one_roll(gm, line):
    deathroll(gm, 1_000_000)
    assert faces(gm(line)) == [734_512]
    assert faces(gm("12,345, 1,000")) == [12_345, 1_000]


def test_a_number_too_large_for_the_die_is_not_two_rolls(gm):
    deathroll(gm, 500_000)
    assert "space between" in gm.refused("734,512")
    assert faces(gm("734 512")) == [734, 512]


def test_commas_part_the_faces_of_small_dice(gm):
    deathroll(gm, 999)
    assert faces(gm("734,512")) == [734, 512]
    assert faces(gm("40,5")) == [40, 5]


def test_the_rig_asks_what_a_comma_means(gm):
    assert "734512 or 734 512" in gm.refused("/rig 734,512")
    assert faces(gm("/rig 4,5,6", "/roll 3d6")) == [4, 5, 6]
