"""Dicejack: Blackjack on a d10, with every die rolled by the House."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from gm_tools.engine.actions import Option
from gm_tools.engine.game import Game, Kind
from gm_tools.engine.house_rules import Multipliers, Rules, Word
from gm_tools.engine.requests import HOUSE, Choose, Event, Faces, Play, Seat, Term, Throw, tell
from gm_tools.engine.round import Round
from gm_tools.games.common.actions import DOUBLE, HIT, SPLIT, STAND
from gm_tools.games.common.twenty_one import BEST, Hand, against, house_draws, is_natural, spoken_total, total

DIE = 10
# A hand's strength is its total, or one of these.
BUST, BLACKJACK = 0, 22


class View(Struct, frozen=True):
    """The House's dice, the hands that stand, and the present player's unfinished hands, the one in play first."""

    house: Faces
    standing: tuple[Hand, ...]
    playing: tuple[Hand, ...]


def options(hand: Hand) -> tuple[Option, ...]:
    double = Option(DOUBLE, least=(hand.stake + 1) // 2, most=hand.stake)
    split = (Option(SPLIT, hand.stake),) if hand.is_pair and not hand.number else ()
    return (Option(HIT), Option(STAND), double, *split)


def has_turn(dice: Faces) -> bool:
    return total(dice) < BEST


def strength(dice: Faces) -> int:
    return total(dice) if total(dice) <= BEST else BUST


def house_strength(dice: Faces) -> int:
    return BLACKJACK if is_natural(dice) else strength(dice)


def multiplier(mine: int, house: int, rules: Rules) -> Fraction | int:
    """What a hand of one strength returns against the House's."""
    return 0 if mine == BUST else against(mine, house, rules.times("win"))


def _on_the_board(hand: Hand) -> dict[str, Term | None]:
    if hand.is_blackjack:
        return {"score": None, "state": Term("is-blackjack")}
    return {"score": spoken_total(hand.values), "state": Term("is-bust") if hand.is_bust else None}


def _shows(line: str, hand: Hand) -> Event:
    dice = hand.values
    return tell(line, who=hand.holder, dice=dice, die=dice[-1], total=spoken_total(dice), stake=hand.stake)


class _Hands:
    """The House's dice, the hands that stand, and those of the player whose turn it is."""

    def __init__(self, round: Round) -> None:
        self.round = round
        self.house: Faces = ()
        self.standing: list[Hand] = []
        self.playing: list[Hand] = []

    def view(self) -> View:
        standing = (hand for hand in self.standing if hand.who in self.round.still_in)
        return View(self.house, tuple(standing), tuple(self.playing))

    def roll_for_house(self) -> Play[None]:
        self.house += yield from self.round.roll(Throw(HOUSE, (DIE,)), self.view, adds=True)
        self.round.show(HOUSE, **_on_the_board(Hand(HOUSE, 0, self.house)))

    def add_dice(self, place: int, count: int = 1) -> Play[Hand]:
        hand = self.playing[place]
        faces = yield from self.round.roll(Throw(hand.who, (DIE,) * count, by_house=True), self.view)
        self.playing[place] = replace(hand, values=hand.values + faces)
        del self.round.board[hand.who]
        for each in self.playing:
            dice = each.values
            self.round.show(each.holder, sides=(DIE,) * len(dice), faces=dice, **_on_the_board(each))
        return self.playing[place]

    def play_seat(self, who: Seat) -> Play[None]:
        self.playing = [Hand(who, self.round.deal.first_stake(who))]
        hand = yield from self.add_dice(0, 2)
        yield _shows("blackjack" if hand.is_blackjack else "hand", hand)
        while self.playing:
            yield from self.turn()
            hand = self.playing.pop(0)
            if hand.is_blackjack or hand.is_bust:
                times = 0 if hand.is_bust else self.round.rules.times("blackjack")
                yield from self.round.stakes.settle(hand.holder, hand.stake, times)
            else:
                self.standing.append(hand)

    def request(self) -> Choose:
        hand = self.playing[0]
        return Choose(hand.who, options(hand), self.view(), hand.split)

    def turn(self) -> Play[None]:
        while has_turn((hand := self.playing[0]).values):
            choice = yield from self.round.choose(self.request)
            if choice.name == "stand":
                self.round.show(hand.holder, score=total(hand.values))
                yield tell("stands", who=hand.holder, dice=hand.values, total=total(hand.values))
                return
            if choice.name == "split":
                yield from self.split(hand)
                continue
            if choice.name == "double":
                yield self.round.stakes.add(hand.who, choice.amount)
                self.playing[0] = replace(hand, stake=hand.stake + choice.amount)
                yield _shows("doubles", self.playing[0])
            hand = yield from self.add_dice(0)
            yield _shows("busts" if hand.is_bust else "hits-21" if total(hand.values) == BEST else "hits", hand)
            if choice.name == "double":
                return

    def split(self, hand: Hand) -> Play[None]:
        yield self.round.stakes.add(hand.who, hand.stake)
        yield tell("splits", who=hand.who, stake=hand.stake)
        self.playing = [replace(hand, values=hand.values[:1], number=number) for number in (1, 2)]
        for place in (0, 1):
            yield _shows("hand", (yield from self.add_dice(place)))


def play(round: Round) -> Play[None]:
    hands = _Hands(round)
    yield from hands.roll_for_house()
    yield tell("house-opens", who=HOUSE, dice=hands.house)
    yield from round.turns(hands.play_seat)
    hands.playing = []
    if not hands.view().standing:
        return
    while house_draws(hands.house, round.rules["soft17"]):
        yield from hands.roll_for_house()
    house = house_strength(hands.house)
    line = {BLACKJACK: "house-blackjack", BUST: "house-busts"}.get(house, "house-stands")
    yield tell(line, who=HOUSE, dice=hands.house, total=total(hands.house))
    for hand in hands.view().standing:
        yield from round.stakes.settle(hand.holder, hand.stake, multiplier(strength(hand.values), house, round.rules))


RULES = {"win": Multipliers("1.4"), "blackjack": Multipliers("1.75"), "soft17": Word("hit", ("hit", "stand"))}
GAME = Game(
    "dicejack", "Dicejack", Kind.HOUSE, play, __name__, RULES, (HIT, STAND, DOUBLE, SPLIT), gil_limits=(10_000, 200_000)
)
