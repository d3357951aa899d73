"""The remarks beside which no move stands, however plain it is."""

from gm_tools.app.listening import plainness, speech
from gm_tools.app.listening.situation import Situation
from gm_tools.app.listening.speech import NAME, UNKNOWN, Clause
from gm_tools.app.listening.utterances import Remark, Utterance

_OF_PLAY = ("HOPING", "PLAYING", "RATING", "FEARING")


def is_hedge(remark: Remark, move: Clause, said: Utterance, at: Situation) -> bool:
    if _has_another_wager(remark, said, at):
        return True
    if remark.leads:
        return _governs(remark, move) if remark.runs_on else _supposes(remark)
    if remark.runs_on and _goes_on(remark, move, at):
        return True
    return (
        _puts_off(remark)
        or _takes_back(remark, move, at)
        or _asks_leave(remark)
        or _quotes(remark)
        or _has_another_choice(remark, move, at)
        or _has_another_figure(remark, move, at)
    )


def _has_another_wager(remark: Remark, said: Utterance, at: Situation) -> bool:
    """One that is only spoken of is none: "10 on red, blue let me down"."""
    backed = {at.vocabulary.wagers[mark] for move in said.moves for mark in move.texts("WAGER")}
    others = {at.vocabulary.wagers[mark] for mark in remark.marks("{")} - backed
    is_spoken_of = (
        remark.is_story or remark.has("NEGATION") or not (remark.is_short or remark.has_amount or remark.has("ADDING"))
    )
    return bool(others) and not (backed and (is_spoken_of or remark.ends("THEREFORE")))


# Before the move


def _supposes(remark: Remark) -> bool:
    """Whether the move is only thought of, quoted or listed: "if it's low, hit", "he said, hit me"."""
    if remark.ends("THEREFORE") or remark.is_question:
        return False
    is_conditional = remark.begins("CONDITION", "SUPPOSING") and not (remark.has("RESIGNED") and remark.words[3:])
    is_listing = remark.words[-1] == "or" or (remark.text.endswith(">") and remark.has("PAST", "SUPPOSING"))
    return is_conditional or is_listing or remark.ends("QUOTING")


def _governs(remark: Remark, move: Clause) -> bool:
    """Without a comma, the move may be a part of the remark: "I doubt I'll hit"."""
    if remark.has("QUOTING", "CONDITION", "SUPPOSING") or remark.begins("ASKING", "WONDERING"):
        return True
    if remark.has("NEGATION") and remark.is_short:
        return True
    is_finished = remark.has(*_OF_PLAY) or remark.words in ([NAME], [UNKNOWN])
    return not (is_finished or speech.has_number(remark.words[-1])) or (plainness.may_be_past(move) and remark.is_story)


# After the move


def _goes_on(remark: Remark, move: Clause, at: Situation) -> bool:
    """Whether it goes on with the move's own sentence: "stand and deliver", "I bet 5 I can outdrink you"."""
    first = remark.words[0]
    is_under_way = plainness.is_resolved(move) or any("ing" in text for text in move.texts("CHOICE", "BET"))
    if remark.begins("HOPING") and not remark.has_amount:
        return False
    if remark.words in ([UNKNOWN], [NAME]):
        # One more word may be a form of address, unless it can be the object, or the move its subject.
        is_closed = _has_its_object(move) or move.words[-1][0] in (
            ("FILLER", "THANKS") if first == NAME else ("THANKS",)
        )
        return not (is_closed or (_is_complete(move, at) and (is_under_way or first == NAME)))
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
        return not (remark.begins("MYSELF") or remark.has(*_OF_PLAY) or (first == "and" and len(remark.words) > 3))
    return not (remark.has("HOPING") or first in ("and", "im", "lets", "says"))


def _is_complete(move: Clause, at: Situation) -> bool:
    """Whether it has the figure, and the wager, that it needs."""
    if move.has("WAGER"):
        return move.has("ON", "BET", "PUT", "FOR", "COIN")
    return bool(move.figure) if move.has("CHOICE") else plainness.is_a_bid(move, at)


def _has_its_object(move: Clause) -> bool:
    """Unlike "call you", which a name may follow, and "hold"."""
    saying = speech.unmarked(" ".join(move.texts("CHOICE")[-1:])).split()
    return saying[-1:] in (["me"], ["down"]) or saying[-2:] == ["to", "you"] or speech.mentions(saying[:-1], "YOU")


def _puts_off(remark: Remark) -> bool:
    """As "if it's allowed" does, and "if I bust I bust" does not."""
    is_resigned = remark.has("RESIGNED") and (not remark.runs_on or remark.words[0] in ("and", "or"))
    return (remark.has if remark.runs_on else remark.begins)("CONDITION") and not is_resigned


def _takes_back(remark: Remark, move: Clause, at: Situation) -> bool:
    """A doubt or a negation with words of its own is a reason, and without them a retraction."""
    if remark.has("RETRACTING"):
        return True
    if remark.words[0] == "but" and (plainness.is_a_wish(move) or remark.words[1:2] in (["not"], ["no"])):
        return True
    if remark.has("HOPING") or remark.marks("<") or remark.has_amount:
        return False
    if remark.has("NEGATION") or (remark.has("DOUBTING") and remark.is_short):
        return not (UNKNOWN in remark.text or remark.has("YOU", "OTHERS", *_OF_PLAY) or remark.words[0] == "and")
    # Fear goes only with a safe move: "double, too risky".
    is_wary = remark.words == ["sorry"] or (remark.has("FEARING") and (remark.is_short or remark.words[0] == "too"))
    return is_wary and not at.is_safe(move)


def _asks_leave(remark: Remark) -> bool:
    """As "is that allowed" does, and "who needs a house?" does not."""
    return remark.begins("ASKING") or (remark.is_question and not (remark.begins("WONDERING") or remark.has("HOPING")))


def _quotes(remark: Remark) -> bool:
    is_attribution = remark.words[0] == "said" or (remark.begins("OTHERS") and remark.is_story and remark.is_short)
    return is_attribution or remark.ends("QUOTING") or remark.words[-2:] == ["told", "me"]


def _has_another_figure(remark: Remark, move: Clause, at: Situation) -> bool:
    """Not one that is hoped for: "swap the 1, come on 6"."""
    if at.takes_faces and remark.has("EXCEPTING"):
        return True
    return bool(move.figure or at.takes_faces) and remark.has_amount and not remark.has("HOPING")


def _has_another_choice(remark: Remark, move: Clause, at: Situation) -> bool:
    """What is ruled out or another's is none: "I fold, can't call that" and "fold, nice raise"."""
    made = {at.phrase(mark).action.name for mark in move.texts("CHOICE")}
    phrases = map(at.phrase, remark.marks("<"))
    named = {phrase.action.name for phrase in phrases if phrase.is_named or len(remark.text.split()) < 3}
    is_against = any(at.option(name) and (name in made) == remark.has("NEGATION") for name in named)
    return is_against and not remark.has("YOU", "OTHERS", "JUDGING")
