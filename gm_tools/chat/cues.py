"""Tells what in a paste is from before the table asked for it."""

import re
from collections.abc import Sequence

from gm_tools.campaign.records import Cue
from gm_tools.campaign.store import Campaign
from gm_tools.chat import memory
from gm_tools.chat.messages import Message

_CLOCK_SLACK_SECONDS = 5


class Cues:
    def __init__(self, campaign: Campaign, messages: Sequence[Message]) -> None:
        self._messages = messages
        self._cues = {is_bet: campaign.get(Cue, "bets" if is_bet else "wait") for is_bet in (True, False)}
        self._places = {is_bet: _last_place(messages, cue.narration) for is_bet, cue in self._cues.items()}

    @property
    def have_the_deal(self) -> bool:
        """True if the times, or our narration of the deal, show what came before it."""
        return self._places[True] >= 0 or any(message.latest for message in self._messages)

    def is_too_early(self, place: int, is_bet: bool) -> bool:
        latest = self._messages[place].latest
        is_old = latest is not None and latest + _CLOCK_SLACK_SECONDS < self._cues[is_bet].since
        return is_old or place < self._places[is_bet]


def _last_place(messages: Sequence[Message], narration: str) -> int:
    # Looking for one word first spares most messages their fingerprints.
    word = max(re.findall(r"[^\W_]+", narration), key=len, default="")
    likely = [place for place, message in enumerate(messages) if word and word in message.speaker + message.text]
    return next((p for p in reversed(likely) if memory.fingerprint(narration) in memory.fingerprints(messages[p])), -1)
