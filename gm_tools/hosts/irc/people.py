"""Who is in the channel, and which user each of them is."""

from collections.abc import Callable, Collection

from gm_tools.app.requests import User
from gm_tools.hosts.irc.client import Message
from gm_tools.hosts.irc.settings import HOST, Settings

# The fields that WHOX is asked for: user, host, nick and account.
WHOX_FIELDS = "%uhna"


class People:
    """Someone who is logged in is known by their account. A guest is known by nick, user name and host together.

    `on_change` gets the user that someone was and the one that they are now, with None for one who is not here.
    """

    def __init__(
        self, settings: Settings, abilities: Collection[str], on_change: Callable[[User | None, User | None], None]
    ) -> None:
        self._settings, self._abilities, self._on_change = settings, abilities, on_change
        self._network = f"{HOST}:{settings.host}:"
        self._accounts: dict[str, str] = {}
        self._masks: dict[str, str] = {}
        self.by_nick: dict[str, User] = {}
        # By the user's key. Two nicks may be logged in to one account, and then this is the one that spoke last.
        self.present: dict[str, User] = {}

    def follow(self, message: Message) -> None:
        """A JOIN, PART or KICK must be of our channel."""
        # A server may name the sender by nick alone.
        nick, mask = message.nick, message.source.partition("!")[2] or self._masks.get(message.nick, "")
        account = message.account if "account-tag" in self._abilities else self._accounts.get(nick, "")
        match message.command, message.params:
            case "352", [_, _, user, host, _, who, *_] if who not in self.by_nick:
                self._put(who, f"{user}@{host}", "")
            case "354", [_, user, host, who, account]:
                self._put(who, f"{user}@{host}", "" if account == "0" else account)
            case "JOIN", [_, account, _]:
                self._put(nick, mask, account)
            case "JOIN", _:
                self._put(nick, mask, account)
            case _ if nick not in self.by_nick and message.command != "KICK":
                pass
            case "ACCOUNT", [account]:
                self._put(nick, mask, account)
            case "CHGHOST", [user, host]:
                self._put(nick, f"{user}@{host}", self._accounts[nick])
            case "NICK", [new, *_]:
                self._put(new, mask, self._accounts[nick], was=nick)
            case "PRIVMSG", _:
                self._put(nick, mask, account)
            case "PART" | "QUIT", _:
                self._on_change(self._remove(nick), None)
            case "KICK", [_, who, *_] if who in self.by_nick:
                self._on_change(self._remove(who), None)

    def clear(self) -> None:
        """The dealer is out of the channel, and sees nobody."""
        for known in (self._accounts, self._masks, self.by_nick, self.present):
            known.clear()

    def is_of_this_network(self, key: str) -> bool:
        return key.startswith(self._network)

    def _put(self, nick: str, mask: str, account: str, was: str = "") -> None:
        before, account = self._remove(was or nick), "" if account == "*" else account.lower()
        key = self._network + (account or f"{nick.lower()}!{mask}")
        user = User(key, nick, is_gm=bool(account) and account == self._settings.gm.lower(), is_invited=False)
        self._accounts[nick], self._masks[nick] = account, mask
        self.by_nick[nick] = self.present[key] = user
        if user != before:
            self._on_change(before, user)

    def _remove(self, nick: str) -> User | None:
        if user := self.by_nick.pop(nick, None):
            del self._accounts[nick], self._masks[nick], self.present[user.account]
            self.present |= {other.account: other for other in self.by_nick.values() if other.account == user.account}
        return user


def mask_of(key: str) -> str:
    """A guest's `user@host`. It is empty for someone who is logged in."""
    return key.partition("!")[2]


def nick_of(guests_key: str) -> str:
    """In lower case."""
    return guests_key.partition("!")[0].rpartition(":")[2]
