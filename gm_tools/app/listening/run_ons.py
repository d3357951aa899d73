"""Whether a move and a remark with no comma between them are one sentence, which makes the move no move."""

from gm_tools.app.listening import plainness, speech
from gm_tools.app.listening.situation import Situation
from gm_tools.app.listening.speech import NAME, UNKNOWN, Clause
from gm_tools.app.listening.utterances import Remark


def governs(remark: Remark, move: Clause) -> bool:
    """Whether the move is a part of the remark before it: "I doubt I'll hit"."""
    if remark.has("QUOTING", "CONDITION", "SUPPOSING") or remark.begins("ASKING", "WONDERING"):
        return True
    if remark.has("NEGATION") and remark.is_short:
        return True
    is_finished = remark.is_of_play or remark.words in ([NAME], [UNKNOWN])
    return not (is_finished or speech.has_number(remark.words[-1])) or (plainness.may_be_past(move) and remark.is_story)


def goes_on(remark: Remark, move: Clause, at: Situation) -> bool:
    """Whether the remark goes on with the move's own sentence: "stand and deliver", "I bet 5 I can outdrink you"."""
    first = remark.words[0]
    is_under_way = plainness.is_resolved(move) or any("ing" in text for text in move.texts("CHOICE", "BET"))
    if remark.begins("HOPING") and not remark.has_amount:
        return False
    if remark.words in ([UNKNOWN], [NAME]):
        # One more word may be a form of address, unless it can be the object, or the move its subject.
        last = move.words[-1][0]
        may_be_a_name = _is_complete(move, at) or last == "FILLER" or at.is_a_cry(move)
        may_be_any = _has_its_object(move) or last == "THANKS" or (_is_complete(move, at) and is_under_way)
        return not (may_be_any or (first == NAME and may_be_a_name))
    if remark.begins("MANNER"):
        return not (is_under_way or _is_complete(move, at))
    if remark.begins("PREPOSITION"):
        if move.has("CHOICE") and remark.words == ["to", NAME]:
            return False
        is_a_sentence = remark.has("BEING") or remark.is_story or NAME in remark.words or remark.words == ["to", "beat"]
        return is_a_sentence or not (_is_complete(move, at) or (is_under_way and move.has("BET")))
    if first == "and" and remark.has("OTHERS") and not remark.has("HOPING"):
        return True
    if _is_complete(move, at) or (_has_its_object(move) and not remark.begins("GOES_ON")):
        return False
    if not (remark.begins("BEGINS_A_REMARK") or first == "and"):
        return True
    if move.has("CHOICE"):
        return not (remark.begins("MYSELF") or remark.is_of_play or (first == "and" and remark.is_long))
    is_parted = move.words[-1][1] in ("and", "then") or first in ("and", "im", "lets", "says", "dont", "gotta")
    return not (is_parted or remark.has("HOPING"))


def _is_complete(move: Clause, at: Situation) -> bool:
    """Whether it has the figure, and the wager, that it needs."""
    if move.has("WAGER"):
        return move.has("ON", "BET", "PUT", "FOR", "COIN")
    return bool(move.figure) if move.has("CHOICE") else plainness.is_a_bid(move, at)


def _has_its_object(move: Clause) -> bool:
    """Unlike "call you", which a name may follow, and "hold"."""
    saying = speech.unmarked(" ".join(move.texts("CHOICE")[-1:])).split()
    return saying[-1:] in (["me"], ["down"]) or saying[-2:] == ["to", "you"] or speech.mentions(saying[:-1], "YOU")
