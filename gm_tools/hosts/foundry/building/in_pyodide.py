"""The steps of the build that run inside Pyodide. compile.mjs calls them, and /tmp is in Pyodide's memory."""

import json
import marshal
import site
import sys
from collections.abc import Iterator
from importlib import import_module, invalidate_caches
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path
from types import ModuleType
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

_LIBRARY, _SOURCES = Path("/tmp/python_stdlib.zip"), Path("/tmp/sources.zip")
_INDEX, _BUNDLE = Path("/tmp/files.json"), Path("/tmp/files.bin")
# Bytecode that is never checked against a source (PEP 552).
_HEADER = MAGIC_NUMBER + b"\1\0\0\0" + bytes(8)


def compile_sources() -> None:
    _add_to_bundle({f"{site.getsitepackages()[0]}/{name}": content for name, content in _compiled(_SOURCES)})


def add_caches() -> None:
    """A worker's memory starts empty each time, so it is given the parsers' tables, the sheets' trees and the edges."""
    invalidate_caches()
    sys.dont_write_bytecode = True
    tavern = import_module("gm_tools.hosts.browser.tavern").Tavern(Path("/tmp"), None, None)
    tavern.open(b"")
    for game in import_module("gm_tools.games").all_games().values():
        for players in (1, 2):
            import_module("gm_tools.commands.chances").edge_note(tavern.hub.app.table, game, players).work_out()
    import_module("gm_tools.commands.grammar").parse_line("/table")
    import_module("gm_tools.dice.parsing").parse("4d6kh3")
    import_module("gm_tools.chat.formats").read_line("Mira: table", 0)
    import_module("gm_tools.app.listening.speech").grammar_words()
    cache = import_module("platformdirs").user_cache_path("gm-tools", appauthor=False)
    _add_to_bundle({str(path): path.read_bytes() for path in sorted(cache.iterdir())})


def compile_library() -> None:
    """The last step. What the others have imported is what a worker starts with, so that is left uncompressed."""
    imported = {getattr(module.__spec__, "origin", None) for module in _modules()}
    hot = {f"{origin.partition('.zip/')[2]}c" for origin in imported if origin}
    # Pyodide reads its own docstrings.
    compiled = [*_compiled(_LIBRARY, keeps_docstrings=("pyodide/", "_pyodide/"))]
    with ZipFile(_LIBRARY, "w") as library:
        for name, content in compiled:
            library.writestr(name, content, ZIP_STORED if name in hot else ZIP_DEFLATED)


def _modules() -> list[ModuleType]:
    """Without the JavaScript objects that Pyodide lists among them."""
    return [module for module in sys.modules.values() if type(module) is ModuleType]


def _compiled(archive: Path, keeps_docstrings: tuple[str, ...] = ("",)) -> Iterator[tuple[str, bytes]]:
    """A file whose name starts with none of `keeps_docstrings` is compiled as `python -OO` does it."""
    with ZipFile(BytesIO(archive.read_bytes())) as sources:
        for name in sources.namelist():
            if name.endswith(".py"):
                level = 0 if name.startswith(keeps_docstrings) else 2
                code = compile(sources.read(name), name, "exec", dont_inherit=True, optimize=level)
                yield f"{name}c", _HEADER + marshal.dumps(code)
            elif not name.endswith("/"):
                yield name, sources.read(name)


def _add_to_bundle(files: dict[str, bytes]) -> None:
    index = json.loads(_INDEX.read_bytes()) if _INDEX.exists() else []
    _INDEX.write_text(json.dumps([*index, *((path, len(content)) for path, content in files.items())]))
    with _BUNDLE.open("ab") as bundle:
        bundle.writelines(files.values())
