"""Which tab is given the changes to character sheets, and when."""

from unittest.mock import Mock

import pytest
from actors.model import Foundry

from gm_tools.hosts.foundry.exchange import Exchange
from gm_tools.hosts.foundry.protocol import Actors, Input, Update, User, Users, Welcome, Writes
from gm_tools.narration.spans import plain


class Tabs:
    """Two tabs on one exchange, of which the first leads."""

    def __init__(self, gm):
        self.world, self.frames = Foundry(gm, Brenna={"gp": 30}, Osk={"gp": 30}), []
        gm.hub.after = Mock()
        self.exchange = gm.hub.sources["foundry"] = Exchange(gm.hub, lambda *sent: self.frames.append(sent))
        for tab in ("first", "second"):
            self.exchange.joined(tab)
            self.report(tab)

    def report(self, tab):
        self.exchange.received(tab, Users((User("gm", "Gamemaster", is_gm=True),)))
        self.exchange.received(tab, Actors(self.world.reading()))

    def changes(self, tab):
        return [each for to, frame in self.frames if to == tab and type(frame) is Writes for each in frame.changes]


@pytest.fixture
def tabs(gm):
    tabs = Tabs(gm)
    gm("/sheets on", "/sheets yes")
    return tabs


def test_the_preview_names_the_button_in_foundry_and_the_command_at_the_prompt(gm, tabs):
    assert gm("/sheets off")["gm"].endswith("To go ahead, type /sheets yes.")
    link = next(frame.link for _, frame in tabs.frames if type(frame) is Welcome)
    tabs.exchange.received("first", Input(id="1", link=link, user="gm", line="sheets off"))
    (notice,) = [notice for _, frame in tabs.frames if type(frame) is Update for notice in frame.notices]
    assert plain(notice.lines[-1]).endswith('To go ahead, press "Yes, turn them off" under Ledger.')


def test_a_sheet_does_not_give_away_an_ending_that_is_still_being_told(gm, tabs):
    gm.hub.submit("/play fight Mira, Bram 5")
    for _ in range(2):
        assert not tabs.changes("first")
        _seconds, wake = gm.hub.after.call_args.args
        wake()
    assert sorted(change.amount for change in tabs.changes("first")) == [-500, 500]


def test_the_next_tab_to_lead_is_given_the_same_change(gm, tabs):
    gm.hub.submit("/give House Mira 5")
    gm.hub.submit("/ledger")
    [change] = tabs.changes("first")
    assert not tabs.changes("second")
    tabs.exchange.left("first")
    assert "not linked" in gm("/sheets")["gm"]
    tabs.report("second")
    assert tabs.changes("second") == [change]


def test_the_gm_is_told_of_a_doubt_in_foundry(gm, tabs):
    gm("/give House Mira 5")
    tabs.world["Brenna"].mark = "from another campaign"
    tabs.exchange.received("first", Actors(tabs.world.reading()))
    notices = [notice for _, frame in tabs.frames if type(frame) is Update for notice in frame.notices]
    assert "cannot tell whether +5 gp" in str(notices[-1].lines)
    assert not tabs.changes("first")


def test_a_campaign_that_is_opened_while_linked_can_turn_sheets_on(gm, tabs):
    gm.hub.submit("/campaign new Keep")
    assert "Brenna's sheet holds 30 gp" in gm("/sheets on")["gm"]
