"""`gm-tools foundry install` and `gm-tools foundry zip`."""

import json
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from shutil import rmtree

from platformdirs import user_data_path

from gm_tools import __version__
from gm_tools.drafts import write_whole
from gm_tools.errors import Refusal
from gm_tools.hosts.files import typed_path
from gm_tools.hosts.foundry import hotbar
from gm_tools.hosts.foundry.building import engine
from gm_tools.hosts.foundry.building.archives import Files, files_in, write_all, zipped

MODULE = "gm-tools"
ZIP_NAME = f"{MODULE}-foundry-{__version__}.zip"
_WHICH_FOLDER = """Foundry shows its User Data Path under Configuration, on the Setup screen. Then run:
  gm-tools foundry install "THAT FOLDER"
If your game is hosted on another computer, run gm-tools foundry zip."""
_NEXT_STEPS = """Next:
  1. Restart Foundry, and open your world.
  2. In Settings, Manage Modules, tick "gm-tools: tavern games" and save."""
_LINK = "type /foundry. Type the line that it gives in Foundry's chat."
_STRIPPED = (
    "The copy that it replaced had the engine. A campaign that was played in a browser is still kept there, "
    "but opens only once you install the module from its release again."
)


def act(typed: str) -> str:
    """Carries out what follows `gm-tools foundry`, and says what was done."""
    action, _, folder = typed.partition(" ")
    if action.lower() == "install":
        modules = _modules_given(typed_path(folder)) if folder.strip() else _modules_found()
        had_engine = os.path.isfile(modules / MODULE / engine.CONTENTS)  # noqa: PTH113 (it raises nothing)
        found, lack = _engine(modules / MODULE)
        lack += f"\n{_STRIPPED}" if lack and had_engine else ""
        return f"The module is installed in {install(modules, found)}.\n{_next_steps(lack)}"
    if typed.lower() == "zip":
        found, lack = _engine()
        packed = pack(Path.cwd(), contents(found))
        advice = "Give that to your host, or unzip it in Data/modules."
        return f"The module is packed in {packed}.\n{advice}\n{_next_steps(lack)}"
    raise Refusal(
        "Use gm-tools foundry install [FOLDER], or gm-tools foundry zip. To link, type /foundry at the prompt."
    )


def contents(engine_files: Mapping[str, bytes] = {}, addresses: Mapping[str, str] = {}) -> Files:
    """Each of the module's files, by its path. `addresses` are more fields for the manifest."""
    found = files_in(files("gm_tools.macros") / "foundry")
    manifest = {**json.loads(found["module.json"]), "version": __version__, **addresses}
    found["module.json"] = json.dumps(manifest, indent=2).encode()
    return {**found, **hotbar.importable(found["hotbar.json"]), **engine_files}


def install(modules: Path, engine_files: Mapping[str, bytes] = {}) -> Path:
    """An older copy stays as it is until the new one is whole."""
    target, new_files = modules / MODULE, contents(engine_files)
    try:
        if target.exists() and not _may_replace(target, new_files["module.json"]):
            raise Refusal(f"{target} holds something other than this module. Move it away, and try again.")
        modules.mkdir(exist_ok=True)
        with _scratch_in(modules) as scratch:
            new, old = scratch / "new", scratch / "old"
            write_all(new, new_files)
            try:
                if os.path.lexists(target):
                    target.rename(old)
                new.rename(target)
            finally:
                if os.path.lexists(old) and not target.exists():
                    old.rename(target)
    except OSError as error:
        raise Refusal(f"Cannot install in {target}: {error.strerror}. If Foundry is open, close it first.") from error
    return target


def pack(folder: Path, module: Files) -> Path:
    path = folder / ZIP_NAME
    try:
        write_whole(path, zipped(module, f"{MODULE}/"), 0o666)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from error
    return path


def _engine(installed: Path | None = None) -> tuple[Files, str]:
    """The engine's files, or else what to say of their lack. An installed engine will do if it is this very one."""
    if installed and _field(installed / engine.CONTENTS, "edition") == engine.edition():
        with suppress(OSError):
            return files_in(installed / engine.FOLDER, engine.FOLDER), ""
    try:
        return engine.engine_files(), ""
    except Refusal as refusal:
        return {}, f"This copy needs the gm-tools prompt: it lacks the engine that runs in a browser. {refusal.message}"


def _next_steps(lack: str) -> str:
    if lack:
        return f"{lack}\n{_NEXT_STEPS}\n  3. Start gm-tools and {_LINK}"
    return f"{_NEXT_STEPS}\n  3. Type /tavern in Foundry's chat.\nTo deal from the prompt instead, start it and {_LINK}"


@contextmanager
def _scratch_in(folder: Path) -> Iterator[Path]:
    # On Windows, tempfile tries billions of names in a folder that may not be written.
    scratch = folder / f".{MODULE}-{os.urandom(4).hex()}"
    scratch.mkdir()
    try:
        yield scratch
    finally:
        rmtree(scratch, ignore_errors=True)


def _may_replace(folder: Path, manifest: bytes) -> bool:
    """Somebody else's module could have the same id."""
    is_ours = _field(folder / "module.json", "authors") == json.loads(manifest)["authors"]
    return is_ours or (folder.is_dir() and not any(folder.iterdir()))


def _field(path: Path, name: str) -> object:
    with suppress(OSError, ValueError, AttributeError):
        return json.loads(path.read_bytes()).get(name)
    return None


def _usual_places() -> list[Path]:
    """In the order that Foundry tries them."""
    on_linux = [Path.home() / "FoundryVTT", Path("/local/FoundryVTT")] if sys.platform == "linux" else []
    return [user_data_path("FoundryVTT", appauthor=False), *on_linux]


def _modules_found() -> Path:
    """Foundry keeps its options in the usual place even when its data has been moved."""
    places = _usual_places()
    usual = next(filter(_is_folder, places), places[0])
    chosen = os.environ.get("FOUNDRY_VTT_DATA_PATH") or _field(usual / "Config" / "options.json", "dataPath")
    folder = Path(chosen) if chosen and isinstance(chosen, str) else usual
    if not _is_folder(folder / "Data"):
        raise Refusal(f"Foundry's data is not in {folder}.\n{_WHICH_FOLDER}")
    return folder / "Data" / "modules"


def _modules_given(typed: Path) -> Path:
    """Takes the user data folder, its Data or its modules, and the module's own folder too."""
    folder = Path(os.path.normpath(typed))
    if not _is_folder(folder):
        raise Refusal(f"There is no folder {folder}.\n{_WHICH_FOLDER}")
    for modules in (folder, folder.parent) if folder.name == MODULE else (folder,):
        if modules.name.lower() == "modules":
            return modules
    # The user data folder may itself be called Data, so what is inside it is tried first.
    if _is_folder(folder / "Data"):
        return folder / "Data" / "modules"
    if folder.name == "Data" or _is_folder(folder / "worlds"):
        return folder / "modules"
    raise Refusal(f"{folder} is not Foundry's: it has no Data folder in it.\n{_WHICH_FOLDER}")


def _is_folder(path: Path) -> bool:
    # Path.is_dir raises where a folder may not be read, or a name is too long.
    return os.path.isdir(path)  # noqa: PTH112
