"""Times exact distributions against icepool: python benchmarks/distributions.py

Each side ends with a dict of Fractions, and the two must be equal. Ours starts from text, icepool's from Python calls.
"""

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
# Chosen before any timing. No method was tuned to them.
OTHERS = {
    "1d20+5": lambda: d(20) + 5,
    "2d20kh1+7": lambda: d(20).highest(2) + 7,
    "3d6": lambda: 3 @ d(6),
    "1d8+2d6+3": lambda: d(8) + 2 @ d(6) + 3,
    "2d6r<3+4": lambda: 2 @ d(6).reroll([1, 2], depth=1) + 4,
    "4d6rr1kh3": lambda: d(6).reroll([1], depth="inf").highest(4, 3),
    "4dF": lambda: 4 @ (d(3) - 2),
    "12d10cs>=7": lambda: 12 @ d(10).map(lambda face: int(face >= 7)),
    "floor(8d6/2)": lambda: (8 @ d(6)) // 2,
    "(1d6)d8": lambda: d(6) @ d(8),
    "1d20*1d12": lambda: d(20) * d(12),
    "{1d8!!,1d6!!}kh": lambda: icepool.highest(d(8).explode(depth=9), d(6).explode(depth=11)),
    "{1d6,1d8,1d10,1d12}kh2": lambda: icepool.highest(d(6), d(8), d(10), d(12), keep=2),
    "9d12dl2dh2": lambda: d(12).pool(9)[2:-2].sum(),
    "6d8!!kh3": lambda: d(8).explode(depth=9).highest(6, 3),
    "40d8min3": lambda: 40 @ d(8).clip(3, None),
    "30d12kl7": lambda: d(12).lowest(30, 7),
    "20d100": lambda: 20 @ d(100),
    "30d6+30d8-10d20": lambda: 30 @ d(6) + 30 @ d(8) - 10 @ d(20),
}
ATTEMPTS = 5
SECONDS_AN_ATTEMPT = 0.02


def _cache_clearers():
    """Empties what either package remembers of earlier work. The parser's tables stay, as imported code does."""
    clearers = [icepool.math.comb_row_cache.clear]
    for name, module in [*sys.modules.items()]:
        if name.startswith(("icepool", "gm_tools.dice")):
            for label, value in vars(module).items():
                if isinstance(value, type) or label == "_parser":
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


def measure() -> list[tuple[str, float, float]]:
    """(expression, our seconds, icepool's seconds) of process time: the best of several attempts, taken in turns."""
    rows = []
    for text, build in (TARGETS | OTHERS).items():
        sides = (lambda text=text: distribution(text)), (lambda build=build: _chances(build()))
        if sides[0]() != sides[1]():
            raise AssertionError(f"The two sides disagree on {text}.")
        clearers = _cache_clearers()
        turns = [[_seconds(side, clearers) for side in sides] for _ in range(ATTEMPTS)]
        rows.append((text, min(ours for ours, _ in turns), min(theirs for _, theirs in turns)))
    return rows


def main() -> None:
    rows = measure()
    for text, ours, theirs in rows:
        print(f"{text:24}{ours * 1e3:9.3f} ms   icepool {theirs * 1e3:9.3f} ms {theirs / ours:7.1f}x")
    others = [theirs / ours for text, ours, theirs in rows if text in OTHERS]
    print(f"untuned: {geometric_mean(others):.1f} times icepool's speed (geometric mean), {min(others):.1f} at worst")


if __name__ == "__main__":
    main()
