"""The remarks beside which no move stands, however plain it is."""

from gm_tools.app.listening import plainness, speech
from gm_tools.app.listening.run_ons import goes_on, governs
from gm_tools.app.listening.situation import Situation
from gm_tools.app.listening.speech import UNKNOWN, Clause
from gm_tools.app.listening.utterances import Remark, Utterance


def is_hedge(remark: Remark, move: Clause, said: Utterance, at: Situation) -> bool:
    if _has_another_wager(remark, said, at):
        return True
    if remark.leads:
        return _makes_a_choice(remark, move, at) or (governs(remark, move) if remark.runs_on else _supposes(remark))
    if remark.runs_on and goes_on(remark, move, at):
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
    is_over = remark.has("PAST") or remark.ends("THEREFORE")
    is_spoken_of = remark.is_story or remark.has("NEGATION") or not (remark.is_short or remark.has("ADDING"))
    return bool(others) and not (backed and (is_over or (is_spoken_of and not remark.has_amount)))


# Before the move


def _makes_a_choice(remark: Remark, move: Clause, at: Situation) -> bool:
    """Another one, of which the move may be only a part: "double down like a boss, hit me"."""
    first = next((word for word in remark.text.split() if word not in speech.phrases_of("MYSELF")), "")
    is_weighed = remark.is_question or remark.has("NEGATION", "BEING", "CONDITION", "THEREFORE")
    return first.startswith("<") and not is_weighed and _has_another_choice(Remark(first, leads=True), move, at)


def _supposes(remark: Remark) -> bool:
    """Whether the move is only thought of, quoted or listed: "if it's low, hit", "he said, hit me"."""
    if remark.ends("THEREFORE") or remark.is_question:
        return False
    is_conditional = remark.begins("CONDITION", "SUPPOSING") and not (remark.has("RESIGNED") and remark.words[3:])
    is_listing = remark.words[-1] == "or" or (remark.text.endswith(">") and remark.has("PAST", "SUPPOSING"))
    return is_conditional or is_listing or remark.ends("QUOTING")


# After the move


def _puts_off(remark: Remark) -> bool:
    """As "if it's allowed" does, and "if I bust I bust" does not."""
    is_resigned = remark.has("RESIGNED") and (not remark.runs_on or remark.words[0] in ("and", "or"))
    return (remark.has if remark.runs_on else remark.begins)("CONDITION") and not is_resigned


def _takes_back(remark: Remark, move: Clause, at: Situation) -> bool:
    """A doubt or a negation with words of its own is a reason, and without them a retraction."""
    if remark.has_outside("RETRACTING", "HOPING"):
        return True
    if remark.words[0] == "but" and (plainness.is_a_wish(move) or remark.words[1:2] in (["not"], ["no"])):
        return True
    if remark.has("HOPING") or remark.marks("<") or remark.has_amount:
        return False
    if remark.has("NEGATION") or (remark.has("DOUBTING") and remark.is_short):
        is_declining = at.is_safe(move) and not remark.is_short and any(word.endswith("ing") for word in remark.words)
        has_own_words = UNKNOWN in remark.text or is_declining
        return not (has_own_words or remark.has("YOU", "OTHERS") or remark.is_of_play or remark.words[0] == "and")
    # Fear goes only with a safe move: "double, too risky".
    is_wary = remark.words == ["sorry"] or (remark.has("FEARING") and (remark.is_short or remark.words[0] == "too"))
    return is_wary and not at.is_safe(move)


def _asks_leave(remark: Remark) -> bool:
    """As "is that allowed" does, and "who needs a house?" does not."""
    asks = remark.begins("ASKING") or (remark.is_question and not remark.begins("WONDERING"))
    return asks and not remark.has("HOPING")


def _quotes(remark: Remark) -> bool:
    is_speaking = speech.mentions(remark.words[1:2], "QUOTING") or (remark.is_story and remark.is_short)
    is_attribution = remark.words[0] == "said" or (remark.begins("OTHERS") and is_speaking)
    return is_attribution or remark.ends("QUOTING") or remark.words[-2:] == ["told", "me"]


def _has_another_figure(remark: Remark, move: Clause, at: Situation) -> bool:
    """Not one that is hoped for, as in "swap the 1, come on 6", nor an amount that is past."""
    if at.takes_faces and remark.has("EXCEPTING"):
        return True
    is_past = remark.has("PAST") and not at.options and move.has("BET", "PUT")
    return bool(move.figure or at.takes_faces) and remark.has_amount and not (remark.has("HOPING") or is_past)


def _has_another_choice(remark: Remark, move: Clause, at: Situation) -> bool:
    """What is ruled out or another's is none: "I fold, can't call that" and "fold, nice raise"."""
    made = {at.phrase(mark).action.name for mark in move.texts("CHOICE")}
    phrases = map(at.phrase, remark.marks("<"))
    named = {phrase.action.name for phrase in phrases if phrase.is_named or len(remark.text.split()) < 3}
    is_against = any(at.option(name) and (name in made) == remark.has("NEGATION") for name in named)
    return is_against and not remark.has("YOU", "OTHERS", "JUDGING")
