from contextlib import ExitStack

import pytest

from gm_tools.hosts.live import feed, gate


@pytest.fixture(scope="module")
def nights(chromium):
    """The pages of each generation of Foundry that a file's tests have asked for, and what closes them."""
    with ExitStack() as stack:
        yield {}, stack


@pytest.fixture
def night(request, chromium, nights, tmp_path, tmp_path_factory, monkeypatch):
    """Linked pages at a new campaign. They are Foundry 14's, unless the test gives another as this parameter."""
    from foundry.stand_in.night import Night

    generation, (loaded, stack) = getattr(request, "param", 14), nights
    monkeypatch.setenv("GM_TOOLS_HOME", str(tmp_path_factory.getbasetemp() / f"foundry-{generation}"))
    monkeypatch.setattr(feed, "SCENE_SECONDS", 0.01)
    monkeypatch.setattr(gate, "IN_SECONDS", 0)
    if generation in loaded:
        loaded[generation].begin_again(tmp_path)
    else:
        loaded[generation] = stack.enter_context(Night(chromium, tmp_path, generation, scale=0.5))
        loaded[generation].pair()
    yield loaded[generation]
    loaded[generation].raise_errors()
