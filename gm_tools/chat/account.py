"""The GM's short account of what a stretch of chat came to."""

from collections import Counter
from itertools import groupby

from gm_tools.chat.messages import YOU, HeardRoll, Message
from gm_tools.engine.requests import BARE_DICE, formula
from gm_tools.spelling import revealed
from gm_tools.text import counted

_MOST_COUNTED, _MOST_REASONS, _MOST_A_REASON, _LONGEST_QUOTE = 12, 8, 4, 40
_STOPS = (".", "!", "?", "…")


def _shown(roll: HeardRoll) -> str:
    return " ".join(map(str, roll.faces or (roll.total,)))


def _gist(message: Message) -> str:
    return _shown(message.roll) if message.roll else message.text[:_LONGEST_QUOTE]


def quoted(message: Message) -> str:
    whose = "your" if message.speaker == YOU else f"{revealed(message.speaker[:_LONGEST_QUOTE]) or 'somebody'}'s"
    if roll := message.roll:
        dice = "0-999" if roll.dice == (BARE_DICE,) else formula(roll.dice)
        return f"{whose} {_shown(roll)[:_LONGEST_QUOTE]}" + (f" on {dice[:_LONGEST_QUOTE]}" if dice else "")
    return f'{whose} "{message.text[:_LONGEST_QUOTE]}"'


def _some(items: list[str], most: int, between: str = ", ") -> str:
    return between.join(items[:most]) + f" and {len(items) - most:,} more" * (len(items) > most)


class Account:
    def __init__(self) -> None:
        self.repeated = 0
        self.counted: list[tuple[str, Message]] = []
        self.skipped: list[tuple[Message, str]] = []

    def skip(self, message: Message, why: str) -> None:
        self.skipped.append((message, why))

    @property
    def summary(self) -> str:
        runs = [
            f"{name} {_some([_gist(message) for _, message in run], _MOST_COUNTED)}"
            for name, run in groupby(self.counted, key=lambda entry: entry[0])
        ]
        return _some(runs, _MOST_COUNTED, "; ")

    def lines(self) -> list[str]:
        summary = self.summary
        lines = [f"Counted: {summary}{'' if summary.endswith(_STOPS) else '.'}"] if self.counted else []
        by_reason: dict[str, list[Message]] = {}
        for message, why in self.skipped:
            by_reason.setdefault(why, []).append(message)
        for why, messages in [*by_reason.items()][:_MOST_REASONS]:
            quotes = [f"{quote} (x{n})" if n > 1 else quote for quote, n in Counter(map(quoted, messages)).items()]
            lines.append(f"Skipped {_some(quotes, _MOST_A_REASON)}. {why}")
        if others := sum(map(len, [*by_reason.values()][_MOST_REASONS:])):
            lines.append(f"Skipped {others:,} more, for other reasons.")
        if self.repeated:
            lines.append(f"{counted(self.repeated, 'message')} had been read before.")
        return lines
