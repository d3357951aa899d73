"""The refusals that those who speak in a chat should hear, made ready to paste to them."""

from gm_tools.engine.requests import HOUSE, Event, Seat
from gm_tools.errors import Refusal
from gm_tools.spelling import revealed
from gm_tools.table.table import Table


class Replies:
    """Each speaker hears one from a paste, and at a live table no more than the talk limit allows."""

    def __init__(self, table: Table, now: float, *, is_live: bool) -> None:
        self._table, self._now, self._is_live = table, now, is_live
        self._answered: set[str] = set()

    def to_player(self, seat: Seat, refusal: Refusal) -> None:
        """A whisper, since it may tell what is in their purse."""
        is_for_them = seat != HOUSE and not (refusal.gm_only or self._table.roster[seat].style)
        if is_for_them and self._may_answer(str(seat)):
            self._table.report.add(Event("text", {"text": refusal.message}, to=seat))

    def to_stranger(self, speaker: str, why: str) -> None:
        """Aloud, since there is no seat to whisper to."""
        if self._may_answer(speaker):
            name = revealed(speaker)
            self._table.report.tell("text", text=why if name in why else f"{name}, that bet is not taken. {why}")

    def _may_answer(self, who: str) -> bool:
        is_first = who not in self._answered
        self._answered.add(who)
        return is_first and (not self._is_live or self._table.talk_limit.spend(who, self._now))
