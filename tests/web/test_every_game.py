"""Every game is played in Chromium by clicks alone, and no page is sent a secret that is not its own."""

import random
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from web.leaks import Secrets
from web.wires import free_port

from gm_tools.campaign.records import Round
from gm_tools.games import all_games
from gm_tools.hosts.hub import Hub
from gm_tools.hosts.web import tokens

pytestmark = pytest.mark.end_to_end
MOST_CLICKS = 80
PURSES = ("/purse Mira 200", "/purse Bram 200")


@pytest.fixture(scope="module")
def evening(chromium, tmp_path_factory):
    from web.visitors import Visitor

    folder = tmp_path_factory.mktemp("web")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GM_TOOLS_HOME", str(folder))
        patch.setattr("gm_tools.hosts.live.feed.SCENE_SECONDS", 0.001)
        # These players are quicker than people.
        patch.setattr("gm_tools.hosts.live.gate.IN_SECONDS", 0)
        patch.setattr("gm_tools.limits.ANSWER_SECONDS", 0)
        with closing(Hub(Path(folder, "evening.db"), seed=1)) as hub:
            for line in (*PURSES, "/house deathroll start=10", f"/web {(port := free_port())}"):
                hub.submit(line)
            home = f"http://127.0.0.1:{port}"
            gm = Visitor(chromium, "GM", f"{home}/gm#{tokens.gms_secret()}")
            players = [Visitor(chromium, name, home) for name in ("Mira", "Bram")]
            for player in players:
                player.ask_for(player.name)
                gm.sees(f"asks to play {player.name}")
                gm.press("Let in")
            screen = Visitor(chromium, "screen", f"{home}/screen")
            yield SimpleNamespace(hub=hub, gm=gm, players=players, pages=[gm, *players, screen], home=home)


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_a_round(evening, game):
    hub, gm, chance = evening.hub, evening.gm, random.Random(game.id)
    table, rounds = hub.app.table, hub.app.table.campaign.get(Round).number
    # Whatever the last game has left.
    for line in ("/abort", *PURSES):
        hub.submit(line)
    with Secrets(hub, evening.pages) as secrets:
        gm.open("Games")
        gm.press(game.title)
        for player in evening.players:
            secrets.catch_up()
            bet = next(button for button in player.view["buttons"] if button["group"] == "bet")
            player.press(bet["label"], *(field["picks"][1]["value"] for field in bet["fields"]))
        secrets.catch_up()
        gm.press("Deal")
        for _ in range(MOST_CLICKS):
            secrets.catch_up()
            if not table.dealer.in_round:
                break
            awaited = next(page for page in (*evening.players, gm) if page.has_the_turn)
            awaited.press_any(chance, ["turn"])
    assert (table.dealer.in_round, table.campaign.get(Round).number) == (False, rounds + 1)
    for player in evening.players:
        player.sees(table.bank.say(table.roster[player.view["seat"]].purse))
    assert [each["result"] for each in gm.view["sitters"] if each["name"] == "Mira"] != [""]
    for page in evening.pages:
        assert page.errors == [] and [url for url in page.fetched if not url.startswith(evening.home)] == []
        assert [frame for frame in page.frames if frame.get("kind") == "refusal"] == []
    if game.id == "liars-dice":
        assert len(secrets.lines) == 2 and secrets.face_down
