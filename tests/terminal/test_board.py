from rich.cells import cell_len

from gm_tools.hosts.terminal.board import board_rows
from gm_tools.hosts.terminal.rows import text_of


def drawn(gm, width=79, height=8):
    return [text_of(row).rstrip() for row in board_rows(gm.hub.app.board(), width, height)]


def test_it_has_seats_dice_totals_stakes_and_the_turn(gm):
    gm("/rig 10 9 2 3", "/play vine-one Mira, Bram 5", "stand")
    assert drawn(gm) == ["   Mira  [10][9]  19  5 gp", " ▶ Bram  [2][3]   5   5 gp"]
    gm("stand")
    assert gm.hub.app.board() is None


def test_secret_dice_stay_hidden_from_those_who_can_see_the_screen(gm):
    gm("/play liars-dice Mira, Bram 5", "bid 2 3")
    rows = drawn(gm)
    assert all("[?]" * 5 in row for row in rows[:2])
    assert "two" in rows[2] or "2" in rows[2]


def test_a_crowd_with_long_names_fits_and_has_the_awaited_seat(gm):
    names = [f"酒場の{letter * 30}" for letter in "abcdefghijkl"]
    gm("/rig " + "2 " * 40, f"/play vine-one {', '.join(names)} 5", *["stand"] * 9, *["hit"] * 8)
    rows = drawn(gm, width=49)
    assert len(rows) == 8
    assert max(map(cell_len, rows)) <= 49
    assert [row for row in rows if "▶" in row and "jjj" in row and "…[2]" in row]
    assert "and 5 more" in rows[-1]
