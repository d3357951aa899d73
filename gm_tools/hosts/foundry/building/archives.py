"""Sets of files held in memory, each by its path, and the folders and zips that they come from and go to."""

from importlib.resources.abc import Traversable
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

Files = dict[str, bytes]


def files_in(folder: Traversable, prefix: str = "") -> Files:
    found = {}
    for entry in sorted(folder.iterdir(), key=str):
        if not entry.is_dir():
            found[prefix + entry.name] = entry.read_bytes()
        elif entry.name != "__pycache__":
            found |= files_in(entry, f"{prefix}{entry.name}/")
    return found


def write_all(folder: Path, contents: Files) -> None:
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def zipped(contents: Files, prefix: str = "") -> bytes:
    whole = BytesIO()
    with ZipFile(whole, "w", ZIP_DEFLATED) as packed:
        for name, content in contents.items():
            packed.writestr(prefix + name, content)
            # A host may unzip it as another user than the one that runs Foundry.
            packed.filelist[-1].external_attr = 0o100644 << 16
    return whole.getvalue()


def unzipped(content: bytes) -> Files:
    with ZipFile(BytesIO(content)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}
