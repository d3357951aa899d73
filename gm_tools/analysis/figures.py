"""What the evaluators are asked, and what they answer."""

from collections.abc import Callable

from msgspec import Struct

from gm_tools.engine.actions import Choice
from gm_tools.engine.deal import Check, Entrant
from gm_tools.engine.house_rules import Rules
from gm_tools.engine.requests import Seat


class Setup(Struct, frozen=True):
    """A round that has not been dealt. `players` leaves out the House. `entrants` are in order of entry.

    `at_a_glance` asks for a quick estimate where the exact figure is slow, and for no figure's `chance`.
    Only `any_game` heeds the last three: `loads` has what some seats' dice favour, and `by_habit` has rounds sampled
    even where a search could finish. `check` has the dice of a check, and the bonuses of the seats, which count from 1.
    """

    rules: Rules
    players: int = 2
    entrants: tuple[Entrant, ...] = ()
    at_a_glance: bool = False
    loads: tuple[tuple[Seat, str], ...] = ()
    by_habit: bool = False
    check: Check = Check()


class Figure(Struct, frozen=True):
    """One bet or seat. `returns` is what comes back for each unit first staked, and `chance` is that of a profit.

    `margin` is 0 where `returns` is exact, and otherwise its 95% margin. `fair` is the house rule that would bring
    `returns` to 1, as the GM would type it: `sirens=36`. It is found only when asked for, since that takes a search.
    A figure that `is_side_bet` is that of a bet from the crowd, at a game for a pot.
    """

    name: str
    returns: float
    chance: float
    margin: float = 0.0
    find_fair: Callable[[], str] = str  # Gives "": no rule is fair.
    is_side_bet: bool = False

    @property
    def fair(self) -> str:
        return self.find_fair()


class Odds(Struct, frozen=True):
    """The figures of a round that has not been dealt. `basis` is a sentence on the play assumed, and on any simulation.

    `is_by_habit` says that the best play is out of reach, and that simple habits stood in for it.
    """

    figures: tuple[Figure, ...]
    basis: str = ""
    is_by_habit: bool = False


class Prospect(Struct, frozen=True):
    """A player's chance of ending the round with a profit, and their expected net in the smallest coin.

    `margin` is 0 where these are exact, and otherwise the 95% margin of `net`.
    """

    who: Seat
    chance: float
    net: float
    margin: float = 0.0


class Hint(Struct, frozen=True):
    """The chooser's expected net with each choice, in the smallest coin. `margin` is the widest 95% margin of those.

    `weight` is below 1 for a choice that settles only that part of a long game.
    """

    values: dict[Choice, float]
    margin: float = 0.0
    weight: float = 1.0


class Prospects(Struct, frozen=True):
    """Every player's prospect in a round under way. `basis` and `is_by_habit` are as in `Odds`.

    Figures that `use_secrets` must not be read out.
    """

    players: tuple[Prospect, ...]
    basis: str = ""
    is_by_habit: bool = False
    use_secrets: bool = False
