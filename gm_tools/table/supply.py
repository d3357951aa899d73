"""The one place that every die and card passes on its way to the game."""

from collections.abc import Sequence

from gm_tools.campaign.records import Progress, Rolled
from gm_tools.campaign.store import Campaign
from gm_tools.engine import cards
from gm_tools.engine.requests import BARE_DICE, Draw, Faces, Roll, formula, owner_of
from gm_tools.table import waits
from gm_tools.table.chance import Chance
from gm_tools.table.cheats import Cheats
from gm_tools.table.earlier_play import EarlierPlay
from gm_tools.table.replay import RecordedRun
from gm_tools.table.report import Report
from gm_tools.table.roster import Roster
from gm_tools.table.waits import Wait

# The origin of what was rolled before the round was played again.
KEPT = "kept"


class Supply:
    def __init__(self, campaign: Campaign, roster: Roster, chance: Chance, cheats: Cheats, report: Report) -> None:
        self._campaign, self._roster, self._chance = campaign, roster, chance
        self._cheats, self._report, self._earlier = cheats, report, EarlierPlay(campaign)

    def roll(self, wait: Wait, dice: Sequence[int]) -> Faces:
        """The program rolls these of the awaited dice."""
        assert wait.throw is not None
        return self.take(wait, dice, *self._chance.faces(dice, owner_of(wait.throw.who)))

    def take(self, wait: Wait, dice: Sequence[int], faces: Faces, origin: str) -> Faces:
        """Gives the faces as they count, which is with any that were palmed."""
        assert wait.throw is not None
        owner = owner_of(wait.throw.who)
        if origin != "chat" and (palmed := self._cheats.use_faces(owner, dice, faces)):
            faces, origin = palmed, "palmed"
        elif origin == "chat" and self._cheats.palmed_faces(owner, dice):
            self._report.note(f"{self._roster.name(owner)} rolled in public, so the palmed die stays in the sleeve.")
        self._list(wait, dice, faces, origin)
        return faces

    def hold(self, run: RecordedRun, wait: Wait, dice: Sequence[int], faces: Faces) -> None:
        """Keeps these faces until the rest of the awaited roll has fallen."""
        request, in_hand = run.request, self._campaign.get(Progress).faces
        assert isinstance(request, Roll)
        self._campaign.update(Progress, faces=waits.with_faces(request, in_hand, wait.place, dice, faces))

    def take_fallen(self, run: RecordedRun, wait: Wait) -> bool:
        """Whether any of the awaited dice had fallen already."""
        assert wait.throw is not None
        dice, faces = self._earlier.faces(run, wait.throw.who, wait.dice)
        if dice:
            self._list(wait, dice, faces, KEPT)
            self.hold(run, wait, dice, faces)
        return bool(dice)

    def draw(self, run: RecordedRun, request: Draw, *, untampered: bool = False) -> str:
        card, origin = None if untampered else self._earlier.card(run, request.who), KEPT
        if card is None:
            on_table = (answer for answer in run.answers if isinstance(answer, str))
            if self._chance.shuffle_if_spent(request.decks, on_table):
                self._report.tell("shuffle", run.game)
            card, origin = self._chance.card(request.who, use_rig=not untampered)
            if not untampered and (palmed := self._cheats.use_card(request.who)):
                card, origin = palmed, "palmed"
        name = self._roster.name(request.who)
        self._report.rolls.append(Rolled(name, cards.shown(card), (), cards.value(card), origin, request.secret))
        return card

    def _list(self, wait: Wait, dice: Sequence[int], faces: Faces, origin: str) -> None:
        """Adds a throw to the report's rolls."""
        assert wait.throw is not None
        is_total = len(faces) < len(dice)
        numbered = [(die, face, True) for die, face in zip(dice, faces, strict=False) if die != BARE_DICE]
        name, shown = self._roster.name(wait.who), () if is_total else tuple(numbered)
        self._report.rolls.append(Rolled(name, formula(dice), faces, sum(faces), origin, wait.throw.secret, shown))
