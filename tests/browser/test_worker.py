"""The built engine in Chromium, on plain http. test_session.py has what needs no browser."""

import re
from pathlib import Path

import pytest
from browser.engine_page import Browser, Refused
from helpers import Gm
from transcripts import BLOCK

from gm_tools.hosts.foundry import install
from gm_tools.hosts.foundry.building import downloads, engine, release

pytestmark = pytest.mark.end_to_end

TESTS = Path(__file__).parents[1]
PLAYTHROUGHS = sorted((TESTS / "games" / "playthroughs").glob("*.txt"))
SHEET = "High Roll, wagers\nthe House rolls 1d20\ntop pays x3 if the total is 16 or more\n"


@pytest.fixture
def tab(loaded):
    loaded.call("startAfresh")
    return loaded


def printed(tab, line):
    """As a pipe prints it."""
    try:
        reply = tab.call("command", line)
    except Refused as refusal:
        return f"{refusal}\n"
    notes = (f"GM: {row}" for note in reply["notes"] for row in note.split("\n"))
    return "".join(f"{row}\n" for row in (*reply["text"], *notes))


def purse(tab, name="Mira"):
    return int(re.search(r"(\d+) gp", printed(tab, f"/purse {name}"))[1])


def test_the_page_is_as_plain_http_on_a_lan_and_sees_progress(loaded):
    assert loaded.page.evaluate("[isSecureContext, navigator.locks]") == [False, None]
    progress = loaded.seen("progress")
    assert (progress[0], progress[-1], progress) == (0, 1, sorted(progress))
    assert len(set(progress)) > 4


@pytest.mark.parametrize("path", PLAYTHROUGHS, ids=lambda path: path.stem)
def test_a_stored_playthrough_gives_the_same_text(tab, path):
    stored = path.read_text("utf-8")
    assert "".join(f"> {line}\n{printed(tab, line)}" for line in re.findall(r"(?m)^> (.*)", stored)) == stored


def test_the_manuals_transcripts_hold_too(tab):
    blocks = [block for page in TESTS.parent.glob("docs/**/*.md") for block in BLOCK.findall(page.read_text("utf-8"))]
    assert blocks
    for block in blocks:
        tab.call("startAfresh")
        for line, expected in re.findall(r"(?m)^> (.*)\n((?:[^>\n].*\n)*)", block):
            said = printed(tab, line)
            assert "fault of its own" not in said
            assert set(expected.splitlines()) - {"..."} <= set(said.splitlines()), line


def test_the_deepest_roll_and_amounts_past_32_bits_work(tab):
    """Too deep a recursion would end Pyodide, where a prompt gets an error."""
    assert printed(tab, f"/roll {'max(1, ' * 40}7{')' * 40} + 1d1").endswith("= 8\n")
    assert "(always)" in printed(tab, f"/odds {'(1 + ' * 40}1d6{')' * 40} > 40")
    for line in ("/purse Mira 9000000000000", "/purse Bram 0", "/give Mira Bram 8999999999999"):
        tab.call("command", line)
    assert purse(tab) == 1


def test_odds_and_sheets_work_and_the_page_does_not_wait_for_them(tab):
    tab.page.evaluate("window.long = []; new PerformanceObserver((l) => long.push(l)).observe({type: 'longtask'})")
    # 1 roll in 216 is 18, and a quarter of a d20's faces are 16 or more.
    assert "0.46" in printed(tab, "/odds 3d6 >= 18")
    assert "High Roll has no faults" in tab.call("checkSheet", SHEET)
    assert "Added High Roll" in tab.call("addSheet", SHEET)
    assert re.search(r"25(\.0)?%", printed(tab, "/odds high-roll"))
    assert tab.call("sheets") == [{"id": "high-roll", "text": SHEET}]
    assert tab.page.evaluate("long.length") == 0


def test_a_campaign_goes_to_the_prompt_and_back(tab, tmp_path):
    for line in ("/purse Mira 50", "/rig 10 9 2 3", "/play vine-one Mira, Bram 5gp", "stand"):
        tab.call("command", line)
    (tmp_path / "moved.db").write_bytes(tab.call("exportCampaign"))
    gm = Gm(tmp_path / "moved.db")
    assert gm("stand")["net"] == {"Mira": 500, "Bram": -500, "House": 0}
    gm.close()
    tab.call("importCampaign", gm.path.read_bytes(), "moved.db")
    assert purse(tab) == 55
    tab.call("command", "/undo")
    assert "Bram" in printed(tab, "/table")
    assert purse(tab) == 45


def test_a_campaign_of_format_1_is_imported_and_a_bad_file_is_not(tab):
    old = (TESTS / "campaign" / "format-1.db").read_bytes()
    tab.call("importCampaign", old, "old.db")
    with pytest.raises(Refused, match=r"half\.db is"):
        tab.call("importCampaign", old[: len(old) // 2], "half.db")
    # Mira began with 50 gp, won 1 gp, and has staked 5 gp.
    assert purse(tab) == 46


def test_a_killed_browser_loses_no_answered_command_nor_a_timed_deal(playwright, site, tmp_path):
    with Browser(playwright, tmp_path) as browser:
        tab = browser.tab(site)
        assert tab.open() == {"isNew": True}
        tab.link()
        for line in ("purse Mira 50", "rig 6 6 10 5", "play dicejack wait=5"):
            tab.say("gm", line)
        tab.say("m", "bet 5")
        tab.page.wait_for_function("tab.seen.posts.join().includes('will you')")
        for amount in range(1, 21):
            tab.say("gm", f"purse Bram {amount}")
    with Browser(playwright, tmp_path) as browser:
        tab = browser.tab(site)
        assert tab.open(keepsDownloads=False) == {"isNew": False}
        assert (purse(tab), purse(tab, "Bram")) == (45, 20)
        assert "Mira's turn" in printed(tab, "/table")
        with tab.page.expect_download() as download:
            tab.call("command", "/export night")
        assert download.value.suggested_filename == "night.csv"


def test_the_later_tab_takes_over_and_the_earlier_cannot_store(browser, site):
    first, second = browser.tab(site), browser.tab(site)
    first.open("two")
    first.link()
    first.say("gm", "purse Mira 10")
    second.open("two")
    first.page.wait_for_function("tab.seen.lost === 1 && tab.engine.trouble.includes('another tab')")
    assert purse(second) == 10

    # A tab that has stored something, but whose word of it has not come.
    first.page.evaluate("new tab.Store('two').claim().then(() => {})")
    with pytest.raises(Refused, match="another tab"):
        second.call("command", "/purse Mira 99")
    first.open("two")
    assert purse(first) == 10
    for tab in (first, second):
        tab.page.close()


def test_full_storage_refuses_a_command_and_cleared_storage_is_filled_again(browser, site):
    # An origin of its own, so that the other tests keep their storage.
    tab, where = browser.tab(site, site.assets), {"origin": site.assets}
    devtools = tab.page.context.new_cdp_session(tab.page)
    tab.open()
    tab.link()
    tab.say("gm", "purse Mira 10")
    devtools.send("Storage.overrideQuotaForOrigin", {**where, "quotaSize": 1})
    # Chromium looks at the quota again only for a write of some size, or on a new connection.
    devtools.send("Storage.clearDataForOrigin", {**where, "storageTypes": "indexeddb"})
    with pytest.raises(Refused, match="storage is full"):
        tab.call("command", "/purse Mira 99")
    assert purse(tab) == 10
    devtools.send("Storage.overrideQuotaForOrigin", where)
    tab.call("command", "/purse Bram 7")
    tab.page.wait_for_function("tab.seen.copies.at(-1)?.includes('Bram')")
    tab.open()
    assert (purse(tab), purse(tab, "Bram")) == (10, 7)
    tab.page.close()


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("contents.json", "status 404"),
        ("pyodide.asm.wasm", "status 404"),
        ("damage", "too old, or the module is damaged"),
        ("script-src * blob:", "WebAssembly"),
        ("worker-src 'none'", "start a worker"),
        ("silence", "stopped answering"),
    ],
)
def test_a_failure_to_load_is_explained(browser, site, monkeypatch, fault, said):
    if "src" in fault:
        monkeypatch.setitem(site.headers, "Content-Security-Policy", fault)
    elif fault == "damage":
        monkeypatch.setitem(site.files, f"{engine.FOLDER}pyodide.asm.wasm", b"<html>")
    elif fault == "silence":
        monkeypatch.setitem(site.files, "engine/worker.mjs", b";")
    else:
        monkeypatch.delitem(site.files, engine.FOLDER + fault)
    tab = browser.tab(site)
    with pytest.raises(Refused, match=f"could not be loaded.*{said}"):
        tab.open("failing", patienceMs=300 if fault == "silence" else 60_000)
    tab.page.close()


def test_the_zip_is_small_enough_and_has_every_licence(site, tmp_path):
    assert install.pack(tmp_path, site.files).stat().st_size < release.LARGEST_ZIP
    for name in ("python", "python-parts", "pyodide", "pyodide-parts", "musl", *(pin.name for pin in downloads.WHEELS)):
        assert b"opyright" in site.files[f"{engine.FOLDER}licences/{name}.txt"]
