import os

import pytest
from browser.engine_page import PROGRAM, Browser, Site

from gm_tools.errors import Refusal


def lacking(what):
    (pytest.fail if os.environ.get("GM_TOOLS_CI") else pytest.skip)(what)


@pytest.fixture(scope="module")
def playwright():
    """Closed after each file, because Playwright holds this thread's event loop, which other tests need."""
    if not PROGRAM:
        lacking("The browser tests need chromium or google-chrome on the PATH.")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def site():
    try:
        served = Site()
    except Refusal as refusal:
        lacking(refusal.message)
    with served:
        yield served


@pytest.fixture(scope="module")
def browser(playwright, tmp_path_factory):
    with Browser(playwright, tmp_path_factory.mktemp("profile")) as started:
        yield started


@pytest.fixture(scope="module")
def loaded(browser, site):
    """Loading takes a second or two, so a file's tests share one engine."""
    tab = browser.tab(site)
    tab.open(seed=1, target="plain")
    return tab
