"""Roll20's chat, which names a speaker only when they change, and spreads a roll over many lines."""

import re

from gm_tools.chat import rolls
from gm_tools.chat.lines import Line
from gm_tools.chat.messages import HeardRoll, Message

ROLLING = re.compile(rf"(\(To GM\):? ?)?rolling (?=\S{{0,40}}?{rolls.DIE}|[\d +-]{{1,40}}{rolls.DIE})")
NAMING = ("TIGHT", "WHISPER")
_MAY_NAME_A_SPEAKER = re.compile(r"[^:]{0,200}[^:\d]:(?![ /\\])")
_PIECE = re.compile(r"[-+*/(){}\[\]=,.\d ]+(?:Success(?:es)?)?|[-+)(]*\[[^\]]*\][-+)(]*")
_TOTAL = re.compile(rf"= ?({rolls.NUMBER})(?:\.\d+)?( ?Success(?:es)?)?$")
_LABEL = re.compile(r"\[[^\[\]]*\]")
_FORMULA = re.compile(rf"{rolls.DIE}(?: *\+ *{rolls.DIE})*(?=$|\(| +(?![-+*/!<>= ]))")
_PLAIN_RESULT = re.compile(r"\(\d+(?:\+\d+)*\)(?:\+\(\d+(?:\+\d+)*\))*")
_MOST_PIECES = 2_000


class Roll20:
    def __init__(self, messages: list[Message]) -> None:
        self._messages = messages
        self._speaker, self._is_whisper = "", False
        # False once a line of another format has come between.
        self.is_speaking = False
        self._names: set[str] = set()
        # One `Name:text` may be a typing slip. After a roll or a time of Roll20's own, there is no doubt.
        self._is_certain = False
        self._latest: float | None = None
        self._rolling: Message | None = None
        self._pieces: list[str] = []

    def take_piece(self, line: Line) -> bool:
        """True if the line is a part of the roll above it."""
        if not self._rolling:
            return False
        if len(self._pieces) < _MOST_PIECES and _PIECE.fullmatch(line.source):
            self._pieces.append(line.source)
            self._finish_roll(self._rolling, "".join(self._pieces[-2:]))
            return True
        self._messages.append(self._rolling)
        self._rolling = None
        return False

    def take(self, line: Line) -> bool:
        """True if the line is Roll20's."""
        message = line.message
        if self._speaker and line.kind not in NAMING and _MAY_NAME_A_SPEAKER.match(line.source):
            # Better nobody's roll than the last speaker's.
            self._speaker, self.is_speaking = "", False
        if line.kind == "CLOCK":
            self._latest, self._is_certain = message.latest, True
        elif line.kind in NAMING:
            self._speaker, self._is_whisper = message.speaker, line.kind == "WHISPER"
            self.is_speaking = bool(self._speaker)
            self._names.add(message.speaker.partition(" ")[0])
            self._latest = message.latest or self._latest
            self._say(Message(message.speaker, message.text, message.roll, "", self._latest))
        elif line.kind == "TEXT" and (self.is_speaking or ROLLING.match(line.source)):
            first, _, rest = line.source.partition(" ")
            is_emote = rest and first in self._names
            self._say(line.typed_by("" if is_emote else self._speaker, "", self._latest))
        elif self._is_certain and self.is_speaking and message.roll and not message.stamp:
            self._say(line.typed_by(self._speaker))
        else:
            if message.stamp or not self._is_certain:
                self.is_speaking = False
            return False
        return True

    def _say(self, message: Message) -> None:
        self._latest = None
        if ROLLING.match(message.text):
            self._rolling, self._pieces = message, []
            self._finish_roll(message, message.text)
        elif message.text:
            self._messages.append(message)

    def _finish_roll(self, rolling: Message, ending: str) -> None:
        if "=" not in ending or not _TOTAL.search(ending) or (not self._pieces and ")" not in ending):
            return
        text = f"{rolling.text} {''.join(self._pieces)}".strip()
        roll = _roll(text, len(rolling.text) if self._pieces else text.find("(", 1))
        is_whisper = self._is_whisper or text.startswith("(To")
        heard = rolls.flawed(roll, rolls.WHISPERED * is_whisper) if rolling.speaker else None
        self._messages.append(Message(rolling.speaker, text, heard, "", rolling.latest))
        self._rolling, self._is_certain, self.is_speaking = None, True, bool(self._speaker)


def _roll(text: str, result_at: int) -> HeardRoll:
    total = _TOTAL.search(text)
    formula = _FORMULA.match(_LABEL.sub("", text[:result_at].partition("rolling ")[2]).strip())
    result = _LABEL.sub("", text[result_at:].rpartition("=")[0]).replace(" ", "")
    if not (total and formula and _PLAIN_RESULT.fullmatch(result)) or total[2]:
        return rolls.modified(int(total[1]) if total else 0)
    faces = [*map(rolls.numbers_in, result.split(")+("))]
    return rolls.from_faces(rolls.plain_terms(formula[0]), faces, int(total[1]))
