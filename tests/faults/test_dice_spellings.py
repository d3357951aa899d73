"""Other tools' spellings mean what their writers mean, or are refused. Totals are worked out from the rigged faces."""

import json
import re

import pytest
from helpers import run_program

import gm_tools


def rolled(gm, text, faces):
    """The reply to a roll that takes exactly these faces."""
    reply = gm(f"/rig {faces}", text)
    assert [face for roll in reply["rolls"] for face in roll["faces"]] == [*map(int, faces.split())]
    return reply


def totals(reply):
    return [roll["total"] for roll in reply["rolls"]]


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("1-100", "100", 100),
        ("666", "666", 666),
        ("1,000", "1000", 1000),
        ("50-60", "11", 60),
        ("0-9", "1", 0),
        ("6d10 t7", "7 6 10 1 2 8", 3),
        ("2d10 tl3", "3 4", 1),
        ("5d10 t8 f1", "8 9 1 2 10", 2),
        ("3d10 f2 ie10 t8", "10 1 2 8", 0),
        ("3d6 ie6", "6 1 2 6 3", 18),
        ("2d6 ie5 + 1", "5 1 2", 9),
        ("3d6 e", "6 1 2 6", 15),
        ("4d6 ir2", "2 3 4 5 1 6", 18),
        ("4d6 best 3", "1 2 3 4", 9),
        ("4d6 WORST 1", "5 2 3 4", 2),
        ("4d6 k3 +4", "1 2 3 4", 13),
        ("4d6 d1", "1 2 3 4", 9),
        ("1d20+5 eadv", "3 9 17", 22),
        ("1d20 —2", "10", 8),
        ("1d20+5 -adv", "3 9", 14),
        ("1d20+5 +adv", "3 9", 14),
        ("1d20+5 --dis", "3 9", 8),
        ("5+adv", "3 9", 14),
        ("+d20", "3 9", 9),
        ("-d20+1", "3 9", 4),
        ("-1d20", "3", -3),
        ("-d4+1d20", "3 9", 6),
        ("5d10cs>=8x=10", "8 10 3 2 1 7", 2),
        ("2d10cs>=8df1r2", "8 2 1", 0),
        ("2d6r!=5", "5 1 3", 8),
        ("1d6rr!=3", "1 6 3", 3),
        ("2d6cs!=5", "5 1", 1),
        ("1d6!=5", "5 1", 6),
        ("2d6ro<2", "1 2 4", 6),
        ("1d20cs>19", "20", 1),
        ("5d10>=8", "8 10 3 2 7", 2),
        ("3d10>=8f1", "8 10 1", 1),
        ("2d10!10>=8", "10 3 8", 2),
        ("[[3d6]]", "1 2 3", 6),
        ("[[/r 1d6[fire]]] + 2", "4", 6),
        ("4d6s", "4 1 3 2", 10),
    ],
)
def test_a_spelling_has_its_meaning_and_leaves_no_comment(gm, text, faces, total):
    reply = rolled(gm, f"/roll {text}", faces)
    assert totals(reply) == [total]
    assert reply["public"][0].endswith(f"= {total}")


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6ro<2", "1 2 4 1", 5),
        ("1d6r1", "1 1 4", 4),
        ("1d6r1r2", "2 1 4", 4),
        ("1d20cs>19", "19", 19),
        ("1d20cs>19cf<2+5 adv", "2 19", 24),
        ("3d6>3", "3 2 6", 2),
        ("3d6>3f1", "3 1 6", 1),
        ("1d6!>5", "5 2", 7),
        ("{1d6,1d8}>4", "4 3", 1),
        ("3d6cs>=3", "3 2 6", 2),
        ("2d6xcs>3", "3 4", 1),
    ],
)
def test_the_target_roll20_picks_its_dialect(gm, text, faces, total):
    gm("/set target roll20")
    assert totals(rolled(gm, f"/roll {text}", faces)) == [total]


def test_sorting_and_crit_ranges_show(gm):
    assert "(1, 2, 3, 4)" in rolled(gm, "/roll 4d6s", "4 1 3 2")["public"][0]
    assert "(4, 3, 2, 1 dropped)" in rolled(gm, "/roll 4d6sdkh3", "4 1 3 2")["public"][0]
    assert gm("/odds 4d6s")["gm"].startswith("4d6s: mean 14,")
    gm("/set target roll20")
    assert "19 critical" in rolled(gm, "/roll 1d20cs>19", "19")["public"][0]


@pytest.mark.parametrize(
    ("typed", "comment"),
    [
        ("! comment", "comment"),
        ("!strength", "strength"),
        ("— perception", "— perception"),
        ("best friend", "best friend"),
        ("with my +1 sword", "with my +1 sword"),
        ("e.g. this", "e.g. this"),
        ("see p 12", "see p 12"),
        ("# t7 p", "t7 p"),
    ],
)
def test_words_are_still_a_comment(gm, typed, comment):
    assert rolled(gm, f"/roll 2d6 {typed}", "6 1")["public"][0].endswith(f"= 7 ({comment})")


@pytest.mark.parametrize(
    "text",
    [
        *("6d10+1 t7", "6d10 attack t7", "5d10 f1", "3d6+1 e", "4d6 b1", "4d6 ra6", "4d6 r2", "3d6 e6", "4d6 ! kh3"),
        *("2d20 take highest", "4d6 stats drop lowest", "4d6+1 best 3", "1d8 slashing +3 fire", "2d6 damage x2"),
        *("1d20 sneak eadv", "2d6 -adv", "1d20 ~2", "1d20 ½", "-d%", "3d6>15", "{3d6}>=4", "4d6 p 2 goblins"),
    ],
)
def test_what_would_lose_part_of_a_roll_is_refused(gm, text):
    assert not gm.send(f"/roll {text}")["ok"]


@pytest.mark.parametrize("text", ["2+3", "100-1", "3 goblins", "3#goblins", "0d6", "3#4+4"])
def test_a_roll_with_no_dice_is_not_announced(gm, text):
    assert "no dice" in gm.refused(f"/roll {text}")


def test_the_gm_can_still_have_a_sum_worked_out(gm):
    assert gm("/gmroll 2+3")["gm"] == "2 + 3 = 5"


@pytest.mark.parametrize(
    ("line", "choices"),
    [
        ("/roll 3d6>3", ["3d6cs>=3", "3d6cs>=4", "{3d6}cs>=4"]),
        ("/roll 5d10>7", ["5d10cs>=7", "5d10cs>=8"]),
        ("/roll 2d6 x5", ["2d6 * 5", "2d6x5"]),
        ("/roll 2d6+1 x5", ["(2d6+1) * 5"]),
        ("/roll 4d6 r2", ["4d6ro<=2", "4d6ro2"]),
    ],
)
def test_advice_offers_the_roll_that_was_meant(gm, line, choices):
    advice = gm.refused(line)
    for choice in choices:
        assert choice in advice
        gm(f"/roll {choice}")


def test_advice_on_an_amount_keeps_its_scale(gm):
    gm("/play dicejack")
    small, large = re.search(r"Write (\S+) or (\S+)\.", gm.refused("/bet Mira 2.011k")).groups()
    assert "2,011 gp" in gm.told(f"/bet Mira {small}")
    assert "2,011,000 gp" in gm.told(f"/bet Mira {large}")


@pytest.mark.parametrize("start", ["/roll ", "", "/gmroll ", "/dice "])
def test_several_rolls_at_the_prompt(gm, start):
    assert totals(rolled(gm, f"{start}3#1d20+4", "1 10 20")) == [5, 14, 24]
    assert totals(rolled(gm, f"{start}2 4d6kh3", "1 2 3 4 6 6 6 6")) == [9, 18]


@pytest.mark.parametrize(("said", "times"), [("/roll 3#1d20+4", 3), ("roll 6 4d6kh3", 6), ("!r 2#d20 attack", 2)])
def test_several_rolls_from_chat(gm, said, times):
    reply = gm("/purse Mira 5", f"Mira: {said}")
    assert [roll["who"] for roll in reply["rolls"]] == ["Mira"] * times
    assert "\n".join(reply["public"]).count(" = ") == times


def test_several_rolls_have_limits(gm):
    assert len(gm("/roll 20#250d6")["rolls"]) == 20
    assert "1 to 20 rolls" in gm.refused("/roll 21#1d6")
    assert "1 to 20 rolls" in gm.refused("/roll 0#1d6")
    assert "5,000 dice" in gm.refused("/roll 2#2501d6")


def test_several_rolls_from_the_command_line():
    assert run_program("roll", "3#1d1+4").stdout == "1d1 (1) + 4 = 5\n" * 3
    assert totals(json.loads(run_program("roll", "6", "4d1kh3", "--json").stdout)) == [3] * 6


def test_chat_keeps_the_mark_that_explodes(gm):
    assert gm("/purse Mira 5", "Mira: /roll 3d6!")["rolls"][0]["formula"] == "3d6x"


@pytest.mark.parametrize(
    "text", ["4d6 p", "p 4d6", "4d6 P stealth", "4d6 k3 p ! stealth", "3#d20 p", "4d6 p.", "p 2 4d6"]
)
def test_p_makes_a_roll_private(gm, text):
    own = gm("/purse Mira 5", f"/roll {text}")
    assert (own["public"], own["copy"], own["whispers"]) == ([], None, {})
    assert f"= {own['rolls'][0]['total']}" in own["gm"]
    hers = gm(f"Mira: /roll {text}")
    assert (hers["public"], hers["copy"]) == ([], None)
    assert f"= {hers['rolls'][0]['total']}" in hers["whispers"]["Mira"][0]
    assert f"= {hers['rolls'][0]['total']}" in gm("/whispers")["copy"]


@pytest.mark.parametrize("text", ["5000d999999999", "20#250d999999999", "+".join(["d9"] * 300)], ids=lambda t: t[:16])
def test_a_huge_roll_is_a_message_or_two(gm, text):
    reply = gm("/set target ffxiv", "/purse Mira 5", f"Mira: /roll {text}")
    assert 1 <= len(reply["public"]) <= 2
    assert "No more narration" in gm("/next", "/next")["gm"]
    assert all(str(sum(roll["faces"])) in " ".join(reply["public"]) for roll in reply["rolls"])


def test_refusal_is_exported():
    with pytest.raises(gm_tools.Refusal, match="3 rolls"):
        gm_tools.roll("3#1d20")
