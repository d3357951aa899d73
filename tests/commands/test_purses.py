def test_a_stake_leaves_the_purse_when_it_is_bet(gm):
    gm("/purse Mira 10", "/play homunculus", "/bet Mira 8 low")
    assert gm.purse("Mira") == 200
    assert "cannot pay" in gm.refused("/bet Mira 3 high")
    assert "cannot pay" in gm.refused("/give Mira House 3")
    gm("/bet Mira 10 low")
    assert gm.purse("Mira") == 0


def test_a_tab_goes_below_zero(gm):
    gm("/rig 6 6 5", "/play homunculus Mira 7gp 5sp low")
    assert "-7 gp 5 sp on the tab" in gm("/purse Mira")["gm"]
    assert "Collect 7 gp 5 sp from Mira" in gm("/cashout Mira")["gm"]


def test_buy_in_and_cash_out_are_not_winnings(gm):
    gm("/set currency gil", "/buyin Mira, Bram 50k", "/rig 6 6 5", "/play homunculus Mira 10k high")
    reply = gm("/cashout Mira")
    assert "Hand Mira 55,000 gil" in reply["gm"]
    assert reply["net"] == {"Mira": 5000, "Bram": 0, "House": -5000}
    assert gm.purse("Mira") == 0
    assert "fixed once there is money" in gm.refused("/set currency gp")


def test_rename_merges_two_players(gm):
    gm("/purse Mira 10", '/purse "Mria" 3', "/rig 6 6 5", "/play homunculus Mria 2 high")
    assert gm("/rename Mria Mira")["net"] == {"Mira": 100, "House": -100}
    assert gm.purse("Mira") == 1400
    assert "3 gp from House to Mira" in gm("/history")["gm"]


def test_an_alias_stands_for_its_player(gm):
    gm("/purse Mira 10", "/alias Mira xX_slayer", "/buyin XX_SLAYER 5")
    assert gm.purse("Mira") == 1500


def test_the_ledger_lists_everyone(gm):
    gm("/purse Mira 10", "/rig 6 6 5", "/play homunculus Mira 2 high, Bram 4 low")
    rows = [" ".join(row.split()) for row in gm("/ledger")["gm"].split("\n")[1:]]
    assert rows == ["Mira 11 gp - +1 gp +1 gp", "Bram - -4 gp -4 gp -4 gp", "House - - +3 gp +3 gp"]


def test_a_gift_from_nobody_shows_how_the_house_gives(gm):
    gm("/purse Mira 1")
    assert "/give House Mira 5" in gm.refused("/give Mira 5")
