"""What the core may read of this computer."""

import os
from collections.abc import Callable
from pathlib import Path

from gm_tools.commands.rights import Rights
from gm_tools.errors import Refusal
from gm_tools.hosts import files


class ThisComputer:
    """`read_clipboard` is handed in, since what may be read depends on what has been copied."""

    def __init__(self, read_clipboard: Callable[[], str]) -> None:
        self._read_clipboard = read_clipboard

    def locate(self, typed: str, ending: str = "") -> str:
        path = files.typed_path(typed)
        return str(files.with_ending(path, ending) if ending else path)

    def read(self, path: str) -> str:
        return files.read_text(Path(path))

    def check_new(self, path: str) -> None:
        if os.path.lexists(path):
            raise Refusal(f"{path} exists already. Choose another name.")
        if not os.access(Path(path).parent, os.W_OK):
            raise Refusal(f"Cannot write {path}: its folder is missing or read-only.")

    def read_clipboard(self) -> str:
        return self._read_clipboard()

    def serves(self, command: str, rights: Rights) -> bool:
        return rights is Rights.KEYBOARD
