"""Whose purse and whose secrets are whose, on a network that has accounts."""

import pytest
from irc.chatters import CHANNEL, until

from gm_tools.narration.spans import Span
from gm_tools.narration.targets import TARGETS

MIRA, BRAM, ALICE = "Mira!mira@home.test", "Bram!bram@inn.test", "Alice!alice@gm.test"


@pytest.fixture
def cups(network, open_table, do):
    """Mira, who is logged in, and Bram, who is not, have been sent their dice."""
    network.members |= {MIRA: "MiraAccount", BRAM: "0"}
    open_table(network, game="liars-dice cheating=ask")
    network.say(MIRA, "bet 5")
    network.say(BRAM, "bet 5")
    do("/deal")
    network.wait_for("Bram", "your secret dice")
    network.wait_for("Mira", "your secret dice")
    assert "your secret" not in network.told(CHANNEL)
    network.sent.clear()
    return network


@pytest.mark.parametrize("account", ["0", "Mallory"])
def test_taking_a_nick_gives_neither_the_purse_nor_the_secrets_even_from_the_same_host(cups, account):
    cups.quit(MIRA)
    cups.join(MIRA, account)
    cups.say(MIRA, "bid 1 2")
    cups.join("M2!phone@away.test", "miraaccount")
    cups.wait_for("M2", "Mira, your secret dice")
    cups.say("M2!phone@away.test", "bid 1 3")
    cups.wait_for(CHANNEL, "Mira bids a single three")
    assert "single two" not in cups.told(CHANNEL)
    assert "secret dice" not in cups.told("Mira")


def test_logging_out_leaves_the_player_with_the_account(cups):
    cups.members[MIRA] = "0"
    cups.send(f":{MIRA} ACCOUNT *")
    cups.say(MIRA, "bid 1 2")
    cups.members[MIRA] = "MiraAccount"
    cups.say(MIRA, "bid 1 3")
    cups.wait_for(CHANNEL, "Mira bids a single three")
    assert "single two" not in cups.told(CHANNEL)


def test_a_guest_who_logs_in_takes_their_player_along(cups):
    cups.send(f":{BRAM} ACCOUNT Bram")
    cups.quit(BRAM)
    cups.join("B2!phone@away.test", "Bram")
    cups.wait_for("B2", "Bram, your secret dice")


def test_someone_who_drops_out_and_is_back_at_once_gets_their_dice_again(cups):
    cups.refusals["PING"] = []
    cups.say(MIRA, "bid 1 2")
    ping = until(lambda: next((line for line in reversed(cups.sent) if line.startswith("PING")), None))
    cups.quit(BRAM)
    cups.join(BRAM)
    cups.send(f":net PONG net :{ping.split()[1]}")
    cups.wait_for("Bram", "Bram, your secret dice")


def test_a_guest_is_followed_to_a_new_host_and_back_from_another_nick(cups):
    cups.send(f":{BRAM} CHGHOST bram cloak.test", ":Bram!bram@cloak.test NICK Bram_afk")
    cups.send(":Bram_afk!bram@cloak.test QUIT :gone")
    cups.join("Bram!bram@cloak.test")
    cups.say(MIRA, "bid 1 2")
    cups.say("Bram!bram@cloak.test", "bid 1 3")
    cups.wait_for(CHANNEL, "Bram bids a single three")


def test_a_secret_that_waits_its_turn_follows_the_player_and_not_the_nick(network, open_table, do):
    network.members |= {MIRA: "Mira", BRAM: "0"}
    network.refusals["PING"] = []
    open_table(network, game="liars-dice")
    ping = until(lambda: next((line for line in network.sent if line.startswith("PING")), None))
    network.say(MIRA, "bet 5")
    network.say(BRAM, "bet 5")
    do("/deal")
    network.send(f":{MIRA} NICK Mira_afk", f":{BRAM} NICK Mira", f":net PONG net {ping.split()[1]}")
    network.wait_for("Mira_afk", "Mira, your secret dice")
    network.wait_for("Mira", "Bram, your secret dice")
    assert "Mira, your" not in network.told("Mira")


def test_only_the_gms_account_has_the_gms_rights_and_never_the_keyboards(network, open_table):
    impostor = "Alice!alice@other.test"
    network.members |= {impostor: "0", "Boss!a@gm.test": "Alice"}
    open_table(network, "gm=alice")
    network.say(impostor, "!set turn 30")
    network.wait_for("Alice", "Only the GM")
    network.say("Boss!a@gm.test", "bet Bram 7", to="Dealer")
    network.wait_for(CHANNEL, "Bram 7 gp")
    network.say("Boss!a@gm.test", "!backup")
    network.wait_for("Boss", "prompt only")


def test_a_cheat_is_taken_only_in_private(cups):
    cups.say(MIRA, "!cheat 6")
    cups.wait_for("Mira", "private")
    cups.say(MIRA, "cheat 6", to="Dealer")
    cups.wait_for("Mira", "The GM has been asked")
    assert "cheat" not in cups.told(CHANNEL)


def test_long_answers_go_to_the_asker_and_short_ones_to_the_channel(cups):
    cups.say(MIRA, "!rules")
    cups.wait_for("Mira", "wild")
    cups.say(BRAM, "help")
    cups.wait_for("Bram", "!purse")
    cups.say(BRAM, "table", to="Dealer")
    cups.wait_for("Bram", "on the table")
    cups.say(BRAM, "Dealer: \x02!purse\x02")
    cups.wait_for("Bram", "95 gp")
    cups.say(BRAM, "!table")
    cups.wait_for(CHANNEL, "on the table")
    assert cups.told(CHANNEL).count("on the table") == 1
    assert not any(word in cups.told(CHANNEL) for word in ("wild", "!purse", "95 gp"))


def test_emotes_notices_and_bytes_that_are_not_utf_8_do_nothing(cups):
    cups.say(MIRA, "\x01ACTION bid 1 2\x01")
    cups.send(f"@account=MiraAccount :{MIRA} NOTICE {CHANNEL} :bid 1 2", "", ":half")
    cups.send_bytes(f":{BRAM} PRIVMSG {CHANNEL} :caf\xe9\r\n".encode("latin-1"))
    cups.say(MIRA, "bid 1 3")
    cups.wait_for(CHANNEL, "Mira bids a single three")
    assert cups.connections == 1


def test_someone_outside_the_channel_is_asked_in(cups):
    cups.say("Zed!z@far.test", "bet 5", to="Dealer")
    cups.wait_for("Zed", "Join #tavern")


@pytest.mark.parametrize("role", ["text", "strong", "name"])
def test_text_cannot_carry_a_command_to_the_server_or_a_client(role):
    text = TARGETS["irc"].render((Span("\x01DCC SEND x\x01\r\nQUIT\0", role),))
    assert text.strip("\x02").isprintable()


def test_a_newcomer_is_told_how_to_play_and_the_next_round_is_called(network, open_table, do):
    network.members[BRAM] = "0"
    open_table(network)
    network.join(MIRA)
    network.wait_for("Mira", "Say bet 5 gp to be dealt in")
    network.say(BRAM, "hello Dealer!")
    network.wait_for("Bram", "Bets are open for Blackjack")
    network.say(MIRA, "bet 5 gp")
    do("/rig 10H 7H 10S 8S", "/deal")
    network.say(MIRA, "stand")
    network.wait_for(CHANNEL, "Mira loses 5 gp. Who's in for the next? Say bet 5 gp.")


def test_lines_are_paced_and_no_turn_is_timed_while_its_question_waits(gm, network, open_table, do):
    open_table(network, pace=9)
    network.wait_for(CHANNEL, "pulls up a stool")
    do("/rig 10H 7H 10S 8S", "/bet Mira 5", "/deal", *["/show table"] * 40)
    until(lambda: len(network.sent) >= network.sent.index(f"JOIN {CHANNEL}") + 5)
    network.settle()
    assert len([line for line in network.sent if line.startswith(("JOIN", "WHO", "PRIVMSG", "PING"))]) == 5
    assert gm.hub.app.next_wake() is None


def test_a_player_who_blocks_private_messages_is_told_once_and_can_still_get_their_dice(cups):
    cups.send(*[":net 716 Dealer Mira :is in +g mode"] * 2)
    cups.say(MIRA, "hi", to="Dealer")
    cups.wait_for("Mira", "your secret dice")
    assert cups.told(CHANNEL).count("Mira, your settings block") == 1


def test_a_guest_who_is_back_with_an_underscore_has_their_dice(cups):
    cups.quit(BRAM)
    cups.join("Bram_!bram@inn.test")
    cups.wait_for("Bram_", "Bram, your secret dice")


def test_a_guest_is_followed_when_the_server_names_them_by_nick_alone(cups):
    cups.say(MIRA, "bid 1 2")
    cups.send(":Bram NICK Bee")
    cups.wait_for("Bee", "still calls you Bram")
    cups.say("Bee!bram@inn.test", "bid 1 3")
    cups.wait_for(CHANNEL, "Bram bids a single three")


def test_accounts_hold_when_the_server_stops_tagging_lines_with_them(cups):
    cups.send(":net CAP Dealer DEL :account-tag", f":{MIRA} PRIVMSG {CHANNEL} :bid 1 3")
    cups.wait_for(CHANNEL, "Mira bids a single three")


def test_whoever_has_lost_everything_is_told_to_bet_anyway(network, open_table, do):
    network.members[MIRA] = "0"
    open_table(network)
    network.say(MIRA, "all in")
    do("/rig 10H 7H 10S 8S", "/deal")
    network.say(MIRA, "stand")
    network.wait_for(CHANNEL, "Mira, bet anyway")
    network.say(MIRA, "bet 5")
    network.wait_for(CHANNEL, "A fresh start for Mira: 10 gp")


def test_help_is_one_line_and_is_not_queued_twice(network, open_table):
    network.members |= {MIRA: "0", BRAM: "0"}
    open_table(network, pace=0.2)
    network.send(*[f":{MIRA} PRIVMSG {CHANNEL} :help"] * 20, f":{BRAM} PRIVMSG {CHANNEL} :help")
    network.wait_for("Bram", "/msg Dealer")
    assert len([line for line in network.sent if line.startswith("NOTICE Bram")]) == 1
    assert network.told("Mira").count("/msg Dealer") < 8


def test_an_answer_that_waits_its_turn_follows_a_guest_to_their_new_nick(network, open_table):
    network.members |= {MIRA: "0", BRAM: "0"}
    open_table(network, pace=0.1)
    network.send(f":{MIRA} PRIVMSG {CHANNEL} :!rules", f":{BRAM} PRIVMSG {CHANNEL} :!rebet", f":{BRAM} NICK Bee")
    until(lambda: "Name an amount instead" in network.told("Bee") + network.told("Bram"))
