"""Homunculus Fight: the last fighter standing takes the pot, and the House takes side bets."""

from fractions import Fraction

from msgspec import Struct

from gm_tools.rules.game import BACKING, Deal, Fighter, Game, Kind
from gm_tools.rules.payouts import Pot, settle
from gm_tools.rules.requests import HOUSE, PAUSE, CalledOff, Faces, Play, Roll, Ruling, Throw, tell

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


def pays(fighter: Fighter, deal: Deal) -> Fraction | int:
    return Fraction(fighter.pays) if fighter.pays else len(deal.fighters)


class _Pit:
    def __init__(self, fighters: tuple[Fighter, ...]) -> None:
        self.fighters = {fighter.key: fighter for fighter in fighters}
        self.hp = {fighter.key: fighter.hp for fighter in fighters if not fighter.fouled}
        self.ordered = False

    def roll(self, throws: list[Throw], times: int = 0) -> Play[tuple[Faces, ...] | None]:
        """None if the GM broke in with a ruling."""
        answer: tuple[Faces, ...] | Ruling = yield Roll(tuple(throws), View(dict(self.hp), self.ordered, times))
        if not isinstance(answer, Ruling):
            return answer
        if answer.kind == "foul":
            del self.hp[answer.fighter]
            yield tell("foul", fighter=self.fighters[answer.fighter])
        else:
            self.hp = {answer.fighter: self.hp[answer.fighter]}
        return None

    def initiative(self) -> Play[None]:
        if thrown := (yield from self.roll([Throw(self.fighters[key].owner, (D20,)) for key in self.hp])):
            faces = {key: face for key, (face,) in zip(self.hp, thrown, strict=True)}
            self.hp = {key: self.hp[key] for key in sorted(faces, key=lambda key: -faces[key])}
            self.ordered = True
            yield tell("initiative", rolls={self.fighters[key]: faces[key] for key in self.hp})

    def attack(self) -> Play[None]:
        attacker, foe = (self.fighters[key] for key in [*self.hp][:2])
        if not (thrown := (yield from self.roll([Throw(attacker.owner, (D20,))]))):
            return
        ((face,),) = thrown
        times = strikes(face, attacker, foe)
        yield PAUSE
        if times:
            yield from self.wound(attacker, foe, face, times)
        else:
            yield tell("fumble" if face == 1 else "miss", fighter=attacker, foe=foe, die=face)
        if attacker.key in self.hp:
            self.hp[attacker.key] = self.hp.pop(attacker.key)

    def wound(self, attacker: Fighter, foe: Fighter, face: int, times: int) -> Play[None]:
        throw = Throw(attacker.owner, attacker.damage_dice * times, sum_will_do=True)
        thrown: tuple[Faces, ...] | None = None if throw.dice else ((),)
        while thrown is None:
            thrown = yield from self.roll([throw], times)
            if attacker.key not in self.hp or foe.key not in self.hp:
                return
        dealt = damage(sum(thrown[0]), times, attacker)
        left = self.hp[foe.key] = max(self.hp[foe.key] - dealt, 0)
        line = "critical" if times == 2 else "hit"
        yield tell(line, fighter=attacker, foe=foe, die=face, dice=thrown[0], damage=dealt, hp=left)
        if not left:
            del self.hp[foe.key]
            yield tell("falls", fighter=foe)


def play(deal: Deal) -> Play[None]:
    pot, pit = Pot(deal), _Pit(deal.fighters)
    ante = max(pot.paid.values(), default=0)
    for fighter in deal.fighters:
        if fighter.owner == HOUSE:
            yield pot.add(HOUSE, ante)
            yield tell("house-enters" if ante else "enters", fighter=fighter, stake=ante)
        if fighter.fouled:
            yield tell("foul", fighter=fighter)
    if not pit.hp:
        raise CalledOff("no-fighters")
    while len(pit.hp) > 1:
        yield from pit.attack() if pit.ordered else pit.initiative()
    winner = pit.fighters[next(iter(pit.hp))]
    yield tell("victor", fighter=winner)
    if pot.total:
        yield from pot.award([winner.owner])
    for bet in deal.bets:
        if bet.wager == BACKING and bet.number is not None:
            backed = pit.fighters[bet.number]
            yield from settle(
                bet.who, bet.amount, pays(backed, deal) if backed is winner else 0, "wager-", wager=backed
            )


GAME = Game("homunculus-fight", "Homunculus Fight", Kind.POT, play, also=("fight", "pit"), has_fighters=True)
