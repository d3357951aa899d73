"""Whatever has been typed, all that hosts draw between two lines can be worked out, and changes nothing.

For a longer run, set GM_TOOLS_TEST_SEEDS and GM_TOOLS_TEST_LINES.
"""

import os
import re

import pytest
from helpers import Gm
from random_play import NAMES, RandomLines

from gm_tools.app.completion import completions
from gm_tools.app.public_copy import public_copy
from gm_tools.app.requests import User
from gm_tools.app.views.shared import shared_view_of
from gm_tools.games import all_games
from gm_tools.hosts.terminal import board, status

SEEDS = int(os.environ.get("GM_TOOLS_TEST_SEEDS", 1))
LINES = int(os.environ.get("GM_TOOLS_TEST_LINES", 50))
USERS = [User("web:gm", "GM", is_gm=True), *(User(f"web:{name}", name) for name in (*NAMES[:3], "Stranger"))]


def look(gm, next_line):
    app = gm.hub.app
    for end in (0, 1, *(gap.end() for gap in re.finditer("[ ,=]", next_line)), len(next_line)):
        completions(gm.table, next_line[:end], lambda _: [], list)
    status.fitted(status.fields(gm.hub), 79)
    if drawn := app.board():
        board.board_rows(drawn, 79, 8)
    for user in USERS:
        app.view(user, {})
    shared_view_of(gm.table, app.announcer)
    public_copy(app)


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", all_games())
def test_every_state_can_be_looked_at(tmp_path, game, seed):
    gm = Gm(tmp_path / "test.db", seed)
    lines = RandomLines(all_games()[game], seed, ("auto", "manual")[seed % 2], wildness=0.3)
    for _ in range(LINES):
        line = lines(gm.table)
        # Shown if the test fails.
        print(line)
        look(gm, line)
        assert gm.table.campaign.mark() == 0
        gm.send(line)
    gm.close()
