import pytest


@pytest.fixture(params=[13, 14], ids="v{}".format)
def unpaired(request, chromium, tmp_path):
    from foundry.stand_in.night import Night

    with Night(chromium, tmp_path, request.param) as night:
        yield night


@pytest.fixture
def night(unpaired):
    unpaired.pair()
    return unpaired
