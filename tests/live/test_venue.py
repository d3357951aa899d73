"""A venue in Final Fantasy XIV, whose chat comes from a followed log."""

from io import StringIO
from time import time

import pytest
from rich.console import Console

from gm_tools import limits
from gm_tools.chat.formats import read_chat
from gm_tools.hosts.terminal.display import Display


@pytest.fixture(autouse=True)
def venue(gm):
    gm(
        "/set target ffxiv",
        "/set theme terse",
        "/set dealer Lyse Hart",
        "/buyin Mira Vale 100",
        "/buyin Tavi Orrel 100",
    )


def logged(gm, *lines):
    return gm.hear_live(read_chat("\n".join(lines), time()))


def pasted(gm, copy):
    return logged(gm, f"(Lyse Hart) {copy}")


def rolls(who, face, sides):
    return f"Random! {who} {'roll' if who == 'You' else 'rolls'} a {face} (out of {sides})."


def shown_of_the_copy(gm, reply):
    rows = Display(Console(file=StringIO(), width=200)).copied(reply, True, gm.hub.copier.outbox)
    return "".join(segment.text for row in rows for segment in row)


def test_a_visitors_roll_counts_for_the_player_of_that_name_and_gives_tells_their_world(gm):
    gm("/play 4-5-6 Mira, Tavi 5")
    reply = logged(gm, f"[21:04] {rolls('Mira Vale [Shiva]', 4, 99)}")
    assert "Counted: Mira Vale 4." in reply.notes
    logged(gm, "(Mira ValeShiva) !balance")
    assert gm("/w")["copy"].startswith("/tell Mira Vale@Shiva ")
    assert "from Mira Vale?" in logged(gm, rolls("Tavi Orrel", 3, 99), rolls("Mira Vale [Odin]", 4, 6)).notes[-1]


def test_a_visitor_who_has_bought_in_bets_without_being_admitted(gm):
    gm("/play dicejack")
    assert "Counted: Mira Vale 5 pls." in logged(gm, "(Mira ValeShiva) 5 pls").notes


@pytest.mark.parametrize("name", ["Mira Vale", "Ann Dee"])
def test_a_player_who_was_shown_without_a_world_has_no_visitor_bet_for_them(gm, name):
    gm("/play dicejack")
    logged(gm, "(Mira Vale) evening all", "(Ann Dee) bet 5")
    gm("/admit")
    gm.restart()
    assert f"{name}@Odin looks like {name}" in " ".join(logged(gm, f"({name}Odin) bet 9").notes)


def test_narration_needs_no_paste_until_a_patron_is_asked(gm):
    pasted(gm, gm("/play dicejack rolls=manual Mira, Tavi 5")["copy"])
    own_die = logged(gm, rolls("You", 7, 10))
    assert "no need to paste yet" in shown_of_the_copy(gm, own_die)
    hand = logged(gm, rolls("You", 5, 10), rolls("You", 6, 10))
    assert hand.copy == f"{own_die.public[0]} {hand.public[0]}"
    assert "✓ copied" in shown_of_the_copy(gm, hand)


def test_a_question_that_was_answered_before_the_paste_is_left_out(gm):
    pasted(gm, gm("/play deathroll rolls=manual start=100 Mira, Tavi 5")["copy"])
    assert logged(gm, rolls("You", 80, 100)).copy.endswith("/random 80")
    copy = logged(gm, rolls("Mira Vale", 30, 80)).copy
    assert "[80]" in copy and "[30]" in copy
    assert copy.count("/random") == 1 and copy.endswith("/random 30")


def test_a_patron_whom_no_tell_can_reach_hears_aloud_only_what_is_no_secret(gm):
    gm("/play homunculus")
    reply = logged(gm, "(Mira Vale) bet 5")
    assert "Mira Vale, that bet is not taken. On which wager?" in reply.copy and not reply.secrets
    reply = logged(gm, "(Tavi Orrel) bet 101 low")
    assert reply.secrets and not reply.public


def test_the_settling_says_what_to_trade(gm):
    gm("/rig 6 6 5", "/play homunculus Ann 4 high, Rex 4 low")
    assert "Ann: hand over 2 gp.\nRex: collect 4 gp." in gm("/settle")["gm"]


def test_a_watched_copy_that_is_too_long_is_refused_only_if_it_is_chat(gm):
    assert not gm.hear_copy("x" * (limits.WATCHED_CHARACTERS + 1)).is_news
    chat = "Mira Vale: hi\n" * (limits.WATCHED_CHARACTERS // 10)
    assert "Copy only the latest chat" in gm.hear_copy(chat).refusal.message
