"""Whom a line is about, and which of their dice."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gm_tools.engine.payouts import best
from gm_tools.engine.requests import HOUSE, Contestant
from gm_tools.sheets import hands, limits
from gm_tools.sheets.conditions import Conditions, all_of
from gm_tools.sheets.hands import Hand
from gm_tools.sheets.parsing import Node, numbers_of
from gm_tools.sheets.position import Position, Reading, reading
from gm_tools.sheets.values import PLACES, Values, of_hand, of_named_faces

ACTOR, SAME, THE_HOUSE, EVERYONE = "actor", "same", "HOUSE", "EVERYONE"
# The way round the table to each neighbour.
NEIGHBOURS = {"NEXT_PLAYER": 1, "PREVIOUS_PLAYER": -1}


class Subject(Struct, frozen=True):
    """Whom a step is about.

    They are those of a `group` who are `ranked` highest (with `all_but`, the others), and for whom `test` holds.

    The group is whoever's turn it is, the same as for the step before, or one of the grammar's terminals.
    """

    group: str = ACTOR
    ranked: Reading | None = None
    all_but: bool = False
    test: Reading | None = None
    unless_tied: bool = False
    unless_everyone: bool = False
    is_remembered: bool = False

    def where(self, test: Reading) -> "Subject":
        return replace(self, test=all_of(self.test, test) if self.test else test)

    @property
    def reads(self) -> frozenset[str]:
        return frozenset().union(*(part.reads for part in (self.ranked, self.test) if part))

    def choose(self, position: Position, barred: Sequence[Contestant] = ()) -> list[Contestant]:
        # Most steps are simply about whoever's turn it is.
        if self == _THE_ACTOR and not barred:
            return [actor] if position.is_active(actor := position.actor) else []
        chosen = [who for who in self._members(position) if position.is_active(who) and who not in barred]
        if self.ranked:
            leaders = best({who: self.ranked.of(position, who) for who in chosen})
            chosen = [who for who in chosen if who not in leaders] if self.all_but else leaders
        before_the_test = chosen
        if self.test:
            chosen = [who for who in chosen if self.test.of(position, who)]
        is_tied = self.unless_tied and len(before_the_test if self.ranked else chosen) > 1
        if is_tied or (self.unless_everyone and len(chosen) == len(position.playing)):
            chosen = []
        if self.is_remembered:
            position.chosen = tuple(chosen)
        return chosen

    def _members(self, position: Position) -> Sequence[Contestant]:
        if self.group == ACTOR:
            return (position.actor,)
        if self.group == SAME:
            return position.chosen
        if self.group == THE_HOUSE:
            return (HOUSE,)
        if self.group in NEIGHBOURS:
            return (position.neighbour(position.actor, NEIGHBOURS[self.group]),)
        return [who for who in position.round.still_in if self.group == EVERYONE or who != position.actor]


_THE_ACTOR = Subject()


def subject_from(node: Node, values: Values, conditions: Conditions) -> Subject:
    if node.data == "group":
        return Subject(node.children[0].type)
    if node.data in ("those", "bare"):
        return Subject(EVERYONE, test=conditions.of(node.children[-1]))
    return Subject(EVERYONE, _ranking(node.children[0], values), all_but=node.data == "all_but")


def _ranking(node: Node, values: Values) -> Reading:
    """The reading that a ranking goes by. It gives a tuple, of which the highest is the first in rank."""
    if node.data == "closest":
        total, aim = values.total(), values.number_from(node.children[0])
        return reading(lambda at, who: (-abs(total.of(at, who) - aim.of(at, who)),), total, aim)
    way, *measures = node.children
    parts = [values.extreme(way, measure) for measure in measures]
    if way.type == "HIGHEST":
        return reading(lambda position, who: tuple([part.of(position, who) for part in parts]), *parts)
    return reading(lambda position, who: tuple([_negated(part.of(position, who)) for part in parts]), *parts)


def _negated(value: Any) -> object:
    return -value if isinstance(value, int) else tuple(map(_negated, value))


def pick_from(node: Node, values: Values) -> Reading:
    """A reading that gives the places, among the dice in play, of those that are meant."""
    tokens = [] if node is None else [token for token in node.children if token is not None]
    match "rest" if node is None else node.data:
        case "picked":
            return of_hand(lambda hand: hand.places_of(hand.picked), "picked")
        case "one" | "some":
            face, count = values.faces(tokens[-1]), numbers_of(tokens[0])[0] if len(tokens) > 1 else 1
            copies = min(count, limits.DICE_IN_HAND)
            return reading(lambda at, who: at.hands[who].places_of(face.of(at, who) * copies), face, "faces")
        case "every" | "every_named":
            wanted = values.faces(tokens[0])
            showing = reading(lambda at, who: _showing(at.hands[who], wanted.of(at, who)), wanted, "faces")
            return of_named_faces(showing, tokens[0])
        case "extreme":
            count = next((numbers_of(token)[0] for token in tokens if token.type == "NUMBER"), 1)
            is_high = tokens[0].type == "HIGHEST"
            return of_hand(lambda hand: hand.places_of(sorted(hand.in_play, reverse=is_high)[:count]), "faces")
        case "nth":
            place = PLACES[tokens[0].split()[0]]
            return of_hand(lambda hand: range(len(hand.faces))[place:][:1], "size", "order")
        case "matching":
            return of_hand(_matching, "faces")
        case "unmatched":
            return of_hand(
                lambda hand: _showing(hand, [f for f in hand.faces if hand.all_faces.count(f) == 1]), "faces"
            )
    return of_hand(lambda hand: range(len(hand.faces)), "size")


def in_order(faces: Sequence[int]) -> Reading:
    """Picks one die of each of these faces, each only once those before it are aside."""

    def places(hand: Hand) -> list[int]:
        aside, wanted = [*hand.aside], list[int]()
        for face in faces:
            if face in aside:
                aside.remove(face)
            elif hand.faces.count(face) > wanted.count(face):
                wanted.append(face)
            else:
                break
        return hand.places_of(wanted)

    return of_hand(places, "faces")


def _showing(hand: Hand, faces: Sequence[int]) -> list[int]:
    return [place for place, face in enumerate(hand.faces) if face in faces]


def _matching(hand: Hand) -> list[int]:
    """The places of the dice in the largest group of equal faces."""
    return _showing(hand, [face for size, face in hands.groups(hand.all_faces)[:1] if size > 1])
