"""What /odds says about dice."""

import re

import pytest

from gm_tools.dice.distributions import sampling
from gm_tools.dice.histogram import describe
from gm_tools.errors import Refusal


@pytest.fixture(autouse=True)
def few_samples(monkeypatch):
    monkeypatch.setattr(sampling, "MOST_SAMPLES", 2_500)


def test_histogram():
    assert describe("2d2 + 1 2nd try") == [
        "2d2 + 1: mean 4, range 3 to 5",
        "total   chance  at least",
        "    3   25.00%   100.00%  " + "#" * 18,
        "    4   50.00%    75.00%  " + "#" * 36,
        "    5   25.00%    25.00%  " + "#" * 18,
    ]


@pytest.mark.parametrize(
    "text",
    [
        *("7", "d%", "8d6", "100d6", "10d6x", "1d20/1d20", "-3d100", "1d30/1000", "200d20kh1", "pow(1d40, 9)"),
        *("1d999999999", "sqrt(1d50)/7", "1d20/999999937/999999929 + 99999", "+".join(["1d4"] * 60)),
    ],
)
def test_any_histogram_fits_and_adds_up(text):
    lines = describe(text)
    chances = [float(match[1]) for line in lines if (match := re.search(r"([0-9.]+)% +\S+%", line))]
    assert max(map(len, lines)) <= 70
    assert len(chances) <= 25
    assert sum(chances) == pytest.approx(100, abs=1)


@pytest.mark.parametrize(
    "question",
    ["at least 15", "DC 15", "dc15", "vs 15", "vs. AC 15", ">= 15", "15 or more", "AT  LEAST 15?", "dex save dc 15"],
)
def test_spellings_of_at_least(question):
    assert describe(f"3d6 {question}") == ["3d6: mean 10.5, range 3 to 18", "At least 15: 9.26% (5 in 54)"]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("2d6, at most 4", "At most 4: 16.67% (1 in 6)"),
        ("2d6 no more than 4", "At most 4: 16.67% (1 in 6)"),
        ("2d6 under 4", "Less than 4: 8.33% (1 in 12)"),
        ("2d6 over 10", "More than 10: 8.33% (1 in 12)"),
        ("2d6 exactly 7", "Exactly 7: 16.67% (1 in 6)"),
        ("2d6 at least 6 and at most 8", "At least 6 and at most 8: 44.44% (4 in 9)"),
        ("1d20+5 dc 16 adv", "At least 16: 75.00% (3 in 4)"),
        ("2dF at most -1", "At most -1: 33.33% (1 in 3)"),
        ("1d4/2 at least 1.5", "At least 1.5: 50.00% (1 in 2)"),
        ("2d6 at least 13", "At least 13: 0% (never)"),
        ("1d6x at least 1", "At least 1: >99.99%"),
        ("1d6x at least 500", "At least 500: <0.01%"),
        ("20d10 at least 200", "At least 200: <0.01% (about 1 in 10^20)"),
    ],
)
def test_answers(text, answer):
    assert describe(text)[1] == answer


@pytest.mark.parametrize(
    "text",
    ["3d6>4", "3d6 at least", "3d6 at least 2d6", "3d6 dc 10 + 2", "3d6 beats 12", "3d6 not over 9", "3d6 15", "dc 5"],
)
def test_a_question_is_never_taken_for_a_comment(text):
    with pytest.raises(Refusal):
        describe(text)


def test_says_what_was_cut():
    assert describe("1d6x")[-1] == "The cut: at most 1 roll in 2,100,000,000 would explode further."


def test_an_estimate_is_labelled():
    _, answer, label, margin = describe("1d1000000 at most 250000")
    assert float(re.fullmatch(r"At most 250000: about (.*)%", answer)[1]) == pytest.approx(25, abs=7)
    assert label.startswith("Estimated from 2,500 rolls")
    assert "within 2.0 points" in margin


@pytest.mark.parametrize("text", ["3d6>=5", "3d6>15", "3d6 15", "3d6 15+"])
def test_a_near_question_is_shown_how_to_ask(text):
    with pytest.raises(Refusal, match="3d6 at least 15"):
        describe(text)


def test_a_number_that_no_die_reaches_asks_about_the_total():
    assert describe("3d6>=15")[1] == "At least 15: 9.26% (5 in 54)"
    assert describe("1d20+5>=15")[1] == "At least 15: 55.00% (11 in 20)"
