"""What a roll may ask for. The limits keep any text quick to answer."""

from gm_tools.dice.tree import EXPLOSIONS, REPEATING, ROLLING, Modifier
from gm_tools.errors import Refusal

MAX_LENGTH = 1_000
MAX_BRACKETS = 40
MAX_DIGITS = 9
MAX_MODIFIERS = 10
MAX_DICE = 5_000
MAX_ROLLS = 20
MAX_SIDES = 10**MAX_DIGITS - 1
MAX_RESULT = 10**15
MAX_DENOMINATOR = 10**30


def check_size(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A roll can be at most {MAX_LENGTH:,} characters long.", MAX_LENGTH)
    if len(text) > MAX_BRACKETS:
        openings = [at for at, character in enumerate(text) if character in "({" or text.startswith("[[", at)]
        if len(openings) > MAX_BRACKETS:
            raise Refusal(f"A roll can have at most {MAX_BRACKETS} pairs of brackets.", openings[MAX_BRACKETS])


def read_digits(digits: str, at: int) -> int:
    if len(digits) > MAX_DIGITS:
        raise Refusal(f"A number can have at most {MAX_DIGITS} digits.", at)
    return int(digits)


def too_many_dice(at: int) -> Refusal:
    return Refusal(f"A roll can have at most {MAX_DICE:,} dice, counting rerolls and explosions.", at)


def check_sides(sides: int, modifiers: tuple[Modifier, ...], at: int) -> None:
    if not 1 <= sides <= MAX_SIDES:
        raise Refusal(f"A die needs from 1 to {MAX_SIDES:,} sides.", at)
    if modifiers:
        check_repeats(range(1, sides + 1), modifiers, at)


def check_repeats(faces: range, modifiers: tuple[Modifier, ...], at: int) -> None:
    """Refuses rerolls and explosions that never end, and `1d6x10`, which was meant as a product."""
    for modifier in modifiers:
        if modifier.name not in ROLLING:
            continue
        (name, cap, comparison, target), lowest, top = modifier, faces[0], faces[-1]
        matches, spares_a_face = modifier.test(top), comparison == "!=" and target in faces
        if name in REPEATING and cap is None and matches(lowest) and matches(top) and not spares_a_face:
            action = "be rerolled" if name == "rr" else "explode"
            once = "r" if name == "rr" else "xo"
            raise Refusal(f"Every face would {action}, so the roll would never end. For once only, use {once}.", at)
        if name in EXPLOSIONS and comparison == "=" and target is not None and target not in faces:
            raise Refusal(f"A d{top} has no {target} to explode on. To multiply, write * {target}.", at)
