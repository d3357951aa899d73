"""Keeps a followed log to the chosen channels, and notices when nothing of it gets through."""

from gm_tools.chat import channels
from gm_tools.chat.messages import Message
from gm_tools.text import listed

# Every log has the odd line that is not chat.
_LINES_BEFORE_TELLING = 3
_LONGEST_QUOTE = 60


class Sieve:
    def __init__(self, name: str, chosen: tuple[str, ...]) -> None:
        self._name = name
        self._is_understood = False
        self._unknown: list[str] = []
        self.keep_to(chosen)

    def keep_to(self, chosen: tuple[str, ...]) -> None:
        self._chosen, self._has_speech = chosen, False
        self._elsewhere: list[str] = []

    def sift(self, messages: list[Message]) -> list[Message]:
        kept = []
        for message in messages:
            if message.speaker or message.channel or message.presence:
                self._is_understood = True
            elif not self._is_understood and message.text:
                self._unknown.append(message.text)
            if channels.is_in(message, self._chosen):
                kept.append(message)
                self._has_speech |= bool(message.speaker and channels.of(message))
            elif message.speaker and not self._has_speech:
                self._elsewhere.append(channels.of(message))
        return kept

    def complaint(self) -> str:
        """What to tell the GM, once, if line after line has come to nothing."""
        if not self._is_understood and len(self._unknown) >= _LINES_BEFORE_TELLING:
            self._is_understood = True
            return (
                f'No new line of {self._name} has been understood, such as "{self._unknown[-1][:_LONGEST_QUOTE]}". '
                'A line such as "Mira: bet 5" would be, and so would the logs of ACT, Gobchat, Chat 2, XIVLogger, '
                "World of Warcraft, HexChat, irssi, mIRC, WeeChat and ZNC. It is still followed."
            )
        if not self._has_speech and len(self._elsewhere) >= _LINES_BEFORE_TELLING:
            self._has_speech = True
            return (
                f"Nobody has spoken in {listed(self._chosen, 'or')} yet, so no speech in {self._name} has been read. "
                f"It has had {listed(sorted(set(self._elsewhere)))}. To read every channel, use /follow without only."
            )
        return ""
