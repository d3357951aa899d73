"""What the NPCs at a table have said in its latest round, and what they have made up their minds to."""

from msgspec import field
from msgspec.structs import replace

from gm_tools.analysis.npcs.styles import seeming
from gm_tools.campaign.records import Round, TableRecord
from gm_tools.campaign.store import Campaign
from gm_tools.engine.requests import Seat, tell
from gm_tools.engine.run import Run
from gm_tools.table.report import Report, Telling
from gm_tools.table.roster import Roster
from gm_tools.table.watcher import RoundWatcher


class Mood(TableRecord, frozen=True):
    """It holds for the round of this number. `said` has the lines that NPCs have spoken in it.

    Each of `grudges` is an NPC, a cheat that it saw, and when it will accuse them. `is_result_new` says that the
    round has been paid since they last looked, and `nets` is how they had fared then.
    """

    round: int = 0
    said: tuple[str, ...] = ()
    grudges: tuple[tuple[Seat, Seat, str], ...] = ()
    is_result_new: bool = False
    nets: dict[Seat, int] = field(default_factory=dict)


class Moods(RoundWatcher):
    def __init__(self, campaign: Campaign, roster: Roster, report: Report) -> None:
        self._campaign, self._roster, self._report = campaign, roster, report

    @property
    def now(self) -> Mood:
        kept, number = self._campaign.get(Mood), self._campaign.get(Round).number
        return kept if kept.round == number else Mood(number)

    def update(self, **changes: object) -> None:
        self._campaign.put(replace(self.now, **changes))

    def say(self, npc: Seat, what: str) -> None:
        """A line comes once a round at most. It has no plain wording to fall back on, so all take turns."""
        line, said = f"{what}-{seeming(self._roster[npc].style)}", self.now.said
        if line not in said:
            self.update(said=(*said, line))
            self._report.tellings.append(Telling("", tell(line, who=npc), self._campaign.count(line)))

    def has_said(self, *whats: str) -> bool:
        return any(line.startswith(whats) for line in self.now.said)

    def npcs(self) -> list[Seat]:
        """Those of the latest round."""
        seats = dict.fromkeys([bet.who for bet in self._campaign.get(Round).bets])
        return [seat for seat in seats if self._roster.stored(seat).style]

    def finished(self, run: Run) -> None:
        if self.npcs():
            self.update(is_result_new=True)

    def reopened(self, run: Run) -> None:
        """What was said stays said, so that a round that is played again brings no second helping."""
        if self.now.is_result_new:
            self.update(is_result_new=False)
