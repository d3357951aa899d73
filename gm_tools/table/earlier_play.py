"""What had fallen and been chosen in a round that is being played again, kept until its moment comes once more."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from gm_tools.campaign.records import TableRecord
from gm_tools.campaign.store import Campaign
from gm_tools.engine.actions import Choice
from gm_tools.engine.requests import Choose, Contestant, Faces, Ruling, Seat
from gm_tools.table.replay import RecordedRun, mark_of
from gm_tools.table.report import Telling


class FallenDice(Struct, frozen=True, array_like=True):
    """One die and its face, or several of which only the total is known."""

    who: Contestant
    dice: tuple[int, ...]
    face: int


class MadeChoice(Struct, frozen=True, array_like=True):
    """`seen` is the mark of all that had been told in public when the choice was made."""

    who: Seat
    seen: int
    choice: Choice


class Leftovers(TableRecord, frozen=True):
    """Dice and cards are used from the answer at `starts_at` on. Each ruling has the place at which it was given.

    `told` has the marks of events that need not be told again.
    """

    starts_at: int = 0
    dice: tuple[FallenDice, ...] = ()
    cards: tuple[tuple[Seat, str], ...] = ()
    choices: tuple[MadeChoice, ...] = ()
    rulings: tuple[tuple[int, Ruling], ...] = ()
    told: tuple[int, ...] = ()


class EarlierPlay:
    """Whatever a method gives is used up."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    @property
    def left(self) -> Leftovers:
        return self._campaign.all(Leftovers).get("", _NOTHING)

    def faces(self, run: RecordedRun, who: Contestant, dice: Sequence[int]) -> tuple[tuple[int, ...], Faces]:
        """Those of these dice that have fallen already, and their faces or their total."""
        if not self.left.dice or len(run.answers) < self.left.starts_at:
            return (), ()
        rest, taken = [*self.left.dice], list[FallenDice]()
        first = next((each for each in rest if each.who == who), None)
        for wanted in [first.dice] if first and first.dice == tuple(dice) else [(die,) for die in dice]:
            if found := next((each for each in rest if each.who == who and each.dice == wanted), None):
                rest.remove(found)
                taken.append(found)
        self._campaign.update(Leftovers, dice=tuple(rest))
        return tuple(die for each in taken for die in each.dice), tuple(each.face for each in taken)

    def card(self, run: RecordedRun, who: Seat) -> str | None:
        if not (cards := self.left.cards):
            return None
        place = next((place for place, (owner, _) in enumerate(cards) if owner == who), None)
        if place is None or len(run.answers) < self.left.starts_at:
            return None
        self._campaign.update(Leftovers, cards=cards[:place] + cards[place + 1 :])
        return cards[place][1]

    def choice(self, run: RecordedRun, request: Choose) -> Choice | None:
        """The choice that this seat made when the table looked just as it does now."""
        choices = self.left.choices
        for place, made in enumerate(choices):
            if made.who == request.who and made.seen == run.seen(len(run.events)):
                self._campaign.update(Leftovers, choices=choices[:place] + choices[place + 1 :])
                return made.choice if _is_open(made.choice, request) else None
        return None

    def ruling(self, run: RecordedRun, *, at_once: bool) -> Ruling | None:
        """The next ruling, once play has come as far as it had, or else `at_once`."""
        while (rulings := self.left.rulings) and (at_once or rulings[0][0] <= len(run.answers)):
            self._campaign.update(Leftovers, rulings=rulings[1:])
            ruling = rulings[0][1]
            barred = run.deal.barred if ruling.kind == "winner" else ()
            if named := [
                who for who in (ruling.who, *ruling.others) if who in run.round.still_in and who not in barred
            ]:
                return Ruling(ruling.kind, named[0], tuple(named[1:]))
        return None

    def is_to_be_ruled_out(self, seat: Seat) -> bool:
        return any(seat in (ruling.who, *ruling.others) for _, ruling in self.left.rulings)

    def news(self, tellings: list[Telling]) -> list[Telling]:
        """Those that were not told before."""
        if not (self.left.told and tellings):
            return tellings
        told, new = Counter(self.left.told), []
        for telling in tellings:
            if told[mark := mark_of(telling.event)]:
                told[mark] -= 1
            else:
                new.append(telling)
        self._campaign.update(Leftovers, told=tuple(told.elements()))
        return new

    def stop_skipping(self) -> None:
        """What a person does from now on is news, even if they did the same before."""
        if self.left.told:
            self._campaign.update(Leftovers, told=())


_NOTHING = Leftovers()


def _is_open(choice: Choice, request: Choose) -> bool:
    named = (option for option in request.options if option.name == choice.name)
    return any(not choice.numbers or choice.numbers in option.numbers for option in named)
