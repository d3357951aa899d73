"""Starts and stops the IRC dealer. This module does without pydle, so that it can say how to install that."""

from msgspec.structs import replace

from gm_tools.commands.effects import SwitchHost
from gm_tools.errors import Refusal
from gm_tools.hosts import credentials
from gm_tools.hosts.extras import require
from gm_tools.hosts.irc import settings as kept
from gm_tools.hosts.irc.dealer import Dealer
from gm_tools.hosts.irc.settings import Settings
from gm_tools.hosts.live.source import Source, SourcesHub

_LONGEST_PASSWORD = 300
_COPY_IT = "Copy the password, and type the line again with the word password at its end"


def switch(hub: SourcesHub, asked: SwitchHost, running: Source | None) -> tuple[Source | None, str]:
    if not asked.on:
        if "forget" in asked.settings and (settings := kept.load()):
            credentials.forget(settings.password_name)
            return None, f"The IRC dealer is off, and the password for {settings.host} is forgotten."
        return None, "The IRC dealer is off."
    require("irc", "pydle")
    if not (settings := kept.from_words(asked.settings) if "host" in asked.settings else kept.load()):
        raise Refusal("Name a server and a channel, as in /irc irc.example.org #tavern.")
    if has_new_password := "password" in asked.settings:
        settings = replace(settings, account=settings.account or settings.nick)
    settings.check_safe()
    if has_new_password:
        credentials.save(settings.password_name, _copied_password(hub))
    elif running and running.posts_narration and settings == kept.load():
        return running, f"The dealer is in {settings.channel} already. /irc off stops it."
    password = _password(settings)
    kept.save(settings)
    note = f"Connecting to {settings.host}, for {settings.channel}. /irc off stops it."
    if not hub.app.table.settings.admits_all:
        note += "\nNewcomers wait for your /admit. With /set admit all, the table needs nothing from you."
    return Dealer(hub, settings, password), note


def reopen(hub: SourcesHub) -> Source | None:
    if not (settings := kept.load()):
        return None
    require("irc", "pydle")
    return Dealer(hub, settings, _password(settings))


def _password(settings: Settings) -> str:
    password = credentials.load(settings.password_name) if settings.account else ""
    if settings.account and not password:
        raise Refusal(f"There is no password for {settings.account} on {settings.host}. {_COPY_IT}.")
    return password


def _copied_password(hub: SourcesHub) -> str:
    password = hub.take_secret_from_clipboard()
    if not (0 < len(password) <= _LONGEST_PASSWORD and password.isprintable()):
        raise Refusal(f"The clipboard holds no password. {_COPY_IT}.")
    return password
