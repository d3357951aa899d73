"""Builds the module's zip with the engine in it, and the manifest that Foundry installs it from."""

import argparse
import sys
from pathlib import Path

from gm_tools import __version__
from gm_tools.drafts import write_whole
from gm_tools.errors import Refusal
from gm_tools.hosts.foundry import install
from gm_tools.hosts.foundry.building.engine import engine_files

LARGEST_ZIP = 12_000_000


def release(repository: str, folder: Path) -> Path:
    """Foundry looks for updates at `manifest`, so that names the latest release, and `download` this one."""
    releases = f"{repository.rstrip('/')}/releases"
    addresses = {
        "url": repository,
        "manifest": f"{releases}/latest/download/module.json",
        "download": f"{releases}/download/v{__version__}/{install.ZIP_NAME}",
    }
    module = install.contents(engine_files(), addresses)
    packed = install.pack(folder, module)
    if packed.stat().st_size >= LARGEST_ZIP:
        raise Refusal(f"{packed} is too large: it must be under {LARGEST_ZIP // 1_000_000} MB.")
    write_whole(folder / "module.json", module["module.json"], 0o666)
    return packed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", help="the address of the repository on whose releases page it will be")
    parser.add_argument("folder", nargs="?", type=Path, default=Path("dist"), help="where to write (default: dist)")
    options = parser.parse_args()
    try:
        packed = release(options.repository, options.folder)
    except Refusal as refusal:
        sys.exit(f"{refusal.message}\n{refusal.__cause__ or ''}".strip())
    print(f"Wrote {packed} ({packed.stat().st_size / 1e6:.1f} MB) and its module.json.")


if __name__ == "__main__":
    main()
