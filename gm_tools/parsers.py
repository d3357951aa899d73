"""Builds Lark parsers from the files in grammars/, keeping their tables between runs."""

from __future__ import annotations

import os
import sys
import zlib
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lark import Lark


def load_parser(grammar_name: str, transformer: object = None, start: str | list[str] = "start") -> Lark:
    """An LALR parser for grammars/<grammar_name>.lark that runs `transformer` inline."""
    # Imported late: together these take longer than starting Python does.
    from importlib.resources import files

    import lark
    from platformdirs import user_cache_path

    grammar = files("gm_tools.grammars").joinpath(f"{grammar_name}.lark").read_text(encoding="utf-8")
    build = partial(lark.Lark, grammar, parser="lalr", transformer=transformer, start=start)
    edition = _checksum(f"{grammar}{start}{lark.__version__}{sys.version_info[:2]}".encode()).hex()
    tables = user_cache_path("gm-tools", appauthor=False) / f"{grammar_name}-{edition}.tables"

    with suppress(OSError):
        stored = tables.read_bytes()
        if stored[-4:] == _checksum(stored[:-4]):
            return build(cache=str(tables))

    # Lark writes its cache in place and trusts what it reads, so give it a draft to seal and move in whole.
    draft = tables.with_suffix(f".{os.urandom(6).hex()}.draft")
    with suppress(OSError):
        tables.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    parser = build(cache=str(draft))
    with suppress(OSError):
        try:
            written = draft.read_bytes()
            draft.write_bytes(written + _checksum(written))
            draft.replace(tables)
        finally:
            draft.unlink(missing_ok=True)
    return parser


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)
