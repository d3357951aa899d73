"""Who has cheated in a round, and who knows of it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gm_tools.campaign.records import Loaded, Progress, Round, Seating, TableRecord
from gm_tools.campaign.store import Campaign
from gm_tools.engine import cards
from gm_tools.engine.requests import HOUSE, Event, Faces, Seat, faces_of
from gm_tools.engine.run import Run
from gm_tools.table.checks import Checks
from gm_tools.table.report import Report
from gm_tools.table.roster import Roster
from gm_tools.table.watcher import RoundWatcher
from gm_tools.text import listed

SLEIGHT, PERCEPTION = "sleight", "perception"


class Cheat(Struct, frozen=True, omit_defaults=True):
    """One cheat. `deed` says what was done, such as `palms 6`, and `total` is the check that hid it.

    `in_sleeve` is a palmed face or card that has yet to be used. Of those `present`, some have `noticed`.
    """

    who: Seat
    deed: str
    total: int
    in_sleeve: int | str | None = None
    present: tuple[Seat, ...] = ()
    noticed: tuple[Seat, ...] = ()


class Cheating(TableRecord, frozen=True):
    """The cheats of one round, kept under its number."""

    cheats: tuple[Cheat, ...] = ()


class AskedCheat(TableRecord, frozen=True):
    """What a player typed after `cheat` for the round of this number, kept under their seat until the GM answers."""

    round: int = 0
    words: str = ""


def palming(face: int | str) -> str:
    return f"palms {cards.shown(face)}"


class Cheats(RoundWatcher):
    def __init__(self, campaign: Campaign, roster: Roster, checks: Checks, report: Report) -> None:
        self._campaign, self._roster, self._checks, self._report = campaign, roster, checks, report

    def of_round(self, *, is_next: bool = False) -> tuple[Cheat, ...]:
        """Those of the latest round, or those that are ready for the next."""
        return self._campaign.get(Cheating, self._key(is_next)).cheats

    def loaded(self, seat: Seat) -> str:
        """What this seat's dice favour, if anything."""
        return self._campaign.get(Loaded, str(seat)).favours

    def asked(self) -> dict[Seat, str]:
        """The tries that wait for the GM's word, and can still be made."""
        progress = self._campaign.get(Progress)
        oldest = self._campaign.get(Round).number + (not (progress.open or progress.may_reopen))
        return {int(seat): each.words for seat, each in self._campaign.all(AskedCheat).items() if each.round >= oldest}

    def palm(self, seat: Seat, face: int | str, given: int | None = None) -> Cheat:
        """Between rounds, it is for the next."""
        cheat = Cheat(seat, palming(face), self._checks.secret_total(seat, SLEIGHT, given), face)
        return self._add(cheat, is_next=not self._campaign.get(Progress).open)

    def turn(self, seat: Seat, deed: str, given: int | None = None) -> Cheat:
        return self._add(Cheat(seat, deed, self._checks.secret_total(seat, SLEIGHT, given)), is_next=False)

    def palmed_faces(self, seat: Seat, dice: Sequence[int]) -> list[tuple[int, Cheat]]:
        """Each of these dice, by its place, that a face from the sleeve would replace."""
        found: dict[int, Cheat] = {}
        for cheat in self.of_round():
            if cheat.who == seat and isinstance(cheat.in_sleeve, int):
                fitting = (i for i, die in enumerate(dice) if cheat.in_sleeve in faces_of(die) and i not in found)
                if (place := next(fitting, None)) is not None:
                    found[place] = cheat
        return [*found.items()]

    def use_faces(self, seat: Seat, dice: Sequence[int], faces: Faces) -> Faces | None:
        """The faces with those from the sleeve among them, or None if there are none."""
        if not self._campaign.all(Cheating):
            return None
        changed, palmed = [*faces], self.palmed_faces(seat, dice)
        for place, cheat in palmed:
            changed[place] = int(self._use(cheat))
        return tuple(changed) if palmed else None

    def use_card(self, seat: Seat) -> str | None:
        if not self._campaign.all(Cheating):
            return None
        ready = (cheat for cheat in self.of_round() if cheat.who == seat and isinstance(cheat.in_sleeve, str))
        return str(self._use(cheat)) if (cheat := next(ready, None)) else None

    def forget_next(self) -> None:
        self._campaign.delete(Cheating, self._key(is_next=True))

    def dealt(self, run: Run) -> None:
        """Those who sat down after a die was palmed get their chance to notice it."""
        for key in [key for key in self._campaign.all(Cheating) if key != self._key(is_next=False)]:
            self._campaign.delete(Cheating, key)
        if cheats := self.of_round():
            kept = (self._watched(c, run.deal.seats) for c in cheats if c.who == HOUSE or c.who in run.deal.seats)
            self._campaign.put(Cheating(tuple(kept)), self._key(is_next=False))

    def _key(self, is_next: bool) -> str:
        return str(self._campaign.get(Round).number + is_next)

    def _add(self, cheat: Cheat, *, is_next: bool) -> Cheat:
        bets = self._campaign.get(Seating).bets if is_next else self._campaign.get(Round).bets
        self._report.note(f"{self._name(cheat.who)} {cheat.deed}, with a sleight check of {cheat.total}.")
        cheat = self._watched(cheat, dict.fromkeys(bet.who for bet in bets))
        if cheat.present and not cheat.noticed:
            self._report.note("Nobody notices.")
        self._campaign.put(Cheating((*self.of_round(is_next=is_next), cheat)), self._key(is_next))
        return cheat

    def _watched(self, cheat: Cheat, seats: Iterable[Seat]) -> Cheat:
        new = [seat for seat in seats if seat != cheat.who and seat not in cheat.present]
        noticed = [seat for seat in new if self._checks.passive(seat, PERCEPTION) > cheat.total]
        for seat in noticed:
            self._report.add(Event("you-notice", {"who": cheat.who}, to=seat))
        if noticed:
            verb = "see" if noticed[1:] else "sees"
            self._report.note(f"{listed(map(self._name, noticed))} {verb} that {self._name(cheat.who)} is cheating.")
        return replace(cheat, present=(*cheat.present, *new), noticed=(*cheat.noticed, *noticed))

    def _use(self, cheat: Cheat) -> int | str:
        cheats = [*self.of_round()]
        cheats[cheats.index(cheat)] = replace(cheat, in_sleeve=None)
        self._campaign.put(Cheating(tuple(cheats)), self._key(is_next=False))
        assert cheat.in_sleeve is not None
        return cheat.in_sleeve

    def _name(self, seat: Seat) -> str:
        return self._roster.name(seat)
