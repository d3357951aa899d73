"""The settings of a live host, such as its port. Each host has a JSON file of them in the data folder."""

from contextlib import suppress
from typing import TypeVar

from msgspec import DecodeError, Struct, json

from gm_tools.drafts import write_whole
from gm_tools.errors import Refusal
from gm_tools.hosts.storage.folder import data_folder

Settings = TypeVar("Settings", bound=Struct)


def load(name: str, kind: type[Settings]) -> Settings | None:
    """The settings in the file of this name, or None if it is missing or damaged."""
    with suppress(OSError, DecodeError):
        return json.decode((data_folder() / name).read_bytes(), type=kind)
    return None


def save(name: str, settings: Struct, what: str) -> None:
    """Writes the settings to the file of this name. A refusal calls them `what`."""
    path = data_folder() / name
    try:
        write_whole(path, json.encode(settings))
    except OSError as error:
        raise Refusal(f"Cannot keep {what} in {path}: {error.strerror}.") from error
