"""Times a player's line until the dealer's answer is in the channel, in hands of Blackjack. The target is 50 ms.

The server is an ngircd on this computer. gm-tools runs in a process of its own, saves each move to disk, and does not
pace its lines. The time includes the server's work in both directions.
"""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

# Each is the players, and the hands that they play.
TABLES = ((2, 20), (7, 6), (40, 1))
# Keeps the smallest table under the limit on flooding, and lets the hints go out.
PAUSE_SECONDS = 0.1
# Spares the pause for effect before the House's hand.
_PROGRAM = "from gm_tools import cli; from gm_tools.hosts.live import feed; feed.SCENE_SECONDS = 0; cli.main()"
_TURN_OR_END = re.compile(r"(Guest\d+), (?:will you|hit|double|split)|Say bet 5 gp(?! to be)")


class _TimedLines(list[str]):
    """What the dealer has said, and when the first of it came."""

    first_at = 0.0

    def append(self, line: str) -> None:
        super().append(line)
        self.first_at = self.first_at or time.perf_counter()

    def clear(self) -> None:
        super().clear()
        self.first_at = 0.0


def _answers(folder: Path, players: int, hands: int) -> Iterator[float]:
    from irc.chatters import CHANNEL, Chatter, Ngircd, heard, until

    with ExitStack() as stack:
        server = Ngircd(folder)
        stack.callback(server.stop)
        nicks = [f"Guest{number}" for number in range(players)]
        seats = {nick: stack.enter_context(closing(Chatter(server.port, nick))) for nick in nicks}
        told = stack.enter_context(closing(Chatter(server.port, "Onlooker"))).public = _TimedLines()
        program = stack.enter_context(
            subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, "--no-copy", "--seed", "1"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                text=True,
                env=os.environ | {"GM_TOOLS_HOME": str(folder)},
            )
        )
        stack.callback(program.terminate)

        def prompt(*lines: str) -> None:
            print(*lines, sep="\n", file=program.stdin, flush=True)

        def timed(nick: str, line: str) -> float:
            time.sleep(PAUSE_SECONDS)
            told.clear()
            start = time.perf_counter()
            seats[nick].say(line)
            return (until(lambda: told.first_at) - start) * 1000

        prompt("/set admit all", "/play blackjack gamble=off wait=0")
        prompt(f"/irc 127.0.0.1:{server.port} {CHANNEL} plain pace=0")
        heard(told, "stool")
        for _ in range(hands):
            yield from (timed(nick, "bet 5") for nick in seats)
            prompt("/deal")
            while nick := until(lambda: _TURN_OR_END.search(" ".join(told)))[1]:
                yield timed(nick, "stand")


def measure() -> dict[int, tuple[float, float]]:
    """The median and the 99th percentile in ms, by the number of players."""
    figures = {}
    for players, hands in TABLES:
        with TemporaryDirectory() as folder:
            times = [*_answers(Path(folder), players, hands)]
        figures[players] = median(times), quantiles(times, n=100, method="inclusive")[-1]
    return figures


if __name__ == "__main__":
    for players, (usual, slow) in measure().items():
        print(f"{players:2} players   median {usual:5.1f} ms   p99 {slow:5.1f} ms")
