"""What the core may read in a browser, which is only a text that it has been handed."""

import re
from pathlib import Path

from gm_tools.commands.own_games import ENDING
from gm_tools.commands.rights import Rights
from gm_tools.errors import Refusal
from gm_tools.hosts.files import with_ending

# These reach files, which here are only downloads, so any GM may use them.
WITH_FILES = {"export", "backup", "theme", "game"}


class NoComputer:
    """A file's name is that of a download. `handed_in` is what any file holds, while an editor's text is being read."""

    def __init__(self) -> None:
        self.handed_in: str | None = None

    def locate(self, typed: str, ending: str = "") -> str:
        name = re.split(r"[/\\]", typed.strip().strip("\"'"))[-1] or "tavern"
        return with_ending(Path(name), ending).name if ending else name

    def read(self, path: str) -> str:
        if self.handed_in is not None and path.endswith(ENDING):
            return self.handed_in
        advice = " Click My games above the table, and paste the sheet there." if path.endswith(ENDING) else ""
        raise Refusal(f"A browser cannot read files.{advice}")

    def check_new(self, path: str) -> None:
        """The browser gives a download another name if its own is taken."""

    def read_clipboard(self) -> str:
        raise Refusal("The tavern cannot read the clipboard in a browser.")

    def serves(self, command: str, rights: Rights) -> bool:
        return command in WITH_FILES
