"""The lines that were typed at the prompt, which Up brings back. One with a password in it is not kept."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from prompt_toolkit.history import FileHistory

from gm_tools.hosts.credentials import holds_a_secret

HISTORY_LINES = 200


class History(FileHistory):
    """Where the file cannot be used, the history lasts until the prompt is closed."""

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            # Every line is loaded again after each command.
            return islice(super().load_history_strings(), HISTORY_LINES)
        return ()

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            super().store_string(string)

    def append_string(self, string: str) -> None:
        if not holds_a_secret(string):
            super().append_string(string)
