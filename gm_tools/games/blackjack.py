"""Blackjack by the rules of Troy Parry's TBblackjack: Five Cards, no peek, and a gamble on the winnings."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from gm_tools.rules import cards
from gm_tools.rules.game import Deal, Game, Kind
from gm_tools.rules.house_rules import NONE, Count, Multipliers, Rules, Word
from gm_tools.rules.payouts import settle
from gm_tools.rules.requests import HOUSE, POT, Choose, Draw, Event, Move, Option, Play, Seat, tell
from gm_tools.rules.twenty_one import BEST, Hand, against, house_draws, spoken_total, total

MOST_CARDS = 5
# A hand's strength is its total, or one of these.
BUST, FIVE_CARDS, BLACKJACK = 0, 22, 23


class View(Struct, frozen=True):
    """The value of the House's shown card, every player's hands in order, and the place of the one in play."""

    shown: int
    hands: tuple[Hand, ...]
    turn: int


class GambleView(Struct, frozen=True):
    winnings: int
    guesses: int


def strength(hand: Hand) -> int:
    if hand.is_bust:
        return BUST
    return BLACKJACK if hand.is_blackjack else FIVE_CARDS if len(hand.values) >= MOST_CARDS else total(hand.values)


def multiplier(mine: int, house: int, rules: Rules) -> Fraction | int:
    """What a hand of one strength returns against the House's."""
    win = rules.times("blackjack") if mine == BLACKJACK else rules.times("five-cards") if mine == FIVE_CARDS else 2
    return 0 if mine == BUST else against(mine, house, win)


def has_turn(hand: Hand) -> bool:
    return not hand.is_blackjack and sum(hand.values) < BEST and len(hand.values) < MOST_CARDS


def splits_by(hands: Sequence[Hand], who: Seat) -> int:
    return sum(hand.who == who for hand in hands) - 1


def may_split(hand: Hand, splits_made: int, rules: Rules) -> bool:
    return hand.is_pair and (rules["splits"] is None or splits_made < rules["splits"])


def options(hand: Hand, splits_made: int, rules: Rules) -> tuple[Option, ...]:
    open_now = [Option("hit"), Option("stand")]
    if len(hand.values) == 2 and 9 <= sum(hand.values) <= 11:
        open_now.append(Option("double", hand.stake))
    if may_split(hand, splits_made, rules):
        open_now.append(Option("split", hand.stake))
    return tuple(open_now)


def house_takes_card(values: Sequence[int], rules: Rules) -> bool:
    return len(values) < MOST_CARDS and house_draws(values, rules["soft17"])


def _draw_to(hand: Hand, secret: bool = False) -> Play[Hand]:
    card = yield Draw(hand.who, secret)
    return replace(hand, values=(*hand.values, cards.value(card)), cards=(*hand.cards, card))


def _shows(line: str, hand: Hand) -> Event:
    facts = {"cards": hand.cards, "card": hand.cards[-1], "total": spoken_total(hand.values), "stake": hand.stake}
    return tell(line, who=hand.holder, **facts)


def play(deal: Deal) -> Play[None]:
    hands = []
    for bet in deal.bets:
        hand = yield from _draw_to((yield from _draw_to(Hand(bet.who, bet.amount))))
        yield _shows("blackjack" if hand.is_blackjack else "hand", hand)
        hands.append(hand)
    house = yield from _draw_to(Hand(HOUSE, 0))
    yield _shows("house-opens", house)
    house = yield from _draw_to(house, secret=True)
    # A split inserts a hand behind the one in play, and the loop comes to it next.
    for turn, _ in enumerate(hands):
        yield from _turn(hands, turn, house.values[0], deal.rules)
        if hands[turn].is_bust:
            yield from settle(hands[turn].holder, hands[turn].stake, 0)
    house = yield from _house_turn(house, hands, deal.rules)
    winnings: Counter[Seat] = Counter()
    for hand in hands:
        if not hand.is_bust:
            profit = yield from settle(hand.holder, hand.stake, multiplier(strength(hand), strength(house), deal.rules))
            winnings[hand.who] += max(profit, 0)
    for who, amount in winnings.items():
        if amount and deal.rules["gamble"] == "on":
            yield from _gamble(who, amount, deal.rules["guesses"])


def _turn(hands: list[Hand], turn: int, shown: int, rules: Rules) -> Play[None]:
    while has_turn(hand := hands[turn]):
        splits_made = splits_by(hands, hand.who)
        choice = yield Choose(hand.who, options(hand, splits_made, rules), View(shown, tuple(hands), turn), hand.split)
        if choice.name == "stand":
            yield tell("stands", who=hand.holder, cards=hand.cards, total=total(hand.values))
            return
        if choice.name == "split":
            yield from _split(hands, turn, splits_made)
            continue
        if choice.name == "double":
            yield Move(hand.who, POT, hand.stake)
            hand = replace(hand, stake=2 * hand.stake)
            yield _shows("doubles", hand)
        hand = hands[turn] = yield from _draw_to(hand)
        yield _shows({BUST: "busts", FIVE_CARDS: "five-cards"}.get(strength(hand), "hits"), hand)
        if choice.name == "double":
            return


def _split(hands: list[Hand], turn: int, splits_made: int) -> Play[None]:
    hand = hands[turn]
    yield Move(hand.who, POT, hand.stake)
    yield tell("splits", who=hand.holder, stake=hand.stake)
    # A hand keeps its number for the whole round, so a new one takes the next that is free.
    hands[turn : turn + 1] = [
        replace(hand, values=hand.values[i : i + 1], cards=hand.cards[i : i + 1], number=number)
        for i, number in enumerate((hand.number or 1, splits_made + 2))
    ]
    for place in (turn, turn + 1):
        hands[place] = yield from _draw_to(hands[place])
        yield _shows("hand", hands[place])


def _house_turn(house: Hand, hands: list[Hand], rules: Rules) -> Play[Hand]:
    yield _shows("house-blackjack" if house.is_blackjack else "house-turns", house)
    if any(strength(hand) not in (BUST, BLACKJACK) for hand in hands) and house_takes_card(house.values, rules):
        while house_takes_card(house.values, rules):
            house = yield from _draw_to(house)
        yield _shows({BUST: "house-busts", FIVE_CARDS: "house-five-cards"}.get(strength(house), "house-stands"), house)
    return house


def _gamble(who: Seat, winnings: int, most_guesses: int | None) -> Play[None]:
    guesses = 0
    while most_guesses is None or guesses < most_guesses:
        colours = (Option("red", winnings), Option("black", winnings))
        choice = yield Choose(who, (Option("take"), *colours), GambleView(winnings, guesses))
        if choice.name == "take":
            break
        yield Move(who, POT, winnings)
        card = yield Draw(who)
        right = cards.colour(card) == choice.name
        yield from settle(who, winnings, 2 * right, "guess-", card=card, colour=choice.name)
        if not right:
            return
        winnings, guesses = 2 * winnings, guesses + 1
    yield tell("takes", who=who, amount=winnings)


RULES = {
    "blackjack": Multipliers("2.5"),
    "five-cards": Multipliers("3"),
    "soft17": Word("stand", ("hit", "stand")),
    "decks": Count("4", 1, 8),
    "splits": Count(NONE, 0, 100),
    "guesses": Count(NONE, 1, 100),
    "gamble": Word("on", ("on", "off")),
    "hints": Word("on", ("on", "off")),
    "wait": Count("10", 0, 600),
}
GAME = Game("blackjack", "Blackjack", Kind.HOUSE, play, RULES, gil_limits=(10_000, 200_000), main_coin_limits=(1, 500))
