"""The pairing code and the port, which are kept in the data folder."""

import re
import secrets
from contextlib import suppress

from msgspec import DecodeError, Struct, json

from gm_tools.drafts import write_whole
from gm_tools.errors import Refusal
from gm_tools.hosts.storage.folder import data_folder

DEFAULT_PORT = 30_456
# Without the letters and digits that look alike.
_ALPHABET = "ABCDEFGHJKMNPQRSTVWXYZ23456789"


class Pairing(Struct, frozen=True):
    """`is_on` makes the next prompt open the link by itself."""

    code: str
    port: int = DEFAULT_PORT
    is_on: bool = False

    @property
    def chat_line(self) -> str:
        return f"/tavern pair {self.code}" + f" {self.port}" * (self.port != DEFAULT_PORT)

    def accepts(self, code: str) -> bool:
        typed, own = (re.sub(r"[^A-Z0-9]", "", text.upper()) for text in (code, self.code))
        return bool(own) and secrets.compare_digest(typed, own)


def new_code() -> str:
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(3))


def load() -> Pairing:
    with suppress(OSError, DecodeError):
        return json.decode((data_folder() / "foundry-link").read_bytes(), type=Pairing)
    return Pairing(new_code())


def save(pairing: Pairing) -> None:
    path = data_folder() / "foundry-link"
    try:
        write_whole(path, json.encode(pairing))
    except OSError as error:
        raise Refusal(f"Cannot keep the pairing code in {path}: {error.strerror}.") from error
