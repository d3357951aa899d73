"""Several tables over one ledger, and the four sorts of record, in a campaign that has no file."""

import sqlite3
from collections import Counter
from contextlib import closing, nullcontext, suppress
from pathlib import Path
from random import Random

import pytest

from gm_tools.campaign import schema
from gm_tools.campaign.records import KINDS, MAIN, GameResults, Note, Player, Scratch, Seating, Settings, StepSummary
from gm_tools.campaign.store import Campaign
from gm_tools.engine.actions import safe_choice
from gm_tools.engine.deal import Bet
from gm_tools.engine.requests import HOUSE, POT, Move
from gm_tools.errors import Refusal
from gm_tools.money import GIL
from gm_tools.table import dealing
from gm_tools.table.merging import merge
from gm_tools.table.table import Table

TABLES = (MAIN, "cellar", "loft")
NAMES = ("Mira", "Bram", "Cole", "Dara", "Eno", "Fen", "Gil", "Hal")


class Bookmark(Note, frozen=True):
    place: int = 0


class Doodle(Scratch, frozen=True):
    text: str = ""


class InMemory:
    path = Path("memory")
    explained = nullcontext

    def __init__(self):
        self.db, self.notes = sqlite3.connect(":memory:", isolation_level=None), []

    def begin(self):
        self.db.execute("BEGIN IMMEDIATE")
        return False

    def commit(self, *, has_changed):
        self.db.execute("COMMIT")

    def close(self):
        self.db.close()


class Inn(Table):
    def at(self, name, action, *arguments):
        """One step at a table, which is opened if need be."""
        with self.campaign.at(name), self.campaign.transaction():
            self.report.begin()
            self.campaign.open_table(name)
            action(*arguments)
            self.play_on()
            if self.campaign.mark():
                self.campaign.save_step(StepSummary(action.__name__, moves=tuple(self.report.moves)), 0)

    def undo(self, name):
        with self.campaign.at(name), self.campaign.transaction():
            return self.campaign.undo()

    def redo(self, name):
        with self.campaign.at(name), self.campaign.transaction():
            return self.campaign.redo()

    def seat(self, name):
        return self.roster.exactly(name) or self.roster.add(name)

    def bet(self, name, amount=500):
        self.campaign.update(Seating, game="dicejack")
        self.bets.place(Bet(self.seat(name), amount))

    def play(self):
        if waits := self.dealer.waits():
            self.dealer.answer(safe_choice(waits[0].options))
        else:
            dealing.deal(self)

    def whole_round(self, name, amount):
        self.bet(name, amount)
        self.play()
        while self.dealer.in_round:
            self.play()
            self.play_on()

    def abort(self):
        if self.dealer.in_round:
            self.dealer.call_off("aborted")

    def gift(self, name):
        self.bank.give(Move(HOUSE, self.seat(name), 7))

    def join(self, name, other):
        if name != other:
            merge(self, self.seat(name), self.seat(other))


@pytest.fixture
def inn():
    with closing(Campaign(InMemory())) as campaign:
        yield Inn(campaign, 1, 0, ())


def everything(campaign):
    found = {}
    for table in TABLES:
        with campaign.at(table):
            found |= {(table, name): dict(campaign.all(kind)) for name, kind in KINDS.items()}
    return found


def check(inn):
    """The ledger is the sum of the steps that are done, and each table's money is its own."""
    campaign, books = inn.campaign, Counter()
    for step in campaign.steps(10_000):
        for move in step.summary.moves if step.state == "done" else ():
            books.update({move.target: move.amount, move.source: -move.amount})
    players = campaign.all(Player).values()
    assert all(player.tab == sum(books[seat] for seat in (player.id, *player.merged)) for player in players)
    assert len({player.name for player in players}) == len(players)
    pots, staked = 0, []
    for table in campaign.tables():
        with campaign.at(table):
            assert not inn.dealer.is_broken
            pots += inn.bank.pot
            staked += campaign.staked_players()
    assert pots == inn.bank.all_pots == books[POT]
    assert len(staked) == len(set(staked)) and {*staked} <= {player.id for player in players}
    assert campaign.get(GameResults, "dicejack").results.net == -sum(player.results.net for player in players)


@pytest.mark.parametrize("seed", range(6))
def test_random_steps_undos_and_redos_at_three_tables_keep_the_books(inn, seed):
    random, campaign, reversed_steps = Random(seed), inn.campaign, 0
    for _ in range(250):
        table, name, other = random.choice(TABLES), random.choice(NAMES), random.choice(NAMES)
        steps = [(inn.bet, name), (inn.play,)] * 5 + [(inn.gift, name), (inn.abort,), (campaign.remove_table,)]
        before, choice = everything(campaign), random.random()
        try:
            if choice < 0.25:
                reversed_steps += bool(inn.undo(table))
            elif choice < 0.45:
                reversed_steps += bool(inn.redo(table))
            else:
                inn.at(table, *random.choice([*steps, (inn.join, name, other)]))
        except Refusal:
            assert everything(campaign) == before
        check(inn)
    assert reversed_steps > 20
    assert everything(Campaign(campaign.storage)) == everything(campaign)
    for table in TABLES * 100:
        with suppress(Refusal):
            inn.undo(table)
    check(inn)
    assert not any(step.state == "done" for step in campaign.steps(10_000))
    assert (campaign.tables(), campaign.all(Player), campaign.all(GameResults)) == ([MAIN], {}, {})


def test_the_houses_money_and_statistics_are_reversed_as_a_difference(inn):
    inn.at(MAIN, inn.whole_round, "Mira", 900)
    inn.at("cellar", inn.whole_round, "Bram", 100)
    both, house = everything(inn.campaign), -inn.roster[inn.seat("Bram")].net
    inn.undo(MAIN)
    results = inn.campaign.get(GameResults, "dicejack").results
    assert (inn.roster[HOUSE].net, results.rounds, results.staked) == (house, 1, 100)
    assert (results.best, results.worst) == (max(house, 0), min(house, 0))
    inn.redo(MAIN)
    assert everything(inn.campaign) == both


def test_a_later_step_elsewhere_with_the_same_player_stops_an_undo_until_it_is_undone(inn):
    inn.at(MAIN, inn.gift, "Mira")
    inn.at("cellar", inn.bet, "Mira")
    with pytest.raises(Refusal, match="table cellar has involved Mira"):
        inn.undo(MAIN)
    assert inn.undo("cellar") and inn.undo(MAIN)
    with pytest.raises(Refusal, match="table main has involved Mira"):
        inn.redo("cellar")
    assert inn.redo(MAIN) and inn.redo("cellar")


def test_a_new_step_ends_the_redoing_of_its_own_table_and_a_new_currency_that_of_all(inn):
    inn.at(MAIN, inn.gift, "Mira")
    inn.at("cellar", inn.gift, "Bram")
    assert inn.undo(MAIN) and inn.undo("cellar")
    inn.at("cellar", inn.seat, "Cole")
    assert inn.redo("cellar") is None
    inn.at("cellar", inn.campaign.put, Settings(GIL))
    assert inn.redo(MAIN) is None


def test_a_player_has_stakes_at_one_table(inn):
    inn.at("cellar", inn.bet, "Mira")
    with pytest.raises(Refusal, match="Mira has stakes at the table cellar"):
        inn.at(MAIN, inn.bet, "Mira")
    assert (inn.where_staked(1), inn.is_playing_anywhere(1), inn.bank.pot, inn.bank.all_pots) == (
        "cellar",
        False,
        0,
        500,
    )
    with pytest.raises(Refusal, match="still money"):
        inn.at("cellar", inn.campaign.remove_table)


def test_removing_a_table_is_undone_from_main(inn):
    inn.at("cellar", inn.whole_round, "Mira", 100)
    before = everything(inn.campaign)
    inn.at("cellar", inn.campaign.remove_table)
    assert inn.campaign.tables() == [MAIN]
    inn.undo(MAIN)
    assert everything(inn.campaign) == before


def test_notes_and_scratch_are_rolled_back_and_make_no_change_to_the_table(inn):
    campaign = inn.campaign
    with campaign.transaction():
        campaign.put(Bookmark(1))
        campaign.put(Doodle("kept"))
        mark, epoch = campaign.mark(), campaign.epoch
        campaign.put(Bookmark(2))
        campaign.delete(Doodle)
        assert campaign.mark() == 0
        campaign.roll_back(mark)
    with suppress(Refusal), campaign.transaction():
        campaign.put(Bookmark(3))
        campaign.delete(Doodle)
        raise Refusal("No.")
    assert (campaign.get(Bookmark), campaign.get(Doodle), campaign.epoch) == (Bookmark(1), Doodle("kept"), epoch)


def test_another_window_gets_notes_and_keeps_its_own_scratch(inn):
    first, second = inn.campaign, Campaign(inn.campaign.storage)
    second.put(Doodle("second's"))
    with first.transaction():
        first.put(Bookmark(4))
        first.put(Doodle("first's"))
    with second.transaction():
        assert (second.get(Bookmark), second.get(Doodle), second.steps(1)) == (Bookmark(4), Doodle("second's"), [])


def test_a_stored_kind_is_read_once_its_class_exists(inn):
    schema.write_records(inn.campaign.storage.db, {("Latecomer", "", ""): b'{"place":9}'})
    campaign = Campaign(inn.campaign.storage)

    class Latecomer(Note, frozen=True):
        place: int = 0
        added_since: str = "default"

    assert campaign.get(Latecomer) == Latecomer(9)


def test_requests_are_counted_for_each_table(inn):
    with inn.campaign.transaction(), inn.campaign.at("cellar"):
        assert [inn.campaign.count("request") for _ in range(2)] == [1, 2]
    assert inn.campaign.counter("request") == 0
