"""Where the dealer sits. The latest settings are kept in the data folder, so that no campaign can name a server."""

import re
from collections.abc import Mapping
from contextlib import suppress
from ipaddress import ip_address

from msgspec import Struct

from gm_tools.errors import Refusal
from gm_tools.hosts.storage import host_settings

HOST = "irc"
TLS_PORT, PLAIN_PORT = 6697, 6667
NICK = "Dealer"
PACE_SECONDS = 1.0


class Settings(Struct, frozen=True):
    """The dealer logs in to `account`, if there is one. `gm` is the account that has a remote GM's rights."""

    host: str
    port: int
    channel: str
    nick: str = NICK
    is_plain: bool = False
    account: str = ""
    gm: str = ""
    pace: float = PACE_SECONDS

    def check_safe(self) -> None:
        if self.is_plain and (self.account or self.gm) and not _is_this_computer(self.host):
            what = "read the password" if self.account else "give orders in your name"
            raise Refusal(f"Without TLS, anyone on the way could {what}. Name the server without the word plain.")

    @property
    def address(self) -> str:
        return f"{self.host} on port {self.port} {'without' if self.is_plain else 'with'} TLS"

    @property
    def password_name(self) -> str:
        """Each server has a password of its own, so that none is sent to another."""
        return "irc_" + re.sub(r"\W", "_", self.host.replace("-", "__"))


def from_words(words: Mapping[str, str]) -> Settings:
    """A server on this computer is spoken to in plain text if its port is the usual one for that."""
    host, port, nick = words["host"], int(words["port"] or 0), words.get("nick", NICK)
    is_plain = "plain" in words or (_is_this_computer(host) and port in (0, PLAIN_PORT))
    account, gm = words.get("account", ""), words.get("gm", "")
    port = port or (PLAIN_PORT if is_plain else TLS_PORT)
    return Settings(host, port, words["channel"], nick, is_plain, account, gm, float(words.get("pace", PACE_SECONDS)))


def load() -> Settings | None:
    return host_settings.load(HOST, Settings)


def save(settings: Settings) -> None:
    host_settings.save(HOST, settings, "the IRC settings")


def _is_this_computer(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"
