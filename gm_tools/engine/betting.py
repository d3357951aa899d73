"""A round of calls, raises and folds."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct

from gm_tools.engine.actions import Action, Option, phrases
from gm_tools.engine.requests import Choose, Play, Seat, tell
from gm_tools.engine.round import Interrupted, Round

CALL = Action(
    "call",
    "matches the bet, or checks if nothing is owed",
    letter="c",
    when_free="check",
    is_safe=True,
    for_all=True,
    sayings=phrases(
        "call it, call you, call that, see that, see it, see your bet, see your wager, see your raise, match your "
        "raise, match your bet, flat call, snap call, match it, match the bet, i'm in, still in, stay in, check it, "
        "i'll see you, i'll match, i'll match it, check to you, pay to see, i'll pay, i'll pay to see, match, call "
        "that bluff, call your bluff, call his bluff, call her bluff, i'll meet that, chk, call that raise, call the "
        "raise, call your raise, call that bet, call the bet, i'll cover it, i'll cover that, i'll cover, see that "
        "raise, see the raise, match that raise, match the raise, i'll follow"
    ),
    gestures=phrases("knocks, taps the table, matches, let me check, let me see"),
)
RAISE = Action(
    "raise",
    "matches the bet, then adds this much; max adds all that is allowed",
    amount="required",
    sayings=phrases(
        "raise it, reraise, re-raise, bump, bump it, bump it up, up it, up the ante, kick it up, i'll go up"
    ),
)
FOLD = Action(
    "fold",
    "gives up the round",
    letter="f",
    is_safe=True,
    sayings=phrases(
        "i'm out, count me out, deal me out, give up, drop out, sit out, sit this one out, muck, fold it, muck it, "
        "i'll yield, too rich for me, too rich for my blood, bow out, forfeit, throw in the towel, lay these down, lay "
        "this one down, lay them down, lay em down, lay it down, lay this down, i'm done with this hand, done with "
        "this hand, sit this hand out, let this one go, throw these in, throw it in, toss these in"
    ),
    gestures=phrases("gives up, throws in, tosses in, pass"),
)
BETTING = (CALL, RAISE, FOLD)


class View(Struct, frozen=True):
    """What a bettor knows. `dice` is the game's own account of the dice that this seat may see."""

    seats: tuple[Seat, ...]
    paid: dict[Seat, int]
    ante: int
    raisers: tuple[Seat, ...]
    dice: Any


def betting_round(round: Round, seen_by: Callable[[Seat], object] = lambda _: None) -> Play[None]:
    """Those who fold are no longer in."""
    seats, pot, to_act = round.still_in, round.stakes, deque(round.still_in)
    raisers: list[Seat] = []

    def level() -> int:
        return max(map(pot.paid.__getitem__, seats))

    def request(who: Seat) -> Choose:
        paid, most = pot.paid, level()
        owed = most - paid[who]
        rivals = tuple([(seat, most - paid[seat]) for seat in seats if seat != who])
        options = (Option(CALL, owed), Option(RAISE, owed, 1, round.rules["max"], rivals), Option(FOLD))
        return Choose(who, options, View(tuple(seats), dict(paid), round.deal.ante, tuple(raisers), seen_by(who)))

    while to_act and len(seats) > 1:
        if (who := to_act.popleft()) not in seats:
            continue
        try:
            choice = yield from round.choose(partial(request, who))
        except Interrupted:
            continue
        if choice.name == FOLD.name:
            round.drop(who)
            yield tell("folds", who=who)
            continue
        owed = level() - pot.paid[who]
        yield pot.add(who, owed + choice.amount)
        if choice.name == RAISE.name:
            place = seats.index(who)
            to_act = deque(seats[place + 1 :] + seats[:place])
            raisers.append(who)
            yield tell("re-raises" if owed else "raises", who=who, owed=owed, amount=choice.amount, pot=pot.total)
        else:
            yield tell("calls" if owed else "checks", who=who, owed=owed, pot=pot.total)
