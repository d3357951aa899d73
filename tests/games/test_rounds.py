"""Rounds worked out from the rules. Each net is in copper."""

import pytest

from gm_tools.campaign.records import Shoe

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

# Each of these is (faces or cards, what follows /play, the choices, the nets).
RIGGED = {
    "dicejack": {
        "a win": ("10 10 9 8", "Mira 10", "s", 400),
        "a push": ("10 10 8 8", "Mira 10", "stay", 0),
        "a loss": ("10 10 7 8", "Mira 10", "s", -1000),
        "a natural is paid on the spot": ("1 10 1 10 9 10", "Mira, Bram 10", "s", 750, -1000),
        "a bust loses though the House busts": ("10 10 9 5 5 5 6 10", "Mira, Bram 10", "h; s", -1000, 400),
        "a soft 21 stands by itself": ("10 1 5 5 10", "Mira 10", "h", 400),
        "the House hits a soft 17": ("1 10 8 6 2", "Mira 10", "s", -1000),
        "soft17=stand": ("1 10 8 6", "soft17=stand Mira 10", "s", 400),
        "the House stands on a hard 17": ("10 10 8 7", "Mira 10", "s", 400),
        "the House stands on a soft 18": ("1 10 8 7", "Mira 10", "s", 0),
        "a double takes one die": ("10 2 3 2 7", "Mira 10", "double", -2000),
        "half a double, after a hit": ("10 2 3 5 10 7", "Mira 10", "h; double 5", 600),
        "1 and 10 after a split are 21": ("10 1 1 10 10 7", "Mira 10", "split", 800),
        "a double after a split": ("10 5 5 5 2 10 7", "Mira 10", "split; double; s", -200),
    },
    "blackjack": {
        "a win": ("KS 9S KH 8H", "Mira 10", "s; take", 1000),
        "a push": ("KS 8S KH 8H", "Mira 10", "s", 0),
        "a natural, and the House does not draw": ("AS KS 5H 6H", "Mira 10", "take", 1500),
        "two naturals push": ("AS KS AH QH", "Mira 10", "", 0),
        "a bust loses though the House busts": ("KS 6S 2S 3S KH 6H KD KC", "Mira, Bram 10", "h; s; take", -1000, 1000),
        "a hard 21 stands by itself": ("KS 6S KH QH 5S", "Mira 10", "h; take", 1000),
        "a soft 21 may go for Five Cards": ("AS 2S KH QH 8S 2D 2C", "Mira 10", "h; h; h; take", 2000),
        "Five Cards beat 21": ("2S 3S KH 6H 2D 3D 2C 5H", "Mira 10", "h; h; h; take", 2000),
        "a fifth card can bust": ("2S 3S KH 7H 4D 5D KC", "Mira 10", "h; h; h", -1000),
        "a natural beats Five Cards": ("2S 3S AH KH 2D 3D 2C", "Mira 10", "h; h; h", -1000),
        "the House stops at Five Cards": ("KS QS 2H 3H 2D 3D 2C", "Mira 10", "s", -1000),
        "two Five Cards push": ("2S 3S 2H 3H 4S 5S 6S 2D 3D 2C", "Mira 10", "h; h; h", 0),
        "the House stands on a soft 17": ("KS 8S AH 6H", "Mira 10", "s; take", 1000),
        "soft17=hit": ("KS 8S AH 6H 2H", "soft17=hit Mira 10", "s", -1000),
        "A-8 may double": ("AS 8S KH 7H 9S", "Mira 10", "d; take", 2000),
        "a split A-10 is 21, and may double": ("AS AD KH 7H KS KD 9S", "Mira 10", "p; d; s; take", 3000),
        "J and K split, and split again": ("JS KS KH 8H QS 7S 9S 8S", "Mira 10", "p; p; s; s; s; take", 0),
        "a House natural takes every stake": ("5S 5D AH KH 6S 6D KS", "Mira 10", "p; d; s", -3000),
        "two right guesses": ("KS 9S KH 8H 2D 2C", "Mira 10", "s; r; b; take", 4000),
        "a wrong guess spares the stake": ("KS 9S KH 8H 2D 2C", "Mira 10", "s; r; r", 0),
        "losing hands are not subtracted": ("9S 9D KH 8H KS 7S 2H", "Mira 10", "p; s; s; red; take", 1000),
        "guesses=1": ("KS 9S KH 8H 2D", "guesses=1 Mira 10", "s; r", 2000),
        "gamble=off": ("KS 9S KH 8H", "gamble=off Mira 10", "s", 1000),
    },
    "drop-dead": {
        "a 2 spoils the throw": ("2 6 8 8 10 1 1 1 1 1 5 5 5 5 2 2 2 2 2", "Mira, Bram 5", "", -500, 500),
        "the dice that are left score": ("2 2 5 5 9 2 2 2 2 2 10 5", "Mira, Bram 5", "", 500, -500),
        "ties share": ("1 1 1 1 1 1 1 1 1 1" + " 2" * 15, "Mira, Bram, Cole 5", "", 250, 250, -500),
    },
    "homunculus-fight": {
        "9 + 4 hits and 8 + 4 misses": ("5 15 8 9 4 8 9 4", "Mira, Bram 5", "", 500, -500),
        "tied initiative, and a 20 rolls twice": ("7 7 20 4 4", "Mira, Bram 5", "", 500, -500),
        "each attacks the next that stands": ("1 3 2 20 4 4 20 4 4", "Mira, Bram, Cole 5", "", 1000, -500, -500),
    },
    "swind": {
        "7 and 12": ("3 4 6 6", "Mira, Bram 10", "", 1500, 1500),
        "standing loses": ("3 3", "Mira 10", "stand", -1000),
        "doubled to 7 and to 12": ("3 3 1 4 4 4", "Mira, Bram 10", "double; double", 3000, 3000),
        "only one extra die": ("1 1 1", "Mira 10", "double", -2000),
    },
    "single-card": {
        "24": ("24", "Mira 10 exact 24, Bram 10 even, Cole 10 odd", "", 2000, 500, -1000),
        "several wagers": ("7", "Mira 10 exact 8, Mira 2 exact 7, Mira 4 odd", "", -400),
    },
    "dwindle": {
        "all the lowest are out": ("3 3 90", "Mira, Bram, Cole 5", "", -500, -500, 1000),
        "level, nobody is out but they bet": ("9 9 1 2", "Mira, Bram 5", "raise 2; call", -700, 700),
        "the last one in wins at once": ("9 9", "Mira, Bram 5", "raise 2; fold", 500, -500),
        "a raise reopens the betting": (
            "9 9 9 2 1",
            "Mira, Bram, Cole 5",
            "c; raise 1; raise 2; f; c",
            -500,
            1300,
            -800,
        ),
        "the d4's highest share": ("1 " * 18 + "4 3 4", "Mira, Bram, Cole 5", "; ".join("c" * 18), 250, -500, 250),
    },
    "winds-of-fate": {
        "all the same beat a row": ("1 12 1 1 11 10", "Mira, Bram 5", "c; c; c; c", 500, -500),
        "a row in any order beats a pair": ("3 12 1 2 12 11", "Mira, Bram 5", "c; c; c; c", 500, -500),
        "12-1-2 is no row": ("12 1 1 2 1 3", "Mira, Bram 5", "c; c; c; c", -500, 500),
        "the total counts, not the pair": ("6 2 6 1 2 12", "Mira, Bram 5", "c; c; c; c", -500, 500),
        "the total counts, not the high die": ("12 9 1 3 7 5", "Mira, Bram 5", "c; c; c; c", -500, 500),
        "level hands roll until one is ahead": ("5 5 5 1 5 1 7 7 2 3", "Mira, Bram 5", "c; c; c; c", -500, 500),
        "the best hand can fold": ("12 1 12 12 3 7", "Mira, Bram 5", "raise 1; c; c; raise 9; f", -600, 600),
    },
}
ROUNDS |= {
    f"{game}: {name}": (f"rig {rig}; play {game} {bets}; {choices}".rstrip("; "), *nets)
    for game, rounds in RIGGED.items()
    for name, (rig, bets, choices, *nets) in rounds.items()
}


@pytest.mark.parametrize("name", ROUNDS)
def test_round(gm, name):
    lines, *nets = ROUNDS[name]
    reply = gm(*lines.split("; "))
    assert [*reply["net"].values()] == [*nets, -sum(nets)]
    assert (reply["waiting"], reply["pot"]) == ([], 0)
    assert "Rigged next" not in (reply["gm"] or "")


def test_unequal_antes_are_refused_at_the_deal(gm):
    gm("/play vine-one", "/bet Mira 5, Bram 4")
    assert "must be equal" in gm.refused("/deal")


def test_abort_returns_every_coin(gm):
    reply = gm("/play deathroll Mira 5, Bram 9", "1", "/abort")
    assert (set(reply["net"].values()), reply["pot"], reply["waiting"]) == ({0}, 0, [])


@pytest.mark.parametrize(
    ("lines", "options"),
    [
        ("rig 9 4 4 4 4; play dicejack Mira 5; split", "hit stand double"),
        ("rig 4S 4D KH 7H; play blackjack Mira 5", "hit stand split"),
        ("rig 4S 4D KH 7H; play blackjack splits=0 Mira 5", "hit stand"),
        ("rig 5S 7D KH 7H; play blackjack Mira 5", "hit stand"),
        ("rig 2S 3D KH 7H 5S; play blackjack Mira 5; hit", "hit stand"),
        ("rig 5S 6D AH KH; play blackjack Mira 5", "hit stand double"),
    ],
)
def test_what_is_offered(gm, lines, options):
    assert gm(*lines.split("; "))["waiting"][0]["options"] == options.split()


def test_a_dicejack_double_is_from_half_rounded_up_to_all(gm):
    gm("rig 10 5 5 10 7", "play dicejack Mira 5cp")
    assert "3" in gm.refused("double 2cp")
    gm.refused("double 6cp")
    assert gm("double 3cp")["net"]["Mira"] == 11 - 8


def test_a_raise_is_held_to_the_maximum(gm):
    gm("play winds-of-fate max=10 Mira, Bram 5")
    gm.refused("raise 11")
    gm("raise 10")
    gm.refused("check")


def test_the_shoe_is_cut_and_lasts_from_round_to_round(gm):
    gm("play blackjack gamble=off")
    drawn = []
    for _ in range(10):
        reply = gm("bet Mira 5", "deal")
        drawn += reply["rolls"] + (gm("stand")["rolls"] if reply["waiting"] else [])
    shoe = gm.table.campaign.get(Shoe)
    assert sum(shoe.unseen) == 4 * 52 - len(drawn)
    assert 34 <= sum(shoe.unseen) - shoe.left <= 51


def test_a_new_shoe_lacks_the_cards_on_the_table(gm):
    gm("play blackjack decks=1 gamble=off")
    for _ in range(40):
        reply = gm("bet Mira, Bram, Cole 5", "deal")
        drawn = reply["rolls"]
        while reply["waiting"]:
            reply = gm("hit")
            drawn += reply["rolls"]
        assert len({roll["formula"] for roll in drawn}) == len(drawn)


def test_unequal_antes_are_pointed_out_before_the_deal(gm):
    gm("/npc Sable 40", "/play stakes")
    assert "equal" not in gm("/bet Sable", "/bet Mira 5")["gm"]
    assert "The antes must be equal, and they are: Mira 5 gp and Dara 3 gp." in gm("/bet Dara 3")["gm"]
    assert "/deal starts one" in gm.refused("/winner Dara")
    assert "equal" not in gm("/bet Dara 5")["gm"]


def test_unequal_antes_in_chat_are_pointed_out_once(gm):
    gm("/purse Mira 50", "/purse Bram 50", "/purse Cole 50", "/play vine-one")
    told = gm.paste("Mira: bet 5\nBram: bet 7\nCole: bet 5")["gm"]
    assert told.count("must be equal") == 1 and "Mira 5 gp, Bram 7 gp and Cole 5 gp" in told
    assert "equal" not in gm.paste("Cole: bet 6\nBram: bet 6\nMira: bet 6")["gm"]
