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
# No method was tuned to these. Replace any that one is tuned to.
OTHERS = {
    "1d12+4": lambda: d(12) + 4,
    "2d6+3d4+2": lambda: 2 @ d(6) + 3 @ d(4) + 2,
    "2d20kh1+1d4": lambda: d(20).highest(2) + d(4),
    "5d8kl3": lambda: d(8).lowest(5, 3),
    "3d10r<=2": lambda: 3 @ d(10).reroll([1, 2], depth=1),
    "12d10cs>=8": lambda: 12 @ d(10).map(lambda face: int(face >= 8)),
    "2d8x+1": lambda: 2 @ d(8).explode(depth=9) + 1,
    "ceil(10d6/3)": lambda: (10 @ d(6) + 2) // 3,
    "min(3d6,1d20)+2": lambda: icepool.lowest(3 @ d(6), d(20)) + 2,
    "(2d10+5)*3": lambda: (2 @ d(10) + 5) * 3,
    "(2d4)d6": lambda: (2 @ d(4)) @ d(6),
    "{1d8,1d10,2d4,1d20}kl2": lambda: icepool.lowest(d(8), d(10), 2 @ d(4), d(20), keep=2),
    "6d10!!kh2": lambda: d(10).explode(depth=8).highest(6, 2),
    "9d20dl3dh3": lambda: d(20).pool(9)[3:-3].sum(),
    "14d6rr1+8": lambda: 14 @ d(6).reroll([1], depth="inf") + 8,
    "10d6min2kh4": lambda: d(6).clip(2, None).highest(10, 4),
    "16dF-1": lambda: 16 @ (d(3) - 2) - 1,
    "15d8xo": lambda: 15 @ d(8).explode(depth=1),
    "24d10kl8": lambda: d(10).lowest(24, 8),
    "26d6+14d12": lambda: 26 @ d(6) + 14 @ d(12),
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
