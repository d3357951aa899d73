"""One connection to an IRC server, from logging in until it ends."""

import asyncio
import logging
import socket
import ssl
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol

import pydle
from pydle.features import TLSSupport
from pydle.features.ircv3 import CapabilityNegotiationSupport
from pydle.features.ircv3.tags import TaggedMessage, TaggedMessageSupport

from gm_tools.hosts.irc.settings import Settings
from gm_tools.text import harmless

WELCOME_SECONDS, NICK_SECONDS = 60, 2
_SASL_PIECE = 400
_NICK_TRIES = 4
_ACCOUNT_NEWS = ("account-tag", "account-notify", "extended-join")
# pydle's own list of users keeps an account after a logout, and holds messages back for a WHOIS. See `people`.
_LEFT_TO_PYDLE = ("CAP", "PING", "001")
# pydle logs every line, the password too, and warns on the GM's screen.
_NO_LOG = logging.Logger("irc", logging.CRITICAL + 1)


class Message(NamedTuple):
    """A line from the server. `source` is `nick!user@host`, and `account` the one that the server tagged it with."""

    source: str
    command: str
    params: Sequence[str]
    account: str = ""

    @property
    def nick(self) -> str:
        return self.source.partition("!")[0]

    @property
    def reason(self) -> str:
        return harmless(self.params[-1]).strip(" .") if self.params else ""


class Ending(NamedTuple):
    """Why a connection is over. If it `may_be_settings`, only settings that have worked are tried again."""

    why: str
    is_final: bool = False
    may_be_settings: bool = False


class _Parsed(Protocol):
    source: str | None
    command: str | int
    params: Sequence[str]
    tags: Mapping[str, str | bool]


class Client(TaggedMessageSupport, CapabilityNegotiationSupport, TLSSupport):  # type: ignore[misc]
    """Once the server has let us in, `on_line` gets each of its lines, in order."""

    READ_TIMEOUT = 30
    RECONNECT_ON_ERROR = False
    logger = property(lambda self: _NO_LOG, lambda self, logger: None)

    def __init__(self, settings: Settings, password: str, on_line: Callable[[Message], None]) -> None:
        super().__init__(settings.nick, username="gmtools", realname="gm-tools dealer")
        self.abilities: set[str] = set()
        self._settings, self._secret, self._on_line = settings, password, on_line
        self._offered: list[str] = []
        self._nick_tries = 0
        self._has_sent_password = self._is_logged_in = False
        self._ending: asyncio.Future[Ending] = asyncio.get_running_loop().create_future()

    async def serve(self) -> Ending:
        settings = self._settings
        late = asyncio.get_running_loop().call_later(WELCOME_SECONDS, self._end_unless_welcomed)
        try:
            await self.connect(settings.host, settings.port, tls=not settings.is_plain, tls_verify=True)
            return await self._ending
        except ssl.SSLCertVerificationError as error:
            return Ending(
                f"its certificate cannot be trusted ({error.verify_message.rstrip('.')})", may_be_settings=True
            )
        except ssl.SSLError:
            return Ending(
                "that port does not speak TLS. Name one that does, or add the word plain", may_be_settings=True
            )
        except OSError as error:
            return Ending(_cause(error))
        finally:
            late.cancel()
            await self.send("QUIT", "The dealer packs up.")
            await self.disconnect()

    async def send(self, command: str, *params: str) -> None:
        try:
            if self.connected:
                await self.rawmsg(command, *params)
        except OSError as error:
            self._end(_cause(error))

    def end_on_fault(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (fault := task.exception()):
            self._end(_own(fault))

    async def handle_forever(self) -> None:
        try:
            await super().handle_forever()
        except OSError as error:
            self._end(_cause(error))
        except Exception as fault:
            self._end(_own(fault))
        self._end("the connection was closed")

    async def on_data(self, data: bytes) -> None:
        # The last line of a broken connection may be cut short, which could turn a bet of 500 into one of 5.
        if not data.endswith(b"\n") or self._ending.done():
            return
        with suppress(pydle.protocol.ProtocolViolation):
            parsed: _Parsed = TaggedMessage.parse(data)
            account = parsed.tags.get("account")
            command, account = str(parsed.command).zfill(3), account if isinstance(account, str) else ""
            message = Message(parsed.source or "", command, parsed.params, account)
            if command in _LEFT_TO_PYDLE:
                await self.on_raw(parsed)
            await self._read(message)

    async def on_raw_nick(self, message: _Parsed) -> None:
        self.nickname = message.params[0]

    async def on_raw_cap_ls(self, params: Sequence[str]) -> None:
        """A long list comes in several lines, of which pydle would take the first for the whole."""
        self._offered += params[-1].split()
        if len(params) == 1:
            offered, self._offered = {each.partition("=")[0] for each in self._offered}, []
            await super().on_raw_cap_ls([" ".join(offered)])

    async def on_raw_cap_ack(self, params: Sequence[str]) -> None:
        self.abilities.update(params[-1].split())
        await super().on_raw_cap_ack(params)

    async def _wanted(self, value: str | None) -> bool:
        return True

    on_capability_account_tag_available = on_capability_account_notify_available = _wanted
    on_capability_extended_join_available = on_capability_chghost_available = _wanted

    async def on_capability_sasl_available(self, value: str | None) -> bool:
        return bool(self._secret) and not self._is_logged_in

    async def on_capability_sasl_enabled(self) -> object:
        await self.send("AUTHENTICATE", "PLAIN")
        return pydle.CAPABILITY_NEGOTIATING

    @property
    def has_accounts(self) -> bool:
        return not self.abilities.isdisjoint(_ACCOUNT_NEWS)

    async def _read(self, message: Message) -> None:
        settings = self._settings
        match message.command:
            case "AUTHENTICATE" if self._secret and not self._is_logged_in:
                await self._log_in()
            case "903":
                self._is_logged_in = True
                await self.send("CAP", "END")
            case "904" if not self._has_sent_password:
                self._end("it is not taking logins by password just now", may_be_settings=True)
            case "902" | "904" | "905":
                self._end(
                    f"it refused the password for {settings.account}. Copy the right one, and type /irc password", True
                )
            case "001" if self._secret and not self._is_logged_in:
                self._end("it has no SASL to log in with. Leave out account= and password", may_be_settings=True)
            case "433" | "437" if not self.registered and self._nick_tries < _NICK_TRIES:
                await self._try_another_nick()
            case "432" | "433" | "437" if not self.registered:
                why = f"it refused the nick {settings.nick} ({message.reason}). Choose another with nick=NAME"
                self._end(why, message.command == "432")
            case "464" | "465":
                self._end(f"it does not let the dealer in ({message.reason})", True)
            case "CAP" if "DEL" in message.params[1:2]:
                self.abilities.difference_update(message.params[-1].split())
            case "ERROR":
                self._end(f"it closed the connection ({message.reason})")
            case _ if self.registered:
                self._on_line(message)
                if message.command == "NICK" and message.nick == self.nickname:
                    self.nickname = message.params[0]

    async def _try_another_nick(self) -> None:
        """The dealer's own last connection may hold the nick a moment longer, so the second try is the same."""
        self._nick_tries, nick = self._nick_tries + 1, self._settings.nick
        if self._nick_tries == 1:
            await asyncio.sleep(NICK_SECONDS)
        await self.set_nickname(nick if self._nick_tries == 1 else f"{nick[:8]}{self._nick_tries}")

    async def _log_in(self) -> None:
        """SASL's PLAIN, for which pydle would need one more library."""
        self._has_sent_password = True
        answer = b64encode(f"\0{self._settings.account}\0{self._secret}".encode()).decode()
        for start in range(0, len(answer) + 1, _SASL_PIECE):
            await self.send("AUTHENTICATE", answer[start : start + _SASL_PIECE] or "+")

    def _end_unless_welcomed(self) -> None:
        if not self.registered:
            self._end("it does not answer")

    def _end(self, why: str, is_final: bool = False, may_be_settings: bool = False) -> None:
        if not self._ending.done():
            self._ending.set_result(Ending(why, is_final, may_be_settings))


def _own(fault: BaseException) -> str:
    return f"gm-tools hit a fault of its own ({type(fault).__name__}: {fault})"


def _cause(error: OSError) -> str:
    if isinstance(error, ConnectionRefusedError):
        return "nothing is listening on that port"
    if isinstance(error, socket.gaierror):
        return "its name is unknown, or this computer is offline"
    if isinstance(error, TimeoutError):
        return "it does not answer"
    return f"the connection broke ({error.strerror})" if error.strerror else "the connection broke"
