"""A table that runs by itself. The core is given the time, so nothing here waits."""

import pytest

from gm_tools.app.requests import Away, Heard, Reached, Renamed, Request, Spoken, Typed, User, Woken
from gm_tools.chat.messages import Message
from gm_tools.hosts.credentials import holds_a_secret


class Channel:
    """People in a chat whose host deals alone."""

    def __init__(self, gm):
        self.gm, self.now, self.hosting = gm, 2e9, {"is_live": True, "deals_alone": True}

    def ask(self, given, name=None, account=None, **more):
        user = name and User(account or f"irc:{name}", name, is_invited=False)
        return self.gm.hub.app.handle(Request(given, self.now, user, target="plain", **self.hosting | more))

    def say(self, name, text, account=None, is_private=False):
        result = self.ask(Spoken(text), name, account, is_private=is_private)
        return str(result.refusal or " ".join(result.public))

    def wait(self, seconds):
        """What is said in that time."""
        end, said = self.now + seconds, []
        while (due := self.gm.hub.app.next_wake()) and due <= end:
            self.now = max(self.now, due)
            result = self.ask(Woken())
            assert result.ok, result.refusal
            said += result.public
        self.now = end
        return " ".join(said)


@pytest.fixture
def channel(gm):
    gm("/set admit all", "/set welcome 100")
    return Channel(gm)


def test_newcomers_get_a_purse_and_the_first_bet_sets_the_ante(gm, channel):
    assert "Bones" in channel.say("mira", "!play bones")
    assert "more players" in channel.say("mira", "bet 10")
    assert not channel.wait(100)
    assert "ante at 10 gp" in channel.say("bram", "bet 5")
    assert "10 seconds" in channel.say("bram", "bet 50")
    assert (gm.purse("mira"), gm.purse("bram")) == (9000, 9000)
    assert "Bones" in channel.wait(10)


def test_a_lone_ante_goes_back_in_the_end_and_sooner_if_its_owner_has_quit(gm, channel):
    gm("/play bones")
    channel.say("mira", "all in")
    assert not channel.wait(179)
    assert "mira takes the stake back" in channel.wait(1)
    channel.say("bram", "bet 5")
    channel.ask(Away(True), "bram")
    assert "bram takes the stake back" in channel.wait(10)
    assert (gm.purse("mira"), gm.purse("bram")) == (100_00, 100_00)
    assert "Blackjack" in channel.say("mira", "!play blackjack")


def test_a_window_with_no_live_chat_leaves_the_dealers_countdown_alone(gm, channel):
    gm("/set admit ask", "/purse mira 50", "/play swind")
    channel.say("mira", "bet 5")
    channel.ask(Typed("/admit mira as mira"))
    channel.say("mira", "bet 6")
    channel.ask(Typed("/ledger"), is_live=False, deals_alone=False)
    assert "Swind" in channel.wait(10)


def test_an_answer_for_the_asker_alone_is_kept_for_no_host(gm, channel):
    gm("/play blackjack")
    channel.ask(Reached("irc", 0))
    result = channel.ask(Spoken("!rules"), "mira", longest_aloud=350)
    assert result.aside and not (result.lines or result.public or gm.hub.app.waiting_for("irc", channel.now))
    assert channel.ask(Spoken("!table"), "mira", longest_aloud=350).public
    assert channel.ask(Spoken("bet 5"), "mira", longest_aloud=0).public


def test_a_slow_player_is_warned_and_then_played_safe(gm, channel):
    gm("/play blackjack", "/rig 10H 9H 10S 8S")
    channel.say("mira", "bet 10")
    channel.wait(10)
    assert not channel.wait(44)
    assert "mira, the table is waiting: 15 seconds left" in channel.wait(1)
    assert not channel.wait(14)
    assert "Time is up" in channel.wait(1)
    assert gm.send("/table")["net"]["mira"] == 1000


@pytest.mark.parametrize("rules", ["", "pace=steps", "pace=steps rolls=manual"])
def test_a_whole_round_of_any_game_ends_with_nobody_moving(gm, channel, rules):
    for game in gm.table.games.values():
        if not game.is_judged and (game.has_pauses or not rules):
            gm(f"/play {game.id} {rules}")
            for name in ("mira", "bram"):
                wager = next((each.name + " 1" * bool(each.numbers) for each in game.wagers), "")
                assert channel.ask(Typed(f"bet 1 {wager}"), name).ok, game.id
            channel.wait(100_000)
            assert not (gm.table.dealer.in_round or gm.table.bets.seating.bets), game.id


def test_someone_who_has_quit_is_not_waited_for_long(gm, channel):
    gm("/play blackjack", "/rig 10H 9H 10S 8S")
    channel.say("mira", "bet 10")
    channel.wait(10)
    channel.ask(Away(True), "mira")
    assert "Time is up" in channel.wait(10)


def test_a_turn_is_timed_from_when_the_host_has_asked_the_question(gm, channel):
    gm("/play blackjack", "/rig 10H 9H 10S 8S")
    channel.ask(Reached("irc", 0))
    channel.say("mira", "bet 10")
    assert "hit" in channel.wait(10)
    *_, before, question = gm.hub.app.waiting_for("irc", channel.now)
    channel.ask(Reached("irc", before))
    assert not channel.wait(1000)
    channel.ask(Reached("irc", question))
    assert "Time is up" not in channel.wait(59)
    assert "Time is up" in channel.wait(1)


def test_a_channels_name_is_not_taken_for_a_password():
    assert not holds_a_secret("/irc example.org #passage nick=Passer password")


def test_no_time_runs_out_while_the_players_cannot_be_reached(gm, channel):
    gm("/play blackjack", "/rig 10H 9H 10S 8S")
    channel.say("mira", "bet 10")
    channel.wait(50)
    channel.ask(Woken(), cut_off=frozenset(["main"]))
    assert not channel.wait(1000)
    channel.ask(Woken())
    assert "Time is up" not in channel.wait(59)


def test_with_a_gm_at_hand_turns_take_as_long_as_they_like_unless_set(gm, channel):
    channel.hosting["deals_alone"] = False
    gm("/play blackjack", "/rig 10H 9H 10S 8S")
    channel.say("mira", "bet 10")
    channel.wait(10)
    assert not channel.wait(1000)
    channel.ask(Typed("/set turn 2 min"))
    assert "Time is up" in channel.wait(120)


def test_a_name_gives_nobody_a_purse(gm, channel):
    gm("/purse Mira 900", "/play blackjack")
    assert "Welcome to the table, Mira-2" in channel.say("Mira", "bet 10")
    assert gm.purse("Mira") == 90_000


def test_the_gm_is_asked_about_a_user_with_a_players_name(gm, channel):
    gm("/set admit ask", "/purse Mira 900", "/play blackjack")
    assert "waits for the GM" in channel.say("Mira", "bet 10", "irc:first")
    assert "Mira-2 would like" in channel.say("Mira", "bet 20", "irc:second")
    assert "Anyone could have taken the name" in gm.refused("/admit Mira")
    gm('/admit Mira as "Other Mira"', "/admit Mira-2 as Mira")
    assert gm.purse("Mira") == 88_000
    assert "Other Mira" in channel.say("anything", "bet 5", "irc:first")


def test_looking_needs_no_seat(gm, channel):
    gm("/play blackjack")
    assert "Blackjack" in channel.say("mira", "!rules")
    assert not channel.say("mira", "nice weather")
    assert not gm.table.roster.players()


def test_a_tie_follows_a_change_of_name_but_not_onto_another_player(gm, channel):
    gm("/play blackjack")
    channel.say("mira", "bet 10")
    channel.say("bram", "bet 20")
    channel.ask(Renamed("irc:mira"), "mira_")
    channel.ask(Renamed("irc:mira_"), "bram")
    assert "mira" in channel.say("mira_", "unbet")
    assert "bram" in channel.say("bram", "unbet")


@pytest.mark.parametrize(
    ("line", "switch"),
    [
        ("!lend bram 5", "/set lending on"),
        ("!bet 2 on bram", "/set sidebets on"),
        ("!cheat 6", "/house bones cheating=on"),
    ],
)
def test_what_strangers_could_abuse_is_off_until_the_gm_turns_it_on(gm, channel, line, switch):
    gm("/play bones wait=0")
    channel.say("bram", "bet 10")
    assert not channel.ask(Spoken(line), "mira").ok
    gm(switch)
    assert channel.ask(Spoken(line), "mira").ok


def test_players_pick_the_game_only_at_an_open_and_idle_table(gm, channel):
    assert "only the GM" in channel.say("mira", "!play stakes")
    assert "Name only the game" in channel.say("mira", "!play blackjack blackjack=100")
    channel.say("mira", "!play blackjack")
    channel.say("mira", "bet 5")
    assert "stakes on the table" in channel.say("bram", "!play bones")
    gm("/set admit ask")
    assert "Only the GM" in channel.say("mira", "!play bones")


def test_one_player_cannot_make_the_table_talk_without_end(gm, channel):
    gm("/play blackjack wait=0")
    lines = ("!table", "!hit") * 4
    assert all((answer := channel.say("mira", line)) and "Slow down" not in answer for line in lines)
    warnings = [channel.ask(Spoken(line), "mira").refusal for line in lines]
    assert "Slow down" in warnings[0].message
    assert [warning.is_repeated for warning in warnings] == [False] + [True] * 7
    assert "5 gp" in channel.say("mira", "bet 5")
    assert "Blackjack" in channel.say("bram", "!table")
    channel.wait(31)
    assert "Blackjack" in channel.say("mira", "!table")


def test_a_followed_log_has_the_same_welcome_and_limit(gm, channel):
    gm("/play blackjack wait=0")
    said = [channel.ask(Heard([Message("Mira Vale", line)])).public for line in ("bet 5", *["!table"] * 9)]
    assert gm.purse("Mira Vale") == 9_500
    assert all(said[:9])
    assert not said[9]


@pytest.mark.parametrize("line", ["/irc example.org #inn password=hunter2", f"{'M' * 26}.Gabc12.{'x' * 38}"])
def test_a_secret_that_is_typed_is_not_repeated(gm, line):
    assert line[-7:] not in str(gm.send(line))
    assert "clipboard" in gm.refused(line)


def lose_it_all(gm, channel):
    gm("/play blackjack gamble=off", "/rig 10H 7H 10S 8S")
    told = channel.say("bram", "all in")
    channel.wait(10)
    channel.say("bram", "stand")
    channel.wait(10)
    assert gm.purse("bram") == 0
    return told


def test_whoever_is_broke_gets_a_tenth_of_the_welcome_purse_once_in_ten_minutes(gm, channel):
    assert "100 gp" in lose_it_all(gm, channel)
    assert "fills the empty purse to 10 gp" in lose_it_all(gm, channel)
    gm.restart()
    channel.wait(160)
    assert "Bet again in 7 minutes" in channel.say("bram", "bet 5")
    channel.wait(420)
    assert "fills the empty purse to 10 gp" in channel.say("bram", "bet 4")
    assert gm.purse("bram") == 6_00


def test_nobody_is_staked_while_their_coins_are_on_the_table_or_a_gm_is_in_charge(gm, channel):
    lose_it_all(gm, channel)
    channel.hosting["deals_alone"] = False
    assert channel.say("bram", "bet 5").endswith("the purse holds 0 gp.")
    channel.hosting["deals_alone"] = True
    channel.say("mira", "all in")
    channel.say("mira", "!purse")
    gm("/set admit ask")
    assert channel.say("bram", "bet 5").endswith("the purse holds 0 gp.")
    assert (gm.purse("mira"), gm.purse("bram")) == (0, 0)


def test_a_lone_bet_on_the_next_round_calls_for_more_players_when_that_round_comes(gm, channel):
    gm("/play vine-one", "/rig 10 9 6 6")
    channel.say("mira", "bet 5")
    channel.say("bram", "bet 5")
    channel.wait(10)
    channel.say("cole", "bet 5")
    assert "more players" not in channel.say("mira", "stand")
    assert "more players" in channel.say("bram", "stand")
