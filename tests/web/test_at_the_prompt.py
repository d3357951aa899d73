"""Letting a page in with one key, in a real terminal."""

from contextlib import ExitStack

import pytest
from screen import Screen, missing_programs
from web.wires import Wire, free_port

pytestmark = [pytest.mark.end_to_end, pytest.mark.skipif("tmux" in missing_programs(), reason="It needs tmux.")]


def test_f2_lets_a_page_in_and_leaves_the_typed_line_alone():
    with Screen() as screen, ExitStack() as stack:
        screen.sees("Tab completes")
        screen.enter(f"/web {(port := free_port())}")
        screen.sees("Phones need /web lan.")
        page = Wire(stack, port)
        page.send("knock", name="Mira")
        screen.sees("F2 or /admit")
        screen.type("/purse Mi")
        screen.press("F2")
        screen.sees("Let in: Mira.")
        screen.enter("ra 40")
        page.until(lambda: page.view and page.view["sitters"][0]["money"] == "40 gp")
