"""What a player's speech means at their table as it stands."""

from msgspec import Struct

from gm_tools.app.listening import figures, remarks, speech
from gm_tools.app.listening.situation import Situation
from gm_tools.app.listening.speech import Clause
from gm_tools.app.listening.utterances import Utterance
from gm_tools.app.listening.vocabulary import Phrase
from gm_tools.engine.actions import Option
from gm_tools.engine.betting import CALL, RAISE


class Meaning(Struct, frozen=True):
    """The command `line` that a message comes to, or none for talk. Unless it `is_sure`, it needs someone's word.

    One that `is_slight`, such as a letter or a bare amount, could as well be a part of another conversation.
    Where it `is_understood`, the speaker certainly meant it for the table, and should hear why it is refused.
    """

    line: str = ""
    is_sure: bool = False
    is_slight: bool = False
    is_understood: bool = True


TALK = Meaning()


def meaning_of(said: Utterance, at: Situation) -> Meaning:
    # Beside another move, "I'm in" and "let's roll" only urge it on.
    moves = [move for move in said.moves if move.has("CHOICE")]
    moves = moves or [move for move in said.moves if move.kind not in ("join", "roll")] or [*said.moves]
    meanings = [_of_clause(move, said, at) for move in moves]
    lines = [*dict.fromkeys(meaning.line for meaning in meanings)]
    spots = {(*move.texts("WAGER", "SPOT"),) for move in moves} - {()}
    if lines[1:] and not (len(spots) == len(moves) and all(line.startswith("bet ") for line in lines)):
        return TALK
    line = ", ".join((lines[0], *(line.removeprefix("bet ") for line in lines[1:])))
    # With more around it, a typo may be a word of its own: "spilt it", "hi Cal".
    is_misread = said.has_typo and (said.remarks or any(move.has("MOOD", "EXCUSE", "THEM") for move in moves))
    # One move that is said twice needs to be clear only once.
    is_clear = (all if lines[1:] else any)(meaning.is_sure for meaning in meanings)
    is_sure = is_clear and not is_misread and remarks.let_stand(said, at)
    if not is_sure and remarks.hold_a_part(said, at):
        return TALK
    return Meaning(line, is_sure, all(meaning.is_slight for meaning in meanings))


def _of_clause(move: Clause, said: Utterance, at: Situation) -> Meaning:
    if move.has("CHOICE"):
        return _choice(move, at)
    if move.kind == "ask":
        return Meaning("purse" if move.has("BALANCE") else move.texts("ASK")[0], True, is_slight=True)
    if move.kind == "see":
        amount = figures.amount(move.figure)
        return Meaning(f"{CALL.name} {amount}", True) if amount and at.option(CALL.name) else TALK
    if move.kind == "roll":
        return _roll(move, at)
    if move.kind == "figure" and not move.has("WAGER", "SPOT") and (meaning := _unnamed_choice(move, at)):
        return meaning
    return _bet(move, said, at)


def _choice(move: Clause, at: Situation) -> Meaning:
    phrase, *others = map(at.phrase, move.texts("CHOICE"))
    # Where "take" is a choice at another moment, it is only a verb in "I'll take another".
    if others and phrase.word in speech.phrases_of("WANT") and not at.option(phrase.action.name):
        phrase, *others = others
    option = at.option(phrase.action.name)
    # Whoever names a choice out of turn is told so, but "I'm good" from them is just talk.
    is_for_us = option or at.is_marked or (phrase.is_named and at.in_round)
    if not is_for_us or any(other.word != phrase.word for other in others):
        return TALK
    arguments, are_clear = _arguments(move, phrase, option or Option(phrase.action))
    is_sure = are_clear and _is_made(move, phrase)
    if arguments is None or not (is_sure or option):
        return TALK
    return Meaning(f"{at.vocabulary.called(phrase.word)} {arguments}".strip(), is_sure, not phrase.is_named)


def _is_made(move: Clause, phrase: Phrase) -> bool:
    """False where a choice is only spoken of, as in "my call" or "try hitting". Nor is "hold it" the saying "hold"."""
    is_one_word_saying = not phrase.is_named and "+" not in move.texts("CHOICE")[0]
    if phrase.is_gesture or (move.has("THEM") and is_one_word_saying) or (move.has("SAY") and not move.figure):
        return False
    is_spoken_of = move.has("DO") or (move.has("ARTICLE") and not (move.figure or move.has("BET", "WANT")))
    # Someone who has "gotta take a call" is leaving the keyboard.
    is_excuse = move.has("WANT") and move.has("ARTICLE") and phrase.action is CALL
    return not is_excuse and (not is_spoken_of or move.has("WILL", "REQUEST", "PLEASE"))


def _arguments(move: Clause, phrase: Phrase, option: Option) -> tuple[str | None, bool]:
    """What follows the choice's word, or None if the figure does not fit it, and whether that is beyond doubt."""
    action, figure, link = phrase.action, move.figure, "".join(move.texts("LINK"))
    if not figure:
        return "", phrase.is_named or not action.numbers
    if action.numbers:
        numbers = figures.numbers(figure, option, are_others=phrase.names_others)
        return " ".join(map(str, numbers)) if numbers else None, True
    is_their_total = move.kind == "choice_after_figure" or link in ("on", "at", "with")
    if is_their_total and action.amount != "required":
        return "", len(figure) == 1 or figures.is_plural(figure[-1])
    if action.amount or action.when_free:
        amount = figures.amount(figure, everything="max")
        return f"to {amount}" if amount and amount[0].isdecimal() and link.endswith("to") else amount, True
    # "The 4s" are their dice, but "I hit 21" is news.
    return "", all(map(figures.is_plural, figure))


def _unnamed_choice(move: Clause, at: Situation) -> Meaning | None:
    """Numbers alone, where one open choice takes them: "three 4s", "all in"."""
    numbered = [option for option in at.options if option.numbers]
    if len(numbered) == 1 and (numbers := figures.numbers(move.figure, numbered[0])):
        # Dice that are only named may be those to keep or those to give up.
        is_sure = not numbered[0].action.takes_faces and (move.texts("WILL") != ["im"] or move.has("BET"))
        return Meaning(" ".join(map(str, (numbered[0].label, *numbers))), is_sure, is_slight=True)
    amount = figures.amount(move.figure, everything="max")
    if amount and at.option(RAISE.name) and (move.has("ALL_IN") or not at.is_marked):
        # After a raise, "I bet 10" could be a call, a raise by 10 or a raise to 10.
        opens = move.has("BET", "STAKED") and not any(option.cost for option in at.options if option.action is CALL)
        is_sure = opens or (move.has("ALL_IN") and (move.has("WILL", "BET") or not move.has("MOOD", "DO")))
        return Meaning(f"{RAISE.name} {amount}", is_sure, not move.has("BET"))
    return None


def _roll(move: Clause, at: Situation) -> Meaning:
    verb, dice = move.texts("ROLL")[0].split()[0].removesuffix("ing"), move.texts("DICE", "NUMBER")
    chosen_by = [option.die for option in at.options if option.die]
    if not (at.wait and (at.wait.dice or len(chosen_by) == 1)) or (dice and not dice[0][-1].isdecimal()):
        return TALK
    line = " ".join((verb, *dice)) if dice or verb != "roll" or at.wait.dice else f"dice {chosen_by[0]}"
    return Meaning(line, True)


def _bet(move: Clause, said: Utterance, at: Situation) -> Meaning:
    is_plain = at.is_marked or move.has("BET", "STAKED") or (move.has("DO", "SAY") and move.has("WILL", "PLEASE"))
    if move.kind in ("same", "join"):
        line, has_unit = ("rebet" if move.kind == "same" else "bet ante"), True
        # "Same!" and "same lol" agree with someone.
        is_spelt_out = move.kind == "join" or "again" in move.texts("FILLER") or "bet" in move.texts("SAME")[0]
        is_sure = is_plain or is_spelt_out or move.has("PLEASE") or not (move.has("MOOD") or said.is_exclaimed)
    elif (amount := figures.amount(move.figure)) is None:
        return TALK
    else:
        numbers = [str(figures.value_of(word)) for word in move.texts("SPOT")]
        wager = [at.vocabulary.wagers[mark] for mark in move.texts("WAGER")] or ["on" for _ in numbers]
        # A runner has no number, so that of "the red one" is none.
        if move.has("WAGER") and wager[0].startswith("on ") and move.texts("SPOT") == ["#one"]:
            numbers = []
        line = " ".join(("bet", amount, *wager, *numbers))
        has_unit = move.has("SCALE", "ONE_OF", "COIN", "ALL_IN", "WAGER") or " " in "".join(move.texts("WHOLE"))
        is_sure = is_plain or _is_bare_bet(move, said, amount, has_unit=has_unit)
    # While a round is in play, people speak of its numbers and its stakes.
    if at.in_round and not (at.is_marked or move.texts("BET", "SAME")[:1] in (["bet"], ["rebet"])):
        return Meaning(line) if is_plain or move.has("PLEASE") else TALK
    return Meaning(line, is_sure, not is_plain) if is_sure or has_unit or move.has("PLEASE") else TALK


def _is_bare_bet(move: Clause, said: Utterance, amount: str, *, has_unit: bool) -> bool:
    """Whether an amount with no verb is a bet: "50k" is, and "21!", "I'm 25", "hi all" and "high five" are not."""
    moods = move.texts("MOOD")
    if speech.mentions(moods, "JUDGING"):
        return False
    if move.has("PARTICLE") or (move.texts("ON") in (["to"], ["in"]) and not move.has("SCALE", "COIN", "PLEASE")):
        return False
    if move.has("WAGER", "SPOT"):
        is_greeting = move.texts("WAGER") in (["{high}"], ["{low}"]) and move.kind != "figure" and amount == "5"
        # "Red 20, Blue 18" is a score.
        is_listed = said.is_broken_up and not move.has("FILLER", "ADDRESS", "THANKS")
        is_loose = is_listed if move.kind == "figure" else len(said.moves) > 1
        is_remark = is_greeting or is_loose or move.has("MOOD", "ARTICLE")
        return move.has("ON", "FOR", "COIN", "PLEASE", "WILL") or not is_remark
    if move.has("WANT", "REQUEST", "SAY", "DO") or move.texts("WILL") == ["i want"]:
        return has_unit and move.texts("WANT") in (["another"], ["gimme"])
    if move.has("PLEASE") or (move.has("ALL_IN") and move.has("WILL")):
        # "Two please" is as likely an order for drinks.
        return move.figure not in (["#one"], ["#two"], ["#three"], ["all"], ["everything"], ["lot"])
    says_bet = move.figure[0].endswith("bet")
    is_musing = (says_bet or move.has("SCALE", "COIN", "ALL_IN")) and speech.phrases_of("MUSING").issuperset(moods)
    if (moods and not is_musing) or move.has("NO", "EXCUSE", "WILL", "THEM") or (move.has("WHOLE") and not has_unit):
        return False
    if move.has("SHARE"):
        # Max may be someone's name.
        is_called_out = move.has("THANKS", "ADDRESS") or said.is_exclaimed or said.is_broken_up
        return says_bet or not is_called_out
    return has_unit or not (said.is_exclaimed or move.has("ARTICLE"))
