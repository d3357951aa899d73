"""The steps that roll, move and show dice."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from gm_tools.engine.requests import HOUSE, CalledOff, Contestant, Event, Faces, Play, Throw
from gm_tools.sheets import limits
from gm_tools.sheets.hands import UNROLLED, Hand, at_places
from gm_tools.sheets.position import Position, Reading
from gm_tools.sheets.steps import Step, Wording


class Roll(Step, kw_only=True):
    """Rolls new `dice`, which replace the hand unless they are `more`, or else those in play that `again` picks.

    `die` has the sides, if the line names one die. A check has the campaign's dice, and the bonus of the `skill` that
    the reading names. `for_owner` tells the owner of secret dice what they are. `sum_will_do` and `any_order` are
    passed on to each `Throw`.
    """

    asks: ClassVar[bool] = True
    dice: Reading | None = None
    more: bool = False
    again: Reading | None = None
    skill: Reading | None = None
    secret: bool = False
    die: int | None = None
    for_owner: Step | None = None
    sum_will_do: bool = False
    any_order: bool = False

    def make_secret(self) -> None:
        self.secret, self.for_owner = True, Step(line=self.line, wordings=[Wording("your-dice")])

    def run(self, position: Position) -> Play[None]:
        round, hands, plans = position.round, position.hands, {}
        for who, (kept, dice) in [(who, self.plan(position, who)) for who in self.subject.choose(position)]:
            if dice:
                plans[who] = kept, dice
            else:
                # A roll of no dice still takes the place of those that were there.
                hands[who] = kept
        if len(plans) == 1:
            ((who, (_, dice)),) = plans.items()
            throw = Throw(who, dice, self.secret, self.sum_will_do and len(dice) > 1, any_order=self.any_order)
            thrown = {who: (yield from round.roll(throw))}
        else:
            thrown = yield from round.roll_together(
                lambda who: plans[who][1], among=[*plans], secret=self.secret, any_order=self.any_order
            )
        for who, faces in thrown.items():
            kept, dice = plans[who]
            # Where only the total is known, it stands as one large die.
            sides = dice if len(faces) == len(dice) else (sum(dice),)
            hands[who] = kept.with_dice(sides, faces, secret=self.secret)
        if self.wordings:
            facts = {who: {"count": len(faces)} if self.secret else _facts_of(faces) for who, faces in thrown.items()}
            yield from self.told_of(position, facts)
        for who, faces in thrown.items():
            if self.for_owner and who > HOUSE:
                yield from (replace(event, to=who) for event in self.for_owner.told(position, who, **_facts_of(faces)))

    def plan(self, position: Position, who: Contestant) -> tuple[Hand, tuple[int, ...]]:
        """The hand without the dice that are rolled, and those dice."""
        hand = position.hands[who]
        if self.again:
            places = self.again.of(position, who)
            return hand.without(places), at_places(hand.sides, places)
        if self.skill:
            check = position.round.deal.check
            return replace(hand.emptied(), bonus=check.bonus(who, self.skill.of(position, who))), check.dice
        assert self.dice is not None
        kept = hand if self.more else hand.emptied()
        return kept, _within_limit(kept, self.dice.of(position, who))


def rolls_again(step: Step) -> bool:
    """Whether the step rolls dice that are in the hand already."""
    return isinstance(step, Roll) and step.again is not None


def _facts_of(faces: Faces) -> dict[str, object]:
    return {"rolled": faces, "die": faces[0], "count": len(faces)}


def _within_limit(hand: Hand, dice: tuple[int, ...]) -> tuple[int, ...]:
    if len(hand.faces) + len(hand.aside) + len(dice) > limits.DICE_IN_HAND:
        raise CalledOff(limits.TOO_MANY_DICE)
    return dice


class Take(Step, kw_only=True):
    """Puts dice into a hand, to be rolled later."""

    dice: Reading
    more: bool = False

    def run(self, position: Position) -> None:
        for who in self.subject.choose(position):
            kept = position.hands[who] if self.more else position.hands[who].emptied()
            dice = _within_limit(kept, self.dice.of(position, who))
            position.hands[who] = kept.with_dice(dice, (UNROLLED,) * len(dice))


class Remove(Step, kw_only=True):
    """Takes the dice that are picked out of play: `to_aside`, or for good."""

    pick: Reading
    to_aside: bool

    def run(self, position: Position) -> Iterator[Event]:
        for who in self.subject.choose(position):
            hand = position.hands[who]
            places: Sequence[int] = self.pick.of(position, who)
            if self.to_aside:
                places = [place for place in places if hand.faces[place] != UNROLLED]
            if places:
                position.hands[who] = hand.without(places, to_aside=self.to_aside)
                are_shown = self.to_aside or "faces" in self.pick.reads
                shown = at_places(hand.faces, places) if are_shown else ()
                # Narration tells of the dice as they lay, with those that go.
                lay = {"dice": hand.all_faces} if shown and not hand.hidden else {}
                yield from self.told(position, who, picked=shown, count=len(places), **lay)


class PickUp(Step, kw_only=True):
    """Brings back the dice that were set aside."""

    def run(self, position: Position) -> None:
        for who in self.subject.choose(position):
            hand = position.hands[who]
            position.hands[who] = replace(hand, aside=(), aside_sides=()).with_dice(hand.aside_sides, hand.aside)


class Show(Step, kw_only=True):
    """Turns up secret dice for all to see."""

    def run(self, position: Position) -> Iterator[Event]:
        for who in self.subject.choose(position):
            if position.hands[who].hidden:
                position.hands[who] = replace(position.hands[who], hidden=0)
                position.round.reveal(who)
                yield from self.told(position, who)
