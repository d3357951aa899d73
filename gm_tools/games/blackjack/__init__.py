"""Blackjack by the rules of Troy Parry's TBblackjack: Five Cards, no peek, and a gamble on the winnings."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from gm_tools.engine import cards
from gm_tools.engine.actions import Action, Option, phrases
from gm_tools.engine.game import Game, Kind
from gm_tools.engine.house_rules import NONE, Count, Multipliers, Rules, Word
from gm_tools.engine.requests import HOUSE, Choose, Event, Play, Seat, Term, tell
from gm_tools.engine.round import Round
from gm_tools.games.common.actions import DOUBLE, HIT, SPLIT, STAND
from gm_tools.games.common.twenty_one import BEST, Hand, against, house_draws, spoken_total, total

MOST_CARDS = 5
# A hand's strength is its total, or one of these.
BUST, FIVE_CARDS, BLACKJACK = 0, 22, 23
KINDS = {BUST: Term("is-bust"), FIVE_CARDS: Term("is-five-cards"), BLACKJACK: Term("is-blackjack")}

TAKE = Action(
    "take",
    "keeps Blackjack winnings",
    letter="t",
    phrase="take the winnings",
    is_safe=True,
    for_all=True,
    sayings=phrases(
        "take it, take the winnings, take my winnings, take the money, keep it, keep my winnings, collect, cash out"
    ),
)
RED = Action("red", "gambles Blackjack winnings on a red card", letter="r", letter_in_chat=True, phrase="pick red")
BLACK = Action(
    "black", "gambles Blackjack winnings on a black card", letter="b", letter_in_chat=True, phrase="pick black"
)


class View(Struct, frozen=True):
    """The value of the House's shown card, every player's hands in order, and the place of the one in play."""

    shown: int
    hands: tuple[Hand, ...]
    turn: int


class GambleView(Struct, frozen=True):
    """The winnings that may be gambled, and how many guesses have been right so far."""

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
    open_now = [Option(HIT), Option(STAND)]
    if len(hand.values) == 2 and 9 <= sum(hand.values) <= 11:
        open_now.append(Option(DOUBLE, hand.stake))
    if may_split(hand, splits_made, rules):
        open_now.append(Option(SPLIT, hand.stake))
    return tuple(open_now)


def house_takes_card(values: Sequence[int], rules: Rules) -> bool:
    return len(values) < MOST_CARDS and house_draws(values, rules["soft17"])


def _draw_to(round: Round, hand: Hand, secret: bool = False) -> Play[Hand]:
    card = yield from round.draw(hand.who, round.rules["decks"], secret=secret)
    drawn = replace(hand, values=(*hand.values, cards.value(card)), cards=(*hand.cards, card))
    _show(round, hand if secret else drawn, cards=drawn.cards, hidden=int(secret))
    return drawn


def _show(round: Round, seen: Hand, **changes: object) -> None:
    score = None if seen.is_blackjack else spoken_total(seen.values)
    round.show(seen.holder, score=score, state=KINDS.get(strength(seen)), **changes)


def _shows(line: str, hand: Hand) -> Event:
    facts = {"cards": hand.cards, "card": hand.cards[-1], "total": spoken_total(hand.values), "stake": hand.stake}
    return tell(line, who=hand.holder, **facts)


def play(round: Round) -> Play[None]:
    hands = []
    for bet in round.deal.bets:
        hand = yield from _draw_to(round, (yield from _draw_to(round, Hand(bet.who, bet.amount))))
        yield _shows("blackjack" if hand.is_blackjack else "hand", hand)
        hands.append(hand)
    house = yield from _draw_to(round, Hand(HOUSE, 0))
    yield _shows("house-opens", house)
    house = yield from _draw_to(round, house, secret=True)
    yield from round.turns(partial(_play_seat, round, hands, house.values[0]))
    live = [hand for hand in hands if hand.who in round.still_in and not hand.is_bust]
    house = yield from _house_turn(round, house, live)
    winnings: Counter[Seat] = Counter()
    for hand in live:
        times = multiplier(strength(hand), strength(house), round.rules)
        winnings[hand.who] += max((yield from round.stakes.settle(hand.holder, hand.stake, times)), 0)
    if round.rules["gamble"] == "on":
        yield from round.turns(lambda who: _gamble(round, who, winnings[who]), +winnings)


def _play_seat(round: Round, hands: list[Hand], shown: int, who: Seat) -> Play[None]:
    # A split inserts a hand behind the one in play, and the loop comes to it next.
    for turn, hand in enumerate(hands):
        if hand.who == who:
            yield from _turn(round, hands, turn, shown)
            if hands[turn].is_bust:
                yield from round.stakes.settle(hands[turn].holder, hands[turn].stake, 0)


def _request(round: Round, hands: list[Hand], turn: int, shown: int) -> Choose:
    hand = hands[turn]
    open_now = options(hand, splits_by(hands, hand.who), round.rules)
    return Choose(hand.who, open_now, View(shown, tuple(hands), turn), hand.split, advised=round.rules["hints"] == "on")


def _turn(round: Round, hands: list[Hand], turn: int, shown: int) -> Play[None]:
    while has_turn(hand := hands[turn]):
        choice = yield from round.choose(partial(_request, round, hands, turn, shown))
        if choice.name == "stand":
            round.show(hand.holder, score=total(hand.values))
            yield tell("stands", who=hand.holder, cards=hand.cards, total=total(hand.values))
            return
        if choice.name == "split":
            yield from _split(round, hands, turn)
            continue
        if choice.name == "double":
            yield round.stakes.add(hand.who, hand.stake)
            hand = replace(hand, stake=2 * hand.stake)
            yield _shows("doubles", hand)
        hand = hands[turn] = yield from _draw_to(round, hand)
        yield _shows({BUST: "busts", FIVE_CARDS: "five-cards"}.get(strength(hand), "hits"), hand)
        if choice.name == "double":
            return


def _split(round: Round, hands: list[Hand], turn: int) -> Play[None]:
    hand = hands[turn]
    yield round.stakes.add(hand.who, hand.stake)
    yield tell("splits", who=hand.holder, stake=hand.stake)
    del round.board[hand.holder]
    # A hand keeps its number for the whole round, so a new one takes the next that is free.
    hands[turn : turn + 1] = [
        replace(hand, values=hand.values[i : i + 1], cards=hand.cards[i : i + 1], number=number)
        for i, number in enumerate((hand.number or 1, splits_by(hands, hand.who) + 2))
    ]
    for place in (turn, turn + 1):
        hands[place] = yield from _draw_to(round, hands[place])
        yield _shows("hand", hands[place])


def _house_turn(round: Round, house: Hand, live: list[Hand]) -> Play[Hand]:
    round.reveal(HOUSE)
    _show(round, house)
    yield _shows("house-blackjack" if house.is_blackjack else "house-turns", house)
    if not all(hand.is_blackjack for hand in live) and house_takes_card(house.values, round.rules):
        while house_takes_card(house.values, round.rules):
            house = yield from _draw_to(round, house)
        yield _shows({BUST: "house-busts", FIVE_CARDS: "house-five-cards"}.get(strength(house), "house-stands"), house)
    return house


def _gamble_request(who: Seat, winnings: int, guesses: int) -> Choose:
    open_now = (Option(TAKE), Option(RED, winnings), Option(BLACK, winnings))
    return Choose(who, open_now, GambleView(winnings, guesses), question=tell("ask-gamble", who=who, amount=winnings))


def _gamble(round: Round, who: Seat, winnings: int) -> Play[None]:
    guesses = 0
    while guesses != round.rules["guesses"]:
        choice = yield from round.choose(partial(_gamble_request, who, winnings, guesses))
        if choice.name == "take":
            break
        yield round.stakes.add(who, winnings)
        card = yield from round.draw(who, round.rules["decks"])
        right = cards.colour(card) == choice.name
        yield from round.stakes.settle(who, winnings, 2 if right else 0, "guess-", card=card, colour=choice.name)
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
GAME = Game(
    "blackjack",
    "Blackjack",
    Kind.HOUSE,
    play,
    __name__,
    RULES,
    (HIT, STAND, DOUBLE, SPLIT, TAKE, RED, BLACK),
    gil_limits=(10_000, 200_000),
    main_coin_limits=(1, 500),
)
