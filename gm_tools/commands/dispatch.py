"""Finds the command that a line means, checks the speaker's right to it, and carries it out."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from msgspec.structs import replace

from gm_tools import limits
from gm_tools.commands.choices import SHARED_WORDS, action_by_letter, action_called, choice_commands
from gm_tools.commands.grammar import Parsed, parse_line
from gm_tools.commands.registry import Call, Command, Context, declared_words
from gm_tools.commands.rights import Rights
from gm_tools.engine.requests import Seat
from gm_tools.errors import Refusal
from gm_tools.table.own_games import games_here, nearest_first
from gm_tools.table.table import Table
from gm_tools.table.wording import awaited
from gm_tools.text import closest, numbers_in, squeezed


@contextmanager
def at_table(table: Table, name: str) -> Iterator[None]:
    """A part of a request that happens at another table than the request's own."""
    start, is_elsewhere = len(table.report.tellings), name != table.campaign.table
    with table.campaign.at(name):
        yield
    if is_elsewhere:
        table.report.tellings[start:] = [
            replace(telling, table=telling.table or name) for telling in table.report.tellings[start:]
        ]


@contextmanager
def where_they_play(table: Table, seat: Seat) -> Iterator[None]:
    """What is done to a player's stakes happens at the table where those lie."""
    with at_table(table, table.where_staked(seat) or table.campaign.table):
        yield
        table.play_on()


def perform(context: Context, line: str, speaker: Seat | None = None, message: str = "") -> None:
    """One command of the GM (None) or a player, within the present request. If refused, it changes nothing."""
    table = context.table
    if len(line) > limits.LINE_LENGTH:
        raise Refusal(f"That line is too long: the limit is {limits.LINE_LENGTH:,} characters.")
    if (parsed := parse_line(line)) is None:
        raise Refusal("That is not a command. /help lists them.", 0)
    if (found := command_for(table, context.commands, parsed, speaker, message)) is None:
        raise _unknown(context, line, parsed)
    _refuse_a_choice_too_many(context, found, parsed)
    if speaker is not None and not found.is_open_to_players(table):
        raise Refusal(f"Only the GM can use /{found.name}.", parsed.verb_at)
    if context.rights < found.rights:
        raise Refusal(f"/{found.name} works at the gm-tools prompt only.", parsed.verb_at)
    if context.depth and found.alone:
        raise Refusal(f"/{found.name} cannot be part of a macro or a file of commands.", parsed.verb_at)
    if parsed.rest and not found.arguments:
        raise Refusal(f"Nothing follows /{found.name}. Type it alone.", parsed.rest_at)
    with table.attempt():
        is_aloud = speaker is not None
        _carry_out(Call(context, found, parsed.verb, parsed.rest, parsed.rest_at, speaker, is_aloud, message))


def _carry_out(call: Call) -> None:
    """A player is refused in words that are meant for one, where there are any."""
    table = call.table
    try:
        call.command.handler(call)
        if not table.report.rewound:
            table.play_on()
    except Refusal as refusal:
        if call.speaker is None or not refusal.for_player:
            raise
        raise Refusal(refusal.for_player) from refusal


def command_for(
    table: Table, commands: Mapping[str, Command], parsed: Parsed, speaker: Seat | None = None, message: str = ""
) -> Command | None:
    """A letter or a bare word that stands for an open choice wins over a command, but `r 1d20` is still a roll."""
    if parsed.verb in SHARED_WORDS and (choice := _shared_choice(table, commands, parsed, speaker, message)):
        return choice
    action = action_by_letter(nearest_first(table.campaign), parsed.verb, in_chat=speaker is not None)
    found = commands.get(parsed.verb) if not action or parsed.verb in declared_words() else None
    if action and (found is None or (not parsed.rest and table.dealer.offers(action.name))):
        return commands[action.name]
    return found


def _shared_choice(
    table: Table, commands: Mapping[str, Command], parsed: Parsed, speaker: Seat | None, message: str
) -> Command | None:
    """The choice of the game in play that has this command's word, if that is what the line means."""
    game = next(games_here(table.campaign), None)
    if game is None or (action := action_called(game, parsed.verb)) is None or (speaker is None and parsed.verb_at):
        return None
    choice, command = choice_commands(game)[parsed.verb], commands[parsed.verb]
    is_talk = command.needs_mark and message[:1] not in ("", "/", "!")
    if speaker is not None and (is_talk or not command.for_players):
        return choice
    wait = table.dealer.waits()[0] if table.dealer.offers(action.name) else None
    if wait is None or speaker not in (None, wait.who):
        return None
    if not parsed.rest or ((action.numbers or action.amount) and numbers_in(parsed.rest)):
        return choice
    return choice if not action.numbers and table.roster.matches(parsed.rest) == [wait.who] else None


def _refuse_a_choice_too_many(context: Context, found: Command, parsed: Parsed) -> None:
    """A choice called `again` that is typed once too often must not stake everyone's money on a new round."""
    is_bare = not parsed.verb_at and context.rights is Rights.KEYBOARD
    if is_bare and found.name in ("again", "deal") and found.module != "choices":
        for game in games_here(context.table.campaign):
            if action_called(game, parsed.verb):
                why = f'In {game.title}, "{parsed.verb}" is a choice, and it is not open now.'
                raise Refusal(f"{why} For the command, type /{parsed.verb} with its slash.", 0)


def _unknown(context: Context, line: str, parsed: Parsed) -> Refusal:
    table, commands = context.table, context.commands
    open_now = [option.label for wait in table.dealer.waits() for option in wait.options]
    if game_id := table.games.by_name.get(squeezed(line)):
        fix = f"/play {game_id} opens that table."
    elif table.roster.matches(parsed.verb):
        name, (word, _, rest) = line.lstrip("/ ").split()[0], parsed.rest.partition(" ")
        verb = next((each for each in (word.casefold(), word.casefold()[:-1]) if each in commands), None)
        meant = f"/{verb} {name} {rest}".strip() if verb else f"/bet {name} 5"
        fix = f"The command comes first, and the name after it: {meant}."
    elif squeezed(line) == "allin":
        fix = "Use /raise max, or /bet NAME max."
    elif guess := closest(parsed.verb, open_now) or closest(parsed.verb, commands):
        fix = f"Did you mean /{guess}?"
    else:
        fix = f"Now {awaited(table)}." if table.dealer.waits() else "/help lists them."
    return Refusal(f"There is no command /{parsed.verb}. {fix}", parsed.verb_at)
