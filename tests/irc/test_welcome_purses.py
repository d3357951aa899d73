"""A guest's new nick is not worth a new purse. The welcome purse is 100 gp, and so a fresh start is 10 gp."""

import pytest
from irc.chatters import CHANNEL, until

MIRA = "Mira!~mira@home.test"


@pytest.fixture
def bet(gm, network, open_table):
    """Has someone join and bet 5 gp. Gives the gold that they had for it, or None if they got no seat."""
    open_table(network)

    def bet(source, account="0"):
        network.join(source, account)
        network.say(source, "bet 5")
        seat = gm.table.roster.exactly(source.partition("!")[0])
        return seat and gm.table.roster[seat].purse // 100 + 5

    return bet


@pytest.fixture
def lose(network, do):
    def lose(source):
        do("/rig 10H 7H 10S 8S", "/deal")
        network.say(source, "stand")
        network.quit(source)

    return lose


def test_a_new_nick_gets_only_a_fresh_start_and_the_old_one_has_its_purse(gm, network, bet, lose):
    assert bet(MIRA) == 100
    lose(MIRA)
    assert bet("Zed!~mira@home.test") == 10
    network.wait_for("Zed", "take the nick mira again")
    network.send(":Zed!~mira@home.test NICK Mira")
    network.say(MIRA, "!purse")
    network.wait_for("Mira", "Mira has 95 gp")


def test_nicks_that_are_here_together_share_the_wait_for_a_fresh_start(gm, network, bet, monkeypatch):
    assert [bet(f"{nick}!~mira@home.test") for nick in ("Mira", "Zed", "Yan")] == [100, 10, None]
    network.wait_for("Yan", "Bet again in 10 minutes")
    monkeypatch.setattr("gm_tools.table.fresh_starts.MINUTES_BETWEEN", 0)
    network.say("Yan!~mira@home.test", "bet 5")
    assert gm.purse("Yan") == 5_00


def test_a_restart_does_not_bring_a_new_purse(gm, network, bet, lose, do):
    bet(MIRA)
    lose(MIRA)
    gm.restart()
    network.sent.clear()
    do("/irc")
    until(lambda: "stool" in network.told(CHANNEL))
    assert bet("Zed!~mira@home.test") == 10


def test_a_household_and_anyone_with_an_account_are_welcomed(bet):
    assert [bet(f"{nick}!~{nick}@home.test") for nick in ("Mira", "Bram", "Cole", "Dara")] == [100] * 4
    assert bet("Eno!~Mira@home.test", "Eno") == 100


@pytest.mark.parametrize(("mark", "third"), [("~", 10), ("", 100)])
def test_user_names_that_anyone_can_choose_count_until_two_have_lost_and_left(bet, lose, do, mark, third):
    for nick in ("Mira", "Bram"):
        source = f"{nick}!{mark}{nick}@home.test"
        assert bet(source) == 100
        lose(source)
    assert bet(f"Cole!{mark}cole@home.test") == third
    assert bet("Dara!~dara@inn.test") == 100
    do("/unbet all", "/settle")
    assert bet(f"Eno!{mark}eno@home.test") == 100
