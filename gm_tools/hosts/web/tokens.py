"""Which user a page is. A player's token is their seat, and a campaign holds only its hash."""

import secrets
from collections import deque
from hashlib import sha256

from gm_tools.app.requests import User
from gm_tools.hosts import credentials
from gm_tools.hosts.live.guesses import Guesses

HOST = "web"
THE_GM = User(f"{HOST}:gm", "The GM's page", is_gm=True)
THE_SCREEN = User(f"{HOST}:screen", "The screen", is_invited=False)
_GMS_SECRET = "web-gm"
_BYTES, _STRANGERS_KEPT = 16, 1_000


def new_token() -> str:
    return secrets.token_urlsafe(_BYTES)


def player(token: str) -> User:
    return User(f"{HOST}:{sha256(token.encode()).hexdigest()[:32]}", "A page", is_invited=False)


def gms_secret(*, renew: bool = False) -> str:
    if renew or not credentials.load(_GMS_SECRET):
        credentials.save(_GMS_SECRET, new_token())
    return credentials.load(_GMS_SECRET)


class Doorkeeper:
    """Limits guessing. A token that leads nowhere counts once, however often its page comes back with it."""

    def __init__(self) -> None:
        self._guesses = Guesses()
        self._strangers: deque[str] = deque(maxlen=_STRANGERS_KEPT)

    def may_try(self, computer: str, token: str) -> bool:
        return not token or token in self._strangers or not self._guesses.are_used_up(computer)

    def tried(self, computer: str, token: str, *, is_right: bool) -> None:
        if is_right:
            self._guesses.paired.add(computer)
        elif token and token not in self._strangers:
            self._strangers.append(token)
            self._guesses.add(computer)

    def issue(self) -> str:
        self._strangers.append(token := new_token())
        return token
