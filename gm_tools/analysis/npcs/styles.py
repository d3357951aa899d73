"""The temperaments, as numbers."""

from msgspec import Struct
from msgspec.structs import replace

AT_ONCE, IF_BEATEN, NEVER = "at once", "if beaten", "never"


class Style(Struct, frozen=True):
    """One temperament.

    `stakes` is the range of a bet, as a share of the purse. `daring` is added to the worth of a risk, in stakes.

    `whim` is the chance of a choice made at random, and `bluff` that of a raise or a bolder claim whatever the dice. A
    raise is one ante, up to `raises` more at random, and `presses` more for each unit of edge. `wariness` is how much a
    rival's raise lowers the NPC's opinion of its own dice.

    `poses_as` is the style that it seems to have, if that is another. `accuses` says when it names a cheat that it has
    seen, and chance picks among several. `skills` are the bonuses of an invented regular, for checks on a d20.
    """

    stakes: tuple[float, float]
    daring: float = 0.0
    whim: float = 0.0
    bluff: float = 0.0
    raises: int = 0
    presses: int = 0
    wariness: float = 0.0
    palms: bool = False
    poses_as: str = ""
    accuses: tuple[str, ...] = (NEVER,)
    skills: dict[str, int] = {}


_SHARP = Style(
    (0.02, 0.1),
    bluff=0.04,
    raises=2,
    presses=3,
    wariness=0.6,
    accuses=(IF_BEATEN,),
    skills={"perception": 4, "insight": 4, "deception": 4},
)
STYLES = {
    "cautious": Style((0.02, 0.05), daring=-0.4, wariness=1.5, skills={"perception": 3, "insight": 1, "deception": -1}),
    "sharp": _SHARP,
    "reckless": Style(
        (0.15, 0.4), daring=0.3, bluff=0.25, raises=4, accuses=(AT_ONCE,), skills={"insight": -1, "deception": 2}
    ),
    "drunk": Style(
        (0.01, 0.3),
        daring=0.1,
        whim=0.4,
        bluff=0.1,
        raises=3,
        accuses=(AT_ONCE, IF_BEATEN, NEVER),
        skills={"perception": -3, "insight": -2, "deception": -2},
    ),
    "crooked": replace(_SHARP, palms=True, poses_as="sharp", skills={**_SHARP.skills, "sleight": 7}),
}
DEFAULT = "sharp"


def seeming(style: str) -> str:
    """The style that the table sees, in bets and in talk."""
    return STYLES[style].poses_as or style
