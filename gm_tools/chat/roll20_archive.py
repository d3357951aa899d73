"""Roll20's chat archive, as a browser saves the page."""

import re
from collections import defaultdict
from html.parser import HTMLParser
from itertools import islice

from gm_tools.chat import channels, rolls, stamps
from gm_tools.chat.lines import LONGEST_LINE
from gm_tools.chat.messages import YOU, Message
from gm_tools.chat.roll20 import roll_in
from gm_tools.text import harmless

# The classes that mark the parts of a message. The faces, each a `didroll`, stand inside the formatted formula.
_PARTS = ("formattedformula", "formula", "rolled", "by", "tstamp", "backing", "flyout")
_WORDS, _CARD = "words", "card"
_BY_NOBODY = {"emote", "desc", "system", "error", "news"}
_HIDDEN = {"private", "whisper", "gmrollresult"}
_COUNT = re.compile(r"\b(\d{0,4})[dD]\d")
_NAME = re.compile(r"\((From|To) (.*?)(?: \(GM\))?\):?|(.*?)(?: \(GM\))?:?")


class Archive(HTMLParser):
    """The page marks where each message starts and who sent it, so no words of a player's can pass for either."""

    def __init__(self, messages: list[Message]) -> None:
        super().__init__()
        self._messages = messages
        self._speaker, self._is_whisper = "", False
        # Of the message that is being read: its classes, the part that each open element is in, and each part's text.
        self._classes: set[str] = set()
        self._open: list[str] = []
        self._texts: defaultdict[str, list[str]] = defaultdict(list)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        names = dict(attrs).get("class") or ""
        classes = names.split()
        if tag == "br" or "didroll" in classes:
            self.handle_data(" ")
        if tag not in ("div", "span"):
            return
        if "message" in classes:
            # A message that was cut short is dropped.
            self._classes, self._open = set(classes), [_WORDS]
            self._texts.clear()
        elif self._open:
            inherited = _CARD if "sheet-rolltemplate" in names else self._open[-1]
            self._open.append(next((part for part in _PARTS if part in classes), inherited))

    def handle_endtag(self, tag: str) -> None:
        if self._open and tag in ("div", "span"):
            self._open.pop()
            if not self._open:
                self._finish()

    def handle_data(self, data: str) -> None:
        if self._open:
            self._texts[self._open[-1]].append(data)

    def _text(self, part: str) -> str:
        return harmless(" ".join("".join(self._texts[part]).split())) if part in self._texts else ""

    def _result(self, formula: str) -> str:
        """The faces as a copy of the chat has them, with brackets round each term's, which a page may lack."""
        shown = self._text("formattedformula")
        if "(" in shown:
            return shown.replace(" ", "")
        faces = iter(re.findall(r"\d+", shown))
        counts = (int(count or 1) for count in _COUNT.findall(formula[:LONGEST_LINE]))
        terms = [f"({'+'.join(islice(faces, count))})" for count in counts]
        return "+".join((*terms, *faces))

    def _finish(self) -> None:
        """Only the first of a speaker's messages in a row has their name."""
        if self._classes & _BY_NOBODY:
            self._speaker = ""
        elif (by := self._text("by")) and (name := _NAME.fullmatch(by)):
            self._speaker, self._is_whisper = YOU if name[1] == "To" else name[2] or name[3], bool(name[1])
        is_hidden = self._is_whisper or bool(self._classes & _HIDDEN)
        text, roll, stamp = self._text(_WORDS), None, self._text("tstamp")
        if self._classes & {"rollresult", "gmrollresult"} and (total := self._text("rolled")):
            formula = self._text("formula")
            text = f"{formula} {self._result(formula)}={total}"
            roll = rolls.flawed(roll_in(text[:LONGEST_LINE], len(formula)), rolls.WHISPERED if is_hidden else "")
            roll = roll if self._speaker else rolls.flawed(roll, rolls.UNNAMED)
        if text:
            speaker = self._speaker if len(text) <= LONGEST_LINE else ""
            latest, channel = stamps.latest(stamp) if stamp else None, channels.TELL if is_hidden else ""
            self._messages.append(Message(speaker, text[:LONGEST_LINE], roll, "", latest, channel=channel))
