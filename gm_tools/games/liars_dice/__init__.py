"""Liar's Dice: ever higher bids on everyone's secret dice, until somebody calls the last one a lie."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from gm_tools.engine.actions import Action, Numbers, Option, phrases
from gm_tools.engine.game import Game, Kind, Stage
from gm_tools.engine.house_rules import Count, Word
from gm_tools.engine.requests import Choose, Event, Faces, Play, Seat, Term, tell
from gm_tools.engine.round import Interrupted, Round

DIE, WILD = 6, 1

BID = Action(
    "bid",
    "claims that at least so many of all the dice show that face: bid 3 4, or bid three 4s",
    numbers=("count", "face"),
    limits=(
        "A bid needs a higher count than the last, or the same count and a higher face. "
        "It cannot count more dice than there are, nor name 1s while they are wild."
    ),
    sayings=phrases("raise, up it, claim, my bid is, up that"),
)
LIAR = Action(
    "liar",
    "calls the last bid a lie, and has all the dice shown",
    phrase="call liar",
    is_safe=True,
    sayings=phrases(
        "call liar, you liar, you're such a liar, you're a liar, liar liar pants on fire, lies, that's a lie, you're "
        "lying, you lie, bluff, you're bluffing, call, call it, call you, call bluff, call your bluff, call the "
        "bluff, call that bluff, bullshit, bs, call bullshit, call bs, that's bs, that's bullshit, call that, "
        "challenge, challenge that, dudo, doubt, doubt it, doubt that, don't believe you, don't believe it, that's a "
        "bluff, bull, call his bluff, call her bluff, call you a liar, name you a liar, he's lying, she's lying, he's "
        "bluffing, she's bluffing, don't buy it, not buying it, that's cap, call cap, call him, call you out, cups "
        "up, lift the cups, lift your cup, don't believe, dirty liar, you dirty liar, filthy liar, you filthy liar, "
        "lier, challenge that bid, challenge the bid, call that bid, name thee liar, name thee a liar"
    ),
    gestures=phrases("no way, no chance, impossible"),
)


class Hand(Struct, frozen=True):
    """One hand. `counts` is how many dice each seat has, and `cups` their faces, once they are rolled.

    `bid` is the last bid, as a count and a face, and `bidder` the seat that made it.
    """

    number: int
    opener: Seat
    counts: tuple[tuple[Seat, int], ...]
    cups: tuple[tuple[Seat, Faces], ...] = ()
    bid: Numbers = ()
    bidder: Seat = 0


@lru_cache(maxsize=1024)
def bids_above(bid: Numbers, dice: int, is_wild: bool) -> tuple[Numbers, ...]:
    if bid:
        bids = bids_above((), dice, is_wild)
        return bids[bids.index(bid) + 1 :]
    faces = range(WILD + 1 if is_wild else 1, DIE + 1)
    return tuple((count, face) for count in range(1, dice + 1) for face in faces)


def play(round: Round) -> Play[list[Seat] | Stage]:
    """Plays one stage, which is the roll that begins a hand, or one player's turn."""
    hand = round.state or Hand(1, round.still_in[0], tuple((who, round.rules["dice"]) for who in round.still_in))
    try:
        return (yield from (_turn if hand.cups else _shake)(round, hand))
    except Interrupted:
        yield tell("afresh")
        return _next_hand(round, hand, hand.opener, dict(hand.counts))


def _shake(round: Round, hand: Hand) -> Play[Stage]:
    counts = dict(hand.counts)
    cups = yield from round.roll_together(lambda who: (DIE,) * counts[who], secret=True)
    for who in round.order:
        if who not in cups:
            round.board.pop(who, None)
    round.middle = tell("no-bid", count=sum(counts.values()))
    yield tell("shake", number=hand.number, count=sum(counts.values()))
    for who, faces in cups.items():
        yield Event("your-dice", {"who": who, "number": hand.number, "secret": tuple(sorted(faces))}, who)
    return Stage(replace(hand, cups=tuple(cups.items())))


def _turn(round: Round, hand: Hand) -> Play[list[Seat] | Stage]:
    who = round.next_after(hand.bidder) if hand.bid else hand.opener
    dice = sum(count for _, count in hand.counts)
    bids = bids_above(hand.bid, dice, round.rules["wild"] == "on")
    options = [Option(BID, numbers=bids)] if bids else []
    if hand.bid:
        options.append(Option(LIAR))
    question = tell("ask-answer", who=who, bid=_spoken(*hand.bid)) if hand.bid else tell("ask-opening", who=who)
    choice = yield from round.choose(lambda: Choose(who, tuple(options), question=question))
    if choice.name == LIAR.name:
        return (yield from _challenge(round, hand, who))
    spoken = _spoken(*choice.numbers)
    round.middle = tell("last-bid", who=who, bid=spoken, count=dice)
    yield tell("bids" if hand.bid else "opens", who=who, bid=spoken)
    return Stage(replace(hand, bid=choice.numbers, bidder=who))


def _challenge(round: Round, hand: Hand, caller: Seat) -> Play[list[Seat] | Stage]:
    count, face = hand.bid
    yield tell("calls-liar", who=caller, players=(hand.bidder,), bid=_spoken(count, face))
    found = wilds = 0
    for who, faces in hand.cups:
        round.reveal(who)
        yield tell("shows", who=who, dice=tuple(sorted(faces)))
        found += faces.count(face)
        wilds += faces.count(WILD) if round.rules["wild"] == "on" else 0
    found += wilds
    yield tell("tally-wild" if wilds else "tally", found=_spoken(found, face), wilds=wilds)
    loser = caller if found >= count else hand.bidder
    yield tell("lie" if found < count else "spot-on" if found == count else "truth", who=hand.bidder)
    counts = dict(hand.counts)
    counts[loser] = counts[loser] - 1 if round.rules["lose"] == "1" else 0
    if counts[loser]:
        yield tell("loses-die", who=loser, count=counts[loser])
    else:
        round.drop(loser)
        yield tell("knocked-out", who=loser)
    round.middle = None
    return _next_hand(round, hand, loser, counts) if len(round.still_in) > 1 else round.still_in


def _next_hand(round: Round, last: Hand, opener: Seat, counts: dict[Seat, int]) -> Stage:
    left = {who: counts[who] for who in round.still_in}
    opener = opener if opener in left else round.next_after(opener)
    return Stage(Hand(last.number + 1, opener, tuple(left.items())), standing=left)


def _spoken(count: int, face: int) -> Term:
    how_many = {0: "no", 1: "one"}.get(count, "many")
    return Term(f"{how_many}-{face}", count)


RULES = {"dice": Count("5", 1, 10), "wild": Word("on", ("on", "off")), "lose": Word("all", ("all", "1"))}
GAME = Game("liars-dice", "Liar's Dice", Kind.POT, play, __name__, RULES, (BID, LIAR), restarts=True)
