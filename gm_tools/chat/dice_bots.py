"""Discord's dice bots that answer in one line: Dice Maiden, which names the roller, and Rollem, which does not."""

import re
from collections import deque

from gm_tools.chat import rolls
from gm_tools.chat.lines import Line, fields
from gm_tools.chat.messages import HeardRoll, Message

_BOTS = re.compile(r"(?:dice ?maiden|rollem(?:[- ](?:next|beta))?)(?:#\d{4})?", re.IGNORECASE)
_FIRST_DIE = re.compile(r"(\d{0,9})[dD](\d{1,9}|%)")
# Rollem answers a message that starts with dice, or has them in brackets.
_REQUEST = re.compile(rf"(?:[r&] ?|[^\[]{{0,200}}\[)?(?:(\d)#)?[-+ \d(]{{0,12}}?{_FIRST_DIE.pattern}")
_FACES = re.compile(r"\[(\d{1,9}(?:, \d{1,9})*)\]")
_ROLLEM_TERM = re.compile(rf"{_FACES.pattern} ?(\S+)")
_MARKUP = str.maketrans("", "", "*`")
_REQUESTS_KEPT = 20


def is_dice_bot(name: str) -> bool:
    return bool(_BOTS.fullmatch(name))


class DiceBots:
    def __init__(self) -> None:
        # Who has asked for which dice, and has had no answer from Rollem yet.
        self._requests: deque[tuple[str, tuple[str, str]]] = deque(maxlen=_REQUESTS_KEPT)
        self._is_quote = False

    def hear(self, speaker: str, text: str) -> None:
        """Above a reply, a copy has a mention and then the message that it answers, which is no new request."""
        if not self._is_quote and speaker and (asked := _REQUEST.match(text)):
            self._requests += [(speaker, (asked[2] or "1", asked[3]))] * int(asked[1] or 1)
        self._is_quote = text.startswith("@")

    def answer(self, line: Line, sender: str, latest: float | None, *, is_bot: bool) -> Message:
        """With no `sender`, the copy starts below the header."""
        found = fields("BOT_ROLL", line.message.text + "\n")
        if not found:
            return line.typed_by(sender)
        roll, roller, doubt = _roll(found), found.get("who", ""), ""
        if sender and not is_bot:
            roll, roller = rolls.flawed(roll, rolls.TYPED), sender
        elif not roller:
            roller, doubt = self._asker(found["terms"])
        # No stamp: a copy that starts below the header must give the same message.
        return Message(
            roller, line.message.text, roll if roller else rolls.flawed(roll, rolls.UNNAMED), "", latest, doubt
        )

    def _asker(self, terms: str) -> tuple[str, str]:
        """Whoever has waited longest for these dice, and the doubt if another waits for them too."""
        first = _FIRST_DIE.search(terms)
        waiting = [request for request in self._requests if first and request[1] == (first[1] or "1", first[2])]
        if not waiting:
            return "", ""
        self._requests.remove(waiting[0])
        roller = waiting[0][0]
        rival = next((name for name, _ in waiting if name != roller), "")
        return roller, rival and f"Rollem does not say whose roll it is, and {rival} asked for the same dice."


def _roll(found: dict[str, str]) -> HeardRoll:
    total, rest = int(found["total"]), found.get("rest", "")
    if "terms" in found:
        terms = [_ROLLEM_TERM.fullmatch(term) for term in found["terms"].translate(_MARKUP).split(" + ")]
        formula, faces = "+".join(term[2] for term in terms if term), [term and term[1] for term in terms]
    else:
        formula = found["formula"].translate(_MARKUP).removeprefix("/roll").partition(" !")[0].strip("[] ")
        groups = map(_FACES.fullmatch, found["faces"].translate(_MARKUP).split(" + "))
        faces = [group and group[1] for group in groups]
    if not all(faces) or (rest and not rest.startswith(" Reason: ")):
        return rolls.modified(total)
    roll = rolls.from_faces(rolls.plain_terms(formula), [rolls.numbers_in(group) for group in faces if group], total)
    return rolls.commented(roll, rest or "comment" in found or "[" in formula)
