"""Turns the conditions of a line into functions of a position."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from gm_tools.engine.requests import Contestant, Faces
from gm_tools.sheets import hands
from gm_tools.sheets.parsing import Node, numbers_of
from gm_tools.sheets.position import Position, Reading, about_others, of_the_house, reading
from gm_tools.sheets.values import Values, constant, of_hand, within

Test = Callable[[Any, Any], bool]
_BOUNDS: dict[str, Test] = {
    **dict.fromkeys(("over", "above", "more than", "higher than", "beats", ">"), operator.gt),
    **dict.fromkeys(("under", "below", "less than", "lower than", "fewer than", "<"), operator.lt),
    **dict.fromkeys(("at least", "reaches", "reach", ">=", "or more", "or higher", "or over"), operator.ge),
    **dict.fromkeys(("at most", "<=", "or less", "or lower", "or under", "or fewer"), operator.le),
    **dict.fromkeys(("exactly", "="), operator.eq),
}
_PATTERNS: dict[str, Callable[[Faces], bool]] = {
    "PAIR": lambda faces: hands.most_matching(faces) > 1,
    "TWO_PAIRS": lambda faces: hands.pairs(faces) > 1,
    "THREE_PAIRS": lambda faces: hands.pairs(faces) > 2,
    "TRIPLE": lambda faces: hands.most_matching(faces) > 2,
    "FULL_HOUSE": hands.is_full_house,
    "STRAIGHT": lambda faces: hands.longest_run(faces) == len(faces) > 1,
    "ALL_MATCH": lambda faces: hands.most_matching(faces) == len(faces) > 0,
    "ALL_DIFFERENT": lambda faces: hands.most_matching(faces) == 1,
    "ANYTHING": lambda faces: True,
}
_IN_PLAY = operator.attrgetter("in_play")


def tested(test: Test, left: Reading, right: Reading, negated: object = None) -> Reading:
    """The condition that `test` holds between two readings. With the token `negated`, it is that it does not."""
    wanted, first, second, fixed = negated is None, left.of, right.of, right.constant
    if fixed is not None:
        return reading(lambda at, who: test(first(at, who), fixed) == wanted, left, right)
    return reading(lambda at, who: test(first(at, who), second(at, who)) == wanted, left, right)


def opposite(part: Reading) -> Reading:
    return reading(lambda position, who: not part.of(position, who), part)


def all_of(left: Reading, right: Reading) -> Reading:
    return reading(lambda position, who: left.of(position, who) and right.of(position, who), left, right)


class Conditions:
    """Makes the reading of a condition.

    Each method that is named after a rule of the grammar takes that rule's children.
    """

    def __init__(self, values: Values) -> None:
        self._values = values
        # What `two do` refers to.
        self._last_shown: Node = None

    def of(self, node: Node) -> Reading:
        found: Reading = getattr(self, node.data)(*node.children)
        return found

    def fact(self, holding: Node) -> Reading:
        return self.of(holding)

    def either(self, *nodes: Node) -> Reading:
        left, right = map(self.of, nodes)
        return reading(lambda position, who: left.of(position, who) or right.of(position, who), left, right)

    def both(self, left: Node, right: Node) -> Reading:
        return all_of(self.of(left), self.of(right))

    def negated(self, _: Node, node: Node) -> Reading:
        return opposite(self.of(node))

    def compare(self, left: Node, negated: Node, bound: Node, right: Node) -> Reading:
        return tested(_BOUNDS[bound], *self._values.pair(left, right), negated)

    def equal(self, left: Node, negated: Node, right: Node, bound: Node) -> Reading:
        return self.compare(left, negated, bound or "exactly", right)

    def among(self, node: Node, negated: Node, faces: Node) -> Reading:
        return tested(operator.contains, constant(numbers_of(faces)), self._values.number_from(node), negated)

    def between(self, node: Node, negated: Node, *ends: Node) -> Reading:
        value = self._values.number_from(node)
        if len(ends) == 1:
            least, most = constant(min(numbers_of(ends[0]))), constant(max(numbers_of(ends[0])))
        else:
            least, most = map(self._values.number_from, ends)
        inside = all_of(tested(operator.ge, value, least), tested(operator.le, value, most))
        return inside if negated is None else opposite(inside)

    def parity(self, node: Node, negated: Node, parity: Node) -> Reading:
        odd = constant(parity == "odd")
        return tested(lambda number, is_odd: number % 2 == is_odd, self._values.number_from(node), odd, negated)

    def total_bound(self, bound: Node, node: Node) -> Reading:
        return tested(_BOUNDS[bound], self._values.total(), self._values.number_from(node))

    def total_test(self, first: Node, second: Node = None) -> Reading:
        if first.type == "BOUND":
            return self.total_bound(first, second)
        if second is not None:
            return tested(_BOUNDS[second], self._values.total(), self._values.number(first))
        if _lists_all(first):
            return self.has_faces(first)
        return tested(operator.contains, constant(numbers_of(first)), self._values.total())

    def pattern(self, token: Node) -> Reading:
        holds = _PATTERNS[token.type]
        return of_hand(lambda hand: holds(hand.all_faces), "faces")

    def of_a_kind(self, token: Node) -> Reading:
        (least,) = numbers_of(token)
        return of_hand(lambda hand: hands.most_matching(hand.all_faces) >= least, "faces")

    def run_of(self, token: Node) -> Reading:
        (least,) = numbers_of(token)
        return of_hand(lambda hand: hands.longest_run(hand.all_faces) >= least, "faces")

    def within(self, pattern: Node, which: Node) -> Reading:
        return within(self.of(pattern), which)

    def none_in(self, word: Node, which: Node) -> Reading:
        return tested(operator.eq, self._values.dice_count(word, which), constant(0))

    def others_have(self, whom: Node, node: Node) -> Reading:
        part, wanted = self.of(node), bool(whom.type == "ANYONE_ELSE")

        def holds(position: Position, who: Contestant) -> bool:
            return any(part.of(position, other) for other in position.playing if other != who) == wanted

        return reading(holds, about_others(part))

    def any_shows(self, _: Node, __: Node, faces: Node) -> Reading:
        (token,) = faces.children
        if _lists_all(token):
            return of_hand(lambda hand: Counter(numbers_of(token)) <= Counter(hand.in_play), "faces")
        return tested(operator.gt, self._showing(faces), constant(0))

    def none_shows(self, _: Node, __: Node, faces: Node) -> Reading:
        return tested(operator.eq, self._showing(faces), constant(0))

    def all_show(self, _: Node, __: Node, faces: Node) -> Reading:
        return tested(operator.eq, self._showing(faces), of_hand(lambda hand: len(hand.faces) or None, "size"))

    def some_show(self, number: Node, bound: Node, _: Node, __: Node, faces: Node) -> Reading:
        return tested(_BOUNDS[bound or "exactly"], self._showing(faces), self._values.number(number))

    def some_do(self, number: Node) -> Reading:
        if self._last_shown is None:
            raise self._values.names.fault('Say what they do, as in "two dice show 6".', number)
        return self.some_show(number, None, None, None, self._last_shown)

    def _showing(self, faces: Node) -> Reading:
        self._last_shown = faces
        return self._values.face_count(faces.children[0], faces=_IN_PLAY)

    def has_some(self, bound: Node, number: Node, or_more: Node, things: Node) -> Reading:
        """Reads `has three lives` as three or more, and `has 0 lives` as none or less."""
        usual = "at least" if numbers_of(number)[0] else "at most"
        return tested(_BOUNDS[bound or or_more or usual], self._values.number_from(things), self._values.number(number))

    def has_none(self, things: Node) -> Reading:
        return opposite(self.has_faces(things) if isinstance(things, str) else self.has_any(things))

    def has_any(self, things: Node) -> Reading:
        return tested(operator.gt, self._values.number_from(things), constant(0))

    def has_faces(self, token: Node) -> Reading:
        wanted = Counter(numbers_of(token))
        if "or" in token.split():
            return of_hand(lambda hand: not wanted.keys().isdisjoint(hand.all_faces), "faces")
        return of_hand(lambda hand: wanted <= Counter(hand.all_faces), "faces")

    def anyone(self, node: Node) -> Reading:
        return replace(_across_the_table(any, self.of(node)), is_anyones=True)

    def nobody(self, node: Node) -> Reading:
        return opposite(self.anyone(node))

    def everyone(self, *nodes: Node) -> Reading:
        return _across_the_table(all, self.of(nodes[-1]))

    def house_has(self, _: Node, node: Node) -> Reading:
        return of_the_house(self.of(node))


def _lists_all(token: Node) -> bool:
    """Whether a token lists faces that must all show, as `2 and 5` does and `7 or 11` does not."""
    return bool(token.type == "FACES" and "or" not in token)


def _across_the_table(holds: Callable[[Iterable[object]], bool], part: Reading) -> Reading:
    return reading(lambda at, _: holds(part.of(at, who) for who in at.playing), about_others(part))
