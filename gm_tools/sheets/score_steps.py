"""The steps that change counts, move money, put players out and name the winners."""

from collections.abc import Callable, Iterable, Iterator
from operator import add, sub
from typing import ClassVar

from msgspec.structs import replace

from gm_tools.engine.betting import betting_round
from gm_tools.engine.judging import await_verdict
from gm_tools.engine.requests import HOUSE, CalledOff, Contestant, Event, Play, Term
from gm_tools.engine.round import Decided
from gm_tools.limits import AMOUNT_DIGITS
from gm_tools.sheets import limits
from gm_tools.sheets.position import Position, Reading
from gm_tools.sheets.steps import Step

ADD, SUBTRACT, SET = "add", "subtract", "set"
_CHANGES: dict[str, Callable[[int, int], int]] = {ADD: add, SUBTRACT: sub, SET: lambda _, amount: amount}


class Count(Step, kw_only=True):
    """Changes the count at `slot`, which is called by one of `names` for one and for many.

    With a `way`, what is taken off goes to that neighbour, as far as there is any.
    """

    how: str
    amount: Reading
    slot: int
    is_shared: bool
    names: tuple[str, str]
    way: int = 0

    def run(self, position: Position) -> list[Event] | None:
        changes = {}
        for who, amount in [(who, self.amount.of(position, who)) for who in self.subject.choose(position)]:
            before, taker = self._read(position, who), position.neighbour(who, self.way) if self.way else who
            if self.way:
                amount = max(min(amount, before), 0) if taker != who else 0
                self._write(position, taker, self._read(position, taker) + amount)
            now = self._write(position, who, _CHANGES[self.how](before, amount))
            if self.wordings and now != before and (now or self.how != SET):
                what, name = self.names[abs(amount) != 1], self.names[-1]
                numbers = {"change": Term("hard", amount), "now": Term("hard", now)}
                takers = (position.round.about(taker)["who"],)
                changes[who] = {"what": what, "name": name, "players": takers, **numbers}
        return self.told_of(position, changes) if changes else None

    def _read(self, position: Position, who: Contestant) -> int:
        return (position.counts if self.is_shared else position.hands[who].counts)[self.slot]

    def _write(self, position: Position, who: Contestant, count: int) -> int:
        """Gives the count as it is kept, which is within the limit."""
        count = max(min(count, limits.COUNT), -limits.COUNT)
        if self.is_shared:
            position.counts[self.slot] = count
        else:
            position.hands[who] = position.hands[who].counting(self.slot, count)
        return count


def unbanked(steps: Iterable[Step]) -> set[str]:
    """What these steps add to a player's count. A count that is added to another is not banked yet."""
    gains = (step for step in steps if isinstance(step, Count) and step.how == ADD and not step.is_shared)
    return {read for step in gains for read in step.amount.reads}


class Stake(Step, kw_only=True):
    """Adds to a seat's stake: as much again if it `doubles`, and otherwise one more ante."""

    doubles: bool

    def cost(self, position: Position, who: Contestant) -> int:
        return position.round.stakes.paid.get(who, 0) if self.doubles else position.round.deal.first_stake(who)

    def run(self, position: Position) -> Play[None]:
        stakes = position.round.stakes
        for who in self.subject.choose(position):
            if stakes.paid[who] + (amount := self.cost(position, who)) >= 10**AMOUNT_DIGITS:
                raise CalledOff(limits.ENDLESS)
            yield stakes.add(who, amount)
            yield from self.told(position, who, amount=amount, stake=stakes.paid[who], pot=stakes.total)


class Settle(Step, kw_only=True):
    """Closes a stake against the House, at a multiplier."""

    times: Reading

    def run(self, position: Position) -> Play[None]:
        stakes = position.round.stakes
        for who in self.subject.choose(position):
            if who != HOUSE:
                position.hands[who] = replace(position.hands[who], is_settled=True)
                yield from self.told(position, who)
                yield from stakes.settle(who, stakes.paid[who], self.times.of(position, who))
        if not position.playing:
            raise Decided(())


class PutOut(Step, kw_only=True):
    """Puts players out of a pot. If the last players all go out at once, they share it."""

    def run(self, position: Position) -> Iterator[Event]:
        round, chosen = position.round, [who for who in self.subject.choose(position) if who != HOUSE]
        yield from self.told_of(position, {who: {} for who in chosen})
        if chosen and len(chosen) == len(round.still_in):
            raise Decided(chosen)
        for who in chosen:
            round.drop(who)
        _end_if_one_is_left(position)


class Win(Step, kw_only=True):
    """Ends the round, if its subject is anyone. Someone who was thrown out afterwards makes way for the others."""

    def run(self, position: Position) -> Iterator[Event]:
        barred = position.round.deal.barred
        winners = [who for who in self.subject.choose(position) if who != HOUSE]
        if any(who in barred for who in winners):
            others = [who for who in position.playing if who not in barred]
            winners = self.subject.choose(position, barred) if len(others) > 1 else others or winners
        if winners:
            yield from self.told(position, winners[0])
            raise Decided(winners, on_merit=self.subject.ranked is not None)


class Betting(Step, kw_only=True):
    """Plays a betting round."""

    asks: ClassVar[bool] = True

    def run(self, position: Position) -> Play[None]:
        if self.subject.choose(position):
            yield from betting_round(position.round)
            _end_if_one_is_left(position)


class Judge(Step, kw_only=True):
    """Waits for the GM to name the winners."""

    asks: ClassVar[bool] = True

    def run(self, position: Position) -> Play[None]:
        yield from self.told(position, HOUSE)
        yield from await_verdict(position.round)


def _end_if_one_is_left(position: Position) -> None:
    if len(position.round.still_in) == 1:
        raise Decided(position.round.still_in)
