"""The step at which a player chooses."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import ClassVar

from msgspec import Struct, field
from msgspec.structs import replace

from gm_tools.engine.actions import Action, Choice, Numbers, Option
from gm_tools.engine.requests import CalledOff, Choose, Faces, Play
from gm_tools.sheets import limits
from gm_tools.sheets.hands import Hand
from gm_tools.sheets.lines import Line
from gm_tools.sheets.position import Position, Reading
from gm_tools.sheets.score_steps import Stake
from gm_tools.sheets.steps import Step


class Offer(Struct, kw_only=True):
    """One choice, whose steps begin at `to`. It is open while `when` holds.

    It may take faces, or one of `numbers`, which goes into the count at `slot`. `stakes` are the steps in it that cost
    money, and `die` is the one die that it begins by rolling.
    """

    line: Line
    action: Action
    to: int = 0
    when: Reading | None = None
    numbers: Sequence[Numbers] = ()
    slot: int = 0
    stakes: list[Stake] = field(default_factory=list)
    die: int | None = None

    def named(self, hand: Hand, numbers: Numbers) -> Hand:
        """The hand, once its owner has named these."""
        if self.action.takes_faces:
            return replace(hand, picked=numbers)
        return replace(hand.counting(self.slot, numbers[0]), picked=()) if numbers else hand


class Menu(Step, kw_only=True):
    """A step that asks whoever's turn it is to pick one of the offers. Play goes on from `to` if none is open."""

    asks: ClassVar[bool] = True
    offers: list[Offer] = field(default_factory=list)
    to: int = 0

    def options(self, position: Position) -> tuple[Option, ...]:
        who, found = position.actor, []
        for offer in self.offers:
            numbers = _open_numbers(offer, position) if offer.action.numbers else ()
            is_open = bool(numbers) if offer.action.numbers else offer.when is None or offer.when.of(position, who)
            if is_open:
                cost = sum(stake.cost(position, who) for stake in offer.stakes)
                found.append(Option(offer.action, cost, die=offer.die, numbers=numbers))
        # Someone who cannot pay must have something left to choose.
        return tuple(found if not all(each.cost for each in found) else (replace(each, cost=0) for each in found))

    def take(self, position: Position, choice: Choice) -> None:
        who, offer = position.actor, next(offer for offer in self.offers if offer.action.name == choice.name)
        position.place = offer.to
        position.hands[who] = offer.named(position.hands[who], choice.numbers)

    def run(self, position: Position) -> Play[None]:
        who = position.actor
        if not (options := self.options(position)):
            position.place = self.to
            return
        choice = yield from position.round.choose(lambda: Choose(who, options))
        self.take(position, choice)
        if choice.numbers and not position.hands[who].picked:
            yield from self.told(position, who, choice=choice.name, number=choice.numbers[0])

    def readings(self) -> Iterator[Reading]:
        return (offer.when for offer in self.offers if offer.when)

    def leads_to(self, place: int) -> tuple[int, ...]:
        may_be_closed = all(offer.when or offer.action.takes_faces for offer in self.offers)
        return (*(offer.to for offer in self.offers), *([self.to] if may_be_closed else []))


def _open_numbers(offer: Offer, position: Position) -> Sequence[Numbers]:
    """What may be named with an offer now. The offer's condition may be about what would be named."""
    who, hand, found = position.actor, position.hands[position.actor], []
    candidates = _selections(hand.in_play) if offer.action.takes_faces else offer.numbers
    if offer.when is None:
        return candidates
    for numbers in candidates:
        position.hands[who] = offer.named(hand, numbers)
        if offer.when.of(position, who):
            found.append(numbers)
    position.hands[who] = hand
    return tuple(found)


@lru_cache(maxsize=1024)
def _selections(faces: Faces) -> tuple[Numbers, ...]:
    """Every way to name one or more of these faces, in rising order: the fewest and lowest first."""
    if len(faces) > limits.DICE_TO_PICK_FROM:
        raise CalledOff(limits.TOO_MANY_DICE)
    ways = (way for size in range(1, len(faces) + 1) for way in combinations(sorted(faces), size))
    return tuple(dict.fromkeys(ways))
