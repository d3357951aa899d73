"""Carries out one roll or command from chat, with no more than a player's rights."""

from typing import TYPE_CHECKING

from gm_tools import limits
from gm_tools.campaign.records import Player, Seating
from gm_tools.chat import speakers
from gm_tools.chat.messages import YOU, HeardRoll, Message
from gm_tools.commands import dispatch
from gm_tools.commands.choices import awaited
from gm_tools.commands.grammar import FACES
from gm_tools.commands.intent import verb_of
from gm_tools.errors import Refusal
from gm_tools.rules.requests import HOUSE, Seat, faces_of
from gm_tools.table import awaited_dice
from gm_tools.table.roster import RESERVED
from gm_tools.table.table import Table
from gm_tools.text import folded

if TYPE_CHECKING:
    from gm_tools.commands.session import Session

_ROLL_COMMANDS = ("dice", "random", "roll", "r")


def seats_named(table: Table, speaker: str) -> list[Seat]:
    """The dealer's name stands for the House."""
    if speaker == YOU:
        return [HOUSE]
    names = table.roster.names() | ({table.settings.dealer: HOUSE} if table.settings.dealer else {})
    return sorted({names[name] for name in speakers.fitting(speaker, names)}) or table.roster.matches(speaker)


def known_by_first_name(table: Table, speaker: str) -> Player | None:
    """The player whom the GM calls Tavi, for Tavi Orrel, unless that player has a full name already."""
    seat = table.roster.exactly(speakers.first_name(speaker))
    if seat is None or any(map(speakers.is_full, (table.roster.name(seat), *table.roster[seat].aliases))):
        return None
    return table.roster[seat]


def learn_name(table: Table, name: str, seat: Seat) -> None:
    """From now on, no other Tavi is taken for this one. Whispers still go to any alias that the GM gave."""
    if "." not in name and len(name) <= limits.NAME_LENGTH:
        table.roster.update(seat, aliases=(name, *table.roster[seat].aliases))
        table.report.note(f"{name} now stands for {table.roster.name(seat)}.")


def carry_out(session: "Session", seat: Seat, message: Message, line: str | None) -> None:
    table = session.table
    if table.roster[seat].style:
        raise Refusal("That name is an NPC's, which plays by itself.")
    if message.roll:
        count_roll(table, seat, message.roll)
    elif line is None or verb_of(line) == FACES:
        raise Refusal("Numbers typed in chat are not rolls.")
    elif seat != HOUSE:
        command(session, seat, line)
    elif message.speaker != YOU and verb_of(line) in _ROLL_COMMANDS and _awaits_the_house(table):
        dispatch.perform(session, line, seat)
    else:
        raise Refusal("The dealer's name in chat only rolls the House's dice.")


def command(session: "Session", seat: Seat, line: str) -> None:
    dispatch.perform(session, line, seat)
    session.outcome.chat_bet |= verb_of(line) in ("bet", "rebet")


def _awaits_the_house(table: Table) -> bool:
    return any(wait.who == HOUSE for wait in table.dealer.waits())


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
        table.settle_down()


def stranger(table: Table, message: Message, line: str | None) -> str:
    """Why an unknown name's message does not count. A bet is kept for /admit."""
    name, seating = message.speaker, table.bets.seating
    if folded(name) in RESERVED or len(name) > limits.NAME_LENGTH:
        return "That cannot be a player's name."
    if message.roll and message.roll.dice and awaited_dice.claim(table, HOUSE, message.roll.dice):
        return f"Nobody here is called {name}. If that is you, use /set dealer {name} and then /count."
    if line is None or verb_of(line) != "bet" or not seating.game:
        fix = ' If that is a player, use /alias NAME "OTHER" and then /count.' * table.dealer.in_round
        return f"Nobody here has that name.{fix}"
    others = [applicant for applicant in seating.applicants if applicant[0] != name]
    own = [bet for who, bet in seating.applicants if who == name and bet != line and table.bets.game.wagers]
    if len(others) + len(own) >= limits.BETS:
        return "Too many unknown names are waiting for /admit."
    table.campaign.update(Seating, applicants=(*others, *((name, bet) for bet in (*own, line))))
    if player := known_by_first_name(table, name):
        return f"If that is {player.name}, /admit takes the bet."
    return "New here: /admit lets them in with that bet."
