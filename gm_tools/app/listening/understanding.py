"""What a player's speech means at their table as it stands."""

import re
from enum import IntEnum

from gm_tools.app.listening import remarks, speech, spoken_bets, spoken_choices
from gm_tools.app.listening.meanings import TALK, Meaning
from gm_tools.app.listening.situation import Situation
from gm_tools.app.listening.speech import Clause
from gm_tools.app.listening.utterances import Utterance

_PHRASE = re.compile("[ +]")


class _Weight(IntEnum):
    """How much a clause says. A share is a word such as "same" or "half"."""

    NOTHING, URGING, SHARE, AMOUNT, CHOICE = range(5)


def meaning_of(said: Utterance, at: Situation) -> Meaning:
    moves = spoken_choices.with_figure(said.moves, at)
    meant = _deciding({move: _of_clause(move, said, at) for move in moves}, at)
    lines = [*dict.fromkeys(meaning.line for meaning in meant.values())]
    wagers = {(*move.texts("WAGER", "SPOT", "PLACE"),) for move in meant} - {()}
    if not all(lines) or (lines[1:] and len(wagers) < len(meant)):
        return TALK
    line = ", ".join((lines[0], *(line.removeprefix("bet ") for line in lines[1:])))
    # One move that is said twice needs to be clear only once.
    is_clear = (all if lines[1:] else any)(meaning.is_sure for meaning in meant.values())
    is_sure = is_clear and not all(_may_be_misread(move, said) for move in meant) and remarks.let_stand(meant, said, at)
    # Beside other talk, a bare number is a part of that.
    is_a_part = said.remarks and all(move.is_bare for move in meant)
    if not is_sure and (is_a_part or remarks.hold_a_part(said, at)):
        return TALK
    return Meaning(line, is_sure, all(meaning.is_slight for meaning in meant.values()))


def _deciding(meant: dict[Clause, Meaning], at: Situation) -> dict[Clause, Meaning]:
    """Those of the clauses that say most. The others only urge the move on or describe it: "I'm in, same, 15k"."""
    weights = {move: _weight(move, meaning, at) for move, meaning in meant.items()}
    return {move: meant[move] for move, weight in weights.items() if weight == max(weights.values())}


def _weight(move: Clause, meaning: Meaning, at: Situation) -> _Weight:
    if move.has("CHOICE", "JOIN", "ROLL"):
        return _Weight.NOTHING if not meaning.line else _Weight.CHOICE if move.has("CHOICE") else _Weight.URGING
    if move.kind != "ask" and meaning.line and not meaning.line.startswith(("bet ", "rebet")):
        # Any dice that are named may be a part of the choice: "swap the 1, also the 2".
        is_hoped_for = speech.mentions(move.texts("FILLER", "MOOD"), "CHEERING")
        return _Weight.CHOICE if meaning.is_sure or (at.takes_faces and not is_hoped_for) else _Weight.URGING
    return _Weight.AMOUNT if move.kind == "ask" or move.has("NUMBER", "ONE_OF", "WAGER") else _Weight.SHARE


def _may_be_misread(move: Clause, said: Utterance) -> bool:
    """A typo may be a word of its own, as in "spilt it" and "hi Cal", unless it is a part of a phrase."""
    is_a_phrase = (move.figure and not move.is_bare) or any(map(_PHRASE.search, move.texts("CHOICE", "SAME")))
    is_crowded = not all(remark.has("PLAYING") for remark in said.remarks) or move.has("MOOD", "EXCUSE", "THEM")
    return said.has_typo and not is_a_phrase and bool(said.has_loose_typo or is_crowded)


def _of_clause(move: Clause, said: Utterance, at: Situation) -> Meaning:
    if move.kind == "ask":
        return Meaning("purse" if move.has("BALANCE") else move.texts("ASK")[0], True, is_slight=True)
    return spoken_choices.meaning_of(move, said, at) or spoken_bets.meaning_of(move, said, at)
