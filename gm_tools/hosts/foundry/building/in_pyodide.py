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
from zipfile import ZIP_DEFLATED, ZipFile

_LIBRARY, _SOURCES = Path("/tmp/python_stdlib.zip"), Path("/tmp/sources.zip")
_INDEX, _BUNDLE = Path("/tmp/files.json"), Path("/tmp/files.bin")
# Bytecode that is never checked against a source (PEP 552).
_HEADER = MAGIC_NUMBER + b"\1\0\0\0" + bytes(8)


def compile_library() -> None:
    compiled = [*_compiled(_LIBRARY)]
    with ZipFile(_LIBRARY, "w", ZIP_DEFLATED) as library:
        for name, content in compiled:
            library.writestr(name, content)


def compile_sources() -> None:
    _add_to_bundle({f"{site.getsitepackages()[0]}/{name}": content for name, content in _compiled(_SOURCES)})


def add_caches() -> None:
    """A worker's memory starts empty each time, so it is given the parsers' tables and the parsed sheets."""
    invalidate_caches()
    sys.dont_write_bytecode = True
    import_module("gm_tools.games").all_games()
    import_module("gm_tools.commands.grammar").parse_line("/table")
    import_module("gm_tools.dice.parsing").parse("4d6kh3")
    import_module("gm_tools.chat.formats").read_line("Mira: table", 0)
    import_module("gm_tools.app.listening.speech").grammar_words()
    cache = import_module("platformdirs").user_cache_path("gm-tools", appauthor=False)
    _add_to_bundle({str(path): path.read_bytes() for path in sorted(cache.iterdir())})


def _compiled(archive: Path) -> Iterator[tuple[str, bytes]]:
    with ZipFile(BytesIO(archive.read_bytes())) as sources:
        for name in sources.namelist():
            if name.endswith(".py"):
                yield f"{name}c", _HEADER + marshal.dumps(compile(sources.read(name), name, "exec", dont_inherit=True))
            elif not name.endswith("/"):
                yield name, sources.read(name)


def _add_to_bundle(files: dict[str, bytes]) -> None:
    index = json.loads(_INDEX.read_bytes()) if _INDEX.exists() else []
    _INDEX.write_text(json.dumps([*index, *((path, len(content)) for path, content in files.items())]))
    with _BUNDLE.open("ab") as bundle:
        bundle.writelines(files.values())
