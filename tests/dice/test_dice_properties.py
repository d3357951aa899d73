"""What holds for any text, and for the source of faces."""

import os
import random
import re
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_tools.dice import roll, seeded_faces, system_faces
from gm_tools.dice.faces import fair_faces
from gm_tools.errors import Refusal

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)

MODIFIERS = "k kl2 d ph1 r ro<3 rr1 x xo x2>3 !! !p e2 mi2 max3 cs>2 cf df1 sf<2 even odd ms3".split()  # noqa: SIM905
PIECES = [*MODIFIERS, *"d()[]{},+-*/%#@<=. 019\n−", "1d20", "4dF", "dc", "adv", " dis", "pow(", "floor(", "999999999"]

dice = st.builds(
    "{}d{}{}".format,
    st.integers(0, 5),
    st.sampled_from([4, 6, "%", "(1d4+3)"]),
    st.lists(st.sampled_from(MODIFIERS), max_size=3).map("".join),
)
expressions = st.recursive(
    dice | st.sampled_from(["3", "0.5", "4dF", "2dcc1", "adv"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["{}+{}", "{}*{}", "{}/{}", "-({})[a]-{}", "max({},{})", "{{{},{}}}kl"]),
        inner,
        inner,
    ),
    max_leaves=4,
)


@seeded
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join), st.sampled_from(["", "2d6", "(1"]))
def test_any_text_gives_a_result_or_a_refusal(ending: str, opening: str) -> None:
    text = opening + ending
    try:
        str(roll(text, seeded_faces(random.Random(0))))
    except Refusal as refusal:
        assert refusal.at is not None and 0 <= refusal.at <= len(text)


@seeded
@given(expressions, st.integers(0, 99))
def test_the_formula_means_the_same_and_prints_as_plain_text(text: str, seed: int) -> None:
    try:
        first = roll(text, seeded_faces(random.Random(seed)))
    except Refusal:
        return
    assert str(roll(first.formula, seeded_faces(random.Random(seed)))) == str(first)
    assert not re.search(r"\[\[|\]\(|<[a-z/]|[_~`]|\*\S", str(first))


@seeded
@given(
    st.lists(st.sampled_from(["kh3", "kl2", "dh1", "dl1", "r1", "rr<3", "x", "xo5", "!!"]), max_size=4), st.integers()
)
def test_the_total_is_the_dice_that_count(modifiers: list[str], seed: int) -> None:
    result = roll("5d6" + "".join(modifiers), seeded_faces(random.Random(seed)))
    assert [face for _, face, _ in result.dice] == result.faces
    assert result.total == sum(face for _, face, counts in result.dice if counts)


def test_evenly_spread_bytes_give_evenly_spread_faces() -> None:
    for sides in range(1, 256):
        assert Counter(fair_faces(bytes(range(256)), sides)) == dict.fromkeys(range(1, sides + 1), 256 // sides)


def test_faces_that_were_drawn_ahead_are_used_once() -> None:
    # Two alike among so few of 250 ** 9 would be a chance of one in 10 ** 15.
    throws = [tuple(system_faces(9, 250)) for _ in range(1_000)]
    assert len(set(throws)) == 1_000
    assert {*map(len, throws)} == {9}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows does not fork")
def test_a_forked_process_rolls_its_own_faces() -> None:
    script = (
        "import os, gm_tools; gm_tools.roll('1d20'); child = os.fork();"
        "child and os.wait(); print(gm_tools.roll('30d20'))"
    )
    assert len(set(subprocess.check_output([sys.executable, "-c", script], text=True).splitlines())) == 2


@pytest.mark.parametrize("sides", [6, 300, 3 * 2**28])
def test_real_faces_fall_evenly_into_thirds(sides: int) -> None:
    thirds = Counter((face - 1) * 3 // sides for face in system_faces(30_000, sides))
    assert sorted(thirds) == [0, 1, 2]
    # Seven standard deviations.
    assert all(abs(count - 10_000) < 570 for count in thirds.values())
