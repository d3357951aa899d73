import compileall
import os
import time
from pathlib import Path

import pytest
from helpers import Gm

# A time in a log is compared with the clock if it is from the last few hours. No test has one from the afternoon.
LOCAL_HOUR = 16


def pytest_configure(config):
    if hasattr(config, "workerinput"):
        return
    # Where Python is told to keep no bytecode, each process that a test starts would compile the program afresh.
    compileall.compile_dir(Path(__file__).parent.parent / "gm_tools", quiet=2)
    os.environ["TZ"] = f"INN{time.gmtime().tm_hour - LOCAL_HOUR:+}"
    # Windows cannot change the zone of a process that is running, but the workers of `-n auto` inherit it.
    if hasattr(time, "tzset"):
        time.tzset()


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
