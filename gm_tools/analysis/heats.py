"""Pots that are decided in heats: all who are in roll alike, with no choices, and their scores say who goes on."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from gm_tools.analysis.high_score import Wins, contest
from gm_tools.analysis.in_hand import Held, possible_throws
from gm_tools.engine.requests import Faces


class Heat(Struct, frozen=True):
    """One roll for all who are in. The highest `score` goes on, or if it `puts_out`, goes out unless that is everyone.

    One that `repeats` is played until one player is left. Those who are left after the last heat share the pot.
    """

    dice: tuple[int, ...]
    score: Callable[[Faces], Any] = sum
    puts_out: bool = False
    repeats: bool = False


class Course(Struct, frozen=True):
    """The heats that are yet to be decided. If the first `is_begun`, the dice on the board are its first ones."""

    heats: tuple[Heat, ...]
    is_begun: bool = False


def wins(heats: Sequence[Heat], hands: Sequence[Held]) -> list[Wins]:
    """Each player's wins, from what is known of their dice in the first heat."""
    heat, players = heats[0], len(hands)
    later = tuple(heats if heat.repeats else heats[1:])
    on_top = contest([_scores(heat, hand) for hand in hands])
    # The chance that one is on top alone, that two are, and so on.
    tops = [sum(column) / size for size, column in enumerate(zip(*on_top, strict=True), 1)]

    def from_there(own: Wins) -> Wins:
        goes_on = own
        if heat.puts_out:
            escapes = [max(top - mine, 0.0) for top, mine in zip(tops[:-1], own, strict=False)]
            goes_on = [*reversed(escapes), tops[-1]]
        found = [0.0] * players
        for left, chance in enumerate(goes_on, 1):
            for tied, more in enumerate(_among_equals(later, left) if chance else ()):
                found[tied] += chance * more
        return found

    by_hand = {hand: from_there(own) for hand, own in dict(zip(hands, on_top, strict=True)).items()}
    return [by_hand[hand] for hand in hands]


@lru_cache(1024)
def _among_equals(heats: tuple[Heat, ...], players: int) -> Wins:
    """One player's wins before a heat. The last left nothing behind but who is still in, so all stand alike."""
    if players == 1 or not heats:
        return (*[0.0] * (players - 1), 1.0)
    # However often a roll-off comes back to where it began, it ends with one winner and favours nobody.
    return (1 / players,) if heats[-1].repeats else wins(heats, [()] * players)[0]


@lru_cache(512)
def _scores(heat: Heat, hand: Held) -> Mapping[Any, float]:
    throws = possible_throws(heat.dice, hand + (None,) * (len(heat.dice) - len(hand)))
    return {score: count / len(throws) for score, count in Counter(map(heat.score, throws)).items()}
