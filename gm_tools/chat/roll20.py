"""Roll20's chat, which names a speaker only when they change, and spreads a roll over many lines."""

import re

from msgspec.structs import replace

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
_MOST_LABELS = 20


class Roll20:
    def __init__(self, messages: list[Message]) -> None:
        self._messages = messages
        self._speaker, self._is_whisper = "", False
        # False once a line of another format has come between.
        self.is_speaking = False
        self._names: set[str] = set()
        # A name alone on its line, above a sheet's card, looks the same as a label on that card.
        self._above: tuple[str, ...] = ()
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
            may_be_a_label = self._speaker and not (message.text or self._is_whisper)
            self._above = (self._speaker, *self._above[:_MOST_LABELS]) if may_be_a_label else ()
            self._speaker, self._is_whisper = message.speaker, line.kind == "WHISPER"
            self.is_speaking = bool(self._speaker)
            self._names.add(message.speaker.partition(" ")[0])
            self._latest = message.latest or self._latest
            self._say(Message(message.speaker, message.text, message.roll, "", self._latest, channel=message.channel))
        elif line.kind == "TEXT" and (self.is_speaking or ROLLING.match(line.source)):
            first, _, rest = line.source.partition(" ")
            is_emote = rest and first in self._names
            self._say(line.typed_by("" if is_emote else self._speaker, "", self._latest))
        elif self.is_speaking and self._is_imitation(line):
            self._say(line.typed_by(self._speaker))
        else:
            if message.stamp or not self._is_certain:
                self.is_speaking = False
            return False
        return True

    def _is_imitation(self, line: Line) -> bool:
        """True for a line of another format that would act for someone, in what may be a player's second message."""
        message = line.message
        return bool(line.has_bot_roll or message.presence or (self._is_certain and message.roll and not message.stamp))

    def _say(self, message: Message) -> None:
        self._latest = None
        if self._above and message.speaker:
            message = replace(message, above=self._above)
        if ROLLING.match(message.text):
            self._rolling, self._pieces = message, []
            self._finish_roll(message, message.text)
        elif message.text:
            self._messages.append(message)

    def _finish_roll(self, rolling: Message, ending: str) -> None:
        if "=" not in ending or not _TOTAL.search(ending) or (not self._pieces and ")" not in ending):
            return
        text = f"{rolling.text} {''.join(self._pieces)}".strip()
        roll = roll_in(text, len(rolling.text) if self._pieces else text.find("(", 1))
        is_whisper = self._is_whisper or text.startswith("(To")
        heard = rolls.flawed(roll, rolls.WHISPERED * is_whisper if rolling.speaker else rolls.UNNAMED)
        self._messages.append(replace(rolling, text=text, roll=heard))
        self._rolling, self._is_certain, self.is_speaking = None, True, bool(self._speaker)


def roll_in(text: str, result_at: int) -> HeardRoll:
    """For `rolling 2d6 (4+5)=9`, in which the faces start at `result_at`."""
    total, asked = _TOTAL.search(text), text[:result_at].partition("rolling ")[2].strip()
    formula = _FORMULA.match(_LABEL.sub("", asked).strip())
    result = _LABEL.sub("", text[result_at:].rpartition("=")[0]).replace(" ", "")
    if not (total and formula and _PLAIN_RESULT.fullmatch(result)) or total[2]:
        return rolls.modified(int(total[1]) if total else 0)
    faces = [*map(rolls.numbers_in, result.split(")+("))]
    return rolls.commented(rolls.from_faces(rolls.plain_terms(formula[0]), faces, int(total[1])), formula[0] != asked)
