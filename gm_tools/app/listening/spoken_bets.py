"""The bet that one clause places."""

from gm_tools.app.listening import figures, plainness, speech
from gm_tools.app.listening.meanings import TALK, Meaning
from gm_tools.app.listening.situation import Situation
from gm_tools.app.listening.speech import NAME, UNKNOWN, Clause
from gm_tools.app.listening.utterances import Utterance


def meaning_of(move: Clause, said: Utterance, at: Situation) -> Meaning:
    has_verb = move.has("BET", "PUT", "GIVE", "STAKED", "BACKED") or (move.has("DO", "SAY") and move.is_their_own)
    is_plain = at.is_marked or has_verb
    if move.has("EXCEPT") or (move.has("BACKED") and not move.has("WAGER")):
        return TALK
    if move.kind == "see":
        return _matching(move, at)
    if not move.figure:
        line = "rebet" if move.kind == "same" else "bet ante"
        # "Same!" and "same lol" agree with someone.
        is_spelt_out = move.texts("SAME") != ["same"] or move.has("ARTICLE")
        is_sure = is_plain or is_spelt_out or move.is_their_own or not (move.has("MOOD") or said.is_exclaimed)
    elif amount := figures.amount(move.figure):
        line = " ".join(("bet", amount, *_wager(move, at)))
        is_sure = is_plain or move.has("SAME") or _is_bare_bet(move, said, amount)
        # "One" is as often a pronoun.
        is_sure = is_sure and (move.figure != ["#one"] or move.has("BET", "ON", "FOR") or move.is_bare)
    else:
        return TALK
    is_likely = is_plain or move.has("PLEASE")
    # While a round is in play, its players speak of its numbers and its stakes.
    if at.in_round and not (at.is_marked or move.texts("BET", "SAME")[:1] in (["bet"], ["rebet"])):
        return Meaning(line) if is_likely or (is_sure and move.is_money and not at.is_playing) else TALK
    is_likely = is_likely or move.is_money or move.has("WAGER") or not move.figure
    return Meaning(line, is_sure, not is_plain) if is_sure or is_likely else TALK


def _matching(move: Clause, at: Situation) -> Meaning:
    """A bet of what someone else has staked: "same as Bram", "I'll match his 5", but not "I see his 5"."""
    words = move.texts("SEE", "THEIRS")[0].split()
    if move.figure:
        amount = figures.amount(move.figure)
    else:
        amount = at.vocabulary.currency.say(at.named_stake) if at.named_stake and NAME in words else None
    is_meant = plainness.is_resolved(move) and move.texts("WILL") != ["i"]
    is_sure = is_meant or not (words[0] in ("see", "call") or move.has("MOOD"))
    return Meaning(f"bet {amount}", is_sure, is_slight=True) if amount and at.may_echo(amount) else TALK


def _wager(move: Clause, at: Situation) -> list[str]:
    numbers = [str(figures.value_of(word.lstrip("="))) for word in move.texts("SPOT", "PLACE")]
    return [*([at.vocabulary.wagers[mark] for mark in move.texts("WAGER")] or ["on" for _ in numbers]), *numbers]


def _is_bare_bet(move: Clause, said: Utterance, amount: str) -> bool:
    """Whether an amount with no verb is a bet: "50k" is, and "21!", "I'm 25", "hi all" and "high five" are not."""
    is_a_count = move.figure[-1] in ("#single", "#pair", "#dozen") and not move.is_money
    if is_a_count or speech.mentions(move.texts("MOOD"), "JUDGING") or move.has("PARTICLE", "DO"):
        return False
    if move.has("WAGER", "PLACE"):
        return _is_bare_wager(move, said, amount)
    is_on_the_round = any(text.startswith("on this") for text in move.texts("FILLER"))
    if move.has("WANT", "REQUEST", "SAY") or move.texts("WILL") == ["i want"]:
        # Otherwise "can I get 80k" may ask for a loan.
        return move.is_money and (is_on_the_round or move.texts("WANT") in (["another"], ["gimme"]))
    if move.is_their_own and (move.has("ALL_IN") or not move.has("WILL")):
        # "Two please" is as likely an order for drinks.
        is_an_order = move.figure in (["#one"], ["#two"], ["#three"]) and move.has("PLEASE")
        return not is_an_order and move.figure not in (["all"], ["everything"], ["lot"])
    may_muse = move.is_money or move.is_decided or len(said.moves) > 1
    gives_in = speech.mentions(move.texts("FILLER"), "YIELDING")
    is_moved = move.has("MOOD") and not (gives_in or (may_muse and _is_only_musing(move)))
    if is_moved or move.has("NO", "WILL", "THEM") or UNKNOWN in move.texts("ADJECTIVE"):
        return False
    if move.is_money or move.has("EXCUSE"):
        return move.is_money
    if move.has("SHARE"):
        # Max may be someone's name.
        return not (move.has("THANKS", "ADDRESS") or said.is_exclaimed or said.is_broken_up)
    if move.has("WHOLE") or "whole" in move.texts("ADJECTIVE"):
        # "All 200" is a purse, and "all 5" may be people.
        return is_on_the_round or (amount.isdecimal() and len(amount) > 2)
    return not (said.is_exclaimed or move.has("ARTICLE"))


def _is_bare_wager(move: Clause, said: Utterance, amount: str) -> bool:
    """Not "high five", nor a score: "Red 20, Blue 18"."""
    if (move.is_money and not move.has("THEM")) or move.has("FOR", "SPOT") or move.is_their_own:
        return True
    if move.has("ON"):
        return move.texts("ON") not in (["to"], ["in"], ["with"], ["at"])
    is_greeting = move.texts("WAGER") in (["{high}"], ["{low}"]) and move.kind != "figure" and amount == "5"
    is_listed = said.is_broken_up and not move.has("FILLER", "ADDRESS", "THANKS")
    is_loose = is_listed if move.kind == "figure" else len(said.moves) > 1
    return _is_only_musing(move) and not (is_greeting or is_loose or move.has("ARTICLE", "THEM"))


def _is_only_musing(move: Clause) -> bool:
    return speech.phrases_of("MUSING").issuperset(move.texts("MOOD"))
