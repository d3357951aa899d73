import os

import pytest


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


@pytest.fixture(params=[13, 14], ids="v{}".format)
def unpaired(request, chromium, tmp_path):
    from foundry.stand_in.night import Night

    with Night(chromium, tmp_path, request.param) as night:
        yield night


@pytest.fixture
def night(unpaired):
    unpaired.pair()
    return unpaired
