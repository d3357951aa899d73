from rich.cells import cell_len

from gm_tools.hosts.outbox import Paste
from gm_tools.hosts.terminal.status import fields, fitted
from gm_tools.narration.spans import Span


def status(gm, width=79):
    return fitted(fields(gm.hub), width)


def test_the_line_follows_the_table(gm):
    gm("/play vine-one", "/bet Mira, Bram 5")
    assert status(gm) == " Vine One │ 2 bets in: /deal starts the round │ pot 10 gp"
    gm("/rig 2 3 4 5 6", "/deal")
    assert status(gm) == " Vine One │ Mira: hit / stand │ pot 10 gp │ RIGGED"
    gm("/manual", "hit")
    assert "Mira: roll 1d10" in status(gm)


def test_only_a_game_with_a_pot_is_said_to_have_one(gm):
    gm("/play dicejack", "/bet Mira, Bram 5")
    assert status(gm).endswith("│ 10 gp staked")


def test_the_turn_and_what_waits_to_be_sent_survive_a_squeeze(gm):
    gm("/rig 2 3 4 5 6", f"/play vine-one {'龍' * 30}, Bram 5")
    gm.hub.copier.outbox.waiting += [Paste(("one",)), Paste(("two",))]
    gm.hub.copier.outbox.hold_answers({2: [(Span("a secret"),)]})
    assert "2 parts left: Enter copies the next │ /w whispers to Bram" in status(gm, 200)
    assert all(part in status(gm) for part in ("hit/stand", "Enter: 2 more", "/w: 1 unsent", "RIGGED"))
    assert all(cell_len(status(gm, width)) <= width for width in range(1, 200))


def test_what_chat_leaves_to_the_gm_is_shown(gm):
    gm("/play vine-one", "/purse Tavi Orrel 9", "/purse Tavi Brand 9", "Edda: bet 5")
    assert "/admit lets in Edda" in status(gm, 200)
    gm("/bet Tavi Orrel 5", "Tavi: unbet")
    assert "/count NAME or /skip" in status(gm, 40)


def test_a_title_gives_way_only_to_a_shorter_name(gm):
    gm("/play drinking contest")
    assert status(gm, 30) == " Drinking Contest │ /bet"
    gm("/play homunculus wagers")
    assert status(gm, 30) == " homunculus │ /bet"
