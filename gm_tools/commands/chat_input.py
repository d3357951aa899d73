"""The ways in for chat, and the GM's word on what it leaves open."""

import re

from gm_tools.chat import channels
from gm_tools.commands import admitting, resolver
from gm_tools.commands.effects import FollowLog, WatchClipboard
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rights import Rights
from gm_tools.text import listed

_OFF = ("off", "stop")
# The end of a file's name has a dot, a slash or a quote, which no list of channels has.
_ONLY = re.compile(r"(.+) only\b([\w ,-]*)", re.IGNORECASE)


@command(Rights.KEYBOARD, "paste", "reads the chat that is on the clipboard", also=("v",))
def paste(call: Call) -> None:
    call.chat.read_text(call.context.computer.read_clipboard())


@command(Rights.KEYBOARD, "read FILE [only CHANNELS]", "reads a chat log")
def read(call: Call) -> None:
    from gm_tools.chat.formats import read_chat

    path, chosen = _log_and_channels(call)
    text = call.context.computer.read(path)
    if chosen:
        call.note(f"Reading only {listed(chosen)}.")
        call.chat.read_paste([each for each in read_chat(text, call.context.now) if channels.is_in(each, chosen)])
    else:
        call.chat.read_text(text)


@command(Rights.KEYBOARD, "follow FILE [only CHANNELS] or off", "reads each new line of a growing log", alone=True)
def follow(call: Call) -> None:
    if call.rest.casefold() in _OFF:
        call.ask_host(FollowLog(None))
    else:
        call.ask_host(FollowLog(*_log_and_channels(call)))


def _log_and_channels(call: Call) -> tuple[str, tuple[str, ...]]:
    if only := _ONLY.fullmatch(call.rest):
        return call.context.computer.locate(only[1]), channels.listed_in(only[2])
    return call.context.computer.locate(call.rest), ()


@command(Rights.KEYBOARD, "watch [off]", "reads chat whenever you copy some", alone=True)
def watch(call: Call) -> None:
    if call.rest.casefold() not in ("", "on", *_OFF):
        raise call.misused(f"{call.rest} is neither on nor off.", call.at)
    call.ask_host(WatchClipboard(call.rest.casefold() not in _OFF))


@command(
    Rights.GM,
    "admit [NAME or none] [as PLAYER or new]",
    "lets in those who bet in chat under a new name, with their bets, and web pages that ask for a seat",
)
def admit(call: Call) -> None:
    admitting.admit(call)


@command(
    Rights.GM,
    "count [NAME]",
    "counts the chat that you were asked about, or tries again what was skipped last",
    also=("y",),
)
def count(call: Call) -> None:
    call.chat.count([resolver.known_player(call.table, call.tokens)] if call.tokens else [], call.at)


@command(Rights.GM, "skip", "goes on without the chat that you were asked about")
def skip(call: Call) -> None:
    call.chat.skip()
