"""Times the engine in Chromium: its first reply, and a command from the page until its stored answer is back.

The page is the tests' bare one, so the figures leave out Foundry's own work, and any network. It needs Node.js too.
"""

import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import front_ends
import long_campaign
from foundry_link import DEAL, HAND, OPEN, PLAYERS

from gm_tools.hosts.foundry import install
from gm_tools.hosts.foundry.building.engine import engine_files

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

STARTS, HANDS, LONG_ROUNDS = 5, 20, 5_000
FIRST_LINE = "/play homunculus Mira 5 low"
# Keeps under the limit on flooding, and leaves time for the relay's word that it has posted.
PAUSE_SECONDS = 0.05
_FIRST_REPLY = """async (line) => {
  const start = performance.now();
  tab.make("world", {});
  await tab.engine.open();
  await tab.engine.command(line);
  return performance.now() - start;
}"""
_COMMAND = """async ([user, line]) => {
  const start = performance.now();
  await tab.say(user, line);
  return performance.now() - start;
}"""


def _native_first_reply(path):
    start = time.perf_counter()
    with front_ends.pipe(path) as send:
        assert send(FIRST_LINE)["ok"]
        return time.perf_counter() - start


def _commands(tab):
    """The seconds that each took, in hands of Blackjack at which the GM and every player are shown a view."""
    tab.link([{"id": name, "name": name, "isGm": name == "gm"} for name in ("gm", *PLAYERS)])
    tab.say("gm", OPEN)
    a_hand = [*(("gm", line) for line in DEAL), *((name, choice) for name in PLAYERS for choice in HAND)]
    # The line about the game's edge is worked out meanwhile.
    time.sleep(2)
    samples = []
    for given in a_hand * HANDS:
        time.sleep(PAUSE_SECONDS)
        samples.append(tab.page.evaluate(_COMMAND, given) / 1000)
    assert sum(line.count("is profit") for line in tab.seen("posts")) >= HANDS
    return samples


def measure():
    """The seconds to the first reply here and natively, those of each command by campaign, and the zip's MB."""
    from browser.engine_page import Browser, Site
    from playwright.sync_api import sync_playwright

    with TemporaryDirectory() as name, sync_playwright() as playwright, Site() as site:
        folder, starts = Path(name), []
        for attempt in range(STARTS):
            with Browser(playwright, folder / f"cold-{attempt}") as browser:
                tab = browser.tab(site)
                # Chromium is busy for a while after it has started.
                time.sleep(2)
                cold = tab.page.evaluate(_FIRST_REPLY, FIRST_LINE) / 1000
            starts.append((cold, _native_first_reply(folder / f"{attempt}.db")))
        long, commands = long_campaign.played(folder / "long.db", LONG_ROUNDS).read_bytes(), {}
        with Browser(playwright, folder / "profile") as browser:
            tab = browser.tab(site)
            tab.open("new", seed=1)
            commands["a new campaign"] = _commands(tab)
            tab.open("long", seed=1)
            tab.call("importCampaign", long, "long.db")
            commands[f"{LONG_ROUNDS:,} rounds"] = _commands(tab)
        size = install.pack(folder, install.contents(engine_files())).stat().st_size / 1e6
    return [median(column) for column in zip(*starts, strict=True)], commands, size
