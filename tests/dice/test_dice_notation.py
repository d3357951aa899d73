"""What notation means, with faces scripted and totals worked out from the rules."""

from fractions import Fraction

import pytest

import gm_tools
from gm_tools.dice import Roll, dice_and_bonus, plain_dice, roll
from gm_tools.dice.parsing import parse
from gm_tools.errors import Refusal


def scripted(text: str, *faces: int) -> Roll:
    """Rolls exactly these faces."""
    waiting = list(faces)

    def source(count: int, sides: int) -> list[int]:
        drawn = [waiting.pop(0) for _ in range(count)]
        assert all(1 <= face <= sides for face in drawn)
        return drawn

    result = roll(text, source)
    assert result.faces == list(faces)
    return result


@pytest.mark.parametrize(
    ("text", "faces", "shown"),
    [
        ("4d6kh3+2", [6, 5, 3, 1], "4d6kh3 (6, 5, 3, 1 dropped) + 2 = 16"),
        ("3d6k", [5, 5, 2], "3d6kh1 (5 dropped, 5, 2 dropped) = 5"),
        ("3d6kl0", [2, 2, 5], "3d6kl1 (2 dropped, 2, 5 dropped) = 2"),
        ("2d6kh5", [1, 2], "2d6kh5 (1, 2) = 3"),
        ("3d6d", [1, 4, 1], "3d6dl1 (1 dropped, 4, 1) = 5"),
        ("3d6ph2", [1, 4, 6], "3d6dh2 (1, 4 dropped, 6 dropped) = 1"),
        ("2d6pl3", [1, 4], "2d6dl3 (1 dropped, 4 dropped) = 0"),
        ("2d6r", [1, 4, 1], "2d6r1 (1 rerolled, 4, 1) = 5"),
        ("2d6ro<3", [2, 3, 1], "2d6r<3 (2 rerolled, 3, 1) = 4"),
        ("2d6r1=2", [2, 2, 5], "2d6r1=2 (2 rerolled, 2, 5) = 7"),
        ("1d6rr<=2", [1, 2, 3], "1d6rr<=2 (1 rerolled, 2 rerolled, 3) = 3"),
        ("2d6!", [6, 2, 6, 1], "2d6x (6 exploded, 2, 6 exploded, 1) = 15"),
        ("1d6e5", [5, 6], "1d6x5 (5 exploded, 6) = 11"),
        ("1d6xo", [6, 6], "1d6xo (6 exploded, 6) = 12"),
        ("1d1x2=1", [1, 1, 1], "1d1x2=1 (1 exploded, 1 exploded, 1) = 3"),
        ("2d6xkh2", [6, 2, 3], "2d6xkh2 (6 exploded, 2 dropped, 3) = 9"),
        ("2d6kl1x", [6, 2], "2d6kl1x (6 dropped, 2) = 2"),
        ("2d6!!kh", [6, 5, 2], "2d6!!kh1 (6 exploded, 5 dropped, 2 added to die 1) = 8"),
        ("1d6!p", [6, 6, 1], "1d6!p (6 exploded, 6 lowered to 5 and exploded, 1 lowered to 0) = 11"),
        ("3d6mi2ma5", [1, 3, 6], "3d6min2max5 (1 raised to 2, 3, 6 lowered to 5) = 10"),
        ("2d6min5cs>4", [1, 5], "2d6min5cs>4 (1, 5 success) = 1"),
        ("2d6cs", [6, 5], "2d6cs (6 success, 5) = 1"),
        ("2d6cs>4cf", [6, 1], "2d6cs>4cf1 (6, 1 failure) = 1"),
        ("3d6cs>4df1", [6, 3, 1], "3d6cs>4df1 (6 success, 3, 1 counts as -1) = 0"),
        ("2d6cs>4df", [6, 3], "2d6cs>4df (6 success, 3 counts as -1) = 0"),
        ("2d6sf<3", [6, 2], "2d6sf<3 (6, 2 counts as -2) = 4"),
        ("2d6ms10", [6, 2], "2d6ms10 (6, 2) = -2"),
        ("2d6ms<=10", [6, 2], "2d6ms<=10 (6, 2) = 2"),
        ("3d6even", [2, 3, 4], "3d6even (2 even, 3, 4 even) = 2"),
        ("1d6xodd", [6, 3], "1d6xodd (6 exploded, 3 odd) = 1"),
        ("4df", [1, 2, 3, 3], "4dF (-1, 0, +1, +1) = 1"),
        ("1dFr<0", [1, 3], "1dFr<0 (-1 rerolled, +1) = 1"),
        ("2dc", [1, 2], "2dc (tails, heads) = 1"),
        ("3dcc0", [1, 1, 2], "3dcc0 (tails success, tails success, heads) = 2"),
        ("{2d6,1d8,7}kh", [1, 2, 8], "{2d6 (1, 2), 1d8 (8), 7}kh1 (3 dropped, 8, 7 dropped) = 8"),
        ("{2d6}cs>7", [4, 4], "{2d6 (4, 4)}cs>7 (8 success) = 1"),
        ("(1d4)d6kh", [2, 3, 5], "(1d4 (2))d6kh1 (3 dropped, 5) = 5"),
        ("2d(1d8)x", [3, 3, 1, 2], "2d(1d8 (3))x (3 exploded, 1, 2) = 6"),
        ("(1+1)d(2*2)", [4, 1], "(1 + 1)d(2 * 2) (4, 1) = 5"),
        ("2d6 r1", [1, 4, 1], "2d6r1 (1 rerolled, 4, 1) = 5"),
        ("3d6>=15", [6, 5, 4], "{3d6 (6, 5, 4)}cs>=15 (15 success) = 1"),
        ("3d6kh2<=9 climb", [6, 1, 4], "{3d6kh2 (6, 1 dropped, 4)}cs<=9 (10) = 0 climb"),
        ("1d20+5 >= 15", [9], "{1d20 (9) + 5}cs>=15 (14) = 0"),
        ("2d6>=6", [6, 4], "2d6cs>=6 (6 success, 4) = 1"),
        ("2d6cs>=7", [6, 4], "2d6cs>=7 (6, 4) = 0"),
        ("2d6ms>=7", [6, 4], "2d6ms>=7 (6, 4) = 3"),
        ("0d6", [], "0d6 (no dice) = 0"),
        ("d%%7", [100], "1d100 (100) % 7 = 2"),
        ("1d8[Cold] - 1 [50%]", [4], "1d8[Cold] (4) - 1[50%] = 3"),
        ("1d6/2", [3], "1d6 (3) / 2 = 1.5"),
        ("1d6/3", [4], "1d6 (4) / 3 = 4/3"),
        ("adv+5", [3, 9], "2d20kh1 (3 dropped, 9) + 5 = 14"),
        ("1d20+1d4 ADV sneak", [3, 9, 2], "2d20kh1 (3 dropped, 9) + 1d4 (2) = 11 sneak"),
        ("d20 dis -1", [3, 9], "2d20kl1 (3, 9 dropped) - 1 = 2"),
        ("d20r1 with disadvantage", [1, 9, 12], "2d20r1kl1 (1 rerolled, 9, 12 dropped) = 9"),
        (" 1D20\u00a0−\u00a02 × ３ Ünï × ", [9], "1d20 (9) - 2 * 3 = 3 Ünï ×"),
    ],
)
def test_rolls(text: str, faces: list[int], shown: str) -> None:
    assert str(scripted(text, *faces)) == shown


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("2+3*4-1", 13),
        ("2*3+4*5", 26),
        ("10-3-2", 5),
        ("24/4/2", 3),
        ("-(2+3)*-2", 10),
        ("1/3*3", 1),
        ("7/2", Fraction(7, 2)),
        (".1+0.2", Fraction(3, 10)),
        ("-7%3", -1),
        ("round(5/2)", 3),
        ("round(-5/2)", -2),
        ("floor(-7/2)", -4),
        ("CEIL(7/2)", 4),
        ("trunc(-7/2)", -3),
        ("abs(-2)*sign(-9)", -2),
        ("min(3,1,2)+max(4)", 5),
        ("pow(2,-2)", Fraction(1, 4)),
        ("sqrt(4/9)", Fraction(2, 3)),
        ("floor(sqrt(99))", 9),
        ("{1/2,1/2}", 1),
        ("+".join("1" * 500), 500),
    ],
)
def test_arithmetic_is_exact(text: str, total: object) -> None:
    result = gm_tools.roll(text).total
    assert (result, type(result)) == (total, type(total))


@pytest.mark.parametrize(
    "comment", ["dex save", "please", "red", "distance", "adventure", "DC15", "vs DC 15", "3rd level", "(stealth)"]
)
def test_words_after_the_roll_are_a_comment(comment: str) -> None:
    for separator in (" ", ", ", " # ", "#"):
        if separator == ", " and comment[0] in "3(":
            continue
        result = scripted(f"1d20+6{separator}{comment}", 4)
        assert (result.formula, result.working, result.comment) == ("1d20 + 6", "1d20 (4) + 6", comment)


def test_texts_of_one_shape_keep_their_own_numbers() -> None:
    assert str(scripted("2d6kh1+1.5[+1 axe] 1st", 2, 5)) == "2d6kh1 (2 dropped, 5) + 1.5[+1 axe] = 6.5 1st"
    assert str(scripted("3d8kh2+0.2[+3 axe] 3st", 2, 8, 1)) == "3d8kh2 (2, 8, 1 dropped) + 0.2[+3 axe] = 10.2 3st"
    assert scripted("2d(4)", 4, 1).formula == "2d(4)"
    assert scripted("1d(9)", 9).formula == "1d(9)"


def test_anything_may_follow_a_hash() -> None:
    assert scripted("1d20 # adv 2d6 + 3", 4).comment == "adv 2d6 + 3"


def test_dice_say_whether_they_count() -> None:
    result = scripted("{2d6, 1d8r}kh + 1dF", 1, 2, 1, 7, 3)
    assert result.dice == [(6, 1, False), (6, 2, False), (8, 1, False), (8, 7, True)]
    assert scripted("2d6!!kl", 6, 2, 3).dice == [(6, 6, False), (6, 2, True), (6, 3, False)]


def test_trees_are_hashable() -> None:
    text = "{(1d4)d6kh2[a], -floor(1.5)}kh"
    assert len({parse(text)[0], parse(text.replace("d6kh", "D6KH"))[0]}) == 1


@pytest.mark.parametrize(
    ("text", "sides", "with_bonus"),
    [
        ("2d6+1d8", (6, 6, 8), ((6, 6, 8), 0)),
        ("(d6[a] + d%) luck", (6, 100), None),
        ("1d4+1", None, ((4,), 1)),
        ("-2+1d4-(1-5)", None, ((4,), 2)),
        ("3", None, ((), 3)),
        *[(text, None, None) for text in ("1d6-1d4", "2d6kh", "4dF", "1d6*2", "1d6+0.5", "(2)d6", "adv")],
    ],
)
def test_simple_expressions(text: str, sides: object, with_bonus: object) -> None:
    assert (plain_dice(text), dice_and_bonus(text)) == (sides, with_bonus)


@pytest.mark.parametrize("text", ["", "1d0", "1d1x", "999999999d6", "4000d6+4000d6", "2d6 1d8"])
def test_simple_expressions_must_be_valid(text: str) -> None:
    for recognise in (plain_dice, dice_and_bonus):
        with pytest.raises(Refusal):
            recognise(text)
