"""A full disk and a flood, while the dealer is in the channel."""

import sys
from itertools import count

import pytest
from helpers import COMMAND
from irc.chatters import CHANNEL
from test_faults import ask, no_room, started

from gm_tools.app.requests import Result, Woken
from gm_tools.errors import Refusal

MIRA, PEST = "Mira!mira@home.test", "Pest!pest@far.test"


@pytest.mark.end_to_end
@pytest.mark.skipif(sys.platform != "linux", reason="provoked by Linux's own means")
def test_a_guest_who_changes_nick_while_the_disk_is_full_keeps_their_purse(network):
    network.members[MIRA] = "0"
    with started(*COMMAND, "--json", "--no-copy") as program:
        try:
            for line in ("/set admit all", "/play blackjack wait=600"):
                ask(program, line)
            ask(program, f"/irc 127.0.0.1:{network.port} {CHANNEL} plain pace=0")
            network.wait_for(CHANNEL, "stool")
            network.say(MIRA, "bet 5")
            with no_room(program):
                network.send(f":{MIRA} NICK Mira_afk", ":Mira_afk!mira@home.test NICK Moth")
                network.say("Moth!mira@home.test", "bet 9")
                network.wait_for("Moth", "cannot be done just now")
            network.say("Moth!mira@home.test", "!purse")
            network.wait_for("Moth", "Mira has 495 gp")
        finally:
            program.kill()


def test_a_flood_gets_one_warning_and_costs_nobody_else_their_bet(network, open_table):
    network.members |= {MIRA: "0", PEST: "0"}
    open_table(network)
    network.send(*[f":{PEST} PRIVMSG {CHANNEL} :{text}" for text in ("!table", "bet " + "9" * 400) * 100])
    network.say(MIRA, "bet 5")
    network.wait_for(CHANNEL, "Mira 5 gp")
    network.wait_for("Pest", "Slow down")
    assert network.told("Pest").count("Slow down") == 1
    assert network.told(CHANNEL).count("Bets are open") <= 9


def test_a_flood_in_private_is_not_greeted_as_if_it_were_talk(network, open_table):
    network.members |= {MIRA: "0", PEST: "0"}
    open_table(network)
    for _ in range(12):
        network.say(PEST, "!hit", to="Dealer")
    network.say(MIRA, "hello", to="Dealer")
    network.wait_for("Mira", "Welcome")
    assert network.told("Pest").count("Slow down") == 1
    assert "Welcome" not in network.told("Pest")


def test_a_timer_that_cannot_save_says_so_once_and_acts_when_it_can(gm, network, open_table, do, monkeypatch):
    monkeypatch.setattr("gm_tools.hosts.base_hub.RETRY_SECONDS", 0.01)
    network.members[MIRA] = "0"
    open_table(network)
    do("/rig 10H 7H 10S 8S", "/play blackjack wait=1")
    refusals, tries, handle = [], count(), gm.hub.app.handle
    gm.hub.listeners.append(lambda reply: reply.refusal and refusals.append(reply.refusal.message))

    def on_a_full_disk(request):
        if request.input == Woken() and next(tries) < 3:
            return Result("the timer", Refusal("The disk is full."))
        return handle(request)

    monkeypatch.setattr(gm.hub.app, "handle", on_a_full_disk)
    network.say(MIRA, "bet 5")
    network.wait_for(CHANNEL, "17")
    assert refusals == ["The disk is full."]
