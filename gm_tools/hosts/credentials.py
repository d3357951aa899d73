"""Tokens and passwords. They are kept in the data folder, apart from every campaign, and are never shown."""

import os
import re
from contextlib import suppress
from pathlib import Path

from gm_tools.drafts import write_whole
from gm_tools.errors import Refusal
from gm_tools.hosts.storage.folder import data_folder

# A Discord token anywhere, or a password on the line that starts the IRC dealer.
_SECRET = re.compile(r"[\w-]{23,40}\.[\w-]{6}\.[\w-]{27}|^\W*irc\b.*\s(?:pass\w*|sasl)\s*[= ]\s*\S", re.IGNORECASE)
NEVER_TYPED = (
    "That line has a token or a password in it, so it was neither used nor kept. "
    "Copy the secret to the clipboard instead, and type /discord or /irc password alone."
)


def holds_a_secret(line: str) -> bool:
    return bool(_SECRET.search(line))


def load(name: str) -> str:
    """The environment comes first, as `GM_TOOLS_NAME`."""
    if given := os.environ.get(f"GM_TOOLS_{name.upper().replace('-', '_')}"):
        return given.strip()
    with suppress(FileNotFoundError):
        return _path(name).read_text("utf-8").strip()
    return ""


def save(name: str, secret: str) -> None:
    try:
        write_whole(_path(name), secret.encode())
    except OSError as error:
        raise Refusal(f"Cannot write {_path(name)}: {error.strerror}.") from error


def forget(name: str) -> None:
    _path(name).unlink(missing_ok=True)


def _path(name: str) -> Path:
    return data_folder() / f"{name}.secret"
