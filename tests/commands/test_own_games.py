import json
import subprocess
import sys
from contextlib import closing

import pytest
from helpers import COMMAND, Gm, run_program
from random_play import RandomLines

from gm_tools.app.completion import completions
from gm_tools.app.requests import User
from gm_tools.campaign.records import OwnSheet, StepSummary
from gm_tools.games import all_games

TWELVE = """\
Twelve, for a pot
also called dozen
house rules: limit=12
everyone rolls 1d6
each player in turn:
    repeat:
        {more}: roll 1d6 more
        hold: stop
        if the total is over limit: they are out
the highest total wins
"""
PUSH = TWELVE.format(more="push")
TOP = "Top, wagers\nthe House rolls 1d20\n{name} pays x3 if the total is 16 or more\n"
MIRA = User("foundry:m", "Mira")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def adding(tmp_path):
    def line(text):
        (tmp_path / "own.game").write_text(text, "utf-8")
        return "/game add own.game"

    return line


def turn(reply):
    return [each["who"] for each in reply["waiting"]]


def test_an_added_game_has_what_a_built_in_one_has(gm, adding, tmp_path):
    gm(adding(PUSH))
    (tmp_path / "own.game").unlink()
    gm.restart()
    assert "Twelve" in gm("/game")["gm"] and "Twelve" in gm("/games")["gm"]
    assert "over 9" in gm.told("/house dozen limit=9", "/rules twelve")
    assert len(gm("/odds twelve")["odds"]) == 2
    gm("/rig 3 4 5 6", "/play twelve Mira, Bram 5")
    assert [offer.text for offer in completions(gm.table, "pus", list, list)] == ["push"]
    view = gm.hub.app.view(MIRA, {})
    assert [button.label for button in view.buttons] == ["Push", "Hold"] and "push" in view.verbs
    assert gm("Mira: push", "hold", "push")["net"] == {"Mira": 500, "Bram": -500, "House": 0}
    assert "Twelve" in gm("/stats")["gm"]
    assert turn(gm("/npc Grizzle", "/npc Nib", "/play twelve Grizzle, Nib 5")) == []


def test_games_follow_undo_other_windows_and_the_campaign(gm, adding, tmp_path):
    with closing(Gm(gm.path)) as other:
        gm(adding(PUSH))
        other("/rules twelve")
        gm("/undo")
        assert "no game called" in other.refused("/play twelve")
    gm("/redo", "/rules twelve", f"/campaign new {tmp_path / 'other.db'}")
    assert "no game called" in gm.refused("/play twelve")
    assert "no command" in gm.refused("/push")


def test_the_starter_works_and_no_file_is_replaced(gm, tmp_path):
    gm("/game new Mud Pie", "/game check Mud Pie", "/game add Mud Pie.game")
    assert gm("/rig 2 3", "/play mud Mira, Bram 5", "stand", "stand")["net"]["Bram"] == 500
    (tmp_path / "Mud Pie.game").write_text("mine")
    assert "exists already" in gm.refused("/game new Mud Pie")
    assert (tmp_path / "Mud Pie.game").read_text() == "mine"


@pytest.mark.parametrize("how", ["from", "like"])
@pytest.mark.parametrize("game", all_games())
def test_any_game_can_be_started_from(gm, game, how):
    gm(f"/game new Moon Toss {how} {game}", "/game add Moon Toss", "/rules moon toss")
    made = gm.table.games["moon-toss"]
    assert (made.title, made.also) == ("Moon Toss", ())
    lines = RandomLines(made, 1, wildness=0.2)
    for _ in range(40):
        gm.send(lines(gm.table))


def test_files_are_named_at_the_keyboard_only(gm, adding):
    for line in (adding(PUSH), "/game check own.game", "/game new Mud"):
        assert "prompt only" in gm.run(line, User("foundry:g", "GM", is_gm=True)).refusal.message
    assert "Only the GM" in gm.run("/game remove twelve", MIRA).refusal.message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PUSH.replace("Twelve", "The Bones"), "built-in game Bones"),
        (PUSH.replace("dozen", "poker"), "built-in game Dice Poker"),
        (PUSH.replace("Twelve", "2d6"), "means something else"),
        (TWELVE.format(more="undo"), "/undo is a command"),
        (TWELVE.format(more="push (or quit)"), "/quit is a command"),
        (PUSH.replace("the highest total wins", "").replace("they are out", "stop"), "Nobody wins the pot"),
        ("Loop, for a pot\nrepeat:\n    everyone rolls 1d6\n", "cannot be played"),
        (PUSH + "narration:\n    takes-pott: {who} wins", "Did you mean takes-pot"),
        (PUSH + "narration:\n    open: {who} is in", "no {who} to tell in open"),
        (PUSH + "narration:\n    hard: {number}", "wrong part"),
        (PUSH + "names:\n    gain: {dice}", "no {dice} to tell in gain"),
        (PUSH.replace("1d6\n", "1d6\ntold as deal\n") + "narration:\n    deal: {who} {dice}", "other narration"),
        (TOP.format(name="hard"), "a wager needs another name"),
        (TOP.format(name="open"), "a wager needs another name"),
        (TOP.format(name="top") + "names:\n    top: {who}", "no {who} to tell in top"),
        (PUSH.replace("limit", "evens"), "needs another name"),
    ],
)
def test_a_sheet_is_refused_with_the_cause(gm, adding, text, cause):
    assert cause in gm.refused(adding(text))
    assert "no games of your own" in gm("/game")["gm"]


def test_a_sheet_rewords_shared_lines_and_may_have_a_rule_called_start(gm, adding):
    gm(adding(PUSH.replace("limit=12", "limit=12 start=x2") + "narration:\n    open: Roll up for {title}!"))
    assert gm.told("/play twelve") == "Roll up for Twelve!"
    gm("/rules")


@pytest.mark.parametrize("word", ["roll", "go", "again", "next", "bet", "reroll", "pass", "take", "call", "h"])
def test_a_choice_may_share_its_word(gm, adding, word):
    gm(adding(TWELVE.format(more=word)), "/rig 1 1 2 3 4", "/play twelve Mira, Bram 5")
    assert gm(word)["rolls"][0]["faces"] == [2]
    assert gm(f"Mira: {word}")["rolls"][0]["faces"] == [3]
    assert gm(f"Bram: {word}")["rolls"] == gm("")["rolls"] == []
    assert gm(f"{word} Mira")["rolls"][0]["faces"] == [4]


def test_the_command_of_a_shared_word_is_still_there(gm, adding):
    gm(adding(TWELVE.format(more="roll (or again)")), "/play twelve rolls=manual Mira, Bram 5", "/rig 1 2")
    assert turn(gm("roll", "roll")) == ["Mira"]
    assert gm("roll 1d20")["waiting"][0]["options"] == ["roll", "hold"]
    gm("hold", "hold")
    assert "/again with its slash" in gm.refused("again")
    assert gm("/again")["pot"] == 1000


def test_a_word_means_what_the_game_in_play_says(gm, adding):
    gm(adding(TWELVE.format(more="hit (or nudge)").replace("hold:", "swap:")))
    gm("/rig 2 3 2 3", "/play vine one Mira, Bram 5")
    assert "cannot nudge" in gm.refused("nudge")
    assert gm("Mira: nudge")["rolls"] == []
    assert turn(gm("/abort", "/play twelve Mira, Bram 5", "swap")) == ["Bram"]
    gm("/abort", "/rig 4 4 1 2 3 6 6 6 6 6", "/play poker Mira, Bram 5", "check all")
    button = gm.hub.app.view(MIRA, {}).buttons[0]
    assert gm.run(button.line.format("4 4"), MIRA).ok and len(button.fields) == 1
    assert turn(gm("/table")) == ["Bram"]


@pytest.mark.parametrize("change", ["replace", "remove"])
def test_a_round_keeps_the_sheet_that_it_was_dealt_with(gm, adding, change):
    gm(adding(PUSH + "narration:\n    rolls-more: {who} shoves in {rolled}."), "/rig 3 4", "/play twelve Mira, Bram 5")
    gm("/bet Cole 7")
    reply = gm(adding(TOP.format(name="top").replace("Top", "Twelve")) if change == "replace" else "/game remove dozen")
    assert reply["pot"] == 1000
    gm.restart()
    gm("/table", "/rules", "/hint", "/rig 5")
    assert "Mira shoves in [5]." in gm.told("push")
    assert gm("hold", "hold")["net"]["Mira"] == 500
    gm.restart()
    assert gm("/foul Mira")["net"] == {"Mira": -500, "Bram": 500, "Cole": 0, "House": 0}
    gm.refused("/again")
    gm("/stats", "/table", "/play vine one")


def test_what_no_longer_fits_a_sheet_is_passed_over(gm, adding, tmp_path):
    (tmp_path / "mine.toml").write_text('[twelve]\nrolls-more = "{who} dares {rolled}."\n[table]\nclose = "Shut."')
    gm(adding(PUSH), "/house twelve limit=100", "/set theme mine.toml", "/rig 1 1 2", "/play twelve Mira, Bram 5")
    assert "Mira dares [2]." in gm.told("push")
    gm("/abort", adding("Twelve, wagers\nhouse rules: limit=luck\nthe House rolls 1d6\nsix pays x5 if the total is 6"))
    assert "limit=luck" in gm("/house twelve")["gm"]
    assert gm("/rig 6", "/play twelve Mira 1 six")["net"]["Mira"] == 400
    gm("/game remove twelve")
    gm.restart()
    assert gm.told("/play vine one", "/close") == "Shut."


def test_bets_come_back_when_an_undo_elsewhere_takes_their_game_away(gm, adding):
    gm(adding(TOP.format(name="top")), "/at back", "/play top", "/bet Mira 5 top", "/at main", "/undo", "/at back")
    assert "No table is open" in gm("/table")["gm"]
    reply = gm("/tables", "/play vine one")
    assert (reply["pot"], reply["net"]["Mira"]) == (0, 0)


def test_a_sheet_that_cannot_be_read_any_more_does_not_stop_the_campaign(gm, adding, tmp_path):
    gm(adding(PUSH), "/play twelve Mira, Bram 5")
    campaign = gm.table.campaign
    with campaign.transaction():
        campaign.put(OwnSheet("Twelve, for a pot\neveryone juggles"), "twelve")
        campaign.save_step(StepSummary("another release"), 0)
    gm.restart()
    gm("/games", "/abort", "/stats")
    assert "cannot be read" in gm("/game")["gm"] and "cannot be read" in gm.refused("/play twelve")
    gm("/game new mended from twelve", "/game remove twelve")
    assert "juggles" in (tmp_path / "mended.game").read_text()


@pytest.mark.parametrize("target", ["foundry", "roll20", "discord"])
def test_a_sheets_words_stay_text(gm, adding, target):
    gm.target = target
    gm.restart()
    gm(adding(PUSH.replace("Twelve", "<i>Twelve") + "narration:\n    open: /roll [[1d6]] @everyone {title}"))
    told = gm.told("/play dozen")
    assert {"foundry": "<i>", "roll20": "[[1d6]]", "discord": "@everyone"}[target] not in told
    assert not told.startswith("/roll")


def test_the_first_word_of_a_title_does_if_one_game_has_it(gm, adding):
    assert "Ship, Captain, Crew" in gm.told("/rules ship")
    assert gm("/rig 6 6 5", "/play chuck Al 5 big")["net"]["Al"] == 500
    assert len(gm("/odds drop players=3")["odds"]) == 3
    gm(adding(PUSH.replace("Twelve", "Ship of Fools")))
    assert "ship-captain-crew or ship-of-fools" in gm.refused("/play ship")


def test_a_sheet_is_checked_from_the_command_line(tmp_path):
    (tmp_path / "good.game").write_text(TOP.format(name="top"))
    (tmp_path / "bad.game").write_text(TOP.format(name="top").replace("16", "21"))
    good, bad = (run_program("game", "check", name, cwd=tmp_path) for name in ("good.game", "bad.game"))
    assert (good.returncode, bad.returncode) == (0, 1)
    assert "75" in good.stdout and "cannot win" in bad.stderr


def test_a_python_game_is_played_without_compiling_a_sheet():
    lines = "/play blackjack\n/table\n"
    run = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "--no-copy"], input=lines, capture_output=True, text=True
    )
    assert "Blackjack" in run.stdout and "gm_tools.sheets.game" not in run.stderr


def test_start_up_compiles_no_sheet():
    code = "from gm_tools.hosts.terminal import greeting, prompt; greeting.first_run()"
    code += "; import json, sys; print(json.dumps([*sys.modules]))"
    loaded = json.loads(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout)
    assert {"lark", "gm_tools.sheets.game"}.isdisjoint(loaded)
