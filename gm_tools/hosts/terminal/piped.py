"""Plays lines from a pipe or a file, and prints each reply as plain text or JSON."""

import sys
from collections.abc import Iterable, Iterator
from threading import current_thread, main_thread

from gm_tools.errors import Refusal
from gm_tools.hosts.files import read_text, typed_path
from gm_tools.hosts.hub import Hub
from gm_tools.hosts.reply import Reply
from gm_tools.hosts.terminal.json_replies import print_json
from gm_tools.text import script_lines


def file_lines(name: str) -> list[tuple[int, str]]:
    path = typed_path(name)
    if not (lines := [*script_lines(read_text(path).split("\n"))]):
        raise Refusal(f"There are no commands in {path}. Write one a line, and save the file.")
    return lines


def input_lines() -> Iterator[tuple[int, str]]:
    sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)  # type: ignore[union-attr]
    yield from script_lines(sys.stdin)


def play(hub: Hub, lines: Iterable[tuple[int, str]], as_json: bool, *, reopens: bool = False) -> int:
    """Goes on after a refused line, and then gives the status 1. It `reopens` the bots that were on, if asked to."""
    hub.listeners.append((lambda reply: print_json(reply, hub.app)) if as_json else _print_plain)
    if reopens:
        with hub.lock:
            hub.sources.reopen_hosts()
    status = 0
    for number, line in lines:
        reply = hub.submit(line)
        if reply.refusal:
            status = 1
            if not as_json:
                print(f"Line {number}, {reply.line[:60]}: {reply.refusal}", file=sys.stderr, flush=True)
        if reply.quit:
            return status
    hub.sources.finish()
    return status


def answer(hub: Hub, line: str, as_json: bool) -> int:
    """One command that has nothing to say but to the GM."""
    reply = hub.submit(line)
    if as_json:
        print_json(reply, hub.app)
    elif reply.refusal:
        raise reply.refusal
    else:
        print("\n".join(reply.notes))
    return int(not reply.ok)


def _print_plain(reply: Reply) -> None:
    if reply.refusal and current_thread() is not main_thread():
        print(f"From {reply.line}: {reply.refusal}", file=sys.stderr, flush=True)
    whispers = (text for texts in reply.whispers.values() for text in texts)
    notes = (f"GM: {line}" for note in (*whispers, *reply.notes) for line in note.split("\n"))
    if printed := [*reply.public, *notes]:
        print("\n".join(printed), flush=True)
