"""Times parsing, rolling and printing against the d20 package.

d20 needs a Python of its own, since the lark-parser that it pins overwrites lark:

    python -m venv d20env && d20env/bin/pip install d20
    python benchmarks/dice_rolls.py d20env/bin/python
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from statistics import geometric_mean

# Each means the same to both packages.
EXPRESSIONS = [
    "1d20",
    "1d20+5",
    "2d20kh1+7",
    "4d6kh3",
    "8d6",
    "1d8+2d6+3",
    "2d6ro<3+4",
    "3d6e6",
    "(1d8+4)*2",
]
KINDS = ("repeated", "never seen", "new dice")
ROLLS = 500
ATTEMPTS = 7

_TIMER = """
import json, sys, time
from {package} import roll
str(roll("1d4+1"))
seconds = []
for known, texts in json.load(sys.stdin):
    for text in known:
        str(roll(text))
    start = time.process_time()
    for text in texts:
        str(roll(text))
    seconds.append((time.process_time() - start) / len(texts))
print(json.dumps(seconds))
"""
_ONE_ROLL = "from {package} import roll; print(roll('1d20+5'))"


def measure(d20_python: str) -> list[tuple[str, float, float]]:
    """(label, our seconds, d20's seconds) for one roll: the best of several attempts, taken in turns."""
    # What has been rolled before, and what is timed.
    batches = {f"repeated {text}": ([text], [text] * ROLLS) for text in EXPRESSIONS}
    for text in EXPRESSIONS:
        batches[f"never seen {text}+N"] = [], [f"{text}+{bonus}" for bonus in range(ROLLS)]
    for place, text in enumerate(EXPRESSIONS):
        # Each expression has sides of its own, so that none is helped by an earlier one.
        unseen = range(21 + place, 246, len(EXPRESSIONS))
        batches[f"new dice {text}+N"] = [], [re.sub("d[0-9]+", f"d{sides}", text) + f"+{sides}" for sides in unseen]
    with tempfile.TemporaryDirectory() as bytecode:
        # Both run from compiled bytecode, as installed packages do.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}

        def attempt(python: str, package: str) -> list[float]:
            def run(script: str, given: str = "") -> str:
                command = [python, "-c", script.format(package=package)]
                return subprocess.check_output(command, input=given, text=True, env=environment)

            seconds: list[float] = json.loads(run(_TIMER, json.dumps(list(batches.values()))))
            start = time.perf_counter()
            run(_ONE_ROLL)
            return [*seconds, time.perf_counter() - start]

        turns = [(attempt(sys.executable, "gm_tools"), attempt(d20_python, "d20")) for _ in range(ATTEMPTS)]
    return [
        (label, min(ours[row] for ours, _ in turns), min(theirs[row] for _, theirs in turns))
        for row, label in enumerate([*batches, "fresh process"])
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description="Times dice rolls against the d20 package.")
    parser.add_argument("d20_python", help="a Python that has d20 installed")
    rows = measure(parser.parse_args().d20_python)
    for label, ours, theirs in rows:
        print(f"{label:28}{ours * 1e6:10.1f} µs   d20 {theirs * 1e6:10.1f} µs {theirs / ours:6.2f}x")
    for kind in KINDS:
        speedup = geometric_mean(theirs / ours for label, ours, theirs in rows if label.startswith(kind))
        print(f"{kind}: {speedup:.2f} times d20's rate (geometric mean)")


if __name__ == "__main__":
    main()
