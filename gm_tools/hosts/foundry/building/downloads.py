"""Pyodide and the wheels, at pinned versions and checksums. npm and pip fetch them from wherever they are set to."""

import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from gm_tools.drafts import write_whole
from gm_tools.errors import Refusal

PATIENCE_SECONDS = 300
# msgspec's wheel is compiled for this one Pyodide, so the two are changed together.
_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")


class Pin(Struct, frozen=True):
    name: str
    version: str
    checksum: str


PYODIDE = Pin("pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
WHEELS = (
    Pin("msgspec", "0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"),
    Pin("lark", "1.3.1", "c629b661023a014c37da873b4ff58a817398d12635d3bbb2c5a03be7fe5d1e12"),
    Pin("platformdirs", "4.16.0", "b1e850499b77dd0c1d949a34c72f54efa964c59e66eb94bcc9ea05ceeb33dc18"),
    Pin("rich", "15.0.0", "33bd4ef74232fb73fe9279a257718407f169c09b78a87ad3d296f548e27de0bb"),
)


def fetched(pin: Pin, cache: Path) -> bytes:
    """From the cache, if it is there and whole."""
    path = cache / f"{pin.name}-{pin.version}"
    if path.exists() and sha256(content := path.read_bytes()).hexdigest() == pin.checksum:
        return content
    with TemporaryDirectory() as folder:
        run(f"fetch {pin.name} {pin.version}", _command(pin), Path(folder))
        content = b"".join(found.read_bytes() for found in Path(folder).iterdir())
    if sha256(content).hexdigest() != pin.checksum:
        raise Refusal(f"What was fetched as {pin.name} {pin.version} does not have the pinned checksum.")
    write_whole(path, content)
    return content


def program(name: str) -> str:
    if not (found := shutil.which(name)):
        raise Refusal(f"It takes Node.js to build the engine, and {name} was not found.")
    return found


def run(purpose: str, command: list[str], folder: Path) -> None:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=PATIENCE_SECONDS, check=False)
    except subprocess.TimeoutExpired as error:
        raise Refusal(f"It took too long to {purpose}.") from error
    if done.returncode:
        raise Refusal(f"Could not {purpose}.") from RuntimeError(done.stderr.decode(errors="replace")[-4_000:])


def _command(pin: Pin) -> list[str]:
    """Without retries, so that a computer with no network is not kept waiting."""
    if pin is PYODIDE:
        options = ("--fetch-retries=0", "--fetch-timeout=15000", "--ignore-scripts")
        return [program("npm"), "pack", f"{pin.name}@{pin.version}", *options]
    options = ("--retries=0", "--no-deps", "--only-binary=:all:")
    return [sys.executable, "-m", "pip", "download", f"{pin.name}=={pin.version}", *options, *_PLATFORM]
