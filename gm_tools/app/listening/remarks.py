"""Whether a move stands, given the rest of its line. The less plain the move is, the more that rest matters."""

from collections.abc import Iterable

from gm_tools.app.listening import figures, plainness, speech
from gm_tools.app.listening.hedges import is_hedge
from gm_tools.app.listening.plainness import Plainness, plainness_of
from gm_tools.app.listening.situation import Situation
from gm_tools.app.listening.speech import NAME, UNKNOWN, Clause
from gm_tools.app.listening.utterances import Remark, Utterance

_MOST_UNKNOWN_WORDS = 12


def let_stand(moves: Iterable[Clause], said: Utterance, at: Situation) -> bool:
    """True for a line that has nothing but moves."""
    if said.is_quoted or sum(remark.text.count(UNKNOWN) for remark in said.remarks) > _MOST_UNKNOWN_WORDS:
        return False
    return not said.remarks or any(_stands(move, said, at) for move in moves)


def hold_a_part(said: Utterance, at: Situation) -> bool:
    """Whether the remarks may have a part of the move, so that its clause alone would misstate it."""
    has_numbers = any(move.figure and (at.options or move.has("WAGER")) for move in said.moves)
    return any(remark.marks("{") or (has_numbers and remark.has_amount) for remark in said.remarks)


def _stands(move: Clause, said: Utterance, at: Situation) -> bool:
    """Each step down in plainness has one more test to pass."""
    plain, remarks = plainness_of(move, at), said.remarks
    if any(is_hedge(remark, move, said, at) for remark in remarks):
        return False
    if plain < Plainness.FIRM and any(_makes_it_anothers(remark, move, at) for remark in remarks):
        return False
    if plain < Plainness.PLAIN and any(_gives_another_sense(remark, move, at) for remark in remarks):
        return False
    if plain < Plainness.LIKELY:
        return not any(_changes_the_subject(remark, move, at) for remark in remarks) and any(
            _bears_out(remark, move, at) for remark in remarks
        )
    return True


def _makes_it_anothers(remark: Remark, move: Clause, at: Situation) -> bool:
    """Whether the move is an order, a report, or an echo of a figure that is being judged: "10 on red, bold"."""
    if move.is_their_own and not plainness.may_be_past(move):
        return False
    if _is_order(remark, move, at):
        return True
    if remark.leads and (move.has("CHOICE", "BET", "ON") or plainness.is_a_bid(move, at)):
        return False
    is_report = remark.is_story and (
        remark.words[0] == "and"
        or plainness.may_be_past(move)
        or remark.words[0] in ("that", "thats")
        or remark.words[-2:-1] == ["that"]
    )
    is_judged = remark.has("JUDGING") and not (
        remark.has("HOPING") or "me" in remark.words or remark.words[0] in ("im", "and", "because")
    )
    return is_report or (is_judged and bool(move.figure) and not move.has("WILL"))


def _is_order(remark: Remark, move: Clause, at: Situation) -> bool:
    """As in "Bram, double down!" and "stay, Rex!". Nobody orders "hit me", "liar" or "calling"."""
    words = remark.words
    is_called = words == [NAME] or (words[-1] == NAME and remark.begins("CHEERING"))
    is_advised = remark.leads and words[0] == NAME and speech.mentions(words[1:2], "YOU") and not at.is_safe(move)
    if not (is_called or is_advised) or move.has("WILL") or plainness.is_a_bid(move, at):
        return False
    for mark in move.texts("CHOICE")[:1]:
        action, saying = at.phrase(mark).action, speech.unmarked(mark).split()
        is_no_verb = action.phrase.endswith(f" {action.name}") or saying[0].endswith("ing")
        return not (is_no_verb or speech.mentions(saying, "MYSELF", "YOU") or (move.figure and not remark.leads))
    return True


def _gives_another_sense(remark: Remark, move: Clause, at: Situation) -> bool:
    """As in "call, it's my boss", "hit, miss, crit" and "fold, and I'll spare you"."""
    if remark.has("HOPING") or (move.has("CHOICE") and remark.has("PLAYING")):
        return False
    if remark.leads:
        return remark.has("ELSEWHERE") and (remark.is_short or not move.has("CHOICE")) and not remark.ends("THEREFORE")
    if remark.has("ELSEWHERE") or (remark.is_question and move.has("CHOICE") and not remark.has("MYSELF")):
        return True
    is_list = set(remark.words) - {"and"} == {UNKNOWN} and len(remark.words) != 2
    is_described = remark.begins("DESCRIBING") and not remark.has("RATING", "FEARING")
    return (
        len(move.words) == 1 and move.has("CHOICE") and (is_list or is_described or remark.text.startswith("and ill"))
    )


def _changes_the_subject(remark: Remark, move: Clause, at: Situation) -> bool:
    """Whether a slight move may belong to a story, to an answer or to another figure: "lost again, 50k"."""
    if remark.leads and remark.ends("THEREFORE"):
        is_a_sum = remark.has_amount and not (remark.has("HOPING") or "last" in remark.words)
        return bool(move.figure) and (is_a_sum or remark.has("ELSEWHERE"))
    if remark.leads and remark.has_amount and (move.figure or at.takes_faces):
        return True
    if remark.leads and move.has("CHOICE") and not at.is_safe(move):
        return remark.has("ELSEWHERE")
    if remark.has("HOPING") and not remark.has("OTHERS"):
        return False
    is_denied = remark.has("NEGATION") and not (
        move.has("CHOICE") or remark.begins("NEGATION") or remark.words[0] == "and"
    )
    is_answer = remark.leads and remark.is_question and not remark.has_amount
    return is_denied or is_answer or remark.is_story or remark.has("OTHERS")


def _bears_out(remark: Remark, move: Clause, at: Situation) -> bool:
    """Whether it is what people say as they make such a move."""
    if remark.has("HOPING"):
        return move.figure != ["#one"]
    if remark.leads and remark.ends("THEREFORE"):
        return not move.is_bare
    if move.has("CHOICE"):
        if at.is_safe(move):
            return remark.has("PLAYING", "FEARING") or remark.has_amount
        return remark.leads or remark.has("PLAYING")
    if not (move.is_money or (move.has("SHARE", "WHOLE", "PUT") and not move.is_bare)) or remark.begins(
        "DESCRIBING", "YOU"
    ):
        return False
    is_of_play = remark.has("RATING", "PLAYING")
    if at.may_echo(figures.amount(move.figure) or ""):
        return is_of_play and remark.has("MYSELF")
    is_a_sentence = len(remark.words) > 3
    is_their_own = remark.has("MYSELF") or remark.begins("BEGINS_A_REMARK")
    return (is_their_own and (is_a_sentence or not remark.leads or remark.words[0] == "lets")) or (
        is_of_play and (is_a_sentence or "ing" in remark.words[0])
    )
