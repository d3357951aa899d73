"""The `gm-tools` command. Each front end is imported only when it is used."""

import argparse
import errno
import gc
import os
import sys
from contextlib import closing, suppress
from pathlib import Path

from gm_tools import __version__
from gm_tools.errors import Refusal

USAGE = """gm-tools                 the prompt; with piped input, one command a line
       gm-tools run FILE        play a file of commands
       gm-tools roll 4d6kh3     one roll
       gm-tools odds GAME       the odds of a game, or of a dice expression
       gm-tools game check FILE checks a rule sheet of your own
       gm-tools foundry install [FOLDER]
                                install the Foundry module
       gm-tools foundry zip     pack it, for a hosted game"""
ACTIONS = ("run", "roll", "odds", "game", "foundry")
_SAVED = "Every command so far is saved."


def main() -> int:
    if not (sys.stdin and sys.stdout and sys.stderr):
        return _stop("gm-tools was started with its input or output closed. Start it in a terminal, or with a pipe.")
    for stream in (sys.stdout, sys.stderr):
        # Windows would write files and pipes in a code page, which has no suits and few names.
        stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        status = _act(_options())
        sys.stdout.flush()
    except Refusal as refusal:
        return _stop(refusal.message)
    except KeyboardInterrupt:
        return _stop(f"Stopped. {_SAVED}", 130)
    except OSError as error:
        # Python would try the output once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # EINVAL is what Windows makes of a closed pipe.
        if error.errno in (errno.EPIPE, errno.EINVAL) and not error.filename:
            return _stop(f"The output was closed, so gm-tools stopped. {_SAVED}")
        return _stop(f"gm-tools stopped at {error.filename or 'its input or output'}: {error.strerror}. {_SAVED}")
    return status


def _stop(why: str, status: int = 1) -> int:
    _complain(why)
    return status


def _complain(message: str) -> None:
    with suppress(OSError):
        print(message, file=sys.stderr)


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("gm-tools", USAGE, "Runs tavern gambling games.", allow_abbrev=False)
    parser.add_argument(
        "--campaign", metavar="NAME", help="a name, or a path that ends in .db; by default the last one"
    )
    parser.add_argument("--target", metavar="T", type=str.lower, help="the chat that narration is written for")
    parser.add_argument("--seed", metavar="N", type=int, help="makes the dice repeatable")
    parser.add_argument("--no-copy", action="store_true", help="leaves the clipboard alone")
    parser.add_argument("--json", action="store_true", help="answers each line with one JSON object")
    parser.add_argument("--version", action="version", version=f"gm-tools {__version__}")
    # Dice such as -1d4+10 would be taken for an option if they were declared.
    options, words = parser.parse_known_args()
    if unknown := [word for word in words if word.startswith("--") and word != "--"]:
        parser.error(f"there is no option {unknown[0]}")
    words = [word for word in words if word != "--"]
    if words and words[0].lower() not in ACTIONS:
        parser.error(f"{words[0]} is not one of: {', '.join(ACTIONS)}. To play, start gm-tools with nothing after it.")
    options.action, options.rest = words[0].lower() if words else "", " ".join(words[1:])
    return options


def _act(options: argparse.Namespace) -> int:
    if options.action == "roll":
        return _roll(options)
    if options.action == "foundry":
        from gm_tools.hosts.foundry import install

        print(install.act(options.rest))
        return 0
    return _play(options)


def _roll(options: argparse.Namespace) -> int:
    # One roll leaves no garbage worth looking for, now or as Python ends.
    gc.disable()
    from gm_tools.hosts.terminal.one_roll import roll_once

    status = roll_once(options.rest, options.seed, options.json, options.target or "")
    gc.freeze()
    return status


def _play(options: argparse.Namespace) -> int:
    # What is loaded at the start stays, so collecting then would only cost time.
    gc.disable()
    from gm_tools.hosts.clipboard import Clipboard
    from gm_tools.hosts.hub import Hub
    from gm_tools.hosts.storage.backup_keeper import BackupKeeper
    from gm_tools.hosts.terminal import piped
    from gm_tools.narration.targets import TARGETS

    if options.target and options.target not in TARGETS:
        raise Refusal(f"There is no target {options.target}. They are: {', '.join(TARGETS)}.")
    lines = piped.file_lines(options.rest) if options.action == "run" else piped.input_lines()
    at_prompt = not (options.action or options.json) and sys.stdin.isatty() and sys.stdout.isatty()
    path = _campaign_path(options.campaign, at_prompt)
    clipboard = None if options.no_copy else Clipboard(_complain)
    with closing(BackupKeeper(_complain)) as keeper, closing(Hub(path, options.seed, options.target, clipboard)) as hub:
        while hub.file.notes:
            _complain(hub.file.notes.pop(0))
        keeper.notice(path)
        hub.listeners.append(lambda _: keeper.notice(hub.file.path))
        gc.freeze()
        if not at_prompt:
            gc.enable()
        if options.action in ("odds", "game"):
            return piped.answer(hub, f"/{options.action} {options.rest}", options.json)
        if not at_prompt:
            return piped.play(hub, lines, options.json, reopens=not options.action)
        from gm_tools.hosts.terminal.prompt import run_prompt

        return run_prompt(hub)


def _campaign_path(name: str | None, at_prompt: bool) -> Path:
    """If the last campaign has gone, the prompt opens the default one. Piped commands were not meant for that."""
    from gm_tools.hosts.storage import folder

    if name:
        return folder.path_of(name)
    if not folder.last_is_gone():
        return folder.last_used()
    gone = f"The last campaign, {folder.last_used()}, is gone."
    if not at_prompt:
        raise Refusal(f"{gone} Nothing was played. Put it back, or name a campaign with --campaign.")
    default = folder.path_of(folder.DEFAULT)
    instead = f"the campaign {default.stem}" if default.exists() else f"a new campaign, {default.stem}"
    _complain(f"{gone} This is {instead}. If the file was moved, /campaign FILE.db opens it.")
    return default
