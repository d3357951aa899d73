"""Tells a paste of chat from the GM's own commands, typed or pasted."""

import re
import time
from contextlib import suppress

from gm_tools import limits
from gm_tools.commands.grammar import parse_line
from gm_tools.errors import Refusal
from gm_tools.hosts.clipboard import with_plain_line_ends
from gm_tools.table.table import Table
from gm_tools.text import harmless, script_lines

_LINES_OF_A_MESSAGE = 20


def is_chat(table: Table, text: str) -> bool:
    """True unless every line is a command without a speaker. A mistyped command with a slash is still a command."""
    doubtful = _without_slash(text)
    # A speaker's name may be a command's too, as in `Red: hit`.
    return not all(_is_command(table, line) for line in doubtful) or _has_speaker(doubtful)


def is_typing(table: Table, burst: str) -> bool:
    """Whether keys that came together can be the GM's commands, with slips rubbed out and the last one unfinished."""
    text = with_plain_line_ends(burst)
    finished = _rubbed_out(text.rpartition("\n")[0])
    if not all(_is_command(table, line) for line in _without_slash(finished)):
        return False
    # Plain words name no speaker, which spares most commands the chat grammar.
    is_plain = re.fullmatch(r"[\w ]*\n?", text)
    return bool(is_plain) or not _has_speaker(_without_slash(text.replace("\b", "")))


def has_commands(table: Table, chat: str) -> bool:
    """Whether the first or last line of a paste of chat may have been the GM's own typing."""
    lines = [line for _, line in script_lines(chat.split("\n"))]
    ends = (line for line in lines[:1] + lines[-1:] if re.match(r"/?[^\W\d]", line))
    return any(not (is_chat(table, line) or _is_spoken_last(line, lines)) for line in ends)


def _is_spoken_last(line: str, lines: list[str]) -> bool:
    """Whether a line with no slash is the last message of a chat that puts each speaker's name on a line above."""
    if line.startswith("/") or line != lines[-1]:
        return False
    from gm_tools.chat.formats import read_chat

    with suppress(Refusal):
        messages = [*read_chat("\n".join(lines[-_LINES_OF_A_MESSAGE:]), time.time())]
        return any(each.speaker for each in messages[-1:])
    return False


def _rubbed_out(text: str) -> str:
    kept: list[str] = []
    for character in text:
        if character != "\b":
            kept.append(character)
        elif kept and kept[-1] != "\n":
            kept.pop()
    return "".join(kept)


def _without_slash(text: str) -> list[str]:
    return [line for _, line in script_lines(text.split("\n")) if not line.startswith("/")]


def _has_speaker(lines: list[str]) -> bool:
    if not lines:
        return False
    from gm_tools.chat.formats import read_chat

    try:
        return any(message.speaker for message in read_chat("\n".join(lines), time.time()))
    except Refusal:
        return True


def _is_command(table: Table, line: str) -> bool:
    # Imported late, so that the prompt need not wait for every command.
    from gm_tools.commands import dispatch
    from gm_tools.commands.catalogue import Commands

    parsed = parse_line(harmless(line)) if len(line) <= limits.LINE_LENGTH else None
    found = parsed and dispatch.command_for(table, Commands(table), parsed)
    return bool(parsed and found and (found.arguments or not parsed.rest))
