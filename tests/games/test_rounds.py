"""Rounds worked out by hand from the rules. Each net is in copper."""

import pytest

ROUNDS = {
    "vine one: higher total": ("rig 10 9 10 8; play vine-one Mira, Bram 5; stand; stand", 500, -500),
    "vine one: a 1 counts 11": ("rig 1 9 10 9; play vine-one Mira, Bram 5; stand; stand", 500, -500),
    "vine one: last one in": ("rig 10 9 2 2 3; play vine-one Mira, Bram 5; hit", -500, 500),
    "vine one: 21 stands and ties": ("rig 1 10 10 1; play vine-one Mira, Bram 5", 0, 0),
    "vine one: a d10 is a hit": ("rig 10 5 10 9 6; play vine-one Mira, Bram 5; dice 10; stand", 500, -500),
    "vine one: odd coin": ("rig 9 9 9 9 2 2; play vine-one Mira, Bram, Cole 1cp; s; s; s", 1, 0, -1),
    "wagers: sailor twice": ("rig 4 4 1; play tides Mira 2 sailor 4, Bram 2 sailor 1", 300, 200),
    "wagers: a triple is no tide": ("rig 2 2 2; play tides Mira 2 low, Bram 2 sirens", -200, 600),
    "wagers: 10 is no tide": ("rig 2 3 5; play tides Mira 2 low, Bram 2 high", -200, -200),
    "wagers: rounded down": ("rig 6 5 1; play tides Mira 3cp high", 1),
    "deathroll: alone, the 1 wins": ("play deathroll Mira 5; 0 40 1", 500),
    "deathroll: the House adds the average": ("play deathroll Mira 1cp, Bram 4cp; 1 7 1", 6, -4),
    "deathroll: the House can win": ("play deathroll Mira 5, Bram 5; 9 1 9 1", -500, -500),
    "4-5-6: outright": ("play 4-5-6 Mira, Bram 5; 10 90 6 4 5", -500, 500),
    "4-5-6: a pair scores its odd die": ("play 4-5-6 Mira, Bram 5; 90 10 6 6 2 1 1 5", -500, 500),
    "4-5-6: triples beat pairs": ("play 4-5-6 Mira, Bram 5; 90 10 1 1 1 5 5 6", 500, -500),
    "4-5-6: three misses": ("play 4-5-6 Mira, Bram 5; 90 10 1 2 4 1 2 5 1 2 6", -500, 500),
    "4-5-6: tied order, tied best": ("play 4-5-6 Mira, Bram 5; 7 7 1 2 2 2 3 4 4 3 3 2 1", 500, -500),
    "4-5-6: ties split": ("play 4-5-6 ties=split Mira, Bram 5; 9 7 2 2 3 4 4 3", 0, 0),
}


@pytest.mark.parametrize("name", ROUNDS)
def test_round(gm, name):
    lines, *nets = ROUNDS[name]
    reply = gm(*lines.split("; "))
    assert [*reply["net"].values()] == [*nets, -sum(nets)]
    assert (reply["waiting"], reply["pot"]) == ([], 0)


def test_unequal_antes_are_refused_at_the_deal(gm):
    gm("/play vine-one", "/bet Mira 5, Bram 4")
    assert "must be equal" in gm.refused("/deal")


def test_abort_returns_every_coin(gm):
    reply = gm("/play deathroll Mira 5, Bram 9", "1", "/abort")
    assert (set(reply["net"].values()), reply["pot"], reply["waiting"]) == ({0}, 0, [])
