"""Times a click until all of six web pages show its view, in hands of Blackjack. The target is 50 ms.

The pages are four players', the GM's and the shared screen. They share this computer with gm-tools, which runs in a
process of its own and saves each move to disk. It needs playwright and chromium.
"""

import gc
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Thread
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

CLICKS = 200
PLAYERS = ("Mira", "Bram", "Cole", "Dara")
# Each player is dealt 2 and 2, the House 10 and 7, and each then draws a 3 and stands.
CARDS = "2H 2S 2D 2C 10C 2H 2S 2D 2C 7D 3H 3S 3D 3C"
OPEN = (*(f"/purse {name} 9000" for name in PLAYERS), "/play blackjack gamble=off")
# Each is who presses, and the line of their button.
HAND = (
    *((name, "bet 5 gp") for name in PLAYERS),
    ("GM", "deal"),
    *((name, line) for name in PLAYERS for line in ("hit", "stand")),
)
# Keeps under the limit on flooding, and lets the pages finish drawing.
PAUSE_SECONDS = 0.15

# A view is shown once the page's own handler has put it in the document. Painting then takes the next frame.
_STOPWATCH = """
const now = () => performance.timeOrigin + performance.now();
addEventListener("click", () => (window.clicked = now()), { capture: true });
window.WebSocket = class extends WebSocket {
  set onmessage(handle) {
    super.onmessage = handle && ((event) => {
      handle(event);
      if (event.data.startsWith('{"type":"shown"')) window.shown ??= now();
    });
  }
};"""
# Playwright's own click takes snapshots of the page, on the same processor, while the view is on its way.
_CLICK = """(line) => {
  const table = document.querySelector("#table").shadowRoot;
  table.querySelector(line.startsWith("bet") ? '.dock [data-pick="5 gp"]' : `.dock [data-line="${line}"]`).click();
}"""


@contextmanager
def _running(folder: str, port: int) -> Iterator[Callable[[str], None]]:
    from helpers import COMMAND

    arguments = [*COMMAND, "--json", "--no-copy", "--campaign", Path(folder, f"{port}.db")]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        process.stdin.write("\n".join((*OPEN, f"/web {port}\n")))
        process.stdin.flush()
        while "/web lan" not in json.loads(process.stdout.readline())["gm"]:
            pass
        Thread(target=process.stdout.read, daemon=True).start()

        def prompt(line: str) -> None:
            print(line, file=process.stdin, flush=True)
            time.sleep(PAUSE_SECONDS)

        try:
            yield prompt
        finally:
            process.terminate()


def _clicks(prompt: Callable[[str], None], count: int) -> Iterator[tuple[str, str]]:
    for name, line in islice(cycle(HAND), count):
        if line == "deal":
            prompt(f"/rig {CARDS}")
        yield name, line


def _in_pages(prompt: Callable[[str], None], port: int, count: int) -> Iterator[float]:
    from foundry.stand_in.night import Chromium

    from gm_tools.hosts.web.tokens import gms_secret

    with Chromium() as chromium:
        pages = {}
        for name, path in {**dict.fromkeys(PLAYERS, ""), "GM": f"gm#{gms_secret()}", "screen": "screen"}.items():
            page = pages[name] = chromium.page(name, 0)
            page.set_viewport_size({"width": 1280, "height": 720} if path else {"width": 360, "height": 640})
            # With no graphics card, six pages' tumbling dice would take both processors.
            page.emulate_media(reduced_motion="reduce")
            page.add_init_script(_STOPWATCH)
            page.goto(f"http://127.0.0.1:{port}/{path}")
            if not path:
                page.get_by_role("button", name=name).click()
                page.locator("#waiting").wait_for()
                prompt("/admit")
            page.locator(".table[data-phase=bets]").wait_for()
        for name, line in _clicks(prompt, count):
            for page in pages.values():
                page.evaluate("window.shown = null")
            pages[name].evaluate(_CLICK, line)
            time.sleep(PAUSE_SECONDS)
            shown = [page.wait_for_function("window.shown", polling=50).json_value() for page in pages.values()]
            yield max(shown) - pages[name].evaluate("clicked")


def _on_sockets(prompt: Callable[[str], None], port: int, count: int) -> Iterator[float]:
    from web.wires import Wire

    with ExitStack() as stack:
        wires = {name: Wire(stack, port) for name in PLAYERS}
        for name, wire in wires.items():
            wire.send("knock", name=name)
            wire.until(lambda wire=wire: wire.shown["doorstep"]["waits_as"])
            prompt("/admit")
        wires |= {"GM": Wire(stack, port, "gm"), "screen": Wire(stack, port, "screen")}
        for name, line in _clicks(prompt, count):
            time.sleep(PAUSE_SECONDS)
            for wire in wires.values():
                wire.catch_up()
            # Otherwise this process's own garbage collection is timed, as it walks through the frames so far.
            gc.freeze()
            before, start = {wire: wire.shown for wire in wires.values()}, time.perf_counter()
            wires[name].send("input", id=str(start), link=wires[name].shown["link"], line=line)
            for wire, shown in before.items():
                wire.until(lambda wire=wire, shown=shown: wire.shown is not shown)
            yield (time.perf_counter() - start) * 1000


def measure(count: int = CLICKS) -> dict[str, tuple[float, float]]:
    """The median and the 99th percentile, in ms."""
    from web.wires import free_port

    figures = {}
    with TemporaryDirectory() as folder, patch.dict(os.environ, GM_TOOLS_HOME=folder):
        for label, way in {"six bare WebSockets": _on_sockets, "six pages in Chromium": _in_pages}.items():
            with _running(folder, port := free_port()) as prompt:
                times = [*way(prompt, port, count)]
            figures[label] = median(times), quantiles(times, n=100, method="inclusive")[-1]
    return figures


if __name__ == "__main__":
    for label, (usual, slow) in measure().items():
        print(f"{label:24}median {usual:5.1f} ms   p99 {slow:5.1f} ms")
