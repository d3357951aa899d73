"""Drop Dead: keep throwing and scoring until every die has shown a 2 or a 5."""

from msgspec import Struct

from gm_tools.rules.game import Deal, Game, Kind
from gm_tools.rules.payouts import Pot, best
from gm_tools.rules.requests import PAUSE, Play, Seat, Throw, roll, tell

DICE = (6, 6, 8, 8, 10)
DEADLY = (2, 5)


class View(Struct, frozen=True):
    dice_left: dict[Seat, tuple[int, ...]]
    scores: dict[Seat, int]


def play(deal: Deal) -> Play[None]:
    dice_left: dict[Seat, tuple[int, ...]] = dict.fromkeys(deal.seats, DICE)
    scores = dict.fromkeys(deal.seats, 0)
    while throwers := [who for who in deal.seats if dice_left[who]]:
        yield PAUSE
        for who in throwers:
            faces = yield from roll(Throw(who, dice_left[who]), View(dict(dice_left), dict(scores)))
            alive = tuple(die for die, face in zip(dice_left[who], faces, strict=True) if face not in DEADLY)
            dice_left[who] = alive
            if len(alive) == len(faces):
                scores[who] += sum(faces)
            line = "scores" if len(alive) == len(faces) else "drops" if alive else "dead"
            yield tell(line, who=who, dice=faces, points=sum(faces), score=scores[who], left=len(alive))
    yield tell("final", scores=scores)
    yield from Pot(deal).award(best(scores))


GAME = Game("drop-dead", "Drop Dead", Kind.POT, play)
