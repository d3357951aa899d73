"""The pairing code and the port, which are kept in the data folder."""

import re
import secrets

from msgspec import Struct

from gm_tools.hosts.storage import host_settings

DEFAULT_PORT = 30_456
_FILE = "foundry-link"
# Without the letters and digits that look alike.
_ALPHABET = "ABCDEFGHJKMNPQRSTVWXYZ23456789"


class Pairing(Struct, frozen=True):
    """`is_on` makes the next prompt open the link by itself."""

    code: str
    port: int = DEFAULT_PORT
    is_on: bool = False

    @property
    def chat_line(self) -> str:
        port = "" if self.port == DEFAULT_PORT else f" {self.port}"
        return f"/tavern pair {self.code}{port}"

    def accepts(self, code: str) -> bool:
        typed, own = (re.sub(r"[^A-Z0-9]", "", text.upper()) for text in (code, self.code))
        return bool(own) and secrets.compare_digest(typed, own)


def new_code() -> str:
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(3))


def load() -> Pairing:
    return host_settings.load(_FILE, Pairing) or Pairing(new_code())


def save(pairing: Pairing) -> None:
    host_settings.save(_FILE, pairing, "the pairing code")
