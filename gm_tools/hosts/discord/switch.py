"""What /discord does: leads the GM through making a bot, keeps its token, and starts and stops the dealer."""

import asyncio
import re
import time
from threading import Thread

from gm_tools.commands.effects import SwitchHost
from gm_tools.errors import Refusal
from gm_tools.hosts import credentials, extras
from gm_tools.hosts.discord.dealer import Dealer
from gm_tools.hosts.discord.gm_account import name_gm
from gm_tools.hosts.discord.screens import HOST
from gm_tools.hosts.live.source import LOADING_PAUSE_SECONDS, Source, SourcesHub

_CREDENTIAL = "discord-token"
_TOKEN = re.compile(r"[\w-]{20,}\.[\w-]{4,}\.[\w-]{20,}", re.ASCII)
_LONGEST_COPY = 300
_FIRST_STEPS = """\
There is no bot's token on the clipboard. A bot is free, and takes two minutes to make:
1. Open https://discord.com/developers/applications and press New Application. Its name is your dealer's.
2. Open Bot on the left, press Reset Token, and then Copy. Leave every switch as it is.
3. Type /discord again. It takes the token from the clipboard, so do not paste it."""


def switch(hub: SourcesHub, asked: SwitchHost, running: Source | None) -> tuple[Source | None, str]:
    dealer = running if isinstance(running, Dealer) else None
    if not asked.on:
        return None, "The dealer has left Discord. /discord brings it back." if dealer else "Discord is off already."
    if (username := asked.settings.get("gm")) is not None:
        name_gm(hub, username)
        if dealer:
            dealer.gm.load()
        return dealer, f"On Discord, the GM is now {f'@{username}' if username else 'the owner of the bot'}."
    _require_library()
    if "token" not in asked.settings:
        if dealer and not dealer.is_refused:
            inviting = f" This link adds the bot to a server:\n{dealer.link}" if dealer.link else ""
            return dealer, f"Discord is on. /discord off stops it.{inviting}"
        if not dealer and (token := credentials.load(_CREDENTIAL)):
            return _start(hub, token), "Connecting to Discord..."
    if copied := _TOKEN.search(hub.take_secret_from_clipboard()[:_LONGEST_COPY]):
        credentials.save(_CREDENTIAL, copied[0])
        if dealer:
            dealer.stop()
        return _start(hub, copied[0]), "The token is kept on this computer, apart from your campaigns. Connecting..."
    return dealer, _FIRST_STEPS


def reopen(hub: SourcesHub) -> Source | None:
    _require_library()
    if not (token := credentials.load(_CREDENTIAL)):
        raise Refusal("This campaign was dealt on Discord, but there is no token here. Type /discord, or /discord off.")
    return _start(hub, token)


def _require_library() -> None:
    extras.require("discord", "discord", "discord.py")


def _start(hub: SourcesHub, token: str) -> Dealer:
    def work() -> None:
        if hub.is_at_prompt:
            time.sleep(LOADING_PAUSE_SECONDS)
        # discord.py takes half a second to load, which the prompt must not wait for.
        from gm_tools.hosts.discord import connection

        asyncio.run(connection.run(dealer, token))

    dealer = Dealer(hub)
    Thread(target=work, name=HOST, daemon=True).start()
    return dealer
