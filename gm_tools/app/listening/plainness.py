"""How plainly a clause's own words say that it is a move."""

from enum import IntEnum

from gm_tools.app.listening import figures, speech
from gm_tools.app.listening.situation import Situation
from gm_tools.app.listening.speech import Clause


class Plainness(IntEnum):
    # "50k", "one more": it may be about anything.
    SLIGHT = 0
    # "Call", "50k please": it is a move unless the line gives it another sense.
    LIKELY = 1
    # "Raise 5", "10 on red": it is a move, though it may be someone else's.
    PLAIN = 2
    # "I'll double": the speaker makes it.
    FIRM = 3


def plainness_of(move: Clause, at: Situation) -> Plainness:
    if _is_of_the_game(move, at):
        if is_resolved(move):
            return Plainness.FIRM
        return Plainness.PLAIN if move.figure and not may_be_past(move) else Plainness.LIKELY
    is_offered = move.has("CHOICE", "SAME", "SHARE") or move.is_money
    is_done = move.has("PUT", "DO", "STAKED") or (move.has("CHOICE") and "".join(move.texts("WANT")).endswith("me"))
    signs = (is_offered, move.is_their_own, is_done or move.is_decided)
    return Plainness.LIKELY if sum(signs) > 1 else Plainness.SLIGHT


def is_resolved(move: Clause) -> bool:
    """Whether it cannot be a report, an echo, an order or a mere wish."""
    return move.has("PLEASE", "REQUEST") or (move.has("WILL") and not may_be_past(move) and not is_a_wish(move))


def is_a_wish(move: Clause) -> bool:
    return speech.mentions(" ".join(move.texts("WILL")).split(), "WISHING")


def may_be_past(move: Clause) -> bool:
    verbs = (speech.unmarked(text).partition(" ")[0] for text in move.texts("BET", "PUT", "CHOICE"))
    return move.texts("WILL") in (["i"], ["we"]) and not speech.phrases_of("TIMELESS").isdisjoint(verbs)


def is_a_bid(move: Clause, at: Situation) -> bool:
    return bool(at.options) and len(move.figure) == 2 and (figures.is_plural(move.figure[1]) or move.has("SAY"))


def _is_of_the_game(move: Clause, at: Situation) -> bool:
    if marks := move.texts("CHOICE"):
        words = speech.unmarked(" ".join(marks)).split()
        is_named = any(at.phrase(mark).is_named for mark in marks)
        return is_named or bool(move.figure) or not speech.phrases_of("EVERYDAY").issuperset(words)
    is_same_bet = speech.mentions(" ".join(move.texts("SAME")).split(), "SAME_BET")
    return is_same_bet or move.has("ROLL", "BET", "WAGER", "SEE", "MORE") or is_a_bid(move, at)
