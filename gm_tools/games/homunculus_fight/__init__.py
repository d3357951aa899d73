"""Homunculus Fight: the last fighter standing takes the pot, and the House takes side bets."""

from msgspec import Struct

from gm_tools.engine.game import Entrants, Game, Kind
from gm_tools.engine.requests import HOUSE, PAUSE, CalledOff, Play, Term, Throw, tell
from gm_tools.engine.round import Interrupted, Round
from gm_tools.games.homunculus_fight.fighters import TRAITS, Fighter, fighter_of

D20 = 20


class View(Struct, frozen=True):
    """The hit points of those who stand, by key: in order of entry until `ordered`, then with the attacker first.

    `strikes` is how many times the attacker's damage is being rolled, and 0 before the attack roll.
    """

    hp: dict[int, int]
    ordered: bool
    strikes: int = 0


def strikes(face: int, attacker: Fighter, foe: Fighter) -> int:
    """How many times an attack roll deals its damage."""
    return 2 if face == D20 else int(face > 1 and face + attacker.hit >= foe.ac)


def damage(rolled: int, times: int, attacker: Fighter) -> int:
    return max(rolled + times * attacker.damage_bonus, 0)


class _Pit:
    """The fighters, and their hit points in the order of attack."""

    def __init__(self, round: Round) -> None:
        self.round = round
        self.entrants = {entrant.key: entrant for entrant in round.deal.entrants}
        self.fighters = {key: fighter_of(entrant) for key, entrant in self.entrants.items()}
        self.hp = {key: self.fighters[key].hp for key in round.still_in}
        for key, hp in self.hp.items():
            round.show(key, score=Term("hit-points", hp))

    def standing(self) -> dict[int, int]:
        still_in = {*self.round.still_in}
        return {key: hp for key, hp in self.hp.items() if key in still_in}

    def initiative(self) -> Play[None]:
        faces = yield from self.round.roll_one_each(D20, lambda: View(self.standing(), ordered=False))
        self.hp = {key: self.hp[key] for key in sorted(faces, key=lambda key: -faces[key])}
        yield tell("initiative", rolls={self.entrants[key]: faces[key] for key in self.hp})

    def attack(self, key: int) -> Play[None]:
        yield PAUSE
        (face,) = yield from self.round.roll(Throw(key, (D20,)), lambda: View(self.standing(), ordered=True))
        attacker, foe = self.fighters[key], self.fighters[[*self.standing()][1]]
        times = strikes(face, attacker, foe)
        if times:
            yield from self.wound(attacker, foe, face, times)
        else:
            line = "fumble" if face == 1 else "miss"
            yield tell(line, fighter=self.entrants[key], foe=self.entrants[foe.key], die=face)

    def wound(self, attacker: Fighter, foe: Fighter, face: int, times: int) -> Play[None]:
        def view() -> View:
            # A blow at a foe who has been thrown out is never struck.
            if foe.key not in self.round.still_in:
                raise Interrupted
            return View(self.standing(), ordered=True, strikes=times)

        throw = Throw(attacker.key, attacker.damage_dice * times, sum_will_do=True)
        dice = (yield from self.round.roll(throw, view)) if throw.dice else ()
        dealt = damage(sum(dice), times, attacker)
        left = self.hp[foe.key] = max(self.hp[foe.key] - dealt, 0)
        self.round.show(foe.key, score=Term("hit-points", left))
        facts = {"fighter": self.entrants[attacker.key], "foe": self.entrants[foe.key], "die": face, "dice": dice}
        yield tell("critical" if times == 2 else "hit", **facts, damage=dealt, hp=left)
        if not left:
            self.round.drop(foe.key)
            yield tell("falls", fighter=self.entrants[foe.key])


def play(round: Round) -> Play[list[int]]:
    ante = round.deal.ante
    for entrant in round.deal.entrants:
        if entrant.owner == HOUSE:
            yield round.stakes.add(HOUSE, ante)
            yield tell("house-enters" if ante else "enters", fighter=entrant, stake=ante)
        if entrant.fouled:
            yield tell("foul", fighter=entrant)
    if not round.still_in:
        raise CalledOff("no-fighters")
    pit = _Pit(round)
    if len(round.still_in) > 1:
        yield from pit.initiative()
    while len(round.still_in) > 1:
        key = next(iter(pit.standing()))
        yield from round.turns(pit.attack, [key])
        pit.hp[key] = pit.hp.pop(key)
    return round.still_in


GAME = Game(
    "homunculus-fight",
    "Homunculus Fight",
    Kind.POT,
    play,
    __name__,
    also=("fight", "pit"),
    entrants=Entrants("fighter", TRAITS),
    has_pauses=True,
)
