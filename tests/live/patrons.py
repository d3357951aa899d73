"""Scripted patrons for any live table, and an onlooker who works out the money for himself.

They know only what a person would: the public lines, in the terse theme, and their own secrets.
"""

import re
from collections import Counter
from itertools import cycle
from typing import NamedTuple

NAMES = ("Mira", "Bram", "Cyra", "Dunstan", "Elke", "Fenn", "Gorm")
HOUSE = "The House"
_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PLURALS = ("", "ones", "twos", "threes", "fours", "fives", "sixes")
_SAYINGS = {
    "bet": ("{0} pls", "bet {0}", "{0} gp please", "I'll bet {0}"),
    "hit": ("hit me!", "HIT", "hit pls"),
    "stand": ("I'll stay", "stand ty", "stay"),
    "double": ("dd", "double down"),
    "take": ("take", "I'll take it"),
    "roll": ("!dice {0}", "roll", "!roll"),
    "bid": ("{count} {1}s", "bid {0} {1}", "{count} {faces}"),
    "liar": ("liar!", "LIAR", "liar"),
}
_WHO = rf"({HOUSE}|{'|'.join(NAMES)})"
_CARDS = r"((?:\w+[♠♥♦♣] ?)+)"
_BID = r"(a single|\d+) (one|two|three|four|five|six)"


class Move(NamedTuple):
    """`said` is how a person might put it, and `tidy` is the command."""

    verb: str
    numbers: tuple[int, ...]
    said: str

    @property
    def tidy(self):
        return " ".join((self.verb, *map(str, self.numbers if self.verb != "roll" else ())))


def unmarked(text):
    """Without IRC's or Discord's markup, and with a die as a bare number."""
    return re.sub(r"[\x02*`\\\[\]\u200b]", "", text)


def _points(cards):
    values = [{"A": 1, "J": 10, "Q": 10, "K": 10}.get(card[:-1]) or int(card[:-1]) for card in cards.split()]
    return sum(values) + (10 if 1 in values and sum(values) <= 11 else 0)


def _bid(count, face):
    return 1 if count == "a single" else int(count), _WORDS.index(face)


class Patron:
    """Give each new public line to `hear` and each private one to `learn`, then ask for a `move`."""

    def __init__(self, name):
        self.name = name
        self.cups = {}
        self._cards = self._asked = ""
        self._hand = self._dice_in_play = 0
        turn = NAMES.index(name)
        self._sayings = {verb: cycle((ways * 7)[turn : turn + len(ways)]) for verb, ways in _SAYINGS.items()}

    def bet(self, amount):
        return self._move("bet", amount)

    def hear(self, text):
        text = unmarked(text)
        for cards in re.findall(rf"{self.name} (?:draws \S+, )?{_CARDS}=", text):
            self._cards = cards
        for hand, dice in re.findall(r"Hand (\d+): (\d+) dice", text):
            self._hand, self._dice_in_play = int(hand), int(dice)
        for who, asked in re.findall(rf"{_WHO}, ((?:hit|take|type|bid)\b[^.?\n]*)", text):
            self._asked = asked if who == self.name else ""

    def learn(self, text):
        for hand, dice in re.findall(rf"{self.name}, your secret dice for hand (\d+) are ([\d ]+)", unmarked(text)):
            self.cups[int(hand)] = [*map(int, dice.split())]

    def move(self):
        """None unless it is this patron's turn, and they have seen their dice. A question is answered once."""
        if not self._asked or (self._asked.startswith("bid") and self._hand not in self.cups):
            return None
        asked, self._asked = self._asked, ""
        if asked.startswith("hit"):
            points = _points(self._cards)
            return self._move("double" if "double" in asked and points < 12 else "hit" if points < 17 else "stand")
        if asked.startswith("type"):
            die = re.match(r"type \S+ (?:1d)?(\d+)", asked)
            return self._move("roll", int(die[1])) if die else Move("roll", (), "roll")
        return self._move("take") if asked.startswith("take") else self._bluff(asked)

    def _bluff(self, asked):
        cup = self.cups[self._hand]
        face = max(range(2, 7), key=cup.count)
        count = self._dice_in_play // 4
        if last := re.search(_BID, asked):
            count = _bid(*last.groups())[0] + 1
            if count > cup.count(face) + cup.count(1) + (self._dice_in_play - len(cup)) // 4:
                return self._move("liar")
        return self._move("bid", count, face)

    def _move(self, verb, *numbers):
        words = {}
        if verb == "bid":
            words = {"count": dict(enumerate(_WORDS)).get(numbers[0], numbers[0]), "faces": _PLURALS[numbers[1]]}
        return Move(verb, numbers, next(self._sayings[verb]).format(*numbers, **words))


def winnings(public):
    """What each patron has won in gp, by the rules, from the stakes, cards and dice in all that was said.

    It never reads a payout or a verdict. Every round in it must be over, and have nobody splitting or gambling.
    """
    net = Counter()
    _, *pieces = re.split(r"(Blackjack|Deathroll|Liar's Dice): ", unmarked(" ".join(public)))
    for title, told in zip(pieces[::2], pieces[1::2], strict=True):
        bets = told.partition(".")[0]
        ante = re.search(r"(\d+) gp each", bets)
        stakes = {who: int(ante[1] if ante else stake) for who, stake in re.findall(rf"{_WHO} ?(\d*)", bets)}
        net.update({"Blackjack": _blackjack, "Deathroll": _deathroll, "Liar's Dice": _liars_dice}[title](stakes, told))
    return {name: net[name] for name in NAMES}


def _blackjack(stakes, told):
    hands = dict(re.findall(rf"{_WHO} (?:draws \S+, |draws to )?{_CARDS}(?:=|, Blackjack|, Five)", told))
    stakes |= {who: 2 * stakes[who] for who in re.findall(rf"{_WHO} doubles", told)}

    def rank(cards):
        points, count = _points(cards), len(cards.split())
        return 0 if points > 21 else 23 if (points, count) == (21, 2) else 22 if count == 5 else points

    def won(stake, mine, house):
        if mine == 0 or mine < house:
            return -stake
        return 0 if mine == house else {23: stake * 3 / 2, 22: stake * 2}.get(mine, stake)

    return {who: won(stake, rank(hands[who]), rank(hands[HOUSE])) for who, stake in stakes.items()}


def _deathroll(stakes, told):
    stakes[HOUSE] = sum(stakes.values()) // len(stakes)
    return _pot(stakes, re.findall(rf"{_WHO} 1 on \d", told))


def _liars_dice(stakes, told):
    losers = []
    for hand in re.split(r"Hand \d+: ", told)[1:]:
        bidder, *bid = re.findall(rf"{_WHO} bids {_BID}", hand)[-1]
        count, face = _bid(*bid)
        dice = [int(die) for cup in shown_cups(hand).values() for die in cup]
        caller = re.search(rf"{_WHO} calls liar", hand)[1]
        losers.append(caller if dice.count(face) + dice.count(1) >= count else bidder)
    return _pot(stakes, losers)


def _pot(stakes, losers):
    (winner,) = stakes.keys() - losers
    return {who: (sum(stakes.values()) if who == winner else 0) - stake for who, stake in stakes.items()}


def shown_cups(told):
    return {who: [*map(int, dice.split())] for who, dice in re.findall(rf"{_WHO} ((?:\d ?){{5}})\.", told)}


def check_secrets(public, patrons):
    """In one round of Liar's Dice, no cup was public before the call, and each was what its owner had been told."""
    told = unmarked(" ".join(public))
    assert "your secret" not in told
    _, *pieces = re.split(r"Hand (\d+): ", told)
    assert pieces
    for number, hand in zip(map(int, pieces[::2]), pieces[1::2], strict=True):
        before, _, after = hand.partition("calls liar")
        assert not re.search(r"\d \d \d", before)
        assert shown_cups(after) == {each.name: each.cups[number] for each in patrons if number in each.cups}
