"""Who is awaited, and for what."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gm_tools.engine.actions import Option
from gm_tools.engine.requests import Choose, Faces, HandOf, Roll, Seat, Throw

InHand = tuple[tuple[int | None, ...], ...]


class Wait(Struct, frozen=True):
    """A choice among `options`, or the `dice` still owed for the throw at `place` in the awaited roll."""

    who: Seat
    options: tuple[Option, ...] = ()
    hand: HandOf | None = None
    dice: tuple[int, ...] = ()
    throw: Throw | None = None
    place: int = 0


def as_others_see(waits: Sequence[Wait]) -> list[Wait]:
    """Without the faces that an option can name, which may be those of secret dice."""
    return [replace(wait, options=tuple(replace(each, numbers=()) for each in wait.options)) for wait in waits]


def empty_hands(request: Roll) -> InHand:
    return tuple([(None,) * len(throw.dice) for throw in request.throws])


def with_faces(request: Roll, in_hand: InHand, place: int, dice: Sequence[int], faces: Faces) -> InHand:
    """What is in hand once the throw at `place` has these faces too, or this one total for all of `dice`."""
    if len(request.throws) == 1 and dice == request.throws[0].dice:
        return (tuple(faces),)
    hands = [*(in_hand or empty_hands(request))]
    slots, sides = [*hands[place]], request.throws[place].dice
    if len(faces) < len(dice):
        slots = [*filter(None, slots), *faces]
    elif dice == sides:
        slots = [*faces]
    else:
        for die, face in zip(dice, faces, strict=True):
            slots[next(i for i, held in enumerate(slots) if held is None and sides[i] == die)] = face
    hands[place] = tuple(slots)
    return tuple(hands)


def dice_waits(request: Roll, in_hand: InHand) -> list[Wait]:
    if not in_hand:
        return [Wait(each.roller, (), None, each.dice, each, at) for at, each in enumerate(request.throws) if each.dice]
    found = []
    for place, (throw, faces) in enumerate(zip(request.throws, in_hand, strict=True)):
        if None in faces:
            owed = tuple([die for die, face in zip(throw.dice, faces, strict=True) if face is None])
            found.append(Wait(throw.roller, dice=owed, throw=throw, place=place))
    return found


def choice_wait(request: Choose, means: Callable[[Seat], int | None]) -> Wait:
    narrowed = (_within_means(option, request.who, means) for option in request.options)
    return Wait(request.who, tuple(filter(None, narrowed)), request.hand)


def _within_means(option: Option, who: Seat, means: Callable[[Seat], int | None]) -> Option | None:
    payers = ((who, option.cost), *option.matched_by)
    spare = [most - owed for seat, owed in payers if (most := means(seat)) is not None]
    if not spare:
        return option
    if min(spare) < (option.least or 0):
        return None
    return option if option.least is None else replace(option, most=min(*spare, option.most or min(spare)))
