"""What a log shows about who is speaking: comings, goings and nicks on IRC, and the labels on Roll20's cards."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_tools.chat.messages import Message, Presence
from gm_tools.engine.requests import Seat
from gm_tools.table import nicks
from gm_tools.table.absence import is_away, set_away
from gm_tools.table.recognition import recognise
from gm_tools.table.table import Table
from gm_tools.text import listed

_MOST_TOLD = 4


class Comings:
    """Those of one stretch of chat, of which the GM is told in one note."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._was_away: dict[Seat, bool] = {}
        self._changes: list[str] = []

    def hear(self, presence: Presence) -> None:
        table = self._table
        if presence.renamed and (told := nicks.change(table, presence.nick, presence.renamed)):
            self._changes.append(told)
        if seat := nicks.player_called(table, presence.renamed or presence.nick):
            self._was_away.setdefault(seat, is_away(table, seat))
            set_away(table, seat, presence.is_gone)

    def tell_gm(self) -> None:
        """Players who have nothing at stake come and go unremarked."""
        table, told = self._table, self._changes[-_MOST_TOLD:]
        staked = [seat for seat in self._was_away if table.where_staked(seat)]
        changed = {
            table.roster.name(s): not self._was_away[s] for s in staked if is_away(table, s) != self._was_away[s]
        }
        if gone := [name for name, is_gone in changed.items() if is_gone]:
            told.append(
                f"{listed(gone)} left the chat. While it is live, their turns are played safe until they return."
            )
        if back := [name for name, is_gone in changed.items() if not is_gone]:
            told.append(f"{listed(back)} came back.")
        if told:
            table.report.note(" ".join(told))


def without_labels(table: Table, messages: Sequence[Message]) -> list[Message]:
    """Where a stranger's name may be a card's label, the message goes to the player above, if the GM agrees."""
    return [_by_player_above(table, message) if message.above else message for message in messages]


def _by_player_above(table: Table, message: Message) -> Message:
    name = next((name for name in (message.speaker, *message.above) if recognise(table.roster, name).seats), "")
    if name in ("", message.speaker):
        return message
    doubt = f'It stands below "{message.speaker}:", which may be a label on a card or another speaker.'
    return replace(message, speaker=name, doubt=doubt)
