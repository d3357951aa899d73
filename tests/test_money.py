import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_tools.errors import Refusal
from gm_tools.money import GIL, GP, own_currency

CROWNS = own_currency([("crown/crowns", 240), ("shilling/shillings", 12), ("penny/pence", 1)])


@pytest.mark.parametrize(
    ("text", "copper"),
    [
        ("5", 500),
        ("5gp", 500),
        ("5 GP", 500),
        ("2gp 5sp", 250),
        ("1.5gp", 150),
        ("1pp", 1000),
        ("1ep", 50),
        ("3 silver", 30),
        ("10k", 1_000_000),
        ("1.5m", 150_000_000),
        ("10,000", 1_000_000),
        (".5", 50),
    ],
)
def test_reads_amounts(text, copper):
    assert GP.read(text) == copper


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("10.000", "could mean 10 or 10,000"),
        ("1,5", "could mean 1.5 or 15"),
        ("0.001", "whole coins"),
        ("-5", "below zero"),
        ("5 gil", "no coin called gil"),
        ("5 5", "more than one amount"),
        ("9" * 16, "15 digits"),
        ("1.2.3", "not a number"),
    ],
)
def test_refuses_amounts(text, cause):
    with pytest.raises(Refusal, match=cause):
        GP.read(text)


@pytest.mark.parametrize(
    ("currency", "amount", "words"),
    [
        (GP, 750, "7 gp 5 sp"),
        (GP, 0, "0 gp"),
        (GP, -1203, "-12 gp 3 cp"),
        (GIL, 14_000, "14,000 gil"),
        (CROWNS, 240 + 24 + 1, "1 crown 2 shillings 1 penny"),
    ],
)
def test_says_amounts(currency, amount, words):
    assert currency.say(amount) == words


@settings(derandomize=True, max_examples=200, database=None)
@given(st.sampled_from([GP, GIL, CROWNS]), st.integers(0, 10**14))
def test_reads_what_it_says(currency, amount):
    assert currency.read(currency.say(amount)) == amount


@pytest.mark.parametrize(("text", "gil"), [("25.000", 25_000), ("1.500 gil", 1_500), ("1.250.000", 1_250_000)])
def test_dots_mark_thousands_of_a_coin_that_has_no_fractions(text, gil):
    assert GIL.read(text) == gil


def test_a_dot_before_a_scale_could_still_mean_two_things():
    with pytest.raises(Refusal, match="could mean"):
        GIL.read("1.500k")
