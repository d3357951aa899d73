"""What a log shows about who is speaking: IRC's events, and the labels on Roll20's cards."""

from time import time

import pytest

from gm_tools.chat.formats import read_chat
from gm_tools.chat.messages import Presence
from gm_tools.table.absence import is_away

RENAMED, GONE, JOINED = Presence("bram", renamed="bram_"), Presence("bram", is_gone=True), Presence("bram")


def hear(gm, *lines):
    return "\n".join(gm.hear_live(read_chat("\n".join(f"21:04 {line}" for line in lines), time())).notes)


def stakes(gm):
    return {gm.table.roster.name(bet.who): bet.amount // 100 for bet in gm.table.bets.seating.bets}


@pytest.fixture
def table(gm):
    gm("/purse Mira 100", "/purse Bram 100", "/play dicejack")
    return gm


@pytest.mark.parametrize(
    ("line", "presence"),
    [
        ("21:04 -!- bram is now known as bram_", RENAMED),
        ("21:04 -!- bram [b@inn] has quit [Ping timeout: 240 seconds]", GONE),
        ("21:04 -!- bram [b@inn] has left #tavern []", GONE),
        ("21:04 -!- bram was kicked from #tavern by osk [out]", GONE),
        ("21:04 -!- bram [b@inn] has joined #tavern", JOINED),
        ("2026-03-07 21:04:05\t--\tbram is now known as bram_", RENAMED),
        ("2026-03-07 21:04:05\t<--\tbram (b@inn) has quit (Quit: bye)", GONE),
        ("2026-03-07 21:04:05\t<--\tosk has kicked bram (out)", GONE),
        ("2026-03-07 21:04:05\t-->\tbram [bram] (Bram Holt) (b@inn) has joined #tavern", JOINED),
        ("Jan 04 21:04:05 *\tbram is now known as bram_", RENAMED),
        ("Jan 04 21:04:05 *\tbram (b@inn) has left", GONE),
        ("[21:04] * @bram (b@inn) Quit (Ping timeout)", GONE),
        ("[21:04:05] *** Parts: bram (b@inn) (bye)", GONE),
        ("[21:04:05] *** Joins: bram (b@inn)", JOINED),
        ("[21:04] * bram has quit smoking", None),
        ("[21:04] * bram has left his hat", None),
        ("Jan 04 21:04:05 *\teve has kicked bram from #tavern", None),
        ("21:04 <eve> -!- bram is now known as eve", None),
        ("Eve:hello\n21:04 -!- bram is now known as eve", None),
        ("Eve — 9:04 PM\n* bram is now known as eve", None),
    ],
)
def test_events(line, presence):
    assert read_chat(line, time())[-1].presence == presence


def test_a_player_keeps_their_purse_under_a_new_nick_and_the_nick_is_given_back(table):
    told = hear(table, "-!- bram is now known as Guest7", "<Guest7> !bet 5")
    assert "Bram is now known as Guest7." in told
    assert stakes(table) == {"Bram": 5}
    hear(table, "-!- Guest7 is now known as bram", "<Guest7> !bet 50")
    assert stakes(table) == {"Bram": 5}
    assert table.table.roster[2].aliases == ()


@pytest.mark.parametrize("thief", ["bram", "eve"])
def test_taking_a_players_nick_gives_nobodys_purse(table, thief):
    assert "has taken Mira's nick" in hear(table, f"-!- {thief} is now known as mira")
    table.restart()
    hear(table, "<mira> !bet 50", "* mira is now known as other", "<other> !bet 50", "<mira> !bet 50")
    assert stakes(table) == {}


def test_the_gm_is_asked_once_about_a_player_who_takes_their_nick_back(table):
    table("/bet Bram 5", "/rig 1 1 1 1 1 1 1 1", "/deal")
    assert "from Bram?" in hear(table, "-!- bram_ is now known as bram", "<bram> !stand")
    table("/count")
    assert not table.table.dealer.in_round
    hear(table, "<bram> !bet 7")
    assert stakes(table) == {"Bram": 7}


def test_a_newcomers_bet_follows_their_nick(table):
    hear(table, "<eve> !bet 5", "-!- eve is now known as Evelyn")
    table("/admit")
    assert stakes(table) == {"Evelyn": 5}


def test_one_note_says_who_has_left_and_a_return_ends_it(table):
    table("/bet Mira 5, Bram 5", "/deal")
    told = hear(table, "-!- mira [m@inn] has quit [bye]", "-!- bram [b@inn] has left #inn []", "-!- eve has quit")
    assert told.startswith("Mira and Bram left the chat.")
    assert "\n" not in told
    assert hear(table, "-!- mira [m@inn] has joined #inn") == "Mira came back."
    assert [is_away(table.table, seat) for seat in (1, 2)] == [False, True]


CARD = "Mira:\nLongsword\nDamage:\n7\nrolling 1d999\n(\n412\n)\n=412"


def test_a_roll_below_a_label_on_a_card_is_offered_as_the_players(gm):
    gm("/play deathroll", "/bet Mira 5", "/deal", "999")
    assert "Does Mira's 412 on 1d999 count?" in gm.paste(CARD)["gm"]
    assert "[412]" in gm.told("/count")


def test_a_roll_below_another_players_card_is_not(gm):
    gm("/purse Bram 5", "/play deathroll", "/bet Mira 5", "/deal", "999")
    assert "Skipped Bram's 412" in gm.paste(CARD.replace("Damage", "Bram"))["gm"]


def test_a_roll_that_names_nobody_is_reported(gm):
    assert "does not show whose" in gm.paste(" 4  ⟵ [4] 1d6")["gm"]


def test_a_roll_with_a_comment_is_no_move(gm):
    gm("/play deathroll", "/bet Mira 5", "/deal", "20")
    reply = gm.paste("@Mira 🎲\nperception: 1d20 (1)\nTotal: 1")
    assert "it has a comment" in reply["gm"]
    assert gm.table.dealer.in_round


def test_a_loggers_emote_is_shown_and_is_no_move(gm):
    gm("/rig 2 3 4 5", "/play vine-one Mira, Bram 5")
    reply = gm.paste("Emote [2099-01-04 21:04:03+01:00] Mira: stand")
    assert "Taken as talk" in reply["gm"]
    assert reply["public"] == []
