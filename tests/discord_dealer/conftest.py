import logging

import pytest


@pytest.fixture
def discord(monkeypatch, caplog):
    """The fake, with discord.py pointed at it."""
    from discord_dealer.fake import Discord
    from discord_dealer.launcher import aim_at

    fake = Discord()
    aim_at(fake.port, monkeypatch.setattr)
    monkeypatch.delenv("GM_TOOLS_DISCORD_TOKEN", raising=False)
    yield fake
    fake.close()
    assert fake.faults == []
    errors = [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert [error for error in errors if "Attempting a reconnect" not in error] == []


@pytest.fixture
def tavern(discord, gm, monkeypatch):
    from discord_dealer.tavern import Tavern

    tavern = Tavern(discord, gm, monkeypatch)
    yield tavern
    tavern.close()
