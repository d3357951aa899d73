"""The choice or the roll that one clause makes on a turn."""

from collections.abc import Sequence

from gm_tools.app.listening import figures, speech
from gm_tools.app.listening.meanings import TALK, Meaning
from gm_tools.app.listening.phrases import Phrase
from gm_tools.app.listening.situation import Situation
from gm_tools.app.listening.speech import UNKNOWN, Clause
from gm_tools.app.listening.utterances import Utterance
from gm_tools.engine.actions import Numbers, Option
from gm_tools.engine.betting import CALL, RAISE


def meaning_of(move: Clause, said: Utterance, at: Situation) -> Meaning | None:
    """None if it may yet be a bet."""
    if move.has("CHOICE"):
        return _choice(move, said, at)
    amount = figures.amount(move.figure) if move.figure else None
    if amount and _pays_the_call(move, amount, at) and not any(other.has("CHOICE") for other in said.moves):
        return Meaning(CALL.name, True, is_slight=True)
    if move.kind == "more":
        return Meaning(f"{RAISE.name} {amount}", _is_added(move)) if amount and at.option(RAISE.name) else TALK
    if move.kind == "see" and at.in_round:
        is_a_call = amount and at.option(CALL.name) and UNKNOWN not in "".join(move.texts("SEE", "THEIRS"))
        return Meaning(f"{CALL.name} {amount}", True) if is_a_call else TALK
    if move.kind == "roll":
        is_a_swap = at.takes_faces and _names_dice(move) and not at.is_marked
        return _unnamed_choice(move, said, at) if is_a_swap else _roll(move, at)
    return _unnamed_choice(move, said, at) if move.kind == "figure" and not move.has("WAGER", "PLACE") else None


def _is_added(move: Clause) -> bool:
    """Whether the amount comes on top of the call: "5 on top", "I see that and go 5 more"."""
    is_after_a_call = any(text.endswith(" and") for text in move.texts("WILL"))
    return is_after_a_call or "top" in "".join(move.texts("MORE")) or move.texts("PUT") == ["make it"]


def _pays_the_call(move: Clause, amount: str, at: Situation) -> bool:
    """As "here's my 2" and "in for 2 more" do when 2 is owed."""
    words = " ".join(move.texts("GIVE", "BET", "PUT", "ARTICLE")).split()
    is_paid_in = move.has("GIVE", "BET", "PUT") and not {"here", "heres", "in", "the"}.isdisjoint(words)
    call = at.option(CALL.name)
    return bool(call and call.cost and is_paid_in and not _is_added(move) and at.value_of(amount) == call.cost)


def with_figure(moves: Sequence[Clause], at: Situation) -> Sequence[Clause]:
    """Joins a choice that needs a figure to the one that comes after it: "I'll raise. Make it 5"."""
    if len(moves) == 2 and moves[0].has("CHOICE") and not moves[0].figure and moves[1].kind == "figure":
        action = at.phrase(moves[0].texts("CHOICE")[0]).action
        if (action.amount == "required" or action.numbers) and not moves[1].has("PUT"):
            return [Clause("choice", (*moves[0].words, *moves[1].words))]
    return moves


def _choice(move: Clause, said: Utterance, at: Situation) -> Meaning:
    phrase, *others = (at.phrase(mark, has_figure=bool(move.figure)) for mark in move.texts("CHOICE"))
    # Where "take" is a choice at another moment, it is only a verb in "I'll take another".
    if others and phrase.word in speech.phrases_of("WANT") and not at.option(phrase.action.name):
        phrase, *others = others
    option = at.option(phrase.action.name)
    # Whoever names a choice out of turn is told so, but "I'm good" from them is just talk.
    is_for_us = option or at.is_marked or (phrase.is_named and at.in_round)
    # One who doubles may ask for the card that comes with it.
    others = [other for other in others if other.is_named or other.action.is_safe or phrase.action.amount != "optional"]
    if not is_for_us or move.has("REST") or any(other.word != phrase.word for other in others):
        return TALK
    arguments, are_clear = _arguments(move, phrase, at)
    is_sure = are_clear and any(_is_made(move, each) for each in (phrase, *others))
    # "The 6s stay" may be a stand, unless they speak of the rest.
    if phrase.names_others and at.vocabulary.choices[move.texts("CHOICE")[0]][0].is_named:
        is_sure = is_sure and said.has_the_rest
    if arguments is None or not (is_sure or option):
        return TALK
    return Meaning(f"{at.vocabulary.called(phrase.word)} {arguments}".strip(), is_sure, not phrase.is_named)


def _is_made(move: Clause, phrase: Phrase) -> bool:
    """False where a choice is only spoken of, as in "my call" or "try hitting". Nor is "hold it" the saying "hold"."""
    is_one_word_saying = not phrase.is_named and speech.unmarked(move.texts("CHOICE")[0]) in speech.phrases_of(
        "EVERYDAY"
    )
    is_loose = move.has("THEM") and is_one_word_saying and not move.has("WILL")
    if phrase.is_gesture or is_loose or (move.has("SAY") and not move.figure):
        return False
    is_a_noun = move.has("ARTICLE", "ADJECTIVE") and not (move.figure or move.has("BET", "PUT", "WANT"))
    # Someone who has "gotta take a call" is leaving the keyboard.
    is_excuse = move.has("WANT") and move.has("ARTICLE") and phrase.action is CALL
    return not is_excuse and (
        not (is_a_noun or move.has("DO")) or move.is_their_own or (is_a_noun and "just" in move.texts("FILLER"))
    )


def _arguments(move: Clause, phrase: Phrase, at: Situation) -> tuple[str | None, bool]:
    """What follows the choice's word, or None if the figure does not fit it, and whether that is beyond doubt."""
    action, figure, link = phrase.action, move.figure, "".join(move.texts("LINK"))
    if not figure:
        return "", phrase.is_named or not (action.numbers or action.takes_faces)
    if action.numbers or action.takes_faces:
        option = at.option(action.name) or Option(action)
        numbers = figures.numbers(figure, option, are_others=phrase.names_others != move.has("EXCEPT"))
        return " ".join(map(str, numbers)) if numbers else None, True
    # Where dice can be named, "the 6s stand" gives up the others.
    if move.has("EXCEPT") or at.takes_faces:
        return None, False
    is_their_total = move.kind == "choice_after_figure" or link in ("on", "at", "with") or "my" in move.texts("ARTICLE")
    if is_their_total and action.amount != "required":
        return "", len(figure) == 1 or figures.is_plural(figure[-1])
    if action.amount or action.when_free:
        amount = figures.amount(figure, everything="max")
        return f"to {amount}" if amount and amount[0].isdecimal() and link.endswith("to") else amount, True
    # "The 4s" are their dice, but "I hit 21" is news.
    return "", all(map(figures.is_plural, figure)) or (move.has("ARTICLE") and move.is_their_own)


def _unnamed_choice(move: Clause, said: Utterance, at: Situation) -> Meaning | None:
    """Numbers alone, where one open choice takes them: "three 4s", "all in"."""
    numbered = [option for option in at.options if option.numbers]
    has_verb = move.has("BET", "PUT")
    if len(numbered) == 1 and (numbers := figures.numbers(move.figure, numbered[0], are_others=move.has("EXCEPT"))):
        if numbered[0].action.takes_faces:
            is_sure = bool(numbered[0].action.opposites) and _are_given_up(move, numbers, numbered[0])
        else:
            is_sure = move.texts("WILL") != ["im"] or has_verb or move.has("SAY")
        return Meaning(" ".join(map(str, (numbered[0].label, *numbers))), is_sure, is_slight=True)
    amount = figures.amount(move.figure, everything="max")
    if amount and at.option(RAISE.name) and not move.has("EXCEPT") and (move.has("ALL_IN") or not at.is_marked):
        # After a raise, "I bet 10" could be a call, a raise by 10 or a raise to 10.
        is_first = not any(option.cost for option in at.options if option.action is CALL)
        is_staked = has_verb or move.has("STAKED", "COIN") or (move.has("DO", "PLEASE") and move.is_their_own)
        # A bare number then needs a remark that bears it out.
        is_staked = is_staked or (move.is_bare and bool(said.remarks))
        is_all_in = move.has("ALL_IN") and (has_verb or move.has("WILL") or not move.has("MOOD", "DO"))
        return Meaning(f"{RAISE.name} {amount}", (is_first and is_staked) or is_all_in, not has_verb)
    return None


def _names_dice(move: Clause) -> bool:
    """A lone number may say how many to roll, or how large a die."""
    is_definite = move.has("WHOLE", "EXCEPT") or move.texts("ARTICLE") in (["the"], ["my"])
    return bool(move.figure) and (is_definite or (len(move.figure) > 1 and not move.has("ARTICLE")))


def _are_given_up(move: Clause, faces: Numbers, option: Option) -> bool:
    """Dice that are only named may as well be those to keep, but nobody gives up a pair to keep odd dice."""
    held, fillers = figures.held_in(option), move.texts("FILLER")
    is_again = "again" in fillers and (move.is_their_own or move.has("ROLL"))
    if is_again or (move.has("ROLL") and move.has("WHOLE", "EXCEPT")):
        return True
    is_picked = move.has("ROLL", "EXCEPT", "PLEASE") or not {"just", "only"}.isdisjoint(fillers)
    keeps_the_sets = max(held.values()) > 1 and all(held[face] == 1 for face in faces)
    return is_picked and keeps_the_sets and _names_dice(move) and not move.has("MOOD")


def _roll(move: Clause, at: Situation) -> Meaning:
    first, dice = move.texts("ROLL")[0].split()[0], move.texts("DICE", "NUMBER")
    chosen_by = [option.die for option in at.options if option.die]
    are_dice = move.figure == move.texts("NUMBER")[:1] and all(word[-1].isdecimal() for word in dice)
    if not (at.wait and (at.wait.dice or len(chosen_by) == 1) and are_dice) or move.has("EXCEPT", "ADJECTIVE"):
        return TALK
    verb = first if first in ("dice", "random") else "roll"
    line = " ".join((verb, *dice)) if dice or verb != "roll" or at.wait.dice else f"dice {chosen_by[0]}"
    return Meaning(line, True)
