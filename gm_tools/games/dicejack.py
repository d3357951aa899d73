"""Dicejack: Blackjack on a d10, with every die rolled by the House."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from gm_tools.rules.game import Bet, Deal, Game, Kind
from gm_tools.rules.house_rules import Multipliers, Rules, Word
from gm_tools.rules.payouts import settle
from gm_tools.rules.requests import HOUSE, POT, Choose, Event, Faces, Move, Option, Play, Seat, Throw, roll, tell
from gm_tools.rules.twenty_one import BEST, Hand, against, house_draws, is_natural, spoken_total, total

DIE = 10
# A hand's strength is its total, or one of these.
BUST, BLACKJACK = 0, 22


class View(Struct, frozen=True):
    """The House's dice, the hands that stand, and the present player's unfinished hands, the one in play first."""

    house: Faces
    standing: tuple[Hand, ...]
    playing: tuple[Hand, ...]


def options(hand: Hand) -> tuple[Option, ...]:
    double = Option("double", least=(hand.stake + 1) // 2, most=hand.stake)
    split = (Option("split", hand.stake),) if hand.is_pair and not hand.number else ()
    return (Option("hit"), Option("stand"), double, *split)


def has_turn(dice: Faces) -> bool:
    return total(dice) < BEST


def strength(dice: Faces) -> int:
    return total(dice) if total(dice) <= BEST else BUST


def house_strength(dice: Faces) -> int:
    return BLACKJACK if is_natural(dice) else strength(dice)


def multiplier(mine: int, house: int, rules: Rules) -> Fraction | int:
    """What a hand of one strength returns against the House's."""
    return 0 if mine == BUST else against(mine, house, rules.times("win"))


def _shows(line: str, hand: Hand) -> Event:
    dice = hand.values
    return tell(line, who=hand.holder, dice=dice, die=dice[-1], total=spoken_total(dice), stake=hand.stake)


class _Round:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.house: Faces = ()
        self.standing: list[Hand] = []
        self.playing: list[Hand] = []

    def view(self) -> View:
        return View(self.house, tuple(self.standing), tuple(self.playing))

    def roll_for(self, who: Seat | None, count: int = 1) -> Play[Faces]:
        return roll(Throw(HOUSE, (DIE,) * count, on_behalf_of=who), self.view())

    def add_dice(self, place: int, count: int = 1) -> Play[Hand]:
        hand = self.playing[place]
        self.playing[place] = replace(hand, values=hand.values + (yield from self.roll_for(hand.who, count)))
        return self.playing[place]

    def play_bet(self, bet: Bet) -> Play[None]:
        self.playing = [Hand(bet.who, bet.amount)]
        hand = yield from self.add_dice(0, 2)
        yield _shows("blackjack" if hand.is_blackjack else "hand", hand)
        while self.playing:
            yield from self.turn()
            hand = self.playing.pop(0)
            if hand.is_blackjack or hand.is_bust:
                yield from settle(hand.holder, hand.stake, 0 if hand.is_bust else self.rules.times("blackjack"))
            else:
                self.standing.append(hand)

    def turn(self) -> Play[None]:
        while has_turn((hand := self.playing[0]).values):
            choice = yield Choose(hand.who, options(hand), self.view(), hand.split)
            if choice.name == "stand":
                yield tell("stands", who=hand.holder, dice=hand.values, total=total(hand.values))
                return
            if choice.name == "split":
                yield from self.split(hand)
                continue
            if choice.name == "double":
                yield Move(hand.who, POT, choice.amount)
                self.playing[0] = replace(hand, stake=hand.stake + choice.amount)
                yield _shows("doubles", self.playing[0])
            hand = yield from self.add_dice(0)
            yield _shows("busts" if hand.is_bust else "hits-21" if total(hand.values) == BEST else "hits", hand)
            if choice.name == "double":
                return

    def split(self, hand: Hand) -> Play[None]:
        yield Move(hand.who, POT, hand.stake)
        yield tell("splits", who=hand.who, stake=hand.stake)
        self.playing = [replace(hand, values=hand.values[:1], number=number) for number in (1, 2)]
        for place in (0, 1):
            yield _shows("hand", (yield from self.add_dice(place)))


def play(deal: Deal) -> Play[None]:
    table = _Round(deal.rules)
    table.house = yield from table.roll_for(None)
    yield tell("house-opens", who=HOUSE, dice=table.house)
    for bet in deal.bets:
        yield from table.play_bet(bet)
    if not table.standing:
        return
    while house_draws(table.house, deal.rules["soft17"]):
        table.house += yield from table.roll_for(None)
    house = house_strength(table.house)
    line = {BLACKJACK: "house-blackjack", BUST: "house-busts"}.get(house, "house-stands")
    yield tell(line, who=HOUSE, dice=table.house, total=total(table.house))
    for hand in table.standing:
        yield from settle(hand.holder, hand.stake, multiplier(strength(hand.values), house, deal.rules))


RULES = {"win": Multipliers("1.4"), "blackjack": Multipliers("1.75"), "soft17": Word("hit", ("hit", "stand"))}
GAME = Game("dicejack", "Dicejack", Kind.HOUSE, play, RULES, gil_limits=(10_000, 200_000))
