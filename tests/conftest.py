import compileall
import os
from pathlib import Path

import pytest
from helpers import Gm


def pytest_configure(config):
    """Where Python is told to keep no bytecode, each process that a test starts would compile the program afresh."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(__file__).parent.parent / "gm_tools", quiet=2)


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GM_TOOLS_HOME", str(tmp_path / "home"))


@pytest.fixture
def gm(tmp_path):
    table = Gm(tmp_path / "test.db")
    yield table
    table.close()


@pytest.fixture(scope="module")
def chromium():
    """Closed after each file, because Playwright holds this thread's event loop, which other tests need."""
    lacking = pytest.fail if os.environ.get("GM_TOOLS_CI") else pytest.skip
    try:
        from foundry.stand_in.night import BROWSER, Chromium
    except ModuleNotFoundError as missing:
        lacking(f"The browser tests need the package {missing.name}.")
    if not BROWSER:
        lacking("The browser tests need chromium or google-chrome on the PATH.")
    with Chromium() as browser:
        yield browser
