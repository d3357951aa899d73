import pytest
from screen import eventually

from gm_tools.app.requests import Heard
from gm_tools.chat.messages import Message

SOON = "The deal comes in 10 seconds"


@pytest.fixture
def say(gm, hub):
    gm("/purse Mira 100", "/purse Bram 100", "/play blackjack", "/watch")
    return lambda who, text: hub.submit(Heard([Message(who, text)]), by_itself=True)


def test_the_deal_comes_by_itself_and_can_be_undone(gm, hub, say):
    gm("/play blackjack wait=1", "/rig 10H 9H 10S 8S")
    reply = say("Mira", "bet 5")
    assert "Mira" in reply.copy
    assert "The deal comes in 1 second." in reply.copy
    eventually(lambda: [reply.line for reply in hub.replies], "the timer")
    assert hub.app.table.dealer.in_round
    hub.submit("/undo")
    assert not (hub.app.next_wake() or hub.app.table.dealer.in_round)
    assert "The deal comes" in hub.submit("/bet Bram 5").copy


def test_only_the_first_bet_starts_it(hub, say):
    assert SOON in say("Mira", "bet 5").copy
    assert SOON not in say("Bram", "bet 5").public[0]
    assert hub.app.next_wake()


@pytest.mark.parametrize(
    "line", ["/deal", "/unbet Mira", "/play vine-one", "/play blackjack wait=0", "/campaign new other", "/watch off"]
)
def test_it_is_dropped(hub, say, line):
    say("Mira", "bet 5")
    assert hub.submit(line).ok
    assert not hub.app.next_wake()
    hub.submit("/bet Bram 5")
    assert not hub.app.next_wake()


@pytest.mark.parametrize("line", ["/watch off", "/play blackjack wait=0", "/play vine-one"])
def test_it_needs_a_live_source_and_the_rule(hub, say, line):
    hub.submit(line)
    assert say("Mira", "bet 5").ok
    assert not hub.app.next_wake()


def test_undo_holds_it_until_the_next_command(hub, say):
    say("Mira", "bet 5")
    say("Bram", "bet 5")
    hub.submit("/undo")
    say("Bram", "what happened?")
    say("Bram", "hit")
    hub.submit("/nonsense")
    assert not hub.app.next_wake()
    assert SOON in hub.submit("/table").copy


def test_a_bet_during_a_round_waits_for_its_end(gm, hub, say):
    gm("/rig 10H 7H 10S 9S", "/bet Mira 5", "/deal")
    say("Bram", "bet 5")
    assert not hub.app.next_wake()
    copy = say("Mira", "stand").copy
    assert copy.index("17") < copy.index(SOON)
    assert hub.app.next_wake()


def test_it_outlasts_a_restart(gm, say):
    gm("/play blackjack wait=1", "/rig 10H 9H 10S 8S")
    say("Mira", "bet 5")
    gm.restart()
    gm("/watch")
    eventually(lambda: [gm.hub.app.standing().awaited and "dealt"], "dealt")
