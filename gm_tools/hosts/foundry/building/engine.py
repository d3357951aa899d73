"""Puts the engine's files together, or finds them where they were put together before."""

import json
import re
import tarfile
from contextlib import suppress
from hashlib import sha256
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile

from platformdirs import user_cache_path

from gm_tools.drafts import write_whole
from gm_tools.errors import Refusal
from gm_tools.hosts.foundry.building import downloads
from gm_tools.hosts.foundry.building.archives import Files, files_in, unzipped, write_all, zipped

FOLDER = "engine/runtime/"
CONTENTS = f"{FOLDER}contents.json"
_BUILDS_KEPT = 8
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
_NOT_FOR_A_BROWSER = re.compile(
    r"(cli|__main__|hosts/hub)\.py|hosts/(discord|irc|terminal|web|foundry/building)/|(macros|grammars)/"
)
# Of rich, the core only measures how wide text is.
_NEEDED_OF_WHEELS = re.compile(
    r"(msgspec|lark|platformdirs)/.*\.(py|so|lark)$|rich/(__init__|_extension|cells|_unicode_data/)"
)


def engine_files() -> Files:
    """Each by its path in the module. A refusal says why they cannot be had."""
    cache, sources = user_cache_path("gm-tools", appauthor=False) / "engine", _sources()
    built = cache / f"{edition()}.zip"
    with suppress(OSError, BadZipFile):
        return unzipped(built.read_bytes())
    try:
        made = _build(sources, cache)
        write_whole(built, zipped(made))
        for old in sorted(cache.glob("*.zip"), key=lambda path: path.stat().st_mtime)[:-_BUILDS_KEPT]:
            old.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Could not build the engine in {cache}: {error.strerror}.") from error
    return made


def edition() -> str:
    """Changes with anything that the engine is made from or by."""
    return sha256(repr((_sources(), _tools())).encode()).hexdigest()[:16]


def _sources() -> Files:
    package = {path: text for path, text in files_in(files("gm_tools")).items() if not _NOT_FOR_A_BROWSER.match(path)}
    starters = files_in(files("gm_tools.macros"), "macros/").items()
    package |= {path: text for path, text in starters if path.count("/") == 1}
    package |= files_in(files("gm_tools.grammars"), "grammars/")
    return {f"gm_tools/{path}": text for path, text in package.items()}


def _tools() -> Files:
    loader = files("gm_tools.macros") / "foundry" / "engine" / "python.mjs"
    return {**files_in(files(__package__)), "python.mjs": loader.read_bytes()}


def _build(sources: Files, cache: Path) -> Files:
    node, tools = downloads.program("node"), _tools()
    with tarfile.open(fileobj=BytesIO(downloads.fetched(downloads.PYODIDE, cache))) as package:
        made = {name: found.read() for name in _RUNTIME if (found := package.extractfile(f"package/{name}"))}
    licences = {name: text for name, text in tools.items() if name.startswith("licences/")}
    for pin in downloads.WHEELS:
        wheel = unzipped(downloads.fetched(pin, cache))
        sources = sources | {path: content for path, content in wheel.items() if _NEEDED_OF_WHEELS.match(path)}
        (licences[f"licences/{pin.name}.txt"],) = (text for path, text in wheel.items() if path.endswith("/LICENSE"))
    with TemporaryDirectory() as name:
        scratch = Path(name)
        write_all(scratch, {**tools, **made, "sources.zip": zipped(sources)})
        downloads.run("compile the engine", [node, "compile.mjs"], scratch)
        made |= {name: (scratch / name).read_bytes() for name in ("python_stdlib.zip", "files.bin")}
        index = json.loads((scratch / "files.json").read_bytes())
    # Pyodide insists on a list of the packages that it may fetch, and there are to be none.
    lock = json.loads(made.pop("pyodide-lock.json")) | {"packages": {}}
    size = sum(len(content) for name, content in made.items() if not name.endswith(".mjs"))
    made["contents.json"] = json.dumps({"edition": edition(), "size": size, "lock": lock, "files": index}).encode()
    return {FOLDER + name: content for name, content in (made | licences).items()}
