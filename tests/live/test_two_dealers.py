"""Two bots, two channels or two windows on one campaign."""

from contextlib import closing

import pytest
from discord_dealer.conftest import discord, tavern
from discord_dealer.people import CELLAR, Person
from helpers import Gm
from irc.chatters import CHANNEL, heard
from irc.conftest import do, network, notes, open_table

__all__ = ["discord", "do", "network", "notes", "open_table", "tavern"]
pytestmark = pytest.mark.end_to_end
MIRA = "Mira!mira@home.test"


@pytest.fixture
def quick_turns(monkeypatch):
    monkeypatch.setattr("gm_tools.app.turn_timer.USUAL_SECONDS", 1)


def test_a_second_window_neither_starts_nor_stops_the_irc_dealer_but_is_heard(gm, network, open_table, monkeypatch):
    monkeypatch.setattr("gm_tools.hosts.bots.OTHER_WINDOWS_SECONDS", 0.02)
    open_table(network)
    with closing(Gm(gm.path)) as second:
        second.hub.sources.reopen_hosts()
        assert not second.hub.sources
        assert "Another window" in second.refused("/irc")
        assert "Another window" in second.refused("/irc off")
        second("/bet Zed 7")
    network.wait_for(CHANNEL, "Zed 7 gp")
    assert network.connections == 1


def test_the_campaign_that_a_dealer_has_left_does_not_start_it_again(gm, network, open_table, do):
    first = gm.hub.file.path
    open_table(network)
    do("/campaign new other", "/irc off")
    with closing(Gm(first)) as later:
        later.hub.sources.reopen_hosts()
        assert not later.hub.sources


def test_a_question_on_discord_is_not_answered_on_irc(tavern, network, do):
    tavern.open("blackjack")
    do(f"/irc 127.0.0.1:{network.port} {CHANNEL} plain pace=0")
    network.wait_for(CHANNEL, "pulls up a stool")
    assert "The games here are" in tavern.mira.types("/tavern games")
    tavern.mira.types("/bet 7")
    network.wait_for(CHANNEL, "7 gp")
    assert "The games here are" not in network.told(CHANNEL)


def test_a_lost_irc_network_stops_the_timers_only_for_its_own_players(gm, tavern, network, do, notes, quick_turns):
    tavern.open("blackjack")
    do(f"/irc 127.0.0.1:{network.port} {CHANNEL} plain pace=0")
    network.wait_for(CHANNEL, "pulls up a stool")
    network.join(MIRA)
    network.say(MIRA, "bet 5")
    network.stop()
    heard(notes, "IRC: lost")
    assert gm.hub.sources.cut_off() == {"main"}
    tavern.bram.types("/bet 5")
    do("/unbet Mira", "/rig 10S 9S 10D 7D", "/deal")
    tavern.bram.sees("Time is up")


def test_a_barred_channel_stops_the_timers_at_its_own_table_only(gm, tavern, quick_turns):
    tavern.open("blackjack")
    cyra = Person(tavern.discord, "Cyra", channel=CELLAR)
    cyra.types("/play blackjack")
    cyra.types("/bet 5")
    cyra.sees("In so far: Cyra")
    tavern.mira.types("/bet 5")
    tavern.discord.forbidden.add(CELLAR)
    tavern.at_prompt("/at the-cellar", "/rig 10S 9S 10D 7D", "/deal")
    tavern.is_told("cannot post")
    tavern.at_prompt("/at main", "/rig 10S 9S 10D 7D", "/deal")
    tavern.mira.sees("Time is up")
    assert gm.purse("Cyra") == 95_00
