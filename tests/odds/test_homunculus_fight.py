from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace
from played_out import (
    STAKE,
    assert_figure,
    assert_now_agrees,
    each,
    played,
    position,
)

from gm_tools.analysis.figures import Setup
from gm_tools.analysis.summary import edge_line
from gm_tools.engine.deal import BACKING, Bet, Entrant
from gm_tools.engine.requests import HOUSE, Ruling
from gm_tools.games.homunculus_fight import GAME, odds, odds_exact, odds_forecast


def fighter(key, name="", fouled=False, **traits):
    return Entrant(key, name, tuple((trait, str(value)) for trait, value in traits.items()), fouled)


BRUTE = fighter(1, "Brute", ac=10, hp=9, hit=2, damage="1d6+1d4-3", pays="5/2")
NEEDLE = fighter(2, ac=16, hp=4, hit=9, damage=2)
GRUB = fighter(-1, "Grub", hp=5)
MIXED = (BRUTE, NEEDLE, GRUB, fighter(3, hp=3))
BACKER = 50


def frail(count, hp=3):
    return tuple(fighter(seat, hp=hp) for seat in range(1, count + 1))


def fight(fighters, answers=(), **rules):
    """Each fighter has a backer of its own."""
    entries = [Bet(fighter.owner, STAKE) for fighter in fighters if fighter.owner != HOUSE]
    backers = [Bet(BACKER + place, STAKE, BACKING, fighter.key) for place, fighter in enumerate(fighters)]
    return position(GAME, answers, rules, (*entries, *backers), fighters)


def before(fighters, **rules):
    return odds.before(GAME, Setup(GAME.rules(rules), len(fighters), fighters))


@pytest.mark.parametrize(
    ("fighters", "rules"),
    [((fighter(1), fighter(2)), {}), (MIXED, {"rake": "10%"}), ((*frail(5), fighter(6, fouled=True)), {})],
)
def test_entries_and_side_bets_agree_with_play(fighters, rules):
    nets, figures = played(fight(fighters, **rules)), before(fighters, **rules).figures
    seats = [fighter.owner for fighter in fighters] + [BACKER + place for place in range(len(fighters))]
    for seat, figure in zip(seats, figures, strict=True):
        assert figure.margin == 0
        if seat != HOUSE:
            assert_figure(nets, seat, figure)


def test_a_duel_to_the_first_blow():
    # Each hits on 12 faces in 20, and the first entry leads on 210 rolls of the initiative in 400.
    leader = 0.6 / (1 - 0.4**2)
    chance = 0.525 * leader + 0.475 * (1 - leader)
    figures = before((fighter(1, "Pip", hp=1), fighter(2, hp=1))).figures
    assert [figure.name for figure in figures] == ["Pip", "seat 2", "backing Pip", "backing seat 2"]
    assert [figure.chance for figure in figures] == pytest.approx([chance, 1 - chance] * 2)
    assert figures[2].fair == f"pays={1 / chance:.2f}"


def test_a_fight_with_one_fighter_or_none_left_in_it():
    thrown_out = fighter(1, fouled=True)
    assert [figure.returns for figure in before((thrown_out, fighter(2))).figures] == pytest.approx([0, 2, 0, 2])
    assert [figure.returns for figure in before((thrown_out, replace(thrown_out, key=2))).figures] == [1, 1]


@pytest.mark.parametrize("fighters", [MIXED[:3], frail(3)])
def test_the_initiative_agrees_with_playing_every_roll(fighters):
    orders = {}
    for first, last in product(range(1, 21), repeat=2):
        run = fight(fighters, [each(first, 7, last)])
        orders.setdefault((*run.request.view.hp,), []).append(run)
    chances = Counter()
    for runs in orders.values():
        chances.update({one.who: one.chance * len(runs) / 400 for one in odds.now(runs[0], ()).players})
    found = odds.now(fight(fighters), each(None, 7, None))
    assert {one.who: one.chance for one in found.players} == pytest.approx(chances)


@pytest.mark.parametrize(
    ("answers", "in_hand"),
    [([each(20, 15, 10, 5), each(20)], ((1, None, 2, None),)), ([each(1, 15, 10, 5), each(19), Ruling("foul", 3)], ())],
)
def test_a_fight_in_play_agrees_with_play(answers, in_hand):
    assert assert_now_agrees(fight(MIXED, answers, rake="10%"), in_hand).players[-1].who == HOUSE


def test_the_two_exact_methods_agree(monkeypatch):
    run = fight(frail(4, hp=5), [each(5, 20, 9, 12), each(15), each(3), each(20)])
    by_hit_points = [one.net for one in odds.now(run, ()).players]
    monkeypatch.setattr(odds_exact, "_MOST_BY_HIT_POINTS", 0)
    assert [one.net for one in odds.now(run, ()).players] == pytest.approx(by_hit_points)


@pytest.mark.parametrize("fighters", [MIXED, frail(4)])
def test_a_simulation_is_labelled_and_near_the_exact_figures(fighters, monkeypatch):
    exact = before(fighters)
    monkeypatch.setattr(odds_exact, "_MOST_FIGHTERS", 0)
    monkeypatch.setattr(odds_forecast, "_ATTACKS", 200_000)
    simulated = before(fighters)
    assert "simulated fights" in simulated.basis
    for figure, right in zip(simulated.figures, exact.figures, strict=True):
        assert 0 < abs(figure.returns - right.returns) < 2 * figure.margin


def test_a_crowded_fight_in_play_is_simulated(monkeypatch):
    monkeypatch.setattr(odds_forecast, "_ATTACKS", 400_000)
    assert_now_agrees(fight(frail(11, hp=1), [each(*range(1, 12)), each(15)]), is_exact=False)


def test_the_edge_is_that_of_a_seat_whatever_the_fighters_are_called():
    found = before((fighter(1, "backing singer", hp=20), fighter(2, "Runt", hp=2)))
    assert [figure.is_side_bet for figure in found.figures] == [False, False, True, True]
    assert edge_line(GAME, found, 2).startswith("With 2 players, backing singer has the edge")
