"""Whatever is cut off, and wherever, each result reaches each sheet once."""

import random
import re
import shutil
from copy import deepcopy
from itertools import count, islice

import pytest
from actors.model import Foundry, Sheet

from gm_tools.app import public_copy

SYSTEMS = ["dnd5e", "pf2e"]
# Mira loses 2 gp 5 sp, for which her platinum has to be broken.
ROUND = "/play stakes Mira, Bram 2gp 5sp", "/winner Bram"


def worths(world):
    return {name: sheet.worth for name, sheet in world.sheets.items()}


def answer_doubts(gm, answer):
    for name in re.findall(r"If it has, type /sheets skip (\w+)", gm("/sheets")["gm"]):
        gm(f"/sheets {answer} {name}")


def restore(gm, backup):
    gm.close()
    shutil.copy(backup, gm.path)
    gm.hub = None
    gm.restart()


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("mishap", ["reload", "kill", "second tab", "undo", "backup"])
def test_a_result_is_written_once_wherever_the_writing_is_cut_off(gm, tmp_path, system, mishap):
    world = Foundry(gm, system, Brenna={}, Osk={}).turn_on()
    for point in count():
        world["Brenna"].coins |= {"pp": 1, "gp": 0, "sp": 0}
        world["Osk"].coins |= {"gp": 3, "sp": 0}
        world.settle()
        gm(*ROUND)
        asked, work = world.read(), world.work()
        if len([*islice(work, point)]) < point:
            assert point > 2
            break
        if mishap == "kill":
            gm.restart()
        elif mishap == "second tab":
            for change in asked:
                assert len([*world.write(change)]) <= 3
        elif mishap == "undo":
            gm("/undo")
            world.settle()
            assert worths(world) == {"Brenna": 1000, "Osk": 300}
            gm("/redo")
        elif mishap == "backup":
            gm(f"/backup {tmp_path / f'{point}.db'}")
            world.settle()
            restore(gm, tmp_path / f"{point}.db")
            world.settle()
            answer_doubts(gm, "skip")
        world.settle()
        assert worths(world) == {"Brenna": 750, "Osk": 550}
        assert (gm.purse("Mira"), gm.purse("Bram")) == (750, 550)


def test_a_backup_that_replaces_the_file_in_play_changes_no_sheet(gm, tmp_path):
    world = Foundry(gm, Brenna={"gp": 10}, Osk={"gp": 10}).turn_on()
    gm(ROUND[0], f"/backup {tmp_path / 'old.db'}", ROUND[1])
    world.settle()
    shutil.copy(tmp_path / "old.db", gm.path)
    assert "/abort hands them back" in gm("/table")["gm"]
    gm("/abort", "/give Mira Bram 1")
    world.settle()
    assert worths(world) == {"Brenna": 650, "Osk": 1350}


def test_a_campaign_that_comes_back_from_its_public_copy_knows_what_is_due(gm, tmp_path):
    world = Foundry(gm, Brenna={"gp": 10}, Osk={"gp": 10}).turn_on()
    gm(*ROUND, ROUND[0])
    copy = public_copy.public_copy(gm.hub.app)
    gm.path = tmp_path / "new.db"
    gm.restart()
    public_copy.restore(gm.hub.app, copy)
    world.settle()
    assert worths(world) == {"Brenna": 750, "Osk": 1250}


def test_a_restored_world_keeps_its_coins(gm):
    world = Foundry(gm, Brenna={"gp": 10}, Osk={"gp": 10}).turn_on()
    old = deepcopy(world.sheets)
    gm(*ROUND)
    world.settle()
    world.sheets = old
    world.settle()
    assert worths(world) == {"Brenna": 1000, "Osk": 1000}
    assert "different pasts" in world.notes[-1]


@pytest.mark.parametrize(("answer", "coins"), [("write", 14), ("skip", 9)])
def test_the_gm_is_asked_if_a_player_spends_while_a_change_is_half_done(gm, answer, coins):
    world = Foundry(gm, "pf2e", Brenna={"gp": 10}).turn_on()
    gm("/give House Mira 5")
    next(world.write(*world.read()))
    world["Brenna"].coins["gp"] = 9
    world.settle()
    assert "from 10 to 15, and the sheet now has 9" in world.notes[-2]
    assert "cannot tell whether +5 gp" in gm("/settle")["gm"]
    gm(f"/sheets {answer} Mira")
    world.settle()
    assert world["Brenna"].coins["gp"] == coins
    assert "Nothing is in doubt" in gm.refused(f"/sheets {answer} Mira")


class Evening:
    """Random play and mishaps. `outside` is what the sheets would hold had there been no play."""

    def __init__(self, gm, system, seed):
        self.gm, self.chance = gm, random.Random(seed)
        self.world = Foundry(gm, system, Brenna={"pp": 2, "cp": 7}, Osk={"gp": 9, "sp": 14})
        self.world.sheets["Tavi"] = Sheet({**self.world["Osk"].coins})
        self.world.turn_on()
        self.outside, self.work, self.late = sum(worths(self.world).values()), iter(()), []
        # Steps from before this are never undone, so that the players stay in the ledger.
        self.first_step = gm.table.campaign.steps(1)[0].id

    def play(self):
        amount, (one, other) = f"{self.chance.randint(1, 700)}cp", self.chance.sample(["Mira", "Bram"], 2)
        lines = [f"/play stakes {one}, {other} {amount}", f"/winner {one}"] * 3
        lines += [f"/give {one} {other} {amount}", f"/bet {one} {amount}", f"/repay {one} House", "/abort", "/redo"]
        lines += [f"/play gambit {one}, {other} {amount}", f"/raise {amount}", "/call", "/fold"]
        if any(step > self.first_step for step in self.gm.table.campaign.done_steps(1_000)):
            lines += ["/undo"] * 3
        self.gm.send(self.chance.choice(lines))

    def write_a_little(self):
        for _ in range(self.chance.randint(1, 4)):
            if next(self.work, "done") == "done":
                self.work = self.world.work()

    def shop(self):
        sheet = self.chance.choice([*self.world.sheets.values()])
        # The GM would be asked about a half-done change, which has a test of its own.
        if not sheet.is_half_done:
            before, coin = sheet.worth, self.chance.choice([*sheet.coins])
            sheet.coins[coin] = self.chance.choice([0, sheet.coins[coin] + 3])
            self.outside += sheet.worth - before

    def reload(self):
        self.work = iter(())
        self.late += self.world.read()

    def kill(self):
        self.work = iter(())
        self.gm.restart()

    def stale_tab(self):
        """Another tab makes a change that it was given long ago."""
        if self.late:
            for _ in self.world.write(self.late.pop(self.chance.randrange(len(self.late)))):
                pass

    def reassign(self):
        self.world.plays[self.chance.choice(["Mira", "Bram"])] = self.chance.choice([*self.world.sheets])

    def switch(self):
        self.gm.send("/sheets on" if "are off" in self.gm("/sheets")["gm"] else "/sheets off")
        self.gm.send("/sheets yes")

    def close(self):
        """Everyone is given enough to pay whatever is still due."""
        self.work = iter(())
        self.gm.send("/abort")
        self.gm.send("/close")
        self.world.settle()
        for sheet in self.world.sheets.values():
            sheet.coins["gp"] += 1_000
            self.outside += 100_000
        self.world.settle()


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(3))
def test_coins_are_conserved_through_a_random_evening(gm, system, seed):
    evening = Evening(gm, system, seed)
    deeds = {"play": 20, "write_a_little": 20, "shop": 4, "reload": 3, "stale_tab": 3}
    deeds |= dict.fromkeys(("kill", "reassign", "switch"), 1)
    for deed in evening.chance.choices([*deeds], [*deeds.values()], k=200):
        getattr(evening, deed)()
        assert all(count >= 0 for sheet in evening.world.sheets.values() for count in sheet.coins.values())
    evening.close()
    # The players play only with each other, so all that has come to their sheets and tabs is what the House has lent.
    tabs, lent = sum(each.tab for each in gm.table.roster.players()), sum(debt.amount for debt in gm.table.debts.all())
    assert sum(worths(evening.world).values()) + tabs == evening.outside + lent
    assert "cannot tell" not in gm("/sheets")["gm"]
    assert gm.purse("Mira") in (None, evening.world[evening.world.plays["Mira"]].worth)
