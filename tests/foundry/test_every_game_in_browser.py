"""Every game is played by clicks alone on the stand-in for Foundry, and no page is sent another's secret."""

import json
import random

import pytest

from gm_tools.games import all_games
from gm_tools.narration.spans import plain

pytestmark = pytest.mark.end_to_end

MOST_CLICKS = 80
# A round that goes on for long is ended as a player would end it.
CLICKS_AT_RANDOM, ENDINGS = 3, ("Stand", "Fold", "Take", "Call", "Check", "Liar")


def turns_of(tab):
    """A GM's page sends itself nothing, and is left to choose at random."""
    return [button["label"] for view in tab.views[-1:] for button in view["buttons"] if button["group"] == "turn"]


def play_a_round(night, game):
    gm, chance = night.gm, random.Random(game.id)
    gm.click(game.title)
    for player in night.players:
        player.open().press_any(chance, ["bet"])
        night.settle()
    gm.click("Deal")
    for clicks in range(MOST_CLICKS):
        if night.players[0].views[-1]["phase"] == "over":
            return
        tab = next((player for player in night.players if turns_of(player)), gm)
        endings = [label for ending in ENDINGS for label in turns_of(tab) if label.startswith(ending)]
        if endings and clicks >= CLICKS_AT_RANDOM:
            tab.table.press(endings[0])
        else:
            assert tab.table.press_any(chance, ["turn"])
        night.settle()
    pytest.fail("the round did not end")


def assert_nothing_leaked(night):
    open_rolls = [
        [[*die] for die in rolled.dice] for reply in night.replies for rolled in reply.rolls if not rolled.secret
    ]
    for tab in night.players:
        seat = tab.views[-1]["seat"]
        for view in tab.views:
            assert view["gm"] is None
            others = (die for place in view["places"] if place["seat"] != seat for die in place["dice"])
            assert all(die["face"] is None for die in others if die["is_secret"])
        told = [(to, line) for reply in night.replies for to, lines in reply.secrets.items() for line in lines]
        for line in {line for _, line in told} - {line for to, line in told if to == seat}:
            assert json.dumps([[span.text, span.role] for span in line], ensure_ascii=False) not in tab.traffic
            assert plain(line) not in "\n".join(tab.shown)
        assert all(dice in open_rolls for message in tab.messages("dice") for dice in message["rolls"])
        assert not tab.messages("notice"), "no click was refused, and no note of the GM's came here"


@pytest.mark.parametrize("game", all_games())
def test_a_round_by_clicks_is_one_card_and_leaks_nothing(night, game):
    play_a_round(night, all_games()[game])
    assert_nothing_leaked(night)
    assert len([card for card in night.cards if card["flags"]["gm-tools"]["card"]]) == 1
    for player in night.players:
        (own,) = (sitter for sitter in player.views[-1]["sitters"] if sitter["seat"] == player.views[-1]["seat"])
        assert own["has_won"] == (night.net(own["name"]) > 0)
        assert player.table.root.get_attribute("data-phase") == "over"
