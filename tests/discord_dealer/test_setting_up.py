"""Starting and stopping the dealer, and what goes wrong between it and Discord."""

from contextlib import closing

import pytest
from discord_dealer.fake import BOT, TOKEN
from discord_dealer.people import CELLAR, TAVERN, Person, as_read
from helpers import Gm

pytestmark = pytest.mark.end_to_end


def test_the_first_time_leads_to_the_invitation_and_the_token_is_in_one_private_file(tavern, tmp_path):
    copies = []
    tavern.gm.hub.listeners.append(lambda reply: copies.append(reply.copy))
    tavern.clipboard = "a shopping list"
    assert "3. Type /discord again" in tavern.at_prompt("/discord")
    tavern.clipboard = f" {TOKEN}\r\n"
    tavern.at_prompt("/discord")
    assert f"https://discord.com/oauth2/authorize?client_id={BOT}&" in tavern.is_told("Barkeep is dealing")[0]
    assert tavern.discord.until(lambda: copies[-1]).startswith("https://discord.com/oauth2/")
    assert {"tavern", "bet", "rules", "balance", "play"} <= tavern.discord.commands.keys()
    holders = [path.name for path in tmp_path.rglob("*") if path.is_file() and TOKEN.encode() in path.read_bytes()]
    assert holders == ["discord-token.secret"]
    assert TOKEN not in "".join(tavern.notes)


def test_a_wrong_token_gets_one_line_and_a_new_one_mends_it(tavern):
    tavern.clipboard = TOKEN.replace("opens", "shuts")
    tavern.at_prompt("/discord")
    tavern.is_told("does not take that token")
    tavern.clipboard = TOKEN
    tavern.at_prompt("/discord")
    tavern.is_told("is dealing")
    assert len(tavern.is_told("does not take")) == 1
    assert not [note for note in tavern.notes if "cannot be reached" in note]


def test_a_token_that_is_reset_during_a_round_loses_nothing(tavern):
    tavern.deal("blackjack", "10S 9S 10H 8H 10D 7D")
    tavern.mira.sees("Stand")
    discord = tavern.discord
    discord.token = tavern.clipboard = TOKEN.replace("opens", "fits")
    discord.cut_off(4004)
    tavern.is_told("does not take that token")
    discord.is_down = False
    tavern.at_prompt("/discord")
    tavern.mira.clicks("Stand")
    tavern.mira.sees("Bram, will you")
    assert len(discord.messages) == 1


def test_without_a_network_at_the_start_it_says_so_once_and_keeps_trying(tavern):
    tavern.discord.is_down = True
    tavern.at_prompt("/discord")
    tavern.is_told("cannot be reached")
    tavern.discord.is_down = False
    tavern.is_told("is dealing")
    assert len(tavern.is_told("cannot be reached")) == 1


def test_a_lost_network_gets_one_line_stops_the_timers_and_loses_no_narration(tavern, gm):
    tavern.deal("blackjack", "10S 9S 10H 8H 10D 7D")
    tavern.mira.sees("Stand")
    tavern.discord.cut_off()
    tavern.at_prompt("/stand")
    tavern.is_told("cannot be reached")
    with gm.hub.lock:
        assert gm.hub.app.next_wake() is None
    tavern.discord.is_down = False
    tavern.is_told("is back")
    assert "19" in tavern.mira.sees("Bram, will you")["content"].split("```")[0].splitlines()[-1]
    assert len(tavern.is_told("cannot be reached")) == 1
    with gm.hub.lock:
        assert gm.hub.app.next_wake()


def test_a_network_that_only_goes_silent_stops_the_timers_too(tavern, gm, monkeypatch):
    tavern.deal("blackjack", "10S 9S 10H 8H 10D 7D")
    tavern.mira.sees("Stand")
    monkeypatch.setattr("gm_tools.hosts.discord.painter.PATIENCE_SECONDS", 0.3)
    tavern.discord.is_silent = True
    tavern.at_prompt("/stand")
    tavern.is_told("cannot be reached")
    with gm.hub.lock:
        assert gm.hub.app.next_wake() is None
    tavern.discord.is_silent = False
    tavern.is_told("is back")
    tavern.mira.sees("Bram, will you")


def test_a_post_whose_answer_is_lost_is_not_made_twice(tavern):
    tavern.discord.loses_answers = True
    tavern.open("blackjack")
    tavern.mira.types("/bet 5")
    tavern.mira.sees("In so far: Mira")
    assert len(tavern.discord.messages) == 1


def test_a_missing_permission_is_named_and_the_round_waits(tavern, gm):
    tavern.deal("blackjack", "10S 9S 10H 8H 10D 7D")
    tavern.mira.sees("Stand")
    tavern.discord.forbidden.add(TAVERN)
    assert "View Channel and Send Messages" in tavern.mira.types("/tavern hit")
    tavern.at_prompt("/stand")
    tavern.is_told("It needs View Channel and Send Messages")
    with gm.hub.lock:
        assert gm.hub.app.next_wake() is None
    tavern.discord.forbidden.clear()
    tavern.mira.sees("Bram, will you")
    assert len(tavern.is_told("cannot post")) == 1


def test_a_deleted_message_is_posted_again_whole(tavern):
    tavern.deal("blackjack", "10S 9S 10H 8H 10D 7D")
    del tavern.discord.messages[tavern.mira.sees("Stand")["id"]]
    tavern.mira.types("/tavern stand")
    assert "10♠ 9♠" in tavern.mira.sees("Bram, will you")["content"].split("```")[0]
    assert len(tavern.is_told("was deleted")) == 1


def test_a_message_that_is_too_old_to_edit_often_is_replaced(tavern):
    tavern.discord.age_of_new_messages = 3_600
    tavern.at_prompt("/set admit all", "/discord")
    tavern.owner.types("/play blackjack")
    tavern.discord.until(lambda: tavern.discord.history)
    tavern.discord.age_of_new_messages = 0
    tavern.mira.types("/bet 5")
    assert tavern.mira.sees("In so far: Mira")["id"] != tavern.discord.history[0]["id"]
    assert len(tavern.discord.messages) == 1


def test_a_round_goes_on_in_another_channel_when_its_own_is_deleted(tavern):
    tavern.deal("blackjack", "10S 9S 10H 8H 10D 7D")
    tavern.mira.sees("Stand")
    tavern.discord.deleted_channels.add(TAVERN)
    tavern.at_prompt("/stand")
    tavern.is_told("has gone from Discord")
    gwen = Person(tavern.discord, "Gwen", tavern.owner.number, CELLAR)
    gwen.types("/table")
    gwen.sees("Bram, will you")


def test_a_restart_goes_on_editing_the_message_and_its_buttons_still_work(tavern):
    tavern.deal("blackjack", "10S 9S 10H 8H 10D 7D")
    before = tavern.mira.sees("Stand")
    tavern.restart()
    tavern.mira.clicks("Stand", on=before)
    assert tavern.mira.sees("Bram, will you")["id"] == before["id"]


def test_off_takes_the_buttons_away_and_stays_off_after_a_restart(tavern, gm):
    tavern.open("blackjack")
    tavern.at_prompt("/discord off")
    left = tavern.mira.sees("stepped out")
    assert left["components"] == []
    assert "/help" not in left["content"]
    tavern.close()
    gm.restart()
    gm.hub.sources.reopen_hosts()
    assert not gm.hub.sources


def test_off_takes_the_buttons_from_a_message_whose_id_has_not_come_back(tavern):
    tavern.discord.loses_answers = True
    tavern.at_prompt("/play blackjack", "/discord")
    tavern.owner.types("/table")
    tavern.mira.sees("Bets are open")
    tavern.at_prompt("/discord off")
    assert tavern.mira.sees("stepped out")["components"] == []
    assert len(tavern.discord.messages) == 1


def test_a_second_window_on_the_campaign_does_not_deal_too(tavern, gm):
    tavern.open("blackjack")
    with closing(Gm(gm.path)) as second:
        second.hub.sources.reopen_hosts()
        assert not second.hub.sources
        assert "Another window" in second.refused("/discord")
        second("/bet Zed 5")
    tavern.mira.types("/bet 5")
    assert "Zed 5 gp" in as_read(tavern.mira.sees("Zed and Mira")["content"])


def test_another_campaign_has_channels_of_its_own(tavern):
    tavern.open("blackjack")
    old = tavern.mira.message
    tavern.at_prompt("/campaign new other")
    assert "no table in this channel" in tavern.mira.types("/bet 5")
    tavern.owner.types("/play deathroll")
    assert tavern.mira.sees("Bets are open for Deathroll")["id"] != old["id"]
