"""Checks that the wheel, and an install from a git URL, each play a round from outside the checkout."""

import json
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
ROUND = "/rig 10 9 2 3\n/play vine-one Mira, Bram 5gp\nstand\nstand\n/roll 4d6kh3\n"


def pip(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments), "--quiet"], check=True)


def check_contents(wheel: Path) -> None:
    tracked = subprocess.check_output(["git", "ls-files", "gm_tools", "grammars", "macros"], cwd=CHECKOUT, text=True)
    expected = {path if path.startswith("gm_tools/") else f"gm_tools/{path}" for path in tracked.splitlines()}
    missing = expected - set(zipfile.ZipFile(wheel).namelist())
    assert not missing, f"not in the wheel: {sorted(missing)}"


def check_plays(source: str, folder: Path) -> None:
    venv.create(folder)
    pip("--python", folder / "bin" / "python", "install", "--no-compile", source)
    command = [folder / "bin" / "gm-tools", "--json", "--no-copy", "--campaign", "check.db"]
    output = subprocess.check_output(command, input=ROUND, cwd=folder, text=True, env={"GM_TOOLS_HOME": str(folder)})
    assert json.loads(output.splitlines()[-1])["net"] == {"Mira": 500, "Bram": -500, "House": 0}, output
    print(f"{source} plays a round")


with tempfile.TemporaryDirectory() as name:
    scratch = Path(name)
    subprocess.run(["git", "clone", "--quiet", CHECKOUT, scratch / "source"], check=True)
    pip("wheel", "--no-deps", "--wheel-dir", scratch, scratch / "source")
    (built,) = scratch.glob("*.whl")
    check_contents(built)
    check_plays(str(built), scratch / "from-wheel")
    check_plays(f"git+{CHECKOUT.as_uri()}", scratch / "from-git")
