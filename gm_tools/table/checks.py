"""The characters' skills, and checks of them."""

import re
from collections.abc import Iterable, Sequence

from msgspec import field

from gm_tools.campaign.records import Record, Rolled, Trait
from gm_tools.campaign.store import Campaign
from gm_tools.engine.deal import Check
from gm_tools.engine.requests import HOUSE, Seat
from gm_tools.table.actors.records import sheet_of
from gm_tools.table.chance import Chance
from gm_tools.table.report import Report
from gm_tools.table.roster import Roster

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
# The skills that the table itself checks.
TABLE_SKILLS = ("sleight", "perception", "insight", "deception")
_USUAL_NAMES = {
    **{ability[:3]: ability for ability in ABILITIES},
    **dict.fromkeys(("sleight of hand", "sleightofhand", "slight of hand", "soh"), "sleight"),
}


def skill_name(typed: str) -> str:
    """The name under which a skill is kept: `Sleight-of-Hand` is `sleight`, and `CON` is `constitution`."""
    words = " ".join(re.sub(r'["_-]', " ", typed.casefold()).split())
    return _USUAL_NAMES.get(words, words)


class Skills(Trait, frozen=True):
    """A seat's bonuses, by the usual name of each skill."""

    bonuses: dict[str, int] = field(default_factory=dict)


class CheckDice(Record, frozen=True):
    """A check is the sum of these dice and `bonus`, before any skill. `formula` says the same in dice notation."""

    dice: tuple[int, ...] = (20,)
    bonus: int = 0
    formula: str = "1d20"

    @property
    def passive(self) -> int:
        """The mean, rounded down."""
        return sum(die + 1 for die in self.dice) // 2 + self.bonus


def bonuses_of(campaign: Campaign, seat: Seat) -> dict[str, int]:
    """Those on a character sheet come before those that the GM has typed."""
    return campaign.get(Skills, str(seat)).bonuses | sheet_of(campaign, seat).bonuses


class Checks:
    def __init__(self, campaign: Campaign, roster: Roster, chance: Chance, report: Report) -> None:
        self._campaign, self._roster, self._chance, self._report = campaign, roster, chance, report

    @property
    def formula(self) -> str:
        return self._campaign.get(CheckDice).formula

    def bonuses(self, seat: Seat) -> dict[str, int]:
        return bonuses_of(self._campaign, seat)

    def bonus(self, seat: Seat, skill: str) -> int:
        return self.bonuses(seat).get(skill, 0)

    def known_skills(self, seat: Seat) -> list[str]:
        """Those that this seat has, and those that need no introduction."""
        return [*dict.fromkeys((*self.bonuses(seat), *TABLE_SKILLS, *ABILITIES))]

    def passive(self, seat: Seat, skill: str) -> int:
        check, on_sheet = self._campaign.get(CheckDice), sheet_of(self._campaign, seat).passives
        return (
            on_sheet[skill] if skill in on_sheet and check == CheckDice() else check.passive + self.bonus(seat, skill)
        )

    def secret_total(self, seat: Seat, skill: str, given: int | None = None) -> int:
        """The total that was rolled at the table, if one is `given`. Checks leave the game's dice and rig alone."""
        if given is not None:
            return given
        check, random = self._campaign.get(CheckDice), self._chance.stream("checks")
        faces = tuple(random.randint(1, die) for die in check.dice)
        total = sum(faces) + check.bonus + self.bonus(seat, skill)
        what = f"{check.formula} {skill}"
        self._report.rolls.append(Rolled(self._roster.name(seat), what, faces, total, "program", secret=True))
        return total


def frozen_check(campaign: Campaign, skills: Sequence[str], seats: Iterable[Seat]) -> Check | None:
    """What a round needs to know of the characters, if its game makes checks of any skills."""
    if not skills:
        return None
    check, sheets = campaign.get(CheckDice), {seat: bonuses_of(campaign, seat) for seat in (HOUSE, *seats)}
    bonuses = ((seat, skill, own.get(skill_name(skill), 0)) for seat, own in sheets.items() for skill in skills)
    return Check(check.dice, check.bonus, tuple(each for each in bonuses if each[2]))
