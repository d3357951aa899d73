import pytest

from gm_tools.games import all_games

WINS = [
    ("dicejack win=2", "rig 10 10 10 8; bet Mira 10; deal; stand", "20 gp"),
    ("dicejack blackjack=3", "rig 5 1 10; bet Mira 10; deal", "30 gp"),
    ("blackjack blackjack=2.2", "rig AS KS 9H 9D; bet Mira 10; deal", "22 gp"),
    ("blackjack five-cards=5", "rig 2S 2H 9H 9D 2D 2C 3S; bet Mira 10; deal; hit; hit; hit", "50 gp"),
    ("swind win=3", "rig 3 4; bet Mira 10; deal", "30 gp"),
    ("homunculus sirens=30", "rig 2 2 2; bet Mira 10 sirens; deal", "300 gp"),
    ("homunculus lone-sailor=2/4/11", "rig 2 2 1; bet Mira 10 sailor 2; deal", "40 gp"),
    ("homunculus low-tide=2.7", "rig 1 2 3; bet Mira 10 low; deal", "27 gp"),
    ("homunculus high-tide=2.7", "rig 4 5 6; bet Mira 10 high; deal", "27 gp"),
    ("single-card exact=24", "rig 7; bet Mira 10 exact 7; deal", "240 gp"),
    ("single-card parity=1.9", "rig 7; bet Mira 10 odd; deal", "19 gp"),
]


@pytest.mark.parametrize(("rule", "lines", "back"), WINS)
def test_a_kept_multiplier_is_on_the_card_and_is_paid(gm, rule, lines, back):
    gm(f"/house {rule}")
    gm.restart()
    assert back in gm.told(f"/play {rule.split()[0]}", "/rules")
    assert f" {back}, " in gm.told(*lines.split("; "))


def test_the_card_spells_out_a_return_in_gil(gm):
    card = gm.told("/set currency gil", "/rules dicejack")
    assert "10,000 gil returns 14,000 gil" in card
    assert "10,000 gil to 200,000 gil" in card


@pytest.mark.parametrize(
    ("currency", "game", "least", "most"),
    [("gil", "dicejack", 10**4, 2 * 10**5), ("gil", "deathroll", 10**4, 10**5), ("gp", "blackjack", 1, 500)],
)
def test_default_limits(gm, currency, game, least, most):
    gm(f"/set currency {currency}", f"/play {game}", f"/bet Mira {least}", f"/bet Mira {most}")
    assert "under the minimum" in gm.refused(f"/bet Mira {least - 1}")
    assert "over the maximum" in gm.refused(f"/bet Mira {most + 1}")


def test_rules_on_play_last_for_that_table_only(gm):
    assert "x3" in gm.told("/house swind win=2", "/play swind win=3", "/rules")
    assert "x2 " in gm.told("/play dicejack", "/play swind", "/rules")
    assert "x2.5" in gm.told("/house swind win=default", "/rules")


def test_rules_are_frozen_at_the_deal(gm):
    gm("/rig 2 2 3", "/play swind Mira 10", "/house swind win=9")
    assert "x2.5" in gm.told("/rules")
    assert gm("double")["net"]["Mira"] == 3000


def test_rake_is_rounded_down(gm):
    reply = gm("/rig 10 9 2 3", "/play vine-one rake=10% Mira, Bram 19cp", "stand", "stand")
    assert reply["net"] == {"Mira": 16, "Bram": -19, "House": 3}


@pytest.mark.parametrize(
    ("line", "choices"),
    [
        ("/play dicejack rake=5%", "It has win, blackjack, soft17, min, max, rolls, wait, cheating and slander"),
        ("/house dicejack soft17=maybe", "hit or stand"),
        ("/house dicejack win=0.5", "from 1 to 1,000"),
        ("/house homunculus lone-sailor=2", "3 multipliers"),
        ("/house vine-one rake=100%", "0% to 99%"),
        ("/house blackjack decks=0", "1 to 8"),
        ("/house swind min=10 max=5", "above the greatest"),
    ],
)
def test_a_senseless_rule_is_refused_with_the_choices(gm, line, choices):
    assert choices in gm.refused(line)


@pytest.mark.parametrize("game", all_games())
def test_every_card_has_the_limits_in_force(gm, game):
    assert "Bets run from 2 gp to 7 gp" in gm.told(f"/play {game} min=2 max=7", "/rules")


def test_the_gms_own_coins(gm):
    gm("/set currency crown/crowns=240 shilling/shillings=12 penny/pence=1", "/rig 6 6 5")
    assert " 1 crown 11 shillings 6 pence, " in gm.told("/play homunculus Mira 1 crown 1 shilling high")


def test_house_all_sets_a_rule_wherever_there_is_one(gm):
    gm("/house all max=7 rake=5%")
    assert "max=7 gp" in gm("/house swind")["gm"]
    assert "rake=5%" in gm("/house dwindle")["gm"]
    assert "No game has a rule tax" in gm.refused("/house all tax=1")
    assert "above the greatest" in gm.refused("/house all min=8")
