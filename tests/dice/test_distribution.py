"""Exact distributions, against icepool and against every roll of the real roller."""

import heapq
import random
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from icepool import d

from gm_tools import distribution, roll
from gm_tools.dice.distributions import TooLarge
from gm_tools.errors import Refusal

ICEPOOL = {
    "4d6kh3": lambda: d(6).highest(4, 3),
    "60d6": lambda: 60 @ d(6),
    "6d100": lambda: 6 @ d(100),
    "20d20kh10": lambda: d(20).highest(20, 10),
    "25d10kl12": lambda: d(10).lowest(25, 12),
    "30d4dl1": lambda: d(4).highest(30, 29),
    "11d8dl2dh4": lambda: d(8).pool(11)[2:-4].sum(),
    "11d8kh9kl3": lambda: d(8).pool(11)[2:5].sum(),
    "1d20+5 dis": lambda: d(20).lowest(2) + 5,
    "10d6x": lambda: 10 @ d(6).explode(depth=11),
    "3d10x>=9": lambda: 3 @ d(10).explode([9, 10], depth=12),
    "9d6xo": lambda: 9 @ d(6).explode(depth=1),
    "5d10!!kh2": lambda: d(10).explode(depth=8).highest(5, 2),
    "20d6r<3": lambda: 20 @ d(6).reroll([1, 2], depth=1),
    "12d8rr4kl5": lambda: d(8).reroll([4], depth="inf").lowest(12, 5),
    "25d8min3max7": lambda: 25 @ d(8).clip(3, 7),
    "30d10cs>=8df1": lambda: 30 @ d(10).map(lambda face: (face >= 8) - (face == 1)),
    "9d10kh4cs>6": lambda: d(10).map(lambda face: int(face > 6)).highest(9, 4),
    "20d6max3sf2": lambda: 20 @ d(6).map(lambda face: -2 if face == 2 else min(face, 3)),
    "15d5odd": lambda: 15 @ d(5).map(lambda face: face % 2),
    "8dFkh3": lambda: (d(3) - 2).highest(8, 3),
    "40dcc0": lambda: 40 @ (d(2) - 1),
    "8d6ms<30": lambda: 30 - 8 @ d(6),
    "(2d4)d(1d8)": lambda: d(8).map(lambda sides: (2 @ d(4)) @ d(sides)),
    "{2d6, 1d12, 3d4, 7}kl2": lambda: icepool.lowest(2 @ d(6), d(12), 3 @ d(4), 7, keep=2),
    "{3d6, 3d6, 3d6, 3d6, 3d6}dl1": lambda: (3 @ d(6)).highest(5, 4),
    "max(3d6, 1d20, 9) - min(2d8, 1d12)": lambda: icepool.highest(3 @ d(6), d(20), 9) - icepool.lowest(2 @ d(8), d(12)),
    "10d6 * 1000 + 10d8 - 20d4": lambda: (10 @ d(6)) * 1000 + 10 @ d(8) - 20 @ d(4),
    "ceil(8d6 / 3)": lambda: (8 @ d(6) + 2) // 3,
    "3d6 / 1d4": lambda: icepool.map(Fraction, 3 @ d(6), d(4)),
    "19d7 - 21d2": lambda: 19 @ d(7) - 21 @ d(2),
    "floor((2d6 - 7) / (1d2 * 5 - 7))": lambda: (2 @ d(6) - 7) // (d(2) * 5 - 7),
    "round((2d6 - 7) / -2)": lambda: (8 - 2 @ d(6)) // 2,
    "7d20kl1": lambda: d(20).lowest(7),
    "6d6r1kh1": lambda: d(6).reroll([1], depth=1).highest(6),
    "12d6r1dl1": lambda: d(6).reroll([1], depth=1).highest(12, 11),
    "5d4!!kh3": lambda: d(4).explode(depth=14).highest(5, 3),
    "{1d4, 2d6, 1d8, 1d20 - 9, 1d12}kh3": lambda: icepool.highest(d(4), 2 @ d(6), d(8), d(20) - 9, d(12), keep=3),
    "{1d4, 2d6, 1d8, 1d10, 5}dl1dh2": lambda: icepool.Pool([d(4), 2 @ d(6), d(8), d(10), 5])[1:-2].sum(),
    "{1d4 * 1000, 1d6, 1d8}kh2": lambda: icepool.highest(d(4) * 1000, d(6), d(8), keep=2),
}


@pytest.mark.parametrize("text", ICEPOOL)
def test_agrees_with_icepool(text):
    die, odds = ICEPOOL[text](), distribution(text)
    assert [*odds.items()] == [*zip(die.outcomes(), die.probabilities(), strict=True)]
    assert odds.mean == sum(total * chance for total, chance in odds.items())


class NeedsAFace(Exception):
    pass


def every_roll(text, most_rolls):
    """Chances from the real roller, likeliest sequences of faces first, and the chance of those not reached."""
    found, waiting = Counter(), [(1, ())]
    while waiting and (most_rolls := most_rolls - 1):
        one_in, script = heapq.heappop(waiting)
        unused = [*script]

        def faces(count, sides, unused=unused):
            if count > len(unused):
                raise NeedsAFace(sides)
            return [unused.pop(0) for _ in range(count)]

        try:
            found[roll(text, faces).total] += Fraction(1, one_in)
        except NeedsAFace as need:
            (sides,) = need.args
            for face in range(1, sides + 1):
                heapq.heappush(waiting, (one_in * sides, (*script, face)))
    return found, 1 - sum(found.values())


def check_against_roller(text, most_rolls=1_500):
    odds = distribution(text)
    found, unreached = every_roll(text, most_rolls)
    assert sum(odds.values()) == 1
    assert all(odds.values())
    assert all(type(total) is int or total.denominator > 1 for total in odds)
    assert sum(max(0, chance - odds.get(total, 0)) for total, chance in found.items()) <= odds.cut < 1e-6, text
    return unreached


def random_modifier(rng):
    number, target = rng.randint(1, 3), rng.choice(["", "1", "2", "<2", "<=2", ">2", ">=3"])
    return rng.choice(
        [
            rng.choice(["kh", "kl", "dh", "dl"]) + str(rng.randint(1, 2)),
            rng.choice(["kh", "kl", "dh", "dl", "min", "max"]) + str(number),
            rng.choice(["r", "r", "rr", "xo", "xo", "x", "!!", "!p"]) + target,
            rng.choice(["r", "rr", "xo", "x", "!!", "!p"]) + f"{number - 1}{rng.choice(['=3', '<=2', '>=2'])}",
            rng.choice(["cs", "cf", "df", "sf"]) + target,
            rng.choice(["even", "odd", "min2", "max2", "ms4", "ms<4"]),
        ]
    )


def random_term(rng):
    return f"{rng.randint(1, 3)}d{rng.randint(3, 4)}" + "".join(random_modifier(rng) for _ in range(rng.randint(1, 4)))


def random_expression(rng, depth=2):
    if not depth:
        return rng.choice(["1d3", "1d2", "2d2kl", "1dF", "1dc", "2", "0.5", "2dcc0", "0d4", "1d1"])
    a, b, c = (random_expression(rng, rng.randrange(depth)) for _ in range(3))
    pool = "".join(rng.sample(["kh", "kl2", "dh", "dl", "kh2", "cs>1", "cf<=1", "", ""], 2))
    return rng.choice(
        [
            f"({a} {rng.choice('+-*/%')} {b})",
            f"{rng.choice(['abs', 'ceil', 'floor', 'round', 'sign', 'sqrt', 'trunc', '-'])}({a} / 2)",
            f"{rng.choice(['max', 'min', 'pow'])}({a}, {b})",
            f"({a})d{rng.choice(['2', 'F', '(1d2)', '2kh', '2r'])}",
            f"{{{a}, {b}, {c}}}{pool}",
            f"{{{a}, {a}, {a}}}{pool}",
        ]
    )


@pytest.mark.parametrize("make", [random_term, random_expression])
def test_agrees_with_the_roller_on_random_notation(make):
    rng, complete = random.Random(1), 0
    for _ in range(150):
        text = make(rng)
        try:
            complete += not check_against_roller(text, 600)
        except TooLarge:
            continue
        except Refusal:
            with pytest.raises(Refusal):
                every_roll(text, 20_000)
    assert complete > 60


@pytest.mark.parametrize(
    "text",
    [
        *("3d4xkh2", "2d4x1kh", "2d4xdl1cs>2", "1d5x>=4kl2", "2d4!p", "2d4!!kl", "2d4r1x", "3d4kh2x", "2d4xr1"),
        *("2d4xcs>2df", "2d4min2!!", "4d3r2<3", "3d3x2>1", "3d3rr3=1", "3d3min3r1=1kh2", "2d3xokh2", "2d1x3=1"),
    ],
)
def test_agrees_with_the_roller_on_chains_of_modifiers(text):
    assert check_against_roller(text) < 0.015


@pytest.mark.parametrize("kept", ["kh2", "kl2", "kh3", "dl1dh1", "kh3kl1", "kl2cs>1", "dl1dh1cf<3"])
def test_agrees_with_the_roller_on_pools_of_unlike_dice(kept):
    assert check_against_roller("{1d2, 1d3 + 1, 1d4, 2dF}" + kept) == 0


def test_states_the_tail_that_was_cut():
    odds = distribution("1d6x")
    assert (max(odds), odds.cut, odds.at_least(13)) == (72, Fraction(1, 6**12), Fraction(1, 36))
    assert distribution("2d6x + 1d6x").cut == Fraction(3, 6**12)
    assert distribution("4d6rr1").cut == distribution("4d6xo").cut == 0
    assert distribution("2d6").at_most(4) == Fraction(1, 6)


@pytest.mark.parametrize(
    "text",
    ["5000d6", "1d999999999", "1d999999999x", "2000d1000kh1000", "1d1000*1d1000*1d1000", "1d1000x>1", "4d6!pkh3"],
)
def test_refuses_what_is_out_of_reach(text):
    with pytest.raises(TooLarge):
        distribution(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Start with the dice"),
        ("3d6>4", "disagree"),
        ("1d6 / (1d20 - 1)", "divides by zero"),
        ("(1d4 / 2)d6", "Make it whole"),
        ("(1d4 - 2)d6", "below zero"),
        ("1d(1d4 - 1)", "sides"),
        ("1d(1d4)x", "never end"),
        ("sqrt(1dF)", "no square root"),
        ("pow(1d20, 12)", "at most"),
        ("3000d1 + 3000d1", "5,000 dice"),
    ],
)
def test_refuses_what_the_roller_might(text, cause):
    with pytest.raises(Refusal, match=cause):
        distribution(text)


def test_rolling_does_not_load_the_distributions():
    script = "import sys, gm_tools; gm_tools.roll('1d6'); print('gm_tools.dice.distributions' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
