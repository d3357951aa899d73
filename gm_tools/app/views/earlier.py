"""The board as it stood at a pause of a round that is over, for a host that is still telling it."""

from bisect import bisect_left
from functools import lru_cache

from gm_tools.engine.requests import PAUSE, Seat
from gm_tools.engine.run import Run
from gm_tools.narration.board import Place, places
from gm_tools.narration.throw_marks import ThrowMarks
from gm_tools.table.announcer import Announcer
from gm_tools.table.replay import RecordedRun
from gm_tools.table.table import Table


def places_at_pause(table: Table, announcer: Announcer, seat: Seat | None, pauses_ahead: int) -> list[Place]:
    """At the current table. The pause is counted from the end, and there is no board if the round has no such pause."""
    run = table.dealer.latest
    earlier = _played_until(run, pauses_ahead) if run else None
    return [*places(earlier, announcer.narrator(), seat, ThrowMarks(earlier))] if earlier else []


@lru_cache(maxsize=1)
def _played_until(run: RecordedRun, pauses_ahead: int) -> Run | None:
    ends = [place + 1 for place, event in enumerate(run.events) if event is PAUSE]
    if not 0 < pauses_ahead <= len(ends):
        return None
    told = ends[-pauses_ahead]
    answers = bisect_left(run.events_before, told)
    if run.events_before[answers : answers + 1] != [told]:
        # The game went on from this pause without asking for anything, so that answer would show too much.
        answers -= 1
    if answers < 0:
        return None
    earlier = Run(run.game, run.deal)
    for answer in run.answers[:answers]:
        earlier.answer(answer)
    return earlier
