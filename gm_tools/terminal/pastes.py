"""Tells a paste of chat from the GM's own commands, typed or pasted."""

from collections.abc import Iterator
from contextlib import contextmanager

from prompt_toolkit.output import Output

from gm_tools import limits
from gm_tools.commands import dispatch
from gm_tools.commands.grammar import parse_line
from gm_tools.errors import Refusal
from gm_tools.files import script_lines
from gm_tools.table.table import Table
from gm_tools.text import harmless


@contextmanager
def always_marked(output: Output) -> Iterator[None]:
    """prompt_toolkit has pastes marked only while it waits for keys. Unmarked chat would pass for the GM's typing."""
    stop_marking = output.disable_bracketed_paste
    output.disable_bracketed_paste = lambda: None  # type: ignore[method-assign]
    try:
        yield
    finally:
        stop_marking()
        output.flush()


def is_chat(table: Table, text: str) -> bool:
    """True unless every line is a command without a speaker. A mistyped command with a slash is still a command."""
    from gm_tools.chat.formats import read_chat

    doubtful = [line for _, line in script_lines(text.split("\n")) if not line.startswith("/")]
    if not all(_is_command(table, line) for line in doubtful):
        return True
    # A speaker's name may be a command's too, as in `Red: hit`.
    try:
        return any(message.speaker for message in read_chat("\n".join(doubtful)))
    except Refusal:
        return True


def _is_command(table: Table, line: str) -> bool:
    parsed = parse_line(harmless(line)) if len(line) <= limits.LINE_LENGTH else None
    found = parsed and dispatch.command_for(table, parsed)
    return bool(parsed and found and (found.arguments or not parsed.rest))
