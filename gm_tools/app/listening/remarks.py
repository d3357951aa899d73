"""Whether a move stands, given the rest of its line. The less plain it is, the more the rest must bear it out."""

from gm_tools.app.listening import figures, speech
from gm_tools.app.listening.situation import Situation
from gm_tools.app.listening.speech import UNKNOWN, UNKNOWN_PAST, Clause
from gm_tools.app.listening.utterances import Remark, Utterance

_LONGEST_ASIDE, _MOST_UNKNOWN_WORDS = 5, 10
# "Make it 5" and "going 50" are said of other things too.
_BETTING_VERBS = ("bet", "wager", "stak", "in for")


def let_stand(said: Utterance, at: Situation) -> bool:
    """True for a line that has nothing but moves."""
    if said.is_quoted or sum(remark.text.count(UNKNOWN) for remark in said.remarks) > _MOST_UNKNOWN_WORDS:
        return False
    return not said.remarks or any(_stands(move, said, at) for move in said.moves)


def hold_a_part(said: Utterance, at: Situation) -> bool:
    """Whether the remarks may have a part of the move, so that its clause alone would misstate it."""
    has_numbers = any(move.figure and (at.options or move.has("WAGER")) for move in said.moves)
    return any("{" in remark.text or (has_numbers and _has_amount(remark)) for remark in said.remarks)


def _stands(move: Clause, said: Utterance, at: Situation) -> bool:
    if any(_is_hedge(remark, move) or _names_another_move(remark, move, said, at) for remark in said.remarks):
        return False
    unread = [remark for remark in said.remarks if not _bears_out(remark, move, at)]
    # Without a comma, what follows may be the verb's object: "stand and deliver".
    if any(remark.runs_on for remark in unread):
        return False
    if not _is_explicit(move, at):
        return not unread
    if _is_resolved(move):
        return True
    is_whole = len(move.words) > 1 or "+" in move.words[0][1]
    # "Stay, Rex!" and "Bram, double down!" are orders.
    if any(remark.text == UNKNOWN and (remark.leads or not is_whole) for remark in unread):
        return not _may_be_an_order(move, at)
    if move.has("CHOICE") and (all(remark.leads for remark in unread) or is_whole):
        return all(remark.leads or _is_aside(remark, longest=_MOST_UNKNOWN_WORDS) for remark in unread)
    # "Fold, and I'll spare you" sets terms.
    return all(len(said.moves) == 1 and _is_aside(remark) and remark.words[0] != "and" for remark in unread)


def _may_be_an_order(move: Clause, at: Situation) -> bool:
    """A choice that needs a verb put before it is none: "Bram, liar!"."""
    if marks := move.texts("CHOICE"):
        action = at.phrase(marks[0]).action
        return not (move.has("WILL") or "you" in marks[0] or action.phrase.endswith(f" {action.name}"))
    return not (at.options and move.figure)


def _is_resolved(move: Clause) -> bool:
    """Whether it cannot be a report or an echo. "I bet 5" may be past, but "I'll bet 5" and "5 gold please" are not."""
    return move.has("PLEASE", "REQUEST") or move.texts("WILL") not in ([], ["i"], ["we"])


def _is_explicit(move: Clause, at: Situation) -> bool:
    """Whether its own words say that it is a move. "One more" and "50k" may be about anything."""
    if marks := move.texts("CHOICE"):
        is_of_the_game = speech.mentions(speech.unmarked(marks[0]).split(), "PLAYING") or len(move.figure) > 1
        return is_of_the_game or any(at.phrase(mark).is_named for mark in marks)
    if move.has("ROLL") or (at.options and len(move.figure) == 2 and figures.is_plural(move.figure[1])):
        return True
    is_money = move.has("SCALE", "COIN", "WAGER", "ALL_IN")
    if _is_resolved(move):
        return is_money or move.has("BET", "DO") or "bet" in "".join(move.texts("SAME"))
    return move.has("BET", "STAKED") and (is_money or " ".join(move.texts("BET")).startswith(_BETTING_VERBS))


def _is_hedge(remark: Remark, move: Clause) -> bool:
    """Whether it may take the move back, put it off, or make a story of it."""
    if remark.has("QUOTING", "SUPPOSING", "ELSEWHERE") or remark.words[-1] == "like":
        return True
    is_about_play = remark.has("HOPING", "PLAYING", "FEARING", "DARING", "FANCYING", "RATING") or "<" in remark.text
    if not _is_resolved(move) and (remark.has("PAST") or UNKNOWN_PAST in remark.words or _is_echo(remark, move)):
        return True
    if remark.has("OTHERS") and not is_about_play:
        return True
    if not remark.leads and (remark.is_question or remark.has("WAVERING")):
        return True
    # A question needs no mark. A negation with words of its own is a reason, and without them a retraction.
    is_asking = remark.begins("ASKING") and not (remark.is_question or remark.has("DARING"))
    return is_asking or (remark.has("NEGATION") and UNKNOWN not in remark.text and not is_about_play)


def _is_echo(remark: Remark, move: Clause) -> bool:
    """Whether it passes judgement on a figure that someone else may have said: "10 on red, bold"."""
    is_their_own = move.has("WILL") or (remark.leads and move.has("CHOICE", "BET"))
    return bool(move.figure) and remark.has("JUDGING") and not (is_their_own or remark.has("DARING"))


def _names_another_move(remark: Remark, move: Clause, said: Utterance, at: Situation) -> bool:
    """What is weighed before a resolve, or ruled out, is none: "split? no, double" and "I fold, can't call that"."""
    if remark.leads and (remark.is_question or _is_resolved(move)) and "{" not in remark.text:
        return False
    named = {word for word in remark.text.split() if word[0] in "<{"}
    wagers = {at.vocabulary.wagers[mark] for each in said.moves for mark in each.texts("WAGER")}
    if any(at.vocabulary.wagers[mark] not in wagers for mark in named if mark[0] == "{"):
        return True
    made = {at.phrase(mark).action.name for mark in move.texts("CHOICE")}
    choices = {at.phrase(mark).action.name for mark in named if mark[0] == "<"}
    if any(at.option(name) and (name in made) == remark.has("NEGATION") for name in choices):
        return True
    return bool(move.figure) and _has_amount(remark)


def _bears_out(remark: Remark, move: Clause, at: Situation) -> bool:
    """Whether it is what people say as they make such a move. Fear goes only with a safe one: "double, too risky"."""
    if remark.has("DARING"):
        return True
    if remark.has("NEGATION", "FEARING"):
        is_safe = any(at.phrase(mark).action.is_safe for mark in move.texts("CHOICE"))
        is_a_reason = remark.has("FEARING", "HOPING", "PLAYING") or (_is_explicit(move, at) and remark.has("RATING"))
        return is_safe and (is_a_reason or "<" in remark.text)
    if remark.has("OTHERS") and not (move.has("WAGER") or _is_explicit(move, at)):
        return False
    if move.has("WAGER") and (remark.has("FANCYING") or "{" in remark.text):
        return True
    if _is_explicit(move, at):
        return remark.has("HOPING", "PLAYING", "RATING") or (bool(move.figure) and "<" in remark.text)
    if move.has("CHOICE") and remark.has("PLAYING"):
        return True
    cheers_another = remark.begins("CHEERING") and remark.words[-1] == UNKNOWN and len(remark.words) <= 3
    return remark.has("HOPING") and not cheers_another


def _is_aside(remark: Remark, longest: int = _LONGEST_ASIDE) -> bool:
    """Short, with no amount or negation in it, and not a description."""
    is_telling = remark.begins("DESCRIBING") or remark.has("NEGATION", "FEARING") or _has_amount(remark)
    return len(remark.words) <= longest and not is_telling


def _has_amount(remark: Remark) -> bool:
    """Not "a small one" or "by the Twelve"."""
    return speech.has_number(remark.text.replace("#one", "").replace("the #twelve", ""))
