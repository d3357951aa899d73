"""Matches a roll that someone makes to the dice that the round awaits."""

from collections import Counter
from collections.abc import Sequence

from gm_tools.engine.actions import Choice
from gm_tools.engine.requests import BARE_DICE, Faces, Seat
from gm_tools.errors import Refusal
from gm_tools.table import pacing
from gm_tools.table.table import Table
from gm_tools.table.waits import Wait

_HAVE_THEIR_OWN_DICE = ("ffxiv", "roll20", "discord")


def _as_awaited(wait: Wait, dice: Sequence[int]) -> Sequence[int]:
    return wait.dice if wait.dice == (BARE_DICE,) and tuple(dice) == (999,) else dice


def claim(table: Table, roller: Seat | None, dice: Sequence[int]) -> Wait | None:
    """The wait that these dice would answer, in whole or in part. The GM, None, rolls for anyone."""
    for wait in table.dealer.waits():
        if roller not in (None, wait.who):
            continue
        chooses = any((option.die,) == tuple(dice) for option in wait.options)
        if chooses or Counter(_as_awaited(wait, dice)) <= Counter(wait.dice):
            return wait
    return None


def check_asking_in_chat(target: str, *, is_marked: bool) -> None:
    """Someone who says `random 6` is about to roll real dice, which must be the ones that count.

    IRC has none. The targets foundry and plain may stand for any chat, so there `!dice 6` asks and `dice 6` does not.
    This holds while the program rolls too, since a real roll can be a choice, which the asking would make twice.
    """
    if not (target == "irc" or (is_marked and target not in _HAVE_THEIR_OWN_DICE)):
        raise Refusal("That is not a real roll, and only real dice count now. To roll for them, type /roll yourself.")


def total_will_do(wait: Wait, dice: Sequence[int]) -> bool:
    return wait.throw is not None and wait.throw.sum_will_do and Counter(dice) == Counter(wait.dice)


def supply(table: Table, wait: Wait, dice: Sequence[int], faces: Faces | None, origin: str = "") -> Faces:
    """Faces for some or all of the dice that `wait` is owed, or one total for them all, or None for the program's.

    It gives the faces that counted, which are none if the die had fallen before the round was played again.
    """
    dealer = table.dealer
    if pacing.is_due(table.campaign, dealer.run):
        # Waiting for a person was the pause. Another must not come between the dice and their outcome.
        pacing.go_on(table.campaign, dealer.run)
    if wait.options:
        dealer.answer(Choice(next(o.name for o in wait.options if o.die == dice[0])))
        (wait,) = dealer.waits()
        if dealer.supply.take_fallen(dealer.run, wait):
            table.report.note(f"{table.roster.name(wait.who)} had rolled that die already, and it stays as it fell.")
            dealer.advance()
            return ()
    dice = _as_awaited(wait, dice)
    faces = dealer.supply.roll(wait, dice) if faces is None else dealer.supply.take(wait, dice, faces, origin)
    dealer.supply.hold(dealer.run, wait, dice, faces)
    dealer.advance()
    return faces
