"""The dealer's stay in the channel during one connection: getting in, being put out, and passing lines on."""

import asyncio

from gm_tools.hosts.irc.client import Client, Ending, Message
from gm_tools.hosts.irc.ears import Ears
from gm_tools.hosts.irc.people import WHOX_FIELDS, People
from gm_tools.hosts.irc.settings import Settings
from gm_tools.hosts.irc.voice import Voice
from gm_tools.hosts.live.source import SourcesHub

_END_OF_GREETING = ("376", "422")
_END_OF_WHO = "315"
_ERRORS = ("4", "5")
_CANNOT_SPEAK = "404"
_CANNOT_WHISPER = ("477", "486", "531", "716")
_BRACKETS = str.maketrans("[]\\~", "{}|^")


class Visit:
    """Everything but `run` is used under the hub's lock."""

    def __init__(self, hub: SourcesHub, settings: Settings, password: str, *, is_return: bool) -> None:
        self._hub, self._settings, self._is_return = hub, settings, is_return
        self._client = Client(settings, password, self._on_line)
        self._people = People(settings, self._client.abilities, lambda *change: self._ears.notice(*change))
        self._voice = Voice(hub, settings, self._client, self._people)
        self._ears = Ears(hub, self._people, self._voice)
        self._has_whox = self._is_inside = self._is_muted = self._is_stopped = False
        self.has_dealt = False

    @property
    def is_dealing(self) -> bool:
        return self._voice.is_heard

    async def run(self) -> Ending:
        speaking = asyncio.create_task(self._voice.speak())
        speaking.add_done_callback(self._client.end_on_fault)
        try:
            return await self._client.serve()
        finally:
            speaking.cancel()

    def stop(self) -> None:
        self._is_stopped = True
        self._voice.fall_silent()

    def catch_up(self) -> None:
        self._voice.wake()

    def _on_line(self, message: Message) -> None:
        with self._hub.lock:
            if not self._is_stopped:
                self._read(message)
                self._voice.wake()

    def _read(self, message: Message) -> None:
        channel, me = self._settings.channel, self._client.nickname
        is_ours = _folded(channel) in map(_folded, message.params[:2])
        match message.command, message.params:
            case "005", abilities:
                self._has_whox |= any(each.partition("=")[0] == "WHOX" for each in abilities)
            case command, _ if command in _END_OF_GREETING:
                self._voice.ask("JOIN", channel)
            case "INVITE", _ if is_ours and not self._is_inside:
                self._voice.ask("JOIN", channel)
            case "JOIN", _ if message.nick == me and is_ours:
                self._is_inside, self._voice.source = True, message.source
                self._voice.ask("WHO", channel, *([WHOX_FIELDS] if self._has_whox else []))
            case "JOIN" | "PART" | "KICK", _ if not is_ours:
                pass
            case "KICK", [_, who, *_] if who == me:
                self._put_out(f"{message.nick} has kicked the dealer out of {channel} ({message.reason})")
            case "PART", _ if message.nick == me:
                self._put_out(f"the server has taken the dealer out of {channel}")
            case command, _ if command.startswith(_ERRORS) and is_ours and not self._is_inside:
                self._put_out(f"the dealer cannot join {channel} ({message.reason})")
            case command, _ if command == _END_OF_WHO and self._is_inside and not self.is_dealing:
                self._begin()
            case command, _ if command == _CANNOT_SPEAK and is_ours and self.is_dealing:
                self._fall_silent("" if self._is_muted else f"the dealer may not speak in {channel}. Give it +v.")
                self._is_muted = True
            case command, [_, nick, *_] if command in _CANNOT_WHISPER and nick in self._people.by_nick:
                self._voice.note_block(self._people.by_nick[nick])
            case "MODE", _ if is_ours and self._is_muted and not self.is_dealing:
                self._resume()
            case "PONG", [*_, token]:
                self._voice.confirm(token)
            case _ if self._is_inside and message.nick != me:
                self._hear(message)

    def _hear(self, message: Message) -> None:
        self._people.follow(message)
        if self.is_dealing and (user := self._people.by_nick.get(message.nick)) and message.command == "JOIN":
            self._ears.greet(user)
        elif self.is_dealing and message.command == "PRIVMSG" and len(message.params) == 2:
            target, text = message.params
            is_private = _folded(target) == _folded(self._client.nickname)
            if is_private or _folded(target) == _folded(self._settings.channel):
                if user:
                    self._ears.hear(user, text, is_private=is_private)
                elif is_private:
                    self._voice.turn_away(message.nick)

    def _begin(self) -> None:
        """Now it is known who is in the channel."""
        settings, nick, has_accounts = self._settings, self._client.nickname, self._client.has_accounts
        note = f"IRC: dealing in {settings.channel} on {settings.host} as {nick}"
        note += "." if nick == settings.nick else f", because {settings.nick} was taken."
        if settings.gm and not has_accounts:
            note += " This network has no accounts, so nobody there has a GM's rights."
        self._ears.call_the_roll()
        self._resume()
        self._hub.tell(note)

    def _resume(self) -> None:
        self._voice.begin(is_return=self._is_return or self.has_dealt)
        self.has_dealt = True
        self._hub.connection_changed()

    def _put_out(self, why: str) -> None:
        self._is_inside = self._is_muted = False
        self._people.clear()
        self._fall_silent(f"{why}. Play waits. Type /irc to try again, or invite {self._client.nickname} there.")

    def _fall_silent(self, why: str) -> None:
        self._voice.fall_silent()
        self._hub.connection_changed()
        if why:
            self._hub.tell(f"IRC: {why}")


def _folded(name: str) -> str:
    """Many networks take the signs in `_BRACKETS` for capital and small forms of one letter."""
    return name.lower().translate(_BRACKETS)
