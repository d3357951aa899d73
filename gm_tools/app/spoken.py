"""A line that a platform's user has said in its chat."""

from gm_tools.app import players_lines
from gm_tools.app.listening.intent import command_in, verb_of
from gm_tools.app.requests import Request, User
from gm_tools.commands import dispatch
from gm_tools.commands.grammar import FACES
from gm_tools.commands.registry import Context
from gm_tools.text import harmless


def take(context: Context, request: Request, user: User, text: str) -> None:
    """A GM's line is a command only if it is marked as one."""
    text = harmless(text).strip()
    if user.is_gm:
        if text[:1] in ("/", "!"):
            dispatch.perform(context, f"/{text[1:]}")
    elif (line := command_in(context.table, text)) and verb_of(line) != FACES:
        players_lines.perform(context, request, user, line, text)
