"""Rolls of dice that no table awaits. A long log has thousands, and each speaker's are all refused for one reason."""

import re
from collections.abc import Callable

from gm_tools.chat.messages import Message
from gm_tools.engine.requests import BARE_DICE
from gm_tools.table.table import Table

# How a roll is asked for on IRC, which has no dice of its own.
_ONE_DIE = re.compile(r"!dice ([2-9]|[1-9]\d\d?)")
# A speaker, their roll's flaw or None if it was only asked for, and whether it came too early.
_Kind = tuple[str, str | None, bool]


class StrayRolls:
    """Those of one paste. `is_early` says of a place in it whether that was before the table asked."""

    def __init__(self, table: Table, is_early: Callable[[int], bool]) -> None:
        self._table, self._is_early = table, is_early
        # These hold for as long as the campaign does not change.
        self._as_of = -1
        self._reasons: dict[_Kind, str] = {}
        self._awaited: set[int] = set()

    def reason_for(self, message: Message, place: int) -> str:
        """Why it does not count, if one like it has been refused."""
        return self._reasons.get(kind, "") if (kind := self._kind_of(message, place)) else ""

    def remember(self, message: Message, place: int, reason: str) -> None:
        if kind := self._kind_of(message, place):
            self._reasons[kind] = reason

    def _kind_of(self, message: Message, place: int) -> _Kind | None:
        if message.roll:
            dice, flaw = message.roll.dice, message.roll.flaw
        elif asked := _ONE_DIE.fullmatch(message.text):
            dice, flaw = (int(asked[1]),), None
        else:
            return None
        self._catch_up()
        return (message.speaker, flaw, self._is_early(place)) if self._awaited.isdisjoint(dice) else None

    def _catch_up(self) -> None:
        campaign = self._table.campaign
        if self._as_of == (mark := campaign.mark()):
            return
        # A d999 does for a bare roll.
        self._as_of, self._reasons, self._awaited = mark, {}, {BARE_DICE, 999}
        for name in campaign.tables():
            with campaign.at(name):
                for wait in self._table.dealer.waits():
                    self._awaited.update(wait.dice, (option.die for option in wait.options if option.die))
