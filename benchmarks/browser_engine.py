"""Times the engine in Chromium: its first reply, and a command from the page until its stored answer is back.

The page is the tests' bare one, so the figures leave out Foundry's own work, and any network. It needs Node.js too.
"""

import os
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

STARTS, HANDS, LONG_ROUNDS = 5, 15, 5_000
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
  await (user ? tab.say(user, line) : tab.engine.command(line));
  return performance.now() - start;
}"""


def _native_first_reply(path, cache):
    start = time.perf_counter()
    with front_ends.pipe(path, cache) as send:
        assert send(FIRST_LINE)["ok"]
        return time.perf_counter() - start


def _commands(tab, *, with_views):
    """The seconds that each took, in hands of Blackjack. `with_views`, the GM and every player are sent theirs."""
    a_hand = [*(("gm", line) for line in DEAL), *((name, choice) for name in PLAYERS for choice in HAND)]
    tab.call("command", OPEN)
    if with_views:
        tab.link([{"id": name, "name": name, "isGm": name == "gm"} for name in ("gm", *PLAYERS)])
    samples = []
    for user, line in a_hand * HANDS:
        time.sleep(PAUSE_SECONDS)
        samples.append(tab.page.evaluate(_COMMAND, [user if with_views else None, line]) / 1000)
    assert not tab.seen("refusals"), tab.seen("refusals")
    return samples


def measure():
    """The seconds to the first reply here and in a pipe's first two runs, those of each command, and the zip's MB."""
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
            cache = folder / f"cache-{attempt}"
            starts.append((cold, *(_native_first_reply(folder / f"{attempt}{run}.db", cache) for run in "ab")))
        long, commands = long_campaign.played(folder / "long.db", LONG_ROUNDS).read_bytes(), {}
        with Browser(playwright, folder / "profile") as browser:
            tab = browser.tab(site)
            # Otherwise the first commands would wait while the disk takes in the profiles and the campaign above.
            os.sync()
            for campaign in ("a new campaign", f"{LONG_ROUNDS:,} rounds"):
                tab.open(campaign, seed=1)
                if commands:
                    tab.call("importCampaign", long, "long.db")
                commands[campaign] = _commands(tab, with_views=False)
                commands[f"{campaign}, with six users' views"] = _commands(tab, with_views=True)
        size = install.pack(folder, install.contents(engine_files())).stat().st_size / 1e6
    return [median(column) for column in zip(*starts, strict=True)], commands, size
