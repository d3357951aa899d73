"""Whether a move stands, given the rest of its line. The less plain the move is, the more that rest matters."""

from collections.abc import Callable, Iterable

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
    plain = plainness_of(move, at)

    def any_remark(test: Callable[[Remark, Clause, Situation], bool]) -> bool:
        return any(test(remark, move, at) for remark in said.remarks)

    if any(is_hedge(remark, move, said, at) for remark in said.remarks):
        return False
    if plain < Plainness.FIRM and any_remark(_makes_it_anothers):
        return False
    if plain < Plainness.PLAIN and any_remark(_gives_another_sense):
        return False
    return plain > Plainness.SLIGHT or (any_remark(_bears_out) and not any_remark(_changes_the_subject))


def _makes_it_anothers(remark: Remark, move: Clause, at: Situation) -> bool:
    """Whether the move is an order, a report, or an echo of what another has said."""
    if move.is_their_own and not plainness.may_be_past(move):
        return False
    has_last_word = remark.leads and (move.has("CHOICE", "BET", "ON", "SAME") or plainness.is_a_bid(move, at))
    return _is_order(remark, move, at) or (not has_last_word and (_is_report(remark, move) or _is_echo(remark, move)))


def _is_report(remark: Remark, move: Clause) -> bool:
    """As in "I bet 50, he robbed me", "20 on low and it lost" and "three 4s, that was last round"."""
    points_at_it = remark.words[0] in ("and", "that", "thats") or "that" in remark.words[-2:]
    return remark.is_story and (points_at_it or plainness.may_be_past(move))


def _is_echo(remark: Remark, move: Clause) -> bool:
    """As in "10 on red, bold", but not "10 on red, call me crazy"."""
    is_of_themselves = remark.has("HOPING") or "me" in remark.words or remark.words[0] in ("im", "and", "because")
    return bool(move.figure) and remark.has("JUDGING") and not (is_of_themselves or move.has("WILL"))


def _is_order(remark: Remark, move: Clause, at: Situation) -> bool:
    """As in "Bram, double down!" and "stay, Rex!". Nobody orders "hit me", "liar" or "calling"."""
    words = remark.words
    is_called = words == [NAME] or (words[-1] == NAME and remark.begins("CHEERING"))
    is_advised = remark.leads and words[0] == NAME and speech.mentions(words[1:2], "YOU") and not at.is_safe(move)
    if not (is_called or is_advised) or move.has("WILL") or plainness.is_a_bid(move, at):
        return False
    for mark in move.texts("CHOICE")[:1]:
        saying = speech.unmarked(mark).split()
        is_no_verb = at.is_a_cry(move) or saying[0].endswith("ing")
        return not (is_no_verb or speech.mentions(saying, "MYSELF", "YOU") or (move.figure and not remark.leads))
    return True


def _gives_another_sense(remark: Remark, move: Clause, at: Situation) -> bool:
    """As in "call, it's my boss", "hit, miss, crit" and "fold, and I'll spare you"."""
    if remark.has("HOPING") or (move.has("CHOICE") and remark.has("PLAYING")):
        return False
    if _is_elsewhere(remark, move, at):
        return not remark.leads or ((remark.is_short or not move.has("CHOICE")) and not remark.ends("THEREFORE"))
    if remark.leads:
        return False
    if remark.is_question and move.has("CHOICE") and not remark.has("MYSELF", "YOU"):
        return True
    is_list = remark.words[0] == UNKNOWN and remark.words[1:2] in ([], ["and"]) and "+" not in move.words[0][1]
    is_described = remark.points_back or (remark.begins("DESCRIBING") and _may_interrupt(move))
    is_described = is_described and not remark.has("RATING", "FEARING")
    sets_terms = remark.text.startswith("and ill")
    return len(move.words) == 1 and move.has("CHOICE") and (is_list or is_described or sets_terms)


def _is_elsewhere(remark: Remark, move: Clause, at: Situation) -> bool:
    """Whether the move's words fit another matter that the remark is about: "call, phone", but not "fold, phone"."""
    marks = move.texts("CHOICE")
    if not any(at.phrase(mark).is_named for mark in marks):
        return remark.has("ELSEWHERE") or (remark.has("AWAY") and not move.is_money)
    if _may_interrupt(move):
        return remark.has("ELSEWHERE", "AWAY")
    return remark.has("ELSEWHERE") and not at.is_safe(move)


def _may_interrupt(move: Clause) -> bool:
    return speech.mentions(speech.unmarked(" ".join(move.texts("CHOICE"))).split(), "INTERRUPTING")


def _changes_the_subject(remark: Remark, move: Clause, at: Situation) -> bool:
    """Whether a slight move may belong to a story, to an answer or to another figure: "lost again, 50k"."""
    if remark.leads and remark.ends("THEREFORE"):
        is_a_sum = remark.has_amount and not (remark.has("HOPING") or "last" in remark.words)
        return bool(move.figure) and (is_a_sum or _is_elsewhere(remark, move, at))
    if remark.leads and remark.has_amount and (move.figure or at.takes_faces):
        return True
    if remark.leads and move.has("CHOICE") and not at.is_safe(move):
        return _is_elsewhere(remark, move, at)
    if remark.has("HOPING") and not remark.has("OTHERS"):
        return False
    is_denied = remark.has("NEGATION") and remark.leads and not move.has("CHOICE")
    is_answer = remark.leads and remark.is_question and not remark.has_amount
    return is_denied or is_answer or remark.is_story or remark.has("OTHERS")


def _bears_out(remark: Remark, move: Clause, at: Situation) -> bool:
    """Whether it is what people say as they make such a move."""
    if remark.has("HOPING"):
        return move.figure != ["#one"]
    if remark.is_oath and move.is_money:
        return True
    if remark.leads and remark.ends("THEREFORE"):
        return not move.is_bare
    if not move.has("CHOICE"):
        return bool(move.figure) and _goes_with_a_stake(remark, move, at)
    # "I'm good" may answer anything, so a safe choice needs a reason.
    return remark.has("PLAYING") or (remark.has("FEARING") or remark.has_amount if at.is_safe(move) else remark.leads)


def _goes_with_a_stake(remark: Remark, move: Clause, at: Situation) -> bool:
    """A sentence does, unless it is about the amount. A few words with no verb may well be: "100k, big win"."""
    if _is_about_the_amount(remark):
        return False
    if at.may_echo(figures.amount(move.figure) or ""):
        return remark.is_of_the_game and remark.has("MYSELF") and _is_a_stake(move)
    if move.has("GIVE"):
        # It may be a gift.
        return remark.is_of_the_game
    if not _is_a_stake(move):
        return move.is_decided and not remark.leads and remark.has("PLAYING")
    if remark.leads:
        return _leads_up_to_a_stake(remark)
    is_a_reason = remark.is_sentence or (remark.is_of_the_game and remark.is_long)
    return is_a_reason or (move.has("ALL_IN") and not remark.is_short)


def _is_a_stake(move: Clause) -> bool:
    return move.is_money or (move.has("SHARE", "WHOLE", "PUT", "STAKED") and not move.is_bare)


def _is_about_the_amount(remark: Remark) -> bool:
    """Or about whose it is: "a fortune", "I think that's the max", "you're rich"."""
    is_judged = remark.has("JUDGING") and remark.words[:2] != ["be", "nice"]
    has_that = not (remark.leads or remark.is_of_the_game or {"that", "thats"}.isdisjoint(remark.words))
    return is_judged or has_that or remark.points_back or remark.begins("YOU") or NAME in remark.words


def _leads_up_to_a_stake(remark: Remark) -> bool:
    """A few words in front may be a heading, as in "my balance, 800k"."""
    is_of_the_game = remark.is_of_the_game and not remark.begins("DESCRIBING")
    if remark.is_long:
        return is_of_the_game or remark.has("MYSELF") or remark.begins("BEGINS_A_REMARK")
    return remark.words[0] == "lets" or (is_of_the_game and remark.words[0].endswith("ing"))
