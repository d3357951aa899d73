"""Carries out one roll or command from chat, with no more than a player's rights."""

from gm_tools import limits
from gm_tools.app.listening.intent import ROLL_VERBS, verb_of
from gm_tools.chat.messages import YOU, HeardRoll, Message
from gm_tools.commands import dispatch
from gm_tools.commands.bet_clauses import UNMARKED
from gm_tools.commands.grammar import FACES, tokenize
from gm_tools.commands.registry import Context
from gm_tools.commands.wager_names import backs_a_player
from gm_tools.engine.requests import HOUSE, Seat, faces_of
from gm_tools.errors import Refusal
from gm_tools.spelling import revealed
from gm_tools.table import absence, applicants, awaited_dice, whereabouts
from gm_tools.table.recognition import Recognition, recognise
from gm_tools.table.roster import is_reserved
from gm_tools.table.table import Table
from gm_tools.table.wording import awaited

FOR_ONLOOKERS = ("help", "rules", "table", "games")


def who_is(table: Table, speaker: str) -> Recognition:
    return Recognition([HOUSE], True) if speaker == YOU else recognise(table.roster, speaker)


def seats_named(table: Table, speaker: str) -> list[Seat]:
    """Everyone whom the name is or may be."""
    return who_is(table, speaker).seats


def carry_out(context: Context, seat: Seat, message: Message, line: str | None) -> None:
    table = context.table
    if table.roster[seat].style:
        raise Refusal("That name is an NPC's, which plays by itself.")
    absence.set_away(table, seat, False)
    with dispatch.at_table(table, whereabouts.table_of(table, seat)):
        _carry_out(context, seat, message, line)


def _carry_out(context: Context, seat: Seat, message: Message, line: str | None) -> None:
    table = context.table
    if message.roll:
        count_roll(table, seat, message.roll)
    elif line is None or verb_of(line) == FACES:
        raise Refusal("Numbers typed in chat are not rolls.")
    elif is_an_onlookers_question(table, message, line):
        dispatch.perform(context, line, HOUSE, message.text)
    elif seat != HOUSE or (message.speaker != YOU and verb_of(line) in ROLL_VERBS and _awaits_the_house(table)):
        dispatch.perform(context, line, seat, message.text)
    else:
        raise Refusal("The dealer's name in chat only rolls the House's dice.")


def _awaits_the_house(table: Table) -> bool:
    return any(wait.who == HOUSE and wait.dice for wait in table.dealer.waits())


def count_roll(table: Table, seat: Seat, roll: HeardRoll) -> None:
    if not table.dealer.in_round:
        raise Refusal("No round was in play.")
    if roll.flaw:
        raise Refusal(f"It cannot count, as {roll.flaw}.")
    if not (wait := roll.dice and awaited_dice.claim(table, seat, roll.dice)):
        raise Refusal(f"Not awaited: {awaited(table)}.")
    is_total = not roll.faces and len(roll.dice) > 1
    if is_total and not awaited_dice.total_will_do(wait, roll.dice):
        each = "+".join(f"1d{die}" for die in roll.dice)
        raise Refusal(f"The log has only the total, and this game needs each face. Have them roll {each} instead.")
    faces = roll.faces or (roll.total,)
    if is_total:
        fits = len(roll.dice) <= roll.total <= sum(roll.dice)
    else:
        fits = len(faces) == len(roll.dice) and all(map(range.__contains__, map(faces_of, roll.dice), faces))
    if not fits:
        raise Refusal("Those dice cannot show that.")
    with table.attempt():
        awaited_dice.supply(table, wait, roll.dice, faces, "chat")
        table.play_on()


def is_an_onlookers_question(table: Table, message: Message, line: str | None) -> bool:
    """Only to look, nobody needs a place in the ledger. A stranger's bare "help" may be about anything."""
    is_question = message.text[:1] in ("/", "!") and verb_of(line or "") in FOR_ONLOOKERS
    return is_question and not seats_named(table, message.speaker)


def is_welcome(table: Table, message: Message, line: str | None) -> bool:
    """Whether an unknown name's bet seats them at once. One that is like a player's still waits for the GM."""
    name = message.speaker
    is_fit = not (is_reserved(name) or len(name) > limits.NAME_LENGTH or applicants.doubt(table, name))
    return table.settings.admits_all and verb_of(line or "") == "bet" and is_fit and not seats_named(table, name)


def stranger(table: Table, message: Message, line: str | None) -> str:
    """Why an unknown name's message does not count. A bet is kept for /admit."""
    name, seating = message.speaker, table.bets.seating
    if is_reserved(name) or len(name) > limits.NAME_LENGTH:
        return "That cannot be a player's name."
    if message.roll and message.roll.dice and awaited_dice.claim(table, HOUSE, message.roll.dice):
        return f"Nobody here is called {name}. If that is you, use /set dealer {name} and then /count."
    if line is None or verb_of(line) != "bet" or not seating.game:
        if alike := seats_named(table, name):
            tie = f'/alias {"NAME" if alike[1:] else table.roster.name(alike[0])}, "{name}"'
            fix = f"/set dealer {name}" if alike == [HOUSE] else tie
            return f"{revealed(name)} only looks like {table.roster.either(alike)}. If they are one, use {fix}."
        fix = ' If that is a player, use /alias NAME "OTHER" and then /count.' if table.dealer.in_round else ""
        return f"Nobody here has that name.{fix}"
    if message.text[0] not in "/!" and backs_a_player(table, tokenize(line, 0)):
        return UNMARKED
    try:
        applicants.keep_bet(table, name, line)
    except Refusal as refusal:
        return refusal.message
    return applicants.doubt(table, name) or "New here: /admit lets them in with that bet."
