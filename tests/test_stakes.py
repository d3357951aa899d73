"""Side bets, things as stakes, and loans. Amounts in replies are in copper, so 5 gp is 500."""

import csv

import pytest

DAGGER = '/item Mira "Moon dagger" 20'
# Vine One: Mira stands on 12 and Bram on 17. A reroll of her 2 takes the next rigged face.
MIRA_LOSES = ("/rig 10 2 9 8", "/deal", "stand", "stand")
MIRA_WINS = ("/rig 10 9 9 8", "/deal", "stand", "stand")


def purses(gm, *names):
    return [gm.purse(name) for name in names]


@pytest.fixture
def dagger_staked(gm):
    gm(DAGGER, "/purse Mira 0", "/purse Bram 50", "/play vine one", "/bet Mira dagger, Bram 5")
    return gm


@pytest.fixture
def dagger_lost(dagger_staked):
    dagger_staked(*MIRA_LOSES)
    return dagger_staked


def test_a_side_bet_returns_the_players_multiple_rounded_down(gm):
    gm("/play vine one rake=10%", "/bet Mira 5, Bram 5, Cole 7cp on Mira, Dara 5 on Bram")
    reply = gm(*MIRA_WINS)
    # Mira gets 900 back for 500, so 7 returns 12.6.
    assert reply["net"] == {"Mira": 400, "Bram": -500, "Cole": 5, "Dara": -500, "House": 595}
    assert "won 1 of 1 round" in gm("/mystats Cole")["gm"]


def test_a_side_bet_follows_all_of_a_players_wagers(gm):
    gm("/play homunculus", "/bet Mira 5 low, Mira 5 high, Cole 4 on Mira")
    net = gm("/rig 1 2 4", "/deal", "/auto" if gm.table.dealer.in_round else "/table")["net"]
    assert net["Cole"] == 400 * (1000 + net["Mira"]) // 1000 - 400


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/bet Cole 6 on Mira", "at most their own bet of 5 gp"),
        ("/bet Bram 2 on Mira", "not playing"),
        ("/bet Cole 2 on Dara", "Dara has no bet"),
        ("/bet Dara 5", "has a side bet"),
        ("/bet Cole 0 on Mira", "above zero"),
    ],
)
def test_bad_side_bets_are_refused(gm, line, cause):
    gm("/play vine one", "/bet Mira 5, Bram 5, Dara 1 on Bram")
    assert cause in gm.refused(line)


def test_a_side_bet_follows_the_players_bet_down(gm):
    gm("/play vine one", "/bet Mira 5, Bram 5, Cole max on Mira")
    assert gm("/bet Mira 3")["net"]["Cole"] == -300
    assert gm("/leave Mira")["net"]["Cole"] == 0


def test_again_repeats_a_side_bet_and_all_leaves_its_backer_out(gm):
    gm("/play vine one", "/bet Mira 5, Bram 5, Cole 2 on Mira", *MIRA_WINS)
    assert gm("/rig 2 3 4 5", "/again")["pot"] == 1200
    assert "side bet" in gm.refused("/cashout Cole")
    assert "one at a time" in (gm("/at back", "/play vine one") and gm.refused("/bet Cole 1"))
    assert gm("/at main", "/abort")["net"]["Cole"] == 200
    assert gm("/bet all 1")["pot"] == 200


def test_a_players_rebet_repeats_nobody_elses_side_bet(gm):
    gm("/play vine one", "/bet Mira 5, Bram 5, Cole 2 on Mira, Dara 1 on Mira", *MIRA_WINS)
    assert gm("Mira: !rebet")["pot"] == 500
    assert gm("Cole: !rebet")["pot"] == 700


def test_a_side_bet_on_someone_who_is_thrown_out_late_is_lost(gm):
    gm("/play vine one", "/bet Mira 5, Bram 5, Cole 2 on Mira", *MIRA_WINS)
    assert gm("/foul Mira")["net"]["Cole"] == -200
    assert "won 0 of 1 round" in (figures := gm("/mystats Cole")["gm"]) and "Biggest win" not in figures


def test_a_lost_thing_goes_to_the_winner_in_place_of_the_shortfall(dagger_lost):
    gm = dagger_lost
    reply = gm("/ledger")
    assert (reply["items"], reply["debts"]) == ({"Bram": ["Moon dagger"]}, [])
    assert reply["net"] == {"Mira": -500, "Bram": 500, "House": 0}
    assert purses(gm, "Mira", "Bram") == [0, 5000]
    assert "Mira can buy back Moon dagger for 5 gp" in reply["gm"]
    assert "no longer has" in gm.refused("/again")
    assert "Bram does" in gm.refused("/bet Mira dagger")


def test_winnings_repay_the_advance_first(dagger_staked):
    assert dagger_staked(*MIRA_WINS)["items"] == {"Mira": ["Moon dagger"]}
    assert purses(dagger_staked, "Mira", "Bram") == [500, 4500]
    assert "Moon dagger" in dagger_staked.told("/rig 2 3 4 5", "/again")
    assert dagger_staked.purse("Mira") == 500


def test_a_shared_pot_leaves_the_thing_with_the_house(gm):
    gm(DAGGER, "/play vine one", "/bet Bram 5, Cole 5, Mira dagger", "/rig 9 9 9 9 2 3", "/deal", "stand", "stand")
    assert gm("stand")["items"] == {"House": ["Moon dagger"]}


def test_against_the_house_a_thing_is_staked_for_its_whole_worth(gm):
    assert gm(DAGGER, "/purse Mira 1", "/play homunculus", "/bet Mira Moon dagger low")["pot"] == 2000
    assert gm("/unbet Mira")["pot"] == 0
    assert gm.purse("Mira") == 100


def test_the_advance_covers_calls_up_to_the_worth_and_then_the_purse_does(gm):
    gm(DAGGER, "/purse Mira 3", "/purse Bram 50", "/play winds of fate Bram 5, Mira dagger")
    gm.refused("/raise 19")
    gm("/raise 17", "/call")
    assert gm.purse("Mira") == 100
    reply = gm("/abort")
    assert (reply["items"], purses(gm, "Mira", "Bram")) == ({"Mira": ["Moon dagger"]}, [300, 5000])


@pytest.mark.parametrize("line", ["/bet Mira dagger", "/give Mira Bram dagger", "/item Mira dagger off"])
def test_a_staked_thing_is_not_free(dagger_staked, line):
    assert "already staked" in dagger_staked.refused(line)
    dagger_staked("/rig 10 2 9 8", "/deal")
    assert "already staked" in dagger_staked.refused(line)


@pytest.mark.parametrize(
    "line", ["/repay Mira Bram", "/repay Mira Bram 5", "/repay Mira to Bram dagger", "Mira: !repay Bram"]
)
def test_a_thing_is_bought_back_for_the_shortfall(dagger_lost, line):
    assert "purse holds" in dagger_lost.refused("/repay Mira Bram")
    assert "Moon dagger for 5 gp" in dagger_lost.refused("/repay Mira Bram 4")
    assert dagger_lost("/buyin Mira 6", line)["items"] == {"Mira": ["Moon dagger"]}
    assert purses(dagger_lost, "Mira", "Bram") == [100, 5500]


def test_settle_says_what_to_write_and_ends_the_buying_back(dagger_lost):
    gm = dagger_lost
    notes = gm("/lend Bram Mira 10 interest=10%", "/settle")["gm"]
    assert "Mira: the purse holds 10 gp; cross off Moon dagger; owes 11 gp to Bram." in notes
    assert "Bram: the purse holds 40 gp; write in Moon dagger; is owed 11 gp by Mira." in notes
    reply = gm("/repay Mira Bram 5")
    assert (reply["items"], reply["debts"]) == (
        {"Bram": ["Moon dagger"]},
        [{"from": "Mira", "to": "Bram", "amount": 600}],
    )


def test_what_a_cashout_has_said_is_not_said_again(dagger_lost):
    assert "write in Moon dagger" in dagger_lost("/cashout Bram")["gm"]
    notes = dagger_lost("/settle")["gm"]
    assert "write in" not in notes and "cross off Moon dagger" in notes


SINCE = [
    (),
    ("/give Bram Cole dagger",),
    ("/bet Bram dagger",),
    ("/buyin Mira 5", "/repay Mira Bram"),
    ("/item Bram off",),
]


@pytest.mark.parametrize("since", SINCE)
def test_a_late_reroll_brings_the_thing_back_whatever_became_of_it(dagger_lost, since):
    gm = dagger_lost
    gm(*since, "/rig 9", "/reroll Mira 2")
    while (reply := gm("/table"))["waiting"]:
        gm("stand")
    assert (reply["items"], reply["debts"], reply["pot"]) == ({"Mira": ["Moon dagger"]}, [], 0)
    assert purses(gm, "Mira", "Bram") == [1000 if "/buyin Mira 5" in since else 500, 4500]


@pytest.mark.parametrize("since", SINCE)
def test_a_late_reroll_that_changes_nothing_leaves_the_thing_where_it_went(dagger_lost, since):
    gm = dagger_lost
    before = gm(*since, "/rig 3")["items"], purses(gm, "Mira", "Bram")
    gm("/reroll Mira 2")
    while (reply := gm("/table"))["waiting"]:
        gm("stand")
    assert (reply["items"], purses(gm, "Mira", "Bram")) == before


def test_a_round_cannot_change_once_its_thing_has_been_staked_elsewhere(dagger_lost):
    dagger_lost("/at back", "/rig 2 3 4 5", "/play vine one Bram dagger, Cole 5", "/at main")
    assert "staked at the table back" in dagger_lost.refused("/foul Bram")


def test_a_loan_is_no_winnings_and_its_debt_outlives_the_night(gm):
    reply = gm("/lend House Dara 20 interest=10%", "/settle")
    gm.restart()
    assert reply["debts"] == gm("/ledger")["debts"] == [{"from": "Dara", "to": "House", "amount": 2200}]
    assert reply["net"] == {"Dara": 0, "House": 0}
    assert "Dara: add 20 gp; owes 22 gp to the House." in reply["gm"]
    assert "only 22 gp" in gm.refused("/repay Dara House 23")
    assert gm("/repay Dara House")["debts"] == []
    assert "nothing" in gm.refused("/repay Dara House")


@pytest.mark.parametrize(
    "line",
    [
        "/lend",
        "/lend Mira Mira 5",
        "/lend Mira Bram 0",
        "/lend Mira Bram -5",
        "/lend Mira Bram 5 interest=ten",
        "/lend Mira Bram 11",
    ],
)
def test_bad_loans_are_refused(gm, line):
    gm("/purse Mira 10", "/purse Bram 10")
    gm.refused(line)


def test_a_loan_must_not_strand_a_call(gm):
    gm("/purse Mira 30", "/purse Bram 30", "/play winds of fate Mira, Bram 5", "/raise 20")
    assert "20 gp to call" in gm.refused("/lend Bram Cole 6")
    gm("/lend Bram Cole 5", "/call")


def test_players_act_for_themselves_and_only_with_a_mark(gm):
    gm(DAGGER, "/purse Bram 50", "/purse Cole 50", "/play vine one", "/bet Bram 5")
    talk = (
        "Cole: bet 2 on Bram",
        "Mira: bet dagger",
        "Cole: lend Mira 5",
        "Cole: !lend Bram Mira 5",
        "Cole: !bet dagger",
    )
    for line in (*talk, "Cole: !lend Nobody 5", "Cole: !lend Mira 5 interest=10%", "Mira: !give Mira Cole dagger"):
        reply = gm.send(line)
        assert (reply["pot"], reply["debts"], reply["items"]) == (500, [], {"Mira": ["Moon dagger"]}), line
    reply = gm("Cole: !bet 2 on Bram", "Mira: !bet my dagger", "Cole: !lend Mira 5", "Mira: !repay 2 to Cole")
    assert (reply["pot"], reply["debts"]) == (1200, [{"from": "Mira", "to": "Cole", "amount": 300}])


def test_a_merge_pools_things_and_debts(gm):
    gm(DAGGER, '/item Bram "Lute" 3', "/lend Mira Bram 1", "/lend House Mira 2", "/lend House Bram 4")
    reply = gm("/rename Mira, Bram")
    assert reply["items"] == {"Bram": ["Moon dagger", "Lute"]}
    assert reply["debts"] == [{"from": "Bram", "to": "House", "amount": 600}]


def test_the_export_has_things_and_debts_as_text(gm, tmp_path):
    gm('/item Mira "=1+1" 3', "/lend House Mira 2", f"/export {tmp_path / 'night.csv'}")
    mira, house = csv.DictReader((tmp_path / "night.csv").read_text("utf-8-sig").splitlines())
    assert (mira["things"], mira["owes"], house["is owed"]) == ("'=1+1", "2 gp to the House", "2 gp by Mira")


def test_the_coins_cannot_change_under_a_things_worth(gm):
    gm(DAGGER)
    gm.refused("/set currency gil")


def test_a_late_change_that_moves_only_things_is_told(gm):
    gm(DAGGER, '/item Bram "Lute" 20', "/play vine one", "/bet Mira dagger, Bram lute", *MIRA_LOSES)
    reply = gm("/foul Bram")
    assert reply["items"] == {"Mira": ["Moon dagger", "Lute"]}
    assert "Bram loses Lute to Mira" in (told := "\n".join(reply["public"])) and "changes nothing" not in told


def test_a_percentage_without_its_name_is_explained(gm):
    assert "needs interest=" in gm.refused("/lend House Dara 5 10%")


def test_a_newcomers_unmarked_side_bet_is_talk(gm):
    gm("/play vine one", "/bet Mira 5")
    assert "taken as talk" in gm("Sly Fox: bet 2 on Mira")["gm"]
    gm.refused("/admit")
    gm("Sly Fox: !bet 2 on Mira")
    assert gm("/admit")["pot"] == 700


def test_an_npcs_bare_name_before_a_side_bet_is_asked_about(gm):
    gm("/npc Sable 40", "/play vine one")
    assert "Does Sable play" in gm.refused("/bet Mira 5, Sable, Cole 2 on Mira")
    assert gm("/bet Mira 5, Sable 5, Cole, Dara 2 on Mira")["pot"] == 1400


def test_settling_says_aloud_when_the_net_is_not_the_coin_to_write_down(gm):
    gm(DAGGER, "/play vine one", "/bet Mira dagger, Bram 5", *MIRA_LOSES, "/lend House Dara 20")
    told = gm.told("/settle")
    assert "Bram ends the night with Moon dagger, which is counted above as 5 gp." in told
    assert "Bram has no coin to add or take off." in told
    assert "Dara's sheet is +20 gp." in told


def test_a_thing_that_a_late_change_returns_is_told_of(dagger_lost):
    assert "Moon dagger goes back to Mira." in dagger_lost.told("/rig 10", "/reroll Mira 2")


def test_a_game_for_two_turns_a_third_player_to_a_side_bet(gm):
    gm("/play arm wrestling", "/bet Mira, Bram 5")
    assert "seats 2" in gm.refused("/bet Cole 5")
    assert gm("/bet Cole 5 on Mira")["pot"] == 1500
