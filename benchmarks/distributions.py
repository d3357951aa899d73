"""Times exact distributions against icepool: python benchmarks/distributions.py

Each side ends with a dict of Fractions, and the two must be equal. Ours starts from text, icepool's from Python calls.
"""

import argparse
import gc
import sys
import time
from statistics import geometric_mean

import icepool
from icepool import d

from gm_tools import distribution

# Explosions go as deep as ours do, which the equal results prove.
TARGETS = {
    "4d6kh3": lambda: d(6).highest(4, 3),
    "100d6": lambda: 100 @ d(6),
    "20d20kh10": lambda: d(20).highest(20, 10),
    "50d10kh25": lambda: d(10).highest(50, 25),
    "10d6x": lambda: 10 @ d(6).explode(depth=11),
}
# Chosen after the methods were written. No method was tuned to them.
OTHERS = {
    "1d20+7": lambda: d(20) + 7,
    "3d8+2d4+1": lambda: 3 @ d(8) + 2 @ d(4) + 1,
    "2d20kl1-1d6": lambda: d(20).lowest(2) - d(6),
    "6d10kh2": lambda: d(10).highest(6, 2),
    "4d12r1": lambda: 4 @ d(12).reroll([1], depth=1),
    "9d6cs>=5": lambda: 9 @ d(6).map(lambda face: int(face >= 5)),
    "3d10x-2": lambda: 3 @ d(10).explode(depth=8) - 2,
    "floor(8d6/2)": lambda: (8 @ d(6)) // 2,
    "max(2d6,1d12)+3": lambda: icepool.highest(2 @ d(6), d(12)) + 3,
    "(3d6+2)*5": lambda: (3 @ d(6) + 2) * 5,
    "(1d6)d8": lambda: d(6) @ d(8),
    "{1d6,2d6,1d10,1d12}kh2": lambda: icepool.highest(d(6), 2 @ d(6), d(10), d(12), keep=2),
    "5d6!!kh3": lambda: d(6).explode(depth=11).highest(5, 3),
    "11d12dl2dh2": lambda: d(12).pool(11)[2:-2].sum(),
    "16d10rr<3+5": lambda: 16 @ d(10).reroll([1, 2], depth="inf") + 5,
    "12d8min3kl5": lambda: d(8).clip(3, None).lowest(12, 5),
    "25dF+2": lambda: 25 @ (d(3) - 2) + 2,
    "20d6xo": lambda: 20 @ d(6).explode(depth=1),
    "28d12kh9": lambda: d(12).highest(28, 9),
    "30d8+20d6": lambda: 30 @ d(8) + 20 @ d(6),
}
ATTEMPTS = 5
SECONDS_AN_ATTEMPT = 0.02


def _cache_clearers(keep_shapes=False):
    """Empties what either package remembers of earlier work. The parser's tables stay, as imported code does."""
    clearers = [icepool.math.comb_row_cache.clear]
    for name, module in [*sys.modules.items()]:
        if name.startswith(("icepool", "gm_tools.dice")):
            for label, value in vars(module).items():
                if isinstance(value, type) or label == "_parser" or (keep_shapes and label == "_parse"):
                    continue
                if callable(getattr(type(value), "cache_clear", None)):
                    clearers.append(value.cache_clear)
                elif isinstance(value, icepool.MultisetEvaluator):
                    clearers.append(lambda evaluator=value: vars(evaluator).get("_cache", {}).clear())
    return clearers


def _chances(die):
    return dict(zip(die.outcomes(), die.probabilities(), strict=True))


def _seconds(work, clearers):
    spent, runs = 0.0, 0
    gc.collect()
    while spent < SECONDS_AN_ATTEMPT:
        for clear in clearers:
            clear()
        start = time.process_time()
        work()
        spent += time.process_time() - start
        runs += 1
    return spent / runs


def measure(keep_shapes=False) -> list[tuple[str, float, float]]:
    """(expression, our seconds, icepool's seconds) of process time: the best of several attempts, taken in turns.

    With `keep_shapes`, Lark has already parsed a text of the same shape, as it mostly has during an evening.
    """
    rows = []
    for text, build in (TARGETS | OTHERS).items():
        sides = (lambda text=text: distribution(text)), (lambda build=build: _chances(build()))
        if sides[0]() != sides[1]():
            raise AssertionError(f"The two sides disagree on {text}.")
        clearers = _cache_clearers(keep_shapes)
        turns = [[_seconds(side, clearers) for side in sides] for _ in range(ATTEMPTS)]
        rows.append((text, min(ours for ours, _ in turns), min(theirs for _, theirs in turns)))
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description="Times exact distributions against icepool.")
    parser.add_argument("--keep-shapes", action="store_true", help="do not empty the cache of parsed shapes")
    rows = measure(parser.parse_args().keep_shapes)
    for text, ours, theirs in rows:
        print(f"{text:30}{ours * 1e3:9.3f} ms   icepool {theirs * 1e3:9.3f} ms {theirs / ours:7.1f}x")
    others = [theirs / ours for text, ours, theirs in rows if text in OTHERS]
    print(f"untuned: {geometric_mean(others):.1f} times icepool's speed (geometric mean), {min(others):.1f} at worst")


if __name__ == "__main__":
    main()
