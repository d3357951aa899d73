import re
from pathlib import Path

import pytest

from gm_tools.app.completion import completions
from gm_tools.app.requests import User
from gm_tools.games import all_games

MANUAL = (Path(__file__).parents[2] / "docs" / "guide" / "reskinning.md").read_text("utf-8")
REACTOR = re.findall(r"(?s)```reskin\n(.*?)```", MANUAL)[0]


@pytest.fixture
def adding(tmp_path):
    def line(text):
        (tmp_path / "skin.game").write_text(text, "utf-8")
        return f"/game add {tmp_path / 'skin.game'}"

    return line


def test_the_manuals_reskin_is_played_in_its_own_words(gm, adding):
    gm(adding(REACTOR), "/rig 5 5 6 6 9 10")
    told = gm.told("/play meltdown Mira, Bram 5")
    assert "Mira spins up a core with [5] [5], at 10." in told and told.endswith("Mira, will you charge or vent?")
    view = gm.hub.app.view(User("foundry:m", "Mira"), {})
    assert [button.label for button in view.buttons] == ["Charge", "Vent"] and "charge" in view.verbs
    assert [offer.text for offer in completions(gm.table, "ve", list, list)] == ["vent"]
    assert "is charge" in gm("/hint")["gm"]
    assert "climbs to 19" in gm.told("Mira: charge")
    # Mira wins Bram's 5 gp, less a twentieth of the pot.
    assert gm("vent", "hit")["net"] == {"Mira": 450, "Bram": -500, "House": 50}
    assert "meltdown" in gm.told("/rules")


def test_the_base_game_keeps_its_words_and_lends_its_odds(gm, adding):
    gm(adding(REACTOR))
    assert gm("/odds reactor rake=0")["odds"] == gm("/odds vine one")["odds"]
    assert gm.told("/rig 5 5 6 6", "/play vine one Mira, Bram 5").endswith("hit or stand?")
    assert "cannot charge" in gm.refused("charge")


def test_wagers_are_renamed(gm, adding):
    gm(adding("Signals, like Homunculus Wagers\nlone sailor is called Stray Signal"), "/play signals")
    assert "Stray Signal 4" in gm.told("/bet Mira 5 stray signal 4")
    assert "Stray Signal" in gm.told("/rules") and "Lone Sailor" not in gm.told("/rules")
    assert "stray signal" in gm.refused("/bet Mira 5 nonsense") and "stray signal" in gm("/odds")["gm"]
    assert "Stray Signal" in [button.label for button in gm.hub.app.view(User("foundry:m", "Mira"), {}).buttons]


def test_betting_words_are_renamed(gm, adding):
    gm(adding("Knock, like poker\ncheck is called knock\ncall is called see\nraise is called bump"))
    assert gm.told("/play knock Mira, Bram, Cole 5").endswith("Mira, will you knock, bump or fold?")
    assert gm("knock", "Bram: bump 2", "see", "see")["pot"] == 2100
    assert "bump for raise" in gm.told("/rules")


@pytest.mark.parametrize("game", all_games())
def test_every_line_that_the_starter_offers_can_be_used(gm, game, tmp_path):
    path = tmp_path / "Moon.game"
    gm(f"/game new {path} like {game}")
    path.write_text(re.sub(r"(?m)^( *)#(?! )", r"\1", path.read_text("utf-8")), "utf-8")
    card = gm.told(f"/game add {path}", "/rules another name")
    assert card == gm.told(f"/rules {game}").replace(all_games()[game].title, "Moon", 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hti is called charge", "no choice or wager called hti"),
        ("hit is called stand", "means something else"),
        ("hit is called undo", "/undo is a command"),
        ("hit is called power up", "one word"),
        ("house rules: rake=lots", "rake cannot be lots"),
        ("house rules: limit=3", "no rule limit"),
        ("everyone rolls 3d6", "has the rules of Vine One"),
        ("card:\n  {limit} wins", "no {limit}"),
        ("narration:\n  stands: {pot}", "no {pot} to tell in stands"),
        ("narration:\n  explodes: {who}", 'told as "explodes"'),
    ],
)
def test_a_reskin_is_refused_with_the_cause(gm, adding, line, cause):
    assert cause in gm.refused(adding(f"Reactor 21, like Vine One\n{line}"))
