"""What a round starts from: its bets, its rules and its entrants."""

from fractions import Fraction
from functools import cached_property

from msgspec import Struct

from gm_tools.engine.house_rules import Rules
from gm_tools.engine.requests import Contestant, Seat, owner_of

BACKING = "on"
PAYS = "pays"
# A wager on a runner is named by this and the runner's name, so it keeps its meaning when the runners change.
ON_RUNNER = f"{BACKING} "
Spot = tuple[Seat, str, int | None]


def runner_of(wager: str) -> str:
    """Empty for a wager that is on no runner."""
    return wager.removeprefix(ON_RUNNER) if wager.startswith(ON_RUNNER) else ""


class Bet(Struct, frozen=True, omit_defaults=True):
    """One stake. `number` is the number that a wager names, or the key of the entrant that it backs.

    `own` marks a bet that an NPC sized by itself, and `from_chat` one that a player made without the GM typing it.
    """

    who: Seat
    amount: int
    wager: str = ""
    number: int | None = None
    own: bool = False
    from_chat: bool = False

    @property
    def spot(self) -> Spot:
        """A later bet on the same spot replaces this one."""
        return self.who, self.wager, self.number

    @property
    def runner(self) -> str:
        return runner_of(self.wager)


class Entrant(Struct, frozen=True, omit_defaults=True):
    """A creature that competes in its owner's place, and can be backed.

    `key` is the owner's seat or, for one of the House's, a number below zero. `traits` has those that were set, as
    text. `owners_before` is how many players had entered when the House entered this one.
    """

    key: Contestant
    name: str = ""
    traits: tuple[tuple[str, str], ...] = ()
    fouled: bool = False
    owners_before: int = 0

    @property
    def owner(self) -> Seat:
        return owner_of(self.key)


class Check(Struct, frozen=True, omit_defaults=True):
    """The dice of a check and what is always added to them, and each seat's bonus in the skills that a game uses."""

    dice: tuple[int, ...] = (20,)
    added: int = 0
    bonuses: tuple[tuple[Seat, str, int], ...] = ()

    def bonus(self, who: Contestant, skill: str) -> int:
        return self.added + sum(bonus for seat, name, bonus in self.bonuses if (seat, name) == (owner_of(who), skill))


class Deal(Struct, frozen=True, dict=True):
    """A round as it is frozen at the deal. Those `barred` were thrown out afterwards: they play, but cannot win."""

    bets: tuple[Bet, ...]
    rules: Rules
    entrants: tuple[Entrant, ...] = ()
    barred: tuple[Contestant, ...] = ()
    check: Check = Check()

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(self._bets_by_seat)

    @cached_property
    def _bets_by_seat(self) -> dict[Seat, list[Bet]]:
        found: dict[Seat, list[Bet]] = {}
        for bet in self.bets:
            found.setdefault(bet.who, []).append(bet)
        return found

    @cached_property
    def ante(self) -> int:
        return next((bet.amount for bet in self.bets if not bet.wager), 0)

    def bets_of(self, seat: Seat) -> list[Bet]:
        return [*self._bets_by_seat.get(seat, ())]

    def first_stake(self, seat: Seat) -> int:
        return sum([bet.amount for bet in self._bets_by_seat.get(seat, ())])

    def pays(self, entrant: Entrant) -> Fraction | int:
        """What backing this entrant returns if it wins: its own price, or else the number of entrants."""
        price = dict(entrant.traits).get(PAYS)
        return Fraction(price) if price else len(self.entrants)
