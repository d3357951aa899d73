"""A round of calls, raises and folds."""

from collections import deque
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from gm_tools.rules.payouts import Pot
from gm_tools.rules.requests import Choose, Option, Play, Seat, tell


class View(Struct, frozen=True):
    """What a bettor knows. `dice` is the game's own account of the dice that this seat may see."""

    seats: tuple[Seat, ...]
    paid: dict[Seat, int]
    ante: int
    raisers: tuple[Seat, ...]
    dice: Any


def betting_round(
    seats: list[Seat], pot: Pot, ante: int, most: int | None, seen_by: Callable[[Seat], object]
) -> Play[None]:
    """Takes those who fold out of `seats`."""
    to_act = deque(seats)
    raisers: tuple[Seat, ...] = ()
    while to_act and len(seats) > 1:
        who = to_act.popleft()
        level = max(pot.paid[seat] for seat in seats)
        owed = level - pot.paid[who]
        rivals = tuple((seat, level - pot.paid[seat]) for seat in seats if seat != who)
        options = (Option("call", owed), Option("raise", owed, 1, most, rivals), Option("fold"))
        choice = yield Choose(who, options, View(tuple(seats), dict(pot.paid), ante, raisers, seen_by(who)))
        if choice.name == "fold":
            seats.remove(who)
            yield tell("folds", who=who)
            continue
        yield pot.add(who, owed + choice.amount)
        if choice.name == "raise":
            place = seats.index(who)
            to_act = deque(seats[place + 1 :] + seats[:place])
            raisers += (who,)
            yield tell("re-raises" if owed else "raises", who=who, owed=owed, amount=choice.amount, pot=pot.total)
        else:
            yield tell("calls" if owed else "checks", who=who, owed=owed, pot=pot.total)
