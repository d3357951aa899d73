"""Times the Foundry link on loopback, in hands of Blackjack. The target is 50 ms. It needs playwright and chromium.

The pages run on the tests' stand-in for Foundry, so the figures leave out Foundry's own work, and any network.
"""

import gc
import json
import os
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from unittest.mock import patch

from websockets.sync.client import connect

from gm_tools.hosts.foundry import pairing, protocol
from gm_tools.hosts.hub import Hub
from gm_tools.hosts.terminal.warming import warm_up

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

COMMANDS = 400
OPEN = "/play blackjack gamble=off wait=600"
PLAYERS = ("Mira", "Bram", "Cole", "Dara", "Eno")
# Each player has 2 and 3, and is then given a 4 and a 5. The House has 17.
CARDS = " ".join(["2H 3S"] * len(PLAYERS) + ["10C 7D"] + ["4C 5D"] * len(PLAYERS))
DEAL = (f"/rig {CARDS}", *(f"/bet {name} 5" for name in PLAYERS), "/deal")
HAND = ("Hit", "Hit", "Stand")
# Keeps under the limit on flooding, and lets the pages, which share one computer, finish drawing.
PAUSE_SECONDS = 0.3

# Every move adds to the narration, so a change in that is the new view. All pages have the computer's clock.
_WATCH = """root => {
  const story = () => root.querySelector(".story")?.textContent;
  let told = story();
  window.addEventListener("click", () => (window.clickedAt = Date.now()), true);
  new MutationObserver(() => {
    if (told !== story()) [told, window.drawnAt] = [story(), Date.now()];
  }).observe(root, { childList: true, subtree: true, characterData: true });
}"""
# Playwright's own click, and its questions, keep the processor busy while the view is on its way.
_CLICK = "button => void setTimeout(() => button.click(), 30)"


def _turns(count: int, deal: Callable[[], object]) -> Iterator[tuple[str, str]]:
    a_round = [(name, label) for name in PLAYERS for label in HAND]
    for number in range(count):
        if number % len(a_round) == 0:
            deal()
        yield a_round[number % len(a_round)]


def _in_pages(folder: Path, count: int) -> list[float]:
    from foundry.stand_in.night import Chromium, Night

    times = []
    with Chromium() as chromium, Night(chromium, folder, players=PLAYERS) as night:
        night.pair()
        night.prompt(OPEN)
        for tab in night.tabs:
            tab.open().root.evaluate(_WATCH)
        # The prompt does both once it has started. Here the hub shares its process with all of Playwright.
        warm_up(night.hub.app.table)
        gc.freeze()
        for name, label in _turns(count, lambda: night.prompt(*DEAL)):
            time.sleep(PAUSE_SECONDS)
            night[name].window.locator(f"[data-label={label}]").evaluate(_CLICK)
            time.sleep(PAUSE_SECONDS)
            clicked = night[name].page.evaluate("clickedAt")
            drawn = (tab.page.wait_for_function("at => drawnAt > at && drawnAt", arg=clicked) for tab in night.tabs)
            times.append(max(each.json_value() for each in drawn) - clicked)
    return times


def _on_the_socket(folder: Path, count: int) -> list[float]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    times = []
    with closing(Hub(folder / "socket.db", 1)) as hub:
        hub.submit(OPEN)
        hub.submit(f"/foundry {port}")
        with connect("ws://127.0.0.1", sock=socket.create_connection(("127.0.0.1", port))) as tab:

            def send(kind: str, **fields: object) -> None:
                tab.send(json.dumps({"type": kind, **fields}))

            def await_post() -> None:
                while not (update := json.loads(tab.recv(15)))["posts"]:
                    assert not update["notices"], update["notices"]
                send("posted", said=update["said"])

            def deal() -> None:
                for typed in DEAL:
                    if hub.submit(typed).lines:
                        await_post()

            send("hello", code=pairing.load().code, version=protocol.VERSION)
            link = json.loads(tab.recv(15))["link"]
            send("users", users=[{"id": name, "name": name, "isGm": name == "GM"} for name in ("GM", *PLAYERS)])
            for number, (name, label) in enumerate(_turns(count, deal)):
                time.sleep(PAUSE_SECONDS / 3)
                start = time.perf_counter()
                send("input", id=str(number), link=link, user=name, line=label)
                await_post()
                times.append((time.perf_counter() - start) * 1000)
    return times


def measure(count: int = COMMANDS) -> dict[str, tuple[float, float]]:
    """The median and the 99th percentile, in ms."""
    ways = {"the bare WebSocket": _on_the_socket, "a click to the new view on six pages": _in_pages}
    with TemporaryDirectory() as folder, patch.dict(os.environ, GM_TOOLS_HOME=folder):
        timed = {label: way(Path(folder), count) for label, way in ways.items()}
    return {label: (median(times), quantiles(times, n=100, method="inclusive")[-1]) for label, times in timed.items()}


if __name__ == "__main__":
    for label, (usual, slow) in measure().items():
        print(f"{label:40}median {usual:5.1f} ms   p99 {slow:5.1f} ms")
