"""Brings the dice, cards and names back into lines that the history has only as plain text."""

import re
from collections.abc import Iterable

from gm_tools.campaign.records import StepSummary
from gm_tools.narration.spans import Line, Span, plain

_LINES_KEPT = 5_000
_DIE = re.compile(r"\[(\d+)\]")


class Retelling:
    """It keeps this window's latest lines in memory, since their spans would make every campaign's file larger."""

    def __init__(self) -> None:
        self._lines: dict[str, Line] = {}

    def keep(self, told: Iterable[Line]) -> tuple[str, ...]:
        """Gives the lines as the history is to have them."""
        texts = []
        for line in told:
            texts.append(text := plain(line))
            self._lines.pop(text, None)
            self._lines[text] = line
        while len(self._lines) > _LINES_KEPT:
            del self._lines[next(iter(self._lines))]
        return tuple(texts)

    def lines_of(self, step: StepSummary) -> list[Line]:
        """In a step from before a restart, only the dice can be told from the rest."""
        has_dice = bool(step.rolls or step.moves)
        return [self._lines.get(text) or (_with_dice(text) if has_dice else (Span(text),)) for text in step.told]


def _with_dice(text: str) -> Line:
    return tuple(Span(piece, "die" if place % 2 else "text") for place, piece in enumerate(_DIE.split(text)) if piece)
