"""Speech that is in doubt or refused, and newcomers: who is told what."""

import re

import pytest

from gm_tools.app.requests import Spoken, User
from gm_tools.chat.messages import Message
from gm_tools.hosts.live.source import Sender

TAP = "*taps the table for another card*"
MIRA = User("foundry:m", "Mira")


def faces(reply):
    return [face for roll in reply["rolls"] for face in roll["faces"]]


def awaited(reply):
    return [wait["who"] for wait in reply["waiting"]]


@pytest.fixture
def vine(gm):
    """Mira is to hit or stand, and the next die is a 6."""
    gm("/rig 2 3 4 5 6", "/play vine-one Mira, Bram 5")
    return gm


@pytest.mark.parametrize("line", [f"Mira: {TAP}", "* Mira taps the table", "Mira: hut", "Mira: maybe hit"])
def test_a_doubtful_move_is_taken_with_one_key(vine, line):
    reply = vine.paste(f"<Bram> good luck\n{line}")
    assert ("may mean hit" in reply["gm"], faces(reply)) == (True, [])
    assert faces(vine("y")) == [6]
    vine.refused("y")


def test_a_move_in_the_very_words_of_earlier_narration_is_offered(gm):
    gm("/set theme terse", "/play winds Mira, Bram 5")
    words = gm("fold")["public"][0].splitlines()[0]
    assert words == "Mira folds."
    gm("/play winds Mira, Bram 5")
    assert "may mean" not in gm.paste(f"Osk: {words}")["gm"]
    reply = gm.paste(f"Mira: {words}")
    assert ("may mean fold" in reply["gm"], awaited(reply)) == (True, ["Mira"])
    assert awaited(gm("y")) == []


def test_a_doubt_holds_nothing_up_and_lapses(vine):
    assert awaited(vine.paste(f"Mira: {TAP}\nMira: nah, I'll stay")) == ["Bram"]
    vine.refused("y")
    vine(f"Bram: {TAP}", "stand", "/again")
    vine.refused("y")


def test_only_the_awaited_players_talk_is_shown(vine):
    notes = vine.paste("Bram: one more ale\nMira: should I stand?\nBram: I'm good\nCole: 50k")["gm"]
    assert notes == 'Taken as talk: Mira\'s "should I stand?".'
    assert vine.hear_live([Message("Bram", "hit the road")]).notes == []


def test_much_talk_is_counted_and_not_quoted(vine):
    notes = vine.paste("\n".join(f"Mira: {number} bottles" for number in range(200)))["gm"]
    assert "194 earlier lines" in notes and notes.count("bottles") == 6


@pytest.mark.parametrize("emote", ["Mira: *taps the table*", "[21:04] * Mira taps the table"])
def test_an_awaited_players_doubt_is_offered_from_far_up_a_paste(vine, emote):
    stamp = "[21:05] <Bram> " if emote[0] == "[" else "Bram: "
    assert "may mean hit" in vine.paste("\n".join([emote, *(f"{stamp}{n} bottles" for n in range(300))]))["gm"]


@pytest.mark.parametrize(
    ("said", "offer"),
    [
        ("should I put 10 on red?", "bet 10 on Red"),
        ("he's fast 10 on red", "bet 10 on Red"),
        ("lost 5 last time but 10 quid on blue", "bet 10 on Blue"),
        ("10 on red, or rather 20 on red", "bet 20 on Red"),
        ("green is a joke but 20 gold", "bet 20 gold on Green"),
        ("perhaps 900 on red", "bet 900 on Red"),
    ],
)
def test_an_amount_with_a_wager_does_not_pass_unseen(gm, said, offer):
    reply = gm("/purse Mira 50", "/play race", f"Mira: {said}")
    assert (reply["pot"], f"may mean {offer}." in reply["gm"]) == (0, True)


@pytest.mark.parametrize(
    ("said", "offers"),
    [
        ("maybe swap the 1, 2 and 3", ["swap 1 2 3"]),
        ("maybe swap the 1, the 2, and my 3", ["swap 1 2 3"]),
        ("fling the 1, the 2 and the 3", []),
        ("swap the 1 and perhaps the 2", []),
        ("toss them all except the 6s", []),
    ],
)
def test_an_offer_has_all_the_numbers_or_is_not_made(gm, said, offers):
    gm("/purse Mira 50", "/rig Mira 1 2 3 6 6", "/play dice-poker Mira, Bram 5", "check all")
    assert re.findall(r"may mean (.*?)\.", gm(f"Mira: {said}")["gm"]) == offers


def test_take_is_only_a_verb_while_there_are_no_winnings_to_take(gm):
    gm("/rig 2S 3S 10D 7D 4C", "/play blackjack Mira 5")
    assert "4♣" in gm.told("Mira: I'll take another")


def test_doubtful_bets_are_taken_one_by_one_or_together(gm):
    gm("/purse Mira 50", "/purse Bram 50", "/purse Cole 50", "/play swind")
    assert gm.paste("Mira: *slides 5 gold over*\nBram: maybe 7gp\nCole: 9gp lol")["pot"] == 0
    assert gm("/count Bram")["pot"] == 700
    assert gm("y")["pot"] == 2100


@pytest.mark.parametrize(
    ("bet_in", "said_in", "counts"),
    [("party", "party", True), ("fc", "fc", True), ("party", "fc", False), ("say", "party", False), ("", "ls1", False)],
)
def test_a_letter_counts_only_where_the_game_is(gm, bet_in, said_in, counts):
    gm("/purse Mira 50", "/rig 2 3 4 5 6 6 6", "/play dicejack")
    gm.hear_live([Message("Mira", "bet 5", channel=bet_in)])
    gm("/deal")
    assert bool(gm.hear_live([Message("Mira", "d", channel=said_in)]).rolls) == counts


def test_a_bare_number_from_during_the_round_is_no_bet(gm):
    told = gm.told("/rig 2 2", "/play swind Mira 5", "stand")
    assert gm.paste(f"Mira: 4\nOsk: {told}")["pot"] == 0


def test_a_refusal_is_ready_to_whisper(gm):
    gm("/purse Mira 20", "/play swind")
    reply = gm("Mira: 50 gold pls")
    assert (reply["public"], "20 gp" in reply["whispers"]["Mira"][0]) == ([], True)
    assert "20 gp" in gm("/w")["copy"]
    assert gm("Mira: bet 5 gold he wins")["whispers"] == {}


def test_a_newcomer_is_answered_without_a_seat(gm):
    gm("/play swind max=10")
    assert "bet AMOUNT" in gm.told("Tavi Orrel: !help")
    assert "Swind" in gm.told("Tavi Orrel: !rules")
    assert "Tavi Orrel's bet of 50 gp is over the maximum" in gm.told("Tavi Orrel: 50 pls")
    assert "name an amount" in gm.told("Tavi Orrel: !join")
    assert "no purse" in gm.told("Tavi Orrel: all in")
    assert gm.hear_live([Message("Tavi Orrel", "same")]).notes == []
    assert "Nobody is waiting" in gm.refused("/admit")
    assert gm("Tavi Orrel: in for five", "/admit")["net"] == {"Tavi Orrel": -500, "House": 0}


def test_an_amount_from_someone_who_is_not_in_the_round_is_offered_for_the_next(gm):
    gm("/set currency gil", "/purse Mira 500k", "/rig 2 2", "/play swind Mira 20k")
    assert "may mean bet" not in gm("Mira: 40k")["gm"]
    assert "may mean bet 40k" in gm("Tavi Orrel: 40k")["gm"]
    assert gm("y", "/admit")["net"]["Tavi Orrel"] == -40_000


@pytest.mark.parametrize(
    ("brams", "said", "counts"), [(20, "30 gold", True), (30, "30 gold", False), (50, "all in", False)]
)
def test_an_amount_that_another_has_just_bet_may_be_an_echo(gm, brams, said, counts):
    gm("/purse Mira 50", "/purse Bram 50", "/play swind", f"/bet Bram {brams}")
    assert bool(gm(f"Mira: {said}, I love this place")["net"]["Mira"]) == counts


def test_a_player_speaks_in_the_third_person_only_of_themselves(vine):
    assert faces(vine("Mira: Bram hits")) + faces(vine("Bram: Mira hits")) == []
    assert faces(vine("Mira: Mira hits")) == [6]


@pytest.mark.parametrize("said", ["5 on sailor 9", "sailor, 10 gold"])
def test_a_wager_without_a_number_that_fits_is_refused(gm, said):
    reply = gm("/purse Mira 50", "/play homunculus", f"Mira: {said}")
    assert (reply["pot"], "Skipped" in reply["gm"]) == (0, True)


@pytest.mark.parametrize("said", ["!balance", "what's my balance?"])
def test_a_player_asks_for_their_balance(gm, said):
    gm("/purse Mira 20", "/play swind")
    assert "20 gp in the purse" in gm(f"Mira: {said}")["whispers"]["Mira"][0]


def test_with_nobody_at_the_keyboard_the_player_is_asked(vine):
    def say(text):
        return vine.hub.answer(Spoken(text), Sender(MIRA))

    assert say(TAP).refusal.message == 'Did you mean hit? Say "hit" or "stand".'
    for talk in map(say, ("I'll hit the bar", "should I stand?", "don't hit")):
        assert (talk.ok, talk.public, talk.notes) == (True, [], [])
    assert [roll.faces for roll in say("hit me!").rolls] == [(6,)]


def test_keeping_some_dice_swaps_the_others_and_no_guess_gives_them_away(gm):
    gm("/purse Mira 50", "/rig Mira 1 2 3 6 6 4 5 4", "/play dice-poker Mira, Bram 5", "check all")
    assert gm.hub.answer(Spoken("maybe keep 6 6"), Sender(MIRA)).refusal.message.startswith("Did you mean swap?")
    assert faces(gm("Mira: keep the sixes")) == [4, 5, 4]


@pytest.mark.parametrize("target", ["foundry", "plain"])
@pytest.mark.parametrize("said", ["dice 10", "roll pls", "roll 1d10"])
def test_saying_a_roll_and_then_making_it_is_one_hit(gm, target, said):
    gm(f"/set target {target}", "/rig 2 2 3 3", "/play vine one rolls=auto Mira, Bram 5")
    assert faces(gm.paste(f"Mira: {said}\nRandom! Mira rolls a 5 (out of 10).")) == [5]


@pytest.mark.parametrize("line", ["/purse Bram 12 gp, 8 sp, 14 cp", "/purse Bram 12gp,8sp and 14cp"])
def test_the_gm_lists_coins(gm, line):
    gm(line)
    assert gm.purse("Bram") == 1294


@pytest.mark.parametrize(
    ("bet", "pot"), [("Mira all", 5000), ("Mira all in", 5000), ("Mira half", 2500), ("Bram 1mil", 100_000_000)]
)
def test_the_gm_bets_in_words(gm, bet, pot):
    assert gm("/purse Mira 50", "/play swind", f"/bet {bet}")["pot"] == pot


def test_all_in_stops_at_the_tables_maximum(gm):
    assert gm("/purse Mira 50", "/play swind max=20", "Mira: all in")["pot"] == 2000


@pytest.mark.parametrize("line", ["double down", "dd"])
def test_the_gm_doubles_down(gm, line):
    gm("/rig 2 3 4 5 6 6 6", "/play dicejack Mira, Bram 5")
    assert gm(line)["net"]["Mira"] == -1000


@pytest.mark.parametrize(("start", "typed", "face"), [(10, "0", 10), (100, "00", 100), (100, "0", 100)])
def test_a_zero_is_a_real_dies_top_face(gm, start, typed, face):
    assert faces(gm(f"/play deathroll start={start} Mira 5", typed)) == [face]
