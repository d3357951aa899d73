"""Which Discord account has a GM's rights."""

from gm_tools.app.requests import Noted, User
from gm_tools.campaign.records import Note
from gm_tools.hosts.discord.screens import HOST, Visitor
from gm_tools.hosts.live.source import SourcesHub


class DiscordGm(Note, frozen=True):
    """The account that was named at the prompt. A username can pass to someone else, so its `id` counts once known."""

    username: str = ""
    id: int = 0


class GmAccount:
    """The one that was named, or else the `owner` of the bot. Only `user_of` may be used without the hub's lock."""

    def __init__(self, hub: SourcesHub) -> None:
        self._hub, self.owner = hub, 0
        self.load()

    @property
    def account(self) -> str:
        return f"{HOST}:{self.named.id if self.named.username else self.owner}"

    def load(self) -> None:
        self.named = self._hub.app.table.campaign.get(DiscordGm)

    def user_of(self, visitor: Visitor) -> User:
        account = f"{HOST}:{visitor.id}"
        return User(account, visitor.name, is_gm=account == self.account or self._is_awaited(visitor), is_invited=False)

    def recognise(self, visitor: Visitor) -> None:
        if self._is_awaited(visitor):
            name_gm(self._hub, visitor.username, visitor.id)
            self.load()

    def _is_awaited(self, visitor: Visitor) -> bool:
        return not self.named.id and visitor.username == self.named.username


def name_gm(hub: SourcesHub, username: str, number: int = 0) -> None:
    if refusal := hub.answer_safely(Noted(DiscordGm, "", DiscordGm(username, number))).refusal:
        raise refusal
