"""The module's zip in Chromium, with no gm-tools running: the GM's browser deals, and the world keeps a copy."""

import json
import shutil

import pytest

from gm_tools.errors import Refusal
from gm_tools.hosts.foundry import install
from gm_tools.hosts.foundry.building.engine import engine_files

pytestmark = pytest.mark.end_to_end
expect = pytest.importorskip("playwright.sync_api").expect

SHEET = "High Roll, wagers\nthe House rolls 1d20\ntop pays x3 if the total is 16 or more\n"
COPY, CLAIM = "gm-tools.copy", "gm-tools.claim"
# From then on the world hears nothing of this page's settings, as if the page were killed before each write.
LOSE_SETTINGS = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (frame) {
    if (frame.includes('"setting"')) window.hasLostOne = true;
    else send.call(this, frame);
  };
}"""


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    from browser.conftest import lacking

    try:
        return install.pack(tmp_path_factory.mktemp("zip"), install.contents(engine_files()))
    except Refusal as refusal:
        return lacking(refusal.message)


@pytest.fixture
def alone(chromium, package):
    from foundry.stand_in.alone import Alone

    with Alone(chromium, package) as opened:
        yield opened


def has_purse(tab, name, amount):
    """A card with the name in it may still be on its way, so only the answer about the purse will do."""
    return f"{name} has {amount}" in tab.tell(f"/tavern purse {name}", "in the purse")


def write_a_game(gm):
    gm.press("My games")
    gm.office.get_by_label("Name of a new game").fill("High Roll")
    gm.press("New game")
    editor = gm.office.get_by_label("The game's sheet")
    assert editor.input_value().count("High Roll")
    editor.fill(SHEET.replace("1d20", "a fit"))
    assert "ine 2" in gm.press("Check")
    editor.fill(SHEET)
    gm.load()
    gm.await_link()
    gm.open()
    gm.press("My games")
    expect(editor).to_have_value(SHEET)
    assert "no faults" in gm.press("Check")
    assert "Added High Roll" in gm.press("Keep")
    gm.leave_office()


def test_an_evening_through_a_reload_a_killed_browser_and_cleared_storage(alone, chromium, tmp_path):
    from browser.engine_page import Browser
    from foundry.stand_in.night import THRIFTY

    mira = alone.visit("Mira")
    expect(mira.open().root).to_contain_text("Waiting for the GM to open the tavern")
    with Browser(chromium.playwright, tmp_path, THRIFTY) as browser:
        gm = alone.visit("Gamemaster", browser.page())
        assert not gm.page.evaluate("isSecureContext")
        assert not [url for url in gm.fetched if "/engine/" in url]
        gm.tell("/tavern purse Mira 50", "50 gp")
        gm.tell("/tavern npc Sable crooked 40", "Sable")
        write_a_game(gm)
        assert "25" in gm.tell("/tavern odds high-roll", "top")
        gm.tell("/tavern play high-roll", "High Roll")
        gm.tell("/tavern rig 20", "20")
        mira.tell("/bet 5 top", "5 gp")
        gm.tell("/deal", "20")
        assert has_purse(gm, "Mira", "60 gp")
        gm.tell("/tavern loaded Sable high", "Sable")
        gm.tell("/tavern play liars-dice Mira, Sable 4", "Liar")
        alone.await_true(lambda: mira.secret_dice)
        gm.tell("/tavern cheat Mira 6", "Mira")
        alone.settle()
        hand = mira.secret_dice
        alone.tabs.remove(gm)
    mira.await_link(False)

    with Browser(chromium.playwright, tmp_path, THRIFTY) as browser:
        gm = alone.visit("Gamemaster", browser.page())
        mira.await_link()
        assert mira.views[-1]["phase"] == "play" and mira.secret_dice == hand
        assert has_purse(gm, "Mira", "56 gp")
        gm.leave()
        gm.clear_storage()
        gm.load()
        expect(gm.news).to_contain_text("brought back from the world's copy")
        mira.await_shown("Every stake has been handed back")
        assert has_purse(gm, "Mira", "60 gp")
        gm.tell("/tavern rig 1", "1")
        gm.tell("/tavern play high-roll Mira 7 top", "7 gp")
        assert has_purse(gm, "Mira", "53 gp")
        gm.tell("/tavern undo", "Strike that")
        assert "Mira: the purse holds 60 gp" in gm.tell("/tavern settle", "Night 2 begins")
        gm.press("My games", "Edit")
        expect(gm.office.get_by_label("The game's sheet")).to_have_value(SHEET)
        assert "Removed High Roll" in gm.press("Remove", "Remove it")
        assert gm.download("Campaign", "Download a backup").read_bytes().startswith(b"SQLite format 3")
        alone.tabs.remove(gm)

    assert not [url for url in mira.fetched if "/engine/" in url]
    assert not [word for word in ("crooked", "Loaded", "Rig", "Cheat", "Answer", "faces") if word in alone.readable]


def test_a_payout_reaches_a_sheet_once_however_the_browser_is_lost(chromium, package):
    from foundry.stand_in.alone import Alone

    coins = {"system": {"currency": {"pp": 0, "gp": 30, "ep": 0, "sp": 0, "cp": 0}, "skills": {}, "abilities": {}}}
    with Alone(chromium, package, "dnd5e", [("Mira", "Brenna", coins)]) as alone:
        held = alone.world.actors["Brenna"]["system"]["currency"]
        gm = alone.visit("Gamemaster")
        gm.open_tavern()
        assert "Brenna's sheet holds 30 gp" in gm.click("Turn character sheets on")
        assert "Character sheets are on" in gm.click("Yes, turn them on")
        gm.type("/tavern give House Brenna 5")
        alone.await_true(lambda: held["gp"] == 35)
        gm.leave()
        gm.clear_storage()

        gm.load()
        gm.await_link()
        assert has_purse(gm, "Brenna", "35 gp")
        gm.page.evaluate(LOSE_SETTINGS)
        gm.type("/tavern give House Brenna 2")
        gm.page.wait_for_function("window.hasLostOne")
        assert held["gp"] == 35
        gm.load()
        expect(gm.news).to_contain_text("later play than the world's copy")
        alone.await_true(lambda: held["gp"] == 37)
        assert has_purse(gm, "Brenna", "37 gp")
        assert alone.world.actor_writes == 2 and "different pasts" not in "".join(gm.shown)
        assert "click Campaign and Start afresh" in gm.tell("/tavern set currency gil", "currency is fixed")


def test_only_one_of_two_gms_deals_and_the_other_can_take_over(alone):
    both = [alone.visit("Gamemaster"), alone.visit("Helper")]
    # The server hears neither claim until both are made.
    with alone.world.paused():
        for gm in both:
            gm.page.evaluate(
                """() => {
                  const send = WebSocket.prototype.send;
                  WebSocket.prototype.send = function (frame) {
                    window.hasClaimed ||= frame.includes("gm-tools.claim");
                    send.call(this, frame);
                  };
                }"""
            )
            gm.open()
            gm.page.wait_for_function("window.hasClaimed")
    for gm in both:
        gm.await_link()
    first, second = sorted(both, key=lambda gm: gm.user != alone.world.settings[CLAIM]["user"])
    assert not second.page.workers
    second.tell("/tavern purse Mira 20", "20 gp")
    second.tell("/tavern play liars-dice Mira, Bram 4", "Liar")

    assert "called off and refunded" in second.press("Take over…")
    assert "Every stake has been handed back" in second.press("Take over")
    first.await_link()
    assert not first.page.workers
    first.tell("/tavern give House Mira 3", "3 gp")
    assert has_purse(first, "Mira", "23 gp")

    first.press("Take over…")
    assert "Play has gone on in another browser" in first.press("Take over")
    assert has_purse(first, "Mira", "23 gp")
    assert first.download("Download").read_bytes() == first.downloads[0].path().read_bytes()


def test_a_round_goes_on_in_another_tab_even_after_a_crash_and_a_copied_world_goes_its_own_way(alone):
    first = alone.visit("Gamemaster")
    first.tell("/tavern purse Mira 20", "20 gp")
    first.tell("/tavern play liars-dice Mira, Bram 4", "Liar")
    second = alone.visit("Gamemaster", first.page.context.new_page())
    second.open_tavern()
    expect(second.bar).to_contain_text("Run by another page of yours")
    assert second.press("Take over…", "Take over") == "This page runs the tavern now."
    expect(first.bar).to_contain_text("Run by another page of yours")
    assert has_purse(first, "Mira", "16 gp")

    mira = alone.visit("Mira")
    mira.await_link()
    hand = mira.secret_dice
    second.crash()
    mira.tell("/purse", "stopped answering")
    expect(first.bar).to_contain_text("Run by this browser")
    mira.await_link()
    assert mira.views[-1]["phase"] == "play" and mira.secret_dice == hand

    alone.world.id = "stand-in-copy"
    first.load()
    expect(first.news).to_contain_text("This world is a copy of another")
    assert has_purse(first, "Mira", "20 gp") and not first.downloads
    second.page.close()


def test_a_campaign_moves_to_the_prompt_and_back_as_one_file(alone, gm, tmp_path):
    page = alone.visit("Gamemaster")
    page.tell("/tavern purse Mira 20", "20 gp")
    assert "Mira" in page.download("Campaign", "Export the ledger").read_text()
    carried = page.download("Switch to the prompt…", "Switch")
    expect(page.answer).to_contain_text("type /campaign")
    expect(page.window.locator(".trouble")).to_contain_text("Type /foundry at the gm-tools prompt")
    shutil.copy(carried, tmp_path / "carried.db")
    gm(f"/campaign {tmp_path / 'carried.db'}", "/give House Mira 4", f"/backup {tmp_path / 'back.db'}")

    assert "/backup tavern.db" in page.press("Switch to this browser…", "Switch")
    (tmp_path / "notes.db").write_text("Buy more ale.")
    for name, answer in (("notes.db", "notes.db is not"), ("back.db", "Play goes on from back.db")):
        page.office.locator("[type=file]").set_input_files(tmp_path / name)
        assert answer in page.press("Import")
    assert has_purse(page, "Mira", "24 gp")
    assert '"purse":2400' in alone.copy["text"]


def test_a_failure_to_load_is_explained_and_a_copy_that_cannot_be_read_is_left_alone(alone):
    newer = {"browser": "other", "number": 1, "world": "stand-in", "text": json.dumps({"format": 99, "records": []})}
    alone.world.settings[COPY] = newer
    files = alone.world.files.pop(path := "/modules/gm-tools/engine/runtime/files.bin")
    gm = alone.visit("Gamemaster")
    expect(gm.open().root).to_contain_text("could not be loaded")
    alone.world.files[path] = files
    gm.bar.get_by_text("Try again").click()
    expect(gm.table.root).to_contain_text("made by a newer gm-tools")
    assert alone.copy == newer
    gm.press("Campaign", "Start afresh…", "Start afresh")
    gm.await_link()
    expect(gm.office).to_contain_text("tavern-copy.json")

    # As a page does that was cut off, and has not heard that this one took over.
    gm.page.evaluate("copy => game.settings.set('gm-tools', 'copy', copy)", newer)
    expect(gm.news).to_contain_text("Another browser wrote to the world's copy")
    alone.await_true(lambda: alone.copy != newer)
    alone.errors[:] = [error for error in alone.errors if "404" not in error]


@pytest.mark.parametrize("trace", ["code", "card"])
def test_a_world_that_was_paired_under_0_2_0_goes_on_with_the_prompt(alone, trace):
    gm = alone.visit("Gamemaster")
    if trace == "code":
        gm.page.evaluate("localStorage.setItem('gm-tools.code', '\"AAAA-AAAA-AAAA\"')")
        # No port at all, so that the page calls nothing.
        gm.page.evaluate("localStorage.setItem('gm-tools.port', '0')")
    else:
        gm.page.evaluate("ChatMessage.create({content: 'Mira wins.', flags: {'gm-tools': {post: '1'}}}).then(() => 0)")
    gm.load()
    expect(gm.open().root).to_contain_text("not linked to gm-tools")
    alone.settle()
    assert alone.world.settings == {"gm-tools.dealer": "prompt"}
    assert not [url for url in gm.fetched if "/engine/" in url]


def test_pairing_chooses_the_prompt_for_that_world_alone(alone):
    gm = alone.visit("Gamemaster")
    gm.type(f"/tavern pair AAAA-AAAA-AAAA {alone.world.url.rpartition(':')[2]}")
    alone.await_true(lambda: alone.world.settings == {"gm-tools.dealer": "prompt"})
    gm.leave()
    alone.world.id, alone.world.settings = "another", {}
    gm.load()
    gm.open()
    expect(gm.bar.get_by_label("Loading the tavern")).to_be_visible()
    gm.await_link()
