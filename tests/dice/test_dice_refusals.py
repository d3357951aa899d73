"""Each refusal points to the fault and says what to do."""

import pytest

from gm_tools.dice import roll
from gm_tools.errors import Refusal


@pytest.mark.parametrize(
    ("marked_text", "advice"),
    [
        ("3d6¦>4", "3d6cs>=4 or 3d6cs>=5"),
        ("4d6kh3¦>10", "{4d6kh3}cs>=11"),
        ("1d20+5 ¦> 15", "cs>=15"),
        ("3d6¦>15", "{3d6}cs>=16"),
        ("3d6 ¦>= 4", "3d6cs>=4"),
        ("3d6¦>=15+2", "{3d6}cs>=15"),
        ("3d6>=15 ¦+2", "brackets"),
        ("4d6 ¦r2", "4d6ro<=2"),
        ("3d6 ¦e6", "3d6xo>=6"),
        ("1d6¦!>5", "!>=5"),
        ("1d6 ¦1d20", "+ 1d20"),
        ("1d20 ¦5", "Put +"),
        ("2 ¦d6", "Take out the space"),
        ("4d6+1 ¦kh3", "straight after"),
        ("(4d6 ¦XO5)", "no space"),
        ("4d6 ¦!", "no space"),
        ("4d6 ¦drop lowest", "4d6dl1"),
        ("1d20¦dex", '"dex" is not a dice modifier'),
        ("4d6kh3¦q", '"q" is not a dice modifier'),
        ("1d20+5¦gp", "space"),
        ("1d8 cold + ¦2d6", "would not be rolled"),
        ("1d20 dex ¦+5", "would not count"),
        ("1d20+¦@dex", "Type the number"),
        ("¦1d6x10", "* 10"),
        ("1d6 ¦x 10", "multiply"),
        ("2¦(1d6)", "*"),
        ("2¦**3", "pow("),
        ("7¦//2", "floor("),
        ("{4d6+3d8}¦k4", "4d6kh3"),
        ("2d6 ¦adv", "{2d6, 2d6}kh"),
        ("1d20+1d20 ¦dis", "exactly one"),
        ("1d20 adv ¦dis", "exactly one"),
        ("1d20 sneak ¦adv", "straight after"),
        ("1d20 adv ¦* 2 hit", "brackets"),
        ("adv ¦1d20", "after the roll"),
        ("¦", "Start with"),
        ("1d6+¦", "ends too soon"),
        ("1d20 + ¦dex", "Put #"),
        ("(1d6¦", "closing bracket"),
        ("1d6¦)", "no opening bracket"),
        ("1d6¦[[a]]", "label"),
        ("1d6 ¦\x1b[0m", "unprintable"),
        ("¦sin(1)", "floor"),
        ("¦pow(1)", "two numbers"),
        ("1d6¦min", "needs a number"),
        ("1d6¦df", "df<3"),
        ("1d6ms3¦kh", "last"),
        ("4dF¦x", "Fate dice cannot"),
        ("1dc¦c2", "c1"),
        ("{1,2}¦cs", "target"),
        ("(1/2)¦d6", "floor()"),
        ("(-1)¦d6", "below zero"),
        ("¦1d0", "sides"),
        ("¦1d(1-1)", "sides"),
        ("1 ¦/ 0", "zero"),
        ("1¦%0", "zero"),
        ("¦pow(0,-1)", "zero"),
        ("¦pow(4,1/2)", "sqrt"),
        ("¦sqrt(-1)", "below zero"),
        ("¦1d6rr<7", "never end"),
        ("¦1d1x", "never end"),
        ("¦1d(1)!!", "never end"),
        ("¦999999999d6", "5,000 dice"),
        ("4000d6+¦4000d6", "5,000 dice"),
        ("¦100d999999999x>1", "5,000 dice"),
        ("¦1234567890", "9 digits"),
        ("¦pow(9,999999999)", "at most"),
        ("¦pow(1/9,999999999)", "too fine"),
        ("999999999¦*999999999", "at most"),
        ("1d6" + "r1" * 10 + "¦r1", "10 modifiers"),
        pytest.param("(" * 40 + "¦(1" + ")" * 41, "40 pairs", id="brackets"),
        pytest.param("(" * 1000 + "¦" + "(" * 4000, "1,000 characters", id="length"),
    ],
)
def test_refusals(marked_text: str, advice: str) -> None:
    with pytest.raises(Refusal) as caught:
        roll(marked_text.replace("¦", ""))
    assert advice in caught.value.message
    assert caught.value.at == marked_text.index("¦")


@pytest.mark.parametrize(
    ("sound", "marked_text", "advice"),
    [
        ("1+1000d6", "1+¦9000d6", "5,000 dice"),
        ("2 + 1d6", "2 + ¦1d0", "sides"),
        ("1+1d6rr<3", "1+¦1d6rr<7", "never end"),
        ("4d6 d1", "4d6 ¦d4", 'space before "d4"'),
        ("1d6 / 2", "1d6 ¦/ 0", "zero"),
        ("1d20 adv", "1d12 ¦adv", "exactly one"),
        ("1dcc1", "1dc¦c2", "c1"),
    ],
)
def test_a_known_shape_is_checked_with_its_new_numbers(sound: str, marked_text: str, advice: str) -> None:
    roll(sound)
    test_refusals(marked_text, advice)


def test_the_limits_can_be_reached() -> None:
    assert len(roll("5000d6").faces) == 5000
    assert roll("1000d6xkh500").total >= 500
    assert roll("1+1*-abs(" * 40 + "0" + ")[a]" * 40).total == 0
