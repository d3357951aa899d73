"""The results of one term, and what each modifier does to them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from gm_tools.dice.tree import (
    CLAMPS,
    COUNTS,
    CRIT_RANGES,
    KEEP_OR_DROP,
    REPEATING,
    REROLLS,
    ROLLING,
    SORTS,
    Modifier,
    Number,
    SpecialDie,
    Test,
)

DieKind = int | SpecialDie | None
"""A number of sides, a special die, or None for a pool, whose results are totals."""

Throw = tuple[DieKind, Sequence[Number], Mapping[int, str] | None, Collection[int] | None, str]
"""What one term showed: (die, results, marks, counting, sort). A class would cost a simple roll a fifth more time.

`results` are in the order rolled. `marks` and `counting` go by position in them, and are None where no result was
touched. `sort` is the modifier that orders them for showing, if any.
"""

RollAgain = Callable[[], Sequence[Number]]

_NOTHING: Mapping[int, Any] = MappingProxyType({})


class _Hand:
    """The results that modifiers are working on.

    Comparisons read `scores`, which holds only what still counts. Clamps and counts change only what a die is `worth`.
    """

    results: list[Number]
    scores: dict[int, Number]
    marks: dict[int, str]
    roll_again: RollAgain
    worth: Mapping[int, tuple[Number, str]] = _NOTHING
    compounded_into: Mapping[int, int] = _NOTHING
    failures: Collection[int] = ()
    misses: Collection[int] = ()

    def mark(self, position: int, mark: str) -> None:
        marks = self.marks
        marks[position] = f"{marks[position]} and {mark}" if position in marks else mark

    def matching(self, matches: Test) -> list[int]:
        return [position for position, score in self.scores.items() if matches(score)]


Effect = Callable[[_Hand], None]


class Rules:
    """The modifiers of one term, ready to be applied to any number of throws. A pool has no `top_face`."""

    def __init__(self, modifiers: tuple[Modifier, ...], top_face: int = 0) -> None:
        self._effects = [_EFFECTS[each.name](each, each.test(top_face)) for each in modifiers if each.name in _EFFECTS]
        self._margin = modifiers[-1] if modifiers and modifiers[-1].name == "ms" else None
        self._sort = next((each.name for each in reversed(modifiers) if each.name in SORTS), "")
        # A reroll or an explosion by itself leaves most throws as they are.
        self._only_if = modifiers[0].test(top_face) if len(modifiers) == 1 and modifiers[0].name in ROLLING else None

    def apply(self, die: DieKind, results: Sequence[Number], roll_again: RollAgain = tuple) -> tuple[Number, Throw]:
        """Applies the modifiers from left to right, and gives the term's total and what there is to show."""
        if self._only_if and not any(map(self._only_if, results)):
            return sum(results), (die, results, None, None, "")
        hand = _Hand()
        hand.results, hand.marks, hand.roll_again = [*results], {}, roll_again
        hand.scores = scores = dict(enumerate(results))
        for effect in self._effects:
            effect(hand)
        total, sort = sum(scores.values()), self._sort
        if hand.worth:
            total += _revalue(hand)
        if hand.compounded_into:
            _follow_owners(hand)
            # "Added to die 2" holds only in the order rolled.
            sort = ""
        if (margin := self._margin) and margin.target is not None:
            total = margin.target - total if "<" in margin.comparison else total - margin.target
        return total, (die, hand.results, hand.marks, scores, sort)


def _revalue(hand: _Hand) -> Number:
    """Marks the dice that are worth something other than their score, and gives the difference that they make."""
    difference: Number = 0
    for position, (worth, mark) in hand.worth.items():
        if position in hand.scores:
            difference += worth - hand.scores[position]
            if mark:
                hand.mark(position, mark)
    return difference


def _follow_owners(hand: _Hand) -> None:
    """A die that was added into another counts if that one does."""
    for extra, owner in hand.compounded_into.items():
        if owner in hand.scores:
            hand.scores[extra] = 0
        else:
            hand.mark(extra, "dropped")


def _keep_or_drop(modifier: Modifier, _: Test) -> Effect:
    amount, highest_go = modifier.amount or 0, modifier.name in ("kl", "dh")
    going = slice(-amount if modifier.name[0] == "k" else amount)

    def effect(hand: _Hand) -> None:
        scores = hand.scores
        first_to_go = [*scores]
        # The sort is stable either way round, so among ties the earlier die goes.
        first_to_go.sort(key=scores.__getitem__, reverse=highest_go)
        for position in first_to_go[going]:
            del scores[position]
            hand.mark(position, "dropped")

    return effect


def _roll_more(modifier: Modifier, matches: Test) -> Effect:
    name, cap = modifier.name, modifier.amount
    replaces, repeats = name in REROLLS, name in REPEATING

    def effect(hand: _Hand) -> None:
        results, scores, waiting = hand.results, hand.scores, hand.matching(matches)
        if name == "!!":
            hand.compounded_into = owners = {**hand.compounded_into}
        for done, position in enumerate(waiting):
            if done == cap:
                break
            if replaces:
                del scores[position]
            hand.mark(position, "rerolled" if replaces else "exploded")
            extra = len(results)
            results += hand.roll_again()
            scores[extra] = results[extra]
            if repeats and matches(results[extra]):
                waiting.append(extra)
            if name == "!!":
                owner = owners[extra] = owners.get(position, position)
                scores[owner] += scores.pop(extra)
                hand.mark(extra, f"added to die {owner + 1}")
            elif name == "!p":
                scores[extra] -= 1
                hand.mark(extra, f"lowered to {scores[extra]}")

    return effect


def _clamp(modifier: Modifier, _: Test) -> Effect:
    bound, is_minimum = modifier.amount or 0, modifier.name == "min"
    beyond = Modifier(modifier.name, None, "<" if is_minimum else ">", bound).test(0)
    clamped = bound, f"{'raised' if is_minimum else 'lowered'} to {bound}"

    def effect(hand: _Hand) -> None:
        hand.worth = {**hand.worth, **dict.fromkeys(hand.matching(beyond), clamped)}

    return effect


def _count(modifier: Modifier, matches: Test) -> Effect:
    name = modifier.name
    hit = 1, {"cs": "success", "c": "success", "cf": "failure"}.get(name, name)

    def effect(hand: _Hand) -> None:
        if name in ("even", "odd"):
            hits = {position for position, score in hand.scores.items() if score % 2 == (name == "odd")}
        else:
            hits = set(hand.matching(matches))
            hand.failures, hand.misses = (hits, ()) if name == "cf" else ((), hand.scores.keys() - hits)
        hand.worth = {position: hit if position in hits else (0, "") for position in hand.scores}

    return effect


def _deduct(modifier: Modifier, matches: Test) -> Effect:
    def effect(hand: _Hand) -> None:
        hand.failures = {*hand.failures, *(hand.misses if modifier.target is None else hand.matching(matches))}
        hand.worth = worths = {**hand.worth}
        for position in hand.scores.keys() & hand.failures:
            worth = -1 if modifier.name == "df" else -hand.scores[position]
            worths[position] = worth, f"counts as {worth}"

    return effect


def _mark_range(modifier: Modifier, matches: Test) -> Effect:
    def effect(hand: _Hand) -> None:
        for position in hand.matching(matches):
            hand.mark(position, modifier.name)

    return effect


_EFFECTS: dict[str, Callable[[Modifier, Test], Effect]] = {
    **dict.fromkeys(KEEP_OR_DROP, _keep_or_drop),
    **dict.fromkeys(ROLLING, _roll_more),
    **dict.fromkeys(CLAMPS, _clamp),
    **dict.fromkeys((*COUNTS, "c"), _count),
    **dict.fromkeys(CRIT_RANGES, _mark_range),
    **dict.fromkeys(("df", "sf"), _deduct),
}
