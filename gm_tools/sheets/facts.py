"""Facts for narration that take some working out: a check, who leads, and by how much."""

from gm_tools.engine.payouts import best
from gm_tools.engine.requests import Contestant, Event, Term, tell
from gm_tools.sheets.hands import Hand
from gm_tools.sheets.position import Position, Reading, about_others, reading
from gm_tools.sheets.values import of_hand


def check() -> Reading:
    """The dice of a check, with the sum unless it is one die and no bonus."""

    def working(hand: Hand) -> Event:
        line = "check-sum" if hand.bonus or len(hand.all_faces) > 1 else "check-plain"
        bonus = f" {'+' if hand.bonus > 0 else '-'} {abs(hand.bonus)}" if hand.bonus else ""
        return tell(line, dice=hand.all_faces, bonus=bonus, total=sum(hand.all_faces) + hand.bonus)

    return of_hand(working, "total")


def leaders(score: Reading) -> Reading:
    def named(position: Position, _: Contestant) -> tuple[object, ...]:
        return tuple(position.round.about(who)["who"] for who in best(_numbers(score, position)))

    return reading(named, about_others(score))


def ahead(score: Reading) -> Reading:
    """How far the best score is ahead of the next."""

    def gap(position: Position, _: Contestant) -> Term:
        top = sorted(_numbers(score, position).values())[-2:]
        return Term("hard", top[-1] - top[0] if top else 0)

    return reading(gap, about_others(score))


def _numbers(score: Reading, position: Position) -> dict[Contestant, int]:
    scores = {who: score.of(position, who) for who in position.playing}
    return {who: (each.number or 0) if isinstance(each, Term) else each for who, each in scores.items()}
