"""Every button that a view offers can work, and no view has another's secret."""

import random

import pytest

from gm_tools.app.requests import Reached, User
from gm_tools.app.views import character
from gm_tools.games import all_games
from gm_tools.narration.spans import plain
from gm_tools.table.talk_limit import TalkLimit

GM = User("web:gm", "GM", is_gm=True)
PLAYERS = [User(f"web:{name}", name) for name in ("Mira", "Bram", "Cole Ash")]
TYPED = {"name": '"Newcomer"', "text": "6"}


def view(gm, user):
    return gm.hub.app.view(user, {})


def filled(button, chance):
    """The line that a page would send."""
    if button.allowed:
        return button.line.format(*chance.choice(button.allowed))
    return button.line.format(*(chance.choice(f.picks).value if f.picks else TYPED[f.kind] for f in button.fields))


def press(gm, user, button, chance):
    reply = gm.run(line := filled(button, chance), user)
    assert reply.ok, f"{user.name}: {line}: {reply.refusal}"


@pytest.mark.parametrize("game", all_games())
def test_a_game_is_played_by_its_buttons_alone(gm, game):
    chance = random.Random(game)
    gm("/purse Mira 40", "/purse Bram 7", '/purse "Cole Ash" 900', "/luck Mira 1", "/house all cheating=on")
    gm('/item Bram "Moon dagger" 30', "/lend House Mira 3")
    gm.run(next(each.line for each in view(gm, GM).gm.games if each.line.endswith(f" {game}")), GM)
    for _ in range(600):
        if view(gm, GM).round == 3:
            return
        # Nobody changes their mind as often as these players do.
        gm.table.talk_limit = TalkLimit()
        user = chance.choice([GM, *PLAYERS])
        seen = view(gm, user)
        assert all(die.face is None for p in seen.places for die in p.dice if die.is_secret and p.seat != seen.seat)
        offered = seen.extras if chance.random() < 0.15 and user is not GM else seen.buttons
        if offered := [each for each in offered if each.line != "again"]:
            press(gm, user, chance.choice(offered), chance)
    assert view(gm, GM).round


def test_a_finished_round_shows_who_won_what(gm):
    gm.hub.answer(Reached("web", 0))
    gm("/purse Mira 100", "/rig 10 10 9 9", "/play vine-one Mira, Bram 5", "stand", "stand")
    seen = view(gm, PLAYERS[0])
    assert seen.phase == "over"
    assert [(each.name, each.money, each.result, each.has_won) for each in seen.sitters] == [
        ("Mira", "105 gp", "+5 gp", True),
        ("Bram", "-5 gp on the tab", "-5 gp", False),
    ]
    assert [place.score for place in seen.places] == ["20", "18"]
    assert plain(seen.narration[-1]) == "Lost: Bram 5 gp."
    assert "Same bet (5 gp)" in [button.label for button in seen.buttons]
    gm("/play homunculus")
    assert [(button.label, button.note) for button in view(gm, PLAYERS[0]).buttons][1:] == [
        ("The Sirens", "pays x4"),
        ("Low Tide", "pays x1.5"),
        ("High Tide", "pays x1.5"),
    ]


def test_the_gms_tools_work(gm):
    chance = random.Random(1)
    gm("/purse Mira 5000", "/purse Bram 5000", "/npc Sable sharp 500", "/play bones", "/bet Mira 5")
    seen = view(gm, GM)
    for button in (*seen.extras, *seen.gm.house_rules):
        if button.label not in ("Redo", "Give", "Lend"):
            before = gm.table.campaign.steps(1)
            press(gm, GM, button, chance)
            if button.label == "Undo":
                gm("/redo")
            elif gm.table.campaign.steps(1) != before:
                gm("/undo")


def test_the_view_says_which_of_several_hands_is_to_be_played(gm):
    gm("/purse Mira 50", "/rig Mira 8 8 2 3", "/rig 5", "/play dicejack rolls=auto Mira 5", "split")
    assert [place.hand for place in view(gm, GM).places] == [0, 1, 2]
    assert view(gm, GM).sitters[0].awaited_hand == 1
    gm("stand")
    assert view(gm, GM).sitters[0].awaited_hand == 2


def test_a_race_has_its_finish_and_its_wagers(gm):
    gm("/play race length=12", "/bet Mira 5 on Red", "/deal")
    seen = view(gm, GM)
    assert (seen.finish, seen.sitters[0].bets, seen.sitters[0].has_wagers) == (12, ("5 gp on Red",), True)


@pytest.mark.parametrize(("game", "wager"), [("chuck-a-luck", "number 2"), ("single-card", "exact 17")])
def test_the_number_of_a_wager_is_not_shown_as_the_houses_score(gm, game, wager):
    gm(f"/play {game} rolls=auto", f"/bet Mira 5 {wager}", "/deal")
    (house,) = (place for place in view(gm, GM).places if place.dice)
    assert house.score == str(sum(die.face for die in house.dice))


@pytest.mark.parametrize(("game", "readable"), [("vine one", ["Bram"]), ("dicejack", ["Bram", "House"])])
def test_the_house_can_be_read_only_where_it_plays(gm, game, readable):
    gm("/rig 2 3 4 5 6", f"/play {game} Mira, Bram 5")
    seat = gm.table.roster.known("Mira")
    (button,) = (each for each in character.extras(gm.table, seat) if each.label == "Read someone")
    assert [pick.value.strip('"') for pick in button.fields[0].picks] == readable


def labels(buttons):
    return [button.label for button in buttons]


def button_called(label, buttons):
    return next(button for button in buttons if button.label == label)


@pytest.mark.parametrize("name", ['Jim "Lucky" Bones', "“Ace”", "Mi{}ra"])
def test_a_button_reaches_a_player_whatever_signs_their_name_has(gm, name):
    assert gm.run("/play stakes", GM).ok
    for user in (User("foundry:jim", "Sam", name), PLAYERS[1]):
        assert gm.run("bet 5", user).ok
    gm("/deal")
    wins = view(gm, GM).buttons[0]
    assert "{}" not in wins.line
    assert gm.run(wins.line, GM).ok
    purse = button_called("Set a purse", view(gm, GM).extras)
    assert gm.run(purse.line.format(purse.fields[0].picks[0].value, 7), GM).ok
    assert [(player.purse, player.net) for player in gm.table.roster.players()] == [(700, 500), (None, -500)]


def test_the_gm_is_offered_only_rulings_that_can_be_made(gm):
    gm("/play stakes Mira, Bram, Cole 5", "/foul Bram")
    tools = view(gm, GM).extras
    assert "Reroll for someone" not in labels(tools)
    assert labels(button_called("Throw someone out", tools).fields[0].picks) == ["Mira", "Cole"]
    gm("/winner Mira", "/rig 5", "/play deathroll rolls=manual Mira, Bram 5", "/roll")
    assert len(button_called("Reroll for someone", view(gm, GM).extras).fields[0].picks) == 1
    gm("/at cellar")
    assert "Settle the night" not in labels(view(gm, GM).extras)


def test_a_request_to_cheat_goes_when_its_moment_has_passed(gm):
    gm("/house all cheating=ask", "/rig 2 3 4 5", "/play vine-one Mira, Bram 5")
    assert gm.run("cheat 6", PLAYERS[0]).ok
    assert "Allow Mira" in labels(view(gm, GM).buttons)
    gm("stand", "stand")
    assert not view(gm, GM).gm.requests
    assert gm.run("cheat 6", PLAYERS[0]).ok
    assert "Allow Mira" in labels(view(gm, GM).buttons)
    gm("/play vine-one Bram, Cole 5")
    assert not view(gm, GM).gm.requests


def test_a_button_that_names_coins_does_not_stake_a_thing_again(gm):
    gm("/item Mira dagger 5", "/play stakes Bram 5, Mira dagger", "/winner Mira")
    assert ["rebet" in (button.line for button in view(gm, user).buttons) for user in PLAYERS[:2]] == [False, True]


def test_two_things_of_one_name_have_one_button_which_stakes_what_it_says(gm):
    gm("/item Mira dagger 9", "/item Bram dagger 20", "/give Bram Mira dagger", "/play stakes")
    (button,) = (each for each in view(gm, PLAYERS[0]).extras if each.label == "Stake dagger")
    assert gm.run(button.line, PLAYERS[0]).ok
    assert (button.note, view(gm, GM).pot) == ("worth 9 gp", "9 gp")


HIGH_ROLL = "High Roll, wagers\nthe House rolls 1d20\n{} pays x3 if the total is 16 or more\n"


@pytest.fixture
def high_roll(gm, tmp_path):
    """Adds or replaces a game of the GM's, whose one wager has this name."""

    def add(wager):
        (sheet := tmp_path / "high.game").write_text(HIGH_ROLL.format(wager))
        gm(f"/game add {sheet}")

    return add


def test_bets_that_a_changed_game_no_longer_takes_are_not_offered_again(gm, high_roll):
    def offered():
        return {button.line for user in (GM, PLAYERS[0]) for button in view(gm, user).buttons}

    high_roll("top")
    gm("/play high roll rolls=auto Mira 5 top")
    assert {"again", "rebet"} <= offered()
    high_roll("peak")
    assert not {"again", "rebet"} & offered()


def test_a_rounds_bets_keep_their_words_when_its_game_is_changed_or_removed(gm, high_roll):
    def bets():
        return [(*sitter.bets, *sitter.next_bets) for sitter in view(gm, GM).sitters]

    high_roll("top")
    gm("/play high roll rolls=manual Mira 5 top")
    high_roll("peak")
    gm("/bet Mira 2 peak")
    assert bets() == [("5 gp on top", "2 gp on peak")]
    gm("/game remove high roll")
    assert bets() == [("5 gp on top",)]


def test_a_foul_is_told_in_the_words_of_the_game_that_was_dealt(gm, high_roll, tmp_path):
    high_roll("top")
    gm("/play high roll rolls=auto Mira 5 top, Bram 5 top")
    (sheet := tmp_path / "pit.game").write_text("High Roll, like Homunculus Fight\n")
    gm(f"/game add {sheet}")
    assert gm.run('foul "Mira"', GM).ok


@pytest.mark.parametrize("secret", ["/loaded Bram high", "/cheat Bram 10", "/insight Bram Mira"])
def test_undoing_and_redoing_a_secret_changes_nothing_in_anothers_view(gm, secret):
    gm.hub.answer(Reached("web", 0))
    gm("/rig 2 3 4 5", "/play vine-one Mira, Bram 5", secret)
    before = view(gm, PLAYERS[0])
    assert before.narration
    for line in ("/undo", "/redo"):
        gm(line)
        assert view(gm, PLAYERS[0]) == before
