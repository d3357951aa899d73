"""A line that a platform's user has said in its chat."""

from gm_tools.app import accounts, players_lines
from gm_tools.app.listening.intent import Ear, verb_of
from gm_tools.app.requests import Request, User
from gm_tools.commands import dispatch
from gm_tools.commands.grammar import FACES
from gm_tools.commands.registry import Context
from gm_tools.engine.requests import Seat
from gm_tools.errors import Refusal
from gm_tools.table import whereabouts
from gm_tools.table.table import Table
from gm_tools.text import harmless, listed


def take(context: Context, request: Request, user: User, text: str) -> None:
    """A GM's line is a command only if it is marked as one."""
    table, text = context.table, harmless(text).strip()
    if user.is_gm:
        if text[:1] in ("/", "!"):
            dispatch.perform(context, f"/{text[1:]}")
        return
    seat, ear = accounts.seat_of(table, user, request.present), Ear(table, request.table)
    meaning = ear.meaning(text, [seat] if seat else [])
    if meaning.is_sure and verb_of(meaning.line) != FACES:
        players_lines.perform(context, request, user, meaning.line, text)
    elif seat and not meaning.is_sure and (line := ear.guess(text, [seat])):
        with table.campaign.at(whereabouts.table_of(table, seat, request.table)):
            _ask_if_awaited(table, seat, line)


def _ask_if_awaited(table: Table, seat: Seat, line: str) -> None:
    """Nobody may be at the keyboard to settle a doubt, so the player is asked."""
    for wait in table.dealer.waits():
        if wait.who == seat and wait.options:
            if any(option.action.takes_faces for option in wait.options):
                # The guess may have been made from their secret dice.
                line = verb_of(line)
            ways = (line if option.label == verb_of(line) else option.label for option in wait.options)
            choices = listed((f'"{way}"' for way in ways), "or")
            raise Refusal(f"Did you mean {line}? Say {choices}.")
