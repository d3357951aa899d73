"""Help has what its reader can use."""

import pytest

from gm_tools.app.requests import User
from gm_tools.commands.catalogue import commands
from gm_tools.commands.rights import Rights
from gm_tools.narration.spans import plain

GWEN, MIRA = User("foundry:g", "Gwen", is_gm=True), User("foundry:m", "Mira")
OFF_AT_AN_OPEN_TABLE = ("lend NAME", "bet 2 on NAME", "cheat")


def test_a_gm_who_is_not_at_the_prompt_is_shown_no_command_of_the_keyboard(gm):
    _, *rows, last = gm.run("/help", GWEN).notes[0].split("\n")
    listed = {word for row in rows for word in row.split()[1:]}
    assert listed == {found.name for found in commands().values() if found.rights < Rights.KEYBOARD}
    assert "optional" not in last
    assert gm.run("/help backup", GWEN).refusal.message == "/backup works at the gm-tools prompt only."


@pytest.mark.parametrize("is_in_foundry", [True, False])
def test_a_player_is_shown_only_what_this_table_allows(gm, is_in_foundry):
    def shown():
        if is_in_foundry:
            return " ".join(plain(line) for lines in gm.run("/help", MIRA).secrets.values() for line in lines)
        return gm.told("Mira: !help")

    gm("/purse Mira 5", "/play vine-one")
    assert [way in shown() for way in (*OFF_AT_AN_OPEN_TABLE, "play GAME")] == [True, True, True, False]
    assert gm.run("/help play", MIRA).refusal.message == "/play is for the GM only."
    gm("/set admit all")
    assert [way in shown() for way in (*OFF_AT_AN_OPEN_TABLE, "play GAME")] == [False, False, False, True]
    assert gm.run("/help play", MIRA).ok


def test_each_game_is_listed_by_a_title_that_opens_it(gm):
    rows = [row.split("  ", 1) for row in gm("/games")["gm"].splitlines()]
    assert [gm(f"/play {title}") and gm.hub.app.standing().title for title, _ in rows] == [title for title, _ in rows]
