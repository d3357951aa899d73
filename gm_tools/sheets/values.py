"""Turns the numbers of a line into functions of a position."""

import operator
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from gm_tools.engine.requests import Contestant, Faces
from gm_tools.sheets import hands, limits
from gm_tools.sheets.hands import Hand
from gm_tools.sheets.names import Names, singular
from gm_tools.sheets.parsing import Node, numbers_of
from gm_tools.sheets.position import Position, Reading, about_others, of_the_house, reading

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "plus": operator.add,
    "minus": operator.sub,
    "times": lambda left, right: max(min(left * right, limits.COUNT), -limits.COUNT),
    "divided": lambda left, right: left // right if right else 0,
}
_OF_THE_FACES: dict[str, Callable[[Faces], int]] = {
    "MATCHING_DICE": hands.most_matching,
    "MATCHED_FACE": lambda faces: hands.groups(faces)[0][1] if hands.most_matching(faces) > 1 else 0,
    "ODD_DIE": hands.odd_die,
    "LONGEST_RUN": hands.longest_run,
    "DIGITS": hands.as_digits,
}
PLACES = {"first": 0, "second": 1, "third": 2, "last": -1}


def constant(value: object) -> Reading:
    return Reading(lambda position, who: value, constant=value)


def of_hand(work_out: Callable[[Hand], Any], *reads: str) -> Reading:
    return reading(lambda position, who: work_out(position.hands[who]), *reads)


def of_named_faces(part: Reading, token: Node) -> Reading:
    """Says of `part` that it looks for no faces but those that the token lists, if it lists any."""
    return part if token.type == "WORD" else replace(part, named=frozenset(numbers_of(token)))


def pool(node: Node) -> Callable[[Hand], Faces]:
    """The faces that are meant: all, those set aside, those named in a choice, or the rest."""
    if node is None:
        return operator.attrgetter("all_faces")
    return operator.attrgetter({"ASIDE": "aside", "PICKED": "picked"}.get(node.children[0].type, "in_play"))


def pool_reads(node: Node) -> tuple[str, ...]:
    return ("picked",) if node is not None and node.children[0].type == "PICKED" else ()


def within(part: Reading, which: Node) -> Reading:
    """`part`, as if the hand had only these of its dice."""
    faces = pool(which)

    def of(position: Position, who: Contestant) -> Any:
        hand = position.hands[who]
        position.hands[who] = Hand(faces=faces(hand), counts=hand.counts)
        found, position.hands[who] = part.of(position, who), hand
        return found

    return replace(reading(of, part, *pool_reads(which)), named=None)


class Values:
    """Makes the reading of a number.

    Each method that is named after a rule of the grammar takes that rule's children.
    """

    def __init__(self, names: Names) -> None:
        self.names = names

    def number_from(self, node: Node) -> Reading:
        if _is_hand(node):
            raise self.names.fault('A hand is not a number. It can be compared, as in "the highest hand wins".', node)
        return self.comparable(node)

    def comparable(self, node: Node) -> Reading:
        """A number, or a ranked hand."""
        if node.data in _ARITHMETIC:
            combine, (left, right) = _ARITHMETIC[node.data], map(self.number_from, node.children)
            return reading(lambda position, who: combine(left.of(position, who), right.of(position, who)), left, right)
        found: Reading = getattr(self, node.data)(*node.children)
        return found

    def pair(self, left: Node, right: Node) -> tuple[Reading, Reading]:
        """Two things that are compared: two hands, or two numbers."""
        read = self.comparable if _is_hand(left) and _is_hand(right) else self.number_from
        return read(left), read(right)

    def extreme(self, way: Node, node: Node) -> Reading:
        """What `highest` or `lowest` looks at. For a die, that is one's own highest or lowest."""
        if node.data != "die_or_count" or (node.children[0] == "dice" and way in ("most", "fewest")):
            return self.dice_count(*node.children) if node.data == "die_or_count" else self.comparable(node)
        pick, faces = max if way.type == "HIGHEST" else min, pool(node.children[1])
        return of_hand(lambda hand: pick(faces(hand), default=0), "faces", *pool_reads(node.children[1]))

    def number(self, token: Node) -> Reading:
        return constant(numbers_of(token)[0])

    def counter(self, name: Node) -> Reading:
        return self.names.number(name.children[0])

    def thing(self, name: Node) -> Reading:
        """How many of it someone has: a count, or dice that show a named face."""
        (word,) = name.children
        return self.face_count(word) if singular(word) in self.names.faces else self.counter(name)

    def one_of(self, way: Node, *nodes: Node) -> Reading:
        pick, (left, right) = min if way.type == "SMALLER_OF" else max, map(self.number_from, nodes)
        return reading(lambda position, who: pick(left.of(position, who), right.of(position, who)), left, right)

    def feature_within(self, token: Node, which: Node) -> Reading:
        return within(self.feature(token), which)

    def total(self, which: Node = None) -> Reading:
        faces, values = pool(which), self.names.face_values
        if which is None and not values:
            return of_hand(lambda hand: sum(hand.faces) + sum(hand.aside) + hand.bonus, "total")
        total = of_hand(
            lambda hand: hands.total_of(faces(hand), values) + hand.bonus, "total", "faces", *pool_reads(which)
        )
        return total if which else replace(total, named=frozenset(value.face for value in values))

    def last_roll(self) -> Reading:
        return self.total()

    def die_or_count(self, word: Node, which: Node) -> Reading:
        return self.total() if which is None else self.dice_count(word, which)

    def dice_count(self, _: Node, which: Node) -> Reading:
        if which is None:
            return of_hand(lambda hand: len(hand.faces) + len(hand.aside), "size")
        # Dice that are left count even before they are rolled.
        dice = operator.attrgetter("faces") if which.children[0].type in ("REST", "LEFT") else pool(which)
        return of_hand(lambda hand: len(dice(hand)), "size", *pool_reads(which))

    def face_count(self, token: Node, which: Node = None, faces: Callable[[Hand], Faces] | None = None) -> Reading:
        wanted, among = self.faces(token), faces or pool(which)
        listed = {*(wanted.constant or ())}

        def count(position: Position, who: Contestant) -> int:
            return sum(map(among(position.hands[who]).count, listed or wanted.of(position, who)))

        return of_named_faces(reading(count, wanted, "faces", "some-faces", *pool_reads(which)), token)

    def faces(self, token: Node) -> Reading:
        """The faces that a token lists, or the one that a count holds."""
        if token.type != "WORD":
            return constant(numbers_of(token))
        named = self.names.number(token)
        return reading(lambda position, who: (named.of(position, who),), named)

    def feature(self, token: Node) -> Reading:
        if token.type == "PLAYERS":
            return reading(lambda position, _: len(position.playing), "others")
        if token.type == "NTH_DIE":
            place = PLACES[token.split()[0]]
            return of_hand(lambda hand: hand.faces[place] if len(hand.faces) > max(place, 0) else 0, "faces", "order")
        if token.type == "RANK":
            return self.rank()
        if token.type == "HAND":
            rank = self.rank()
            return reading(lambda at, who: (rank.of(at, who), hands.groups(at.hands[who].all_faces)), rank)
        work_out = _OF_THE_FACES[token.type]
        return of_hand(lambda hand: work_out(hand.all_faces), "faces")

    def rank(self) -> Reading:
        """The rank of a hand: 1 for the last of the sheet's hands, and 0 for none of them."""
        ranked = self.names.hands

        def rank(position: Position, who: Contestant) -> int:
            return next((len(ranked) - place for place, (_, has) in enumerate(ranked) if has.of(position, who)), 0)

        return reading(rank, "faces", "rank", *(has for _, has in ranked))

    def best(self, way: Node, node: Node) -> Reading:
        part, pick = self.extreme(way, node), max if way.type == "HIGHEST" else min
        if node.data == "die_or_count" and "faces" in part.reads:
            return part
        return reading(lambda at, who: pick(part.of(at, each) for each in at.playing or [who]), about_others(part))

    def theirs(self, whose: Node, node: Node) -> Reading:
        part = self.comparable(node)
        if whose.type == "HOUSES":
            return of_the_house(part)
        way = 1 if whose.type == "NEXT_PLAYERS" else -1
        return reading(lambda position, who: part.of(position, position.neighbour(who, way)), about_others(part))

    def ahead(self, node: Node) -> Reading:
        part = self.number_from(node)

        def lead(position: Position, who: Contestant) -> int:
            rivals = (part.of(position, other) for other in position.playing if other != who)
            return int(part.of(position, who) - max(rivals, default=0))

        return reading(lead, part, about_others(part))


def _is_hand(node: Node) -> bool:
    if node.data in ("best", "theirs"):
        return _is_hand(node.children[1])
    return bool(node.data == "feature" and node.children[0].type == "HAND")
