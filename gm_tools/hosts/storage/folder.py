"""Where campaigns are kept, and which was used last."""

import os
import re
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from gm_tools import limits
from gm_tools.drafts import write_whole
from gm_tools.errors import Refusal
from gm_tools.hosts.files import typed_path

DEFAULT = "tavern"
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def data_folder() -> Path:
    return Path(os.environ.get("GM_TOOLS_HOME") or user_data_path("gm-tools", appauthor=False)).absolute()


def campaigns() -> list[Path]:
    return sorted(data_folder().glob("*.db"))


def path_of(name: str) -> Path:
    """The file of a campaign. A name stands for a file in the data folder, and what ends in `.db` is a path."""
    if name.lower().endswith(".db"):
        return typed_path(name)
    name = " ".join(name.split())
    if not re.fullmatch(r"\w[\w '-]*", name) or len(name) > limits.NAME_LENGTH or _WINDOWS_DEVICES.fullmatch(name):
        raise Refusal(
            f"{name} will not do as a campaign's name. Use up to {limits.NAME_LENGTH} letters, digits, spaces and "
            "hyphens, or a path that ends in .db."
        )
    same = (path for path in campaigns() if path.stem.casefold() == name.casefold())
    return next(same, data_folder() / f"{name}.db")


def last_used() -> Path:
    return _remembered() or path_of(DEFAULT)


def last_is_gone() -> bool:
    return bool((path := _remembered()) and not os.path.isfile(path))  # noqa: PTH113 (it raises nothing)


def _remembered() -> Path | None:
    with suppress(OSError, ValueError):
        if name := (data_folder() / "last-campaign").read_text("utf-8"):
            return data_folder() / name
    return None


def remember(path: Path) -> None:
    """Notes which campaign was used last.

    One in the data folder is kept by its name, so that a copy of the folder opens its own campaign.
    """
    name = path.name if path.parent == data_folder() else str(path)
    if path == _remembered():
        return
    # A campaign on a stick must still open when the data folder cannot be written.
    with suppress(OSError, ValueError):
        write_whole(data_folder() / "last-campaign", name.encode())
