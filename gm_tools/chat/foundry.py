"""Foundry's messages: in the exported log, and as copied from the sidebar."""

import re

from gm_tools.chat import rolls
from gm_tools.chat.forgery import Header, Headers
from gm_tools.chat.lines import Line
from gm_tools.chat.messages import HeardRoll, Message

_NUMBER = re.compile(rolls.NUMBER)
_FORMULA = re.compile(rf"[-+ \d(]{{0,40}}(?:[a-z]{{3,5}}\(|\{{)?{rolls.DIE}")
_EXPORTED_ROLL = re.compile(rf"(.+?) = ([^=]+) = ({rolls.NUMBER})(?:\.\d+)?")
_SUMS = re.compile(r"\d{1,15}(?: \+ \d{1,15})*")
# A list of those whispered to, and a line of flavor.
_MOST_LINES_BEFORE_A_FORMULA = 2


class Foundry:
    """Every line belongs to the header above it."""

    def __init__(self, messages: list[Message], headers: Headers, *, is_export: bool) -> None:
        self.is_export = is_export
        self._messages, self._headers = messages, headers
        self._header: Message | None = None
        self._body: list[Line] = []

    def begin(self, header: Message, time: str) -> None:
        self.release()
        self._headers.add(Header(header.speaker, time, (header.latest,) if header.latest else ()))
        self._header = header

    def take(self, line: Line) -> None:
        if self.is_export and line.kind == "SEPARATOR":
            self.release()
        elif self._header:
            self._body.append(line)
        elif line.kind == "EXPORT_HEADER":
            self.begin(line.message, line.message.stamp)
        else:
            self._messages.append(line.typed_by(""))

    def flush(self) -> None:
        """Keeps back what looks like the first half of a roll."""
        last = self._body[-1].source if self._body else ""
        is_half = _NUMBER.fullmatch(last) and len(self._body) == 1 if self.is_export else _FORMULA.fullmatch(last)
        if last and not is_half:
            self.release()

    def release(self) -> None:
        header, body = self._header, self._body
        self._header, self._body = None, []
        if not (header and body):
            return
        texts = [line.source for line in body]
        roll = None
        if header.speaker:
            roll = _exported_roll(texts) if self.is_export else _sidebar_roll(texts)
        # A copy of the sidebar can end with the next sender's name.
        while roll and not self.is_export and roll.total and not _NUMBER.fullmatch(texts[-1]):
            texts.pop()
        if not self.is_export and len(body) > 1 and texts[0].startswith("To: "):
            body, texts, roll = body[1:], texts[1:], roll and rolls.flawed(roll, rolls.WHISPERED)
        if len(body) == 1 and not roll:
            self._messages.append(body[0].typed_by(header.speaker, header.stamp, header.latest))
        else:
            self._messages.append(Message(header.speaker, "\n".join(texts), roll, header.stamp, header.latest))


def _exported_roll(texts: list[str]) -> HeardRoll | None:
    """A real one is its total, and then `formula = sums = total`."""
    if not (_FORMULA.match(texts[-1]) and (parts := _EXPORTED_ROLL.fullmatch(texts[-1]))):
        return None
    terms, total = rolls.plain_terms(parts[1]), int(parts[3])
    sums = rolls.numbers_in(parts[2]) if _SUMS.fullmatch(parts[2]) else []
    roll = rolls.commented(rolls.from_sums(terms, sums if len(sums) == len(terms) else [], total), "[" in parts[1])
    if len(texts) == 1:
        return rolls.flawed(roll, rolls.TYPED)
    if len(texts) > 2 or not _NUMBER.match(texts[0]):
        return rolls.flawed(roll, "it is not a plain /r")
    return rolls.flawed(roll, rolls.WRONG_SUM * (not roll.flaw and texts[0] != parts[3]))


def _sidebar_roll(texts: list[str]) -> HeardRoll | None:
    """The formula; then each term with its sum and faces, if the tooltip was open; then the total."""
    if texts[-2:] == ["???", "?"]:
        return HeardRoll((), (), 0, rolls.WHISPERED)
    numbers = [place for place, text in enumerate(texts) if _NUMBER.fullmatch(text)]
    if not numbers or not numbers[0] or not _FORMULA.match(texts[numbers[0] - 1]):
        return None
    end, total = numbers[-1], int(texts[numbers[-1]])
    is_open = len(numbers) > 1
    start = numbers[0] - 1 - is_open
    if not 0 <= start <= _MOST_LINES_BEFORE_A_FORMULA:
        return None
    terms, has_comment = rolls.plain_terms(texts[start]), start or "[" in texts[start]
    if not is_open:
        is_cut_tooltip = start and rolls.plain_terms(texts[start - 1].partition(" ")[0])
        return None if is_cut_tooltip else rolls.commented(rolls.from_sums(terms, [total], total), has_comment)
    sums_and_faces: list[list[int]] = []
    for text in texts[start + 1 : end]:
        if _NUMBER.fullmatch(text):
            sums_and_faces[-1].append(int(text))
        else:
            sums_and_faces.append([])
    return rolls.commented(rolls.from_faces(terms, [term[1:] for term in sums_and_faces], total), has_comment)
