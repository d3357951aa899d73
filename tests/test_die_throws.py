"""A view tells which dice have been thrown again, so that a page can make those tumble and no others."""

from gm_tools.app.requests import User


def marks(gm):
    return [[die.thrown for die in place.dice] for place in gm.hub.app.view(User("web:screen", ""), {}).places]


def test_a_die_that_is_rerolled_to_the_same_face_is_marked_anew(gm):
    gm("/rig 2 2 9 9 2 2", "/play vine-one Mira, Bram 5")
    dealt, brams = marks(gm)
    gm("hit")
    (*kept, drawn), _ = marks(gm)
    gm("/reroll Mira")
    (*still_kept, rerolled), still_brams = marks(gm)
    assert dealt == kept == still_kept and brams == still_brams
    assert rerolled != drawn


def test_a_secret_die_has_no_mark(gm):
    gm("/play liars-dice Mira, Bram 5", "/reroll Mira")
    assert marks(gm) == [[""] * 5] * 2
