"""Where a round stops under the house rule pace=steps, so that people can interfere before the next die is rolled."""

from gm_tools.campaign.records import TableRecord
from gm_tools.campaign.store import Campaign
from gm_tools.engine.actions import Action, Option
from gm_tools.engine.requests import HOUSE, PAUSE
from gm_tools.table.replay import RecordedRun
from gm_tools.table.waits import Wait

STEP = Action("step", "goes on from a pause")
# At a pause, the round waits for the GM alone.
PAUSED = Wait(HOUSE, (Option(STEP),))


class Pace(TableRecord, frozen=True):
    """How many pauses of the latest round lie behind, so that a round which is played again does not stop at them."""

    passed: int = 0
    to_the_end: bool = False


def is_due(campaign: Campaign, run: RecordedRun) -> bool:
    """Whether the round has come to a pause that it has not been told to go on from."""
    if not run.has_steps or (pace := campaign.get(Pace)).to_the_end:
        return False
    return run.events.count(PAUSE) > pace.passed


def go_on(campaign: Campaign, run: RecordedRun, *, to_the_end: bool = False) -> None:
    campaign.put(Pace(run.events.count(PAUSE), to_the_end))
