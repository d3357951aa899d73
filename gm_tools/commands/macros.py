"""Named lists of commands and files of commands. Either runs as one input: all of it, or none."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice
from pathlib import PurePath

from gm_tools import limits
from gm_tools.campaign.records import Macro
from gm_tools.commands import macro_text
from gm_tools.commands.grammar import parse_line
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rights import Rights
from gm_tools.errors import Refusal
from gm_tools.text import columns, counted, did_you_mean, folded, harmless, script_lines

Numbered = Sequence[tuple[int, str]]
_DEFINITION = re.compile(r'([^="]*?) *=(.*)')
_WORDS = ("list", "show", "delete")
_QUOTED_LENGTH = 60


class _Located(Refusal):
    """Names its line already."""


@cache
def _starters() -> dict[str, list[str]]:
    """Each file's lines, of which the first is a comment that says what it is for."""
    from importlib.resources import files

    found = sorted((file for file in files("gm_tools.macros").iterdir() if file.name.endswith(".txt")), key=str)
    return {file.name.removesuffix(".txt"): file.read_text("utf-8").splitlines() for file in found}


def _lines_of(call: Call, name: str) -> list[str]:
    own = call.table.campaign.all(Macro)
    if name in own:
        return [*own[name].lines]
    if name in _starters():
        return [line for _, line in script_lines(_starters()[name])]
    fix = did_you_mean(name, [*own, *_starters()], "/macro lists them, and /macro NAME = COMMAND; COMMAND makes one.")
    raise Refusal(f"There is no macro {name}. {fix}", call.at) if name else call.misused("Which macro?")


def _definition(call: Call, text: str) -> re.Match[str] | None:
    """In `/macro inn max=5` the sign belongs to an argument."""
    found = _DEFINITION.fullmatch(text)
    first, *others = folded(found[1] if found else "").split() or [""]
    is_macro = first in call.table.campaign.all(Macro) or first in _starters()
    return None if others and is_macro else found


@command(
    Rights.GM,
    "macro [NAME [ARGUMENTS]]",
    "lists macros or runs one; /macro NAME = /bet $1 5; /deal makes one, and show or delete may come before NAME",
    also=("macros",),
)
def macro(call: Call) -> None:
    first, _, rest = call.rest.partition(" ")
    name = folded(first)
    if found := _definition(call, call.rest):
        _define(call, folded(found[1]), found[2])
    elif name in ("", "list"):
        _list(call)
    elif name == "show":
        lines = _lines_of(call, folded(rest))
        call.answer(*columns([(str(number), line) for number, line in enumerate(lines, 1)]))
    elif name == "delete":
        _delete(call, folded(rest))
    else:
        lines = _lines_of(call, name)
        values = macro_text.arguments(name, lines, rest)
        _play(call, f"Macro {name}", [*enumerate((_with_arguments(call, line, values) for line in lines), 1)])


def _define(call: Call, name: str, body: str) -> None:
    if not re.fullmatch(rf"[\w-]{{1,{limits.NAME_LENGTH}}}", name) or name in _WORDS:
        rule = f"one word of up to {limits.NAME_LENGTH} letters, digits and hyphens, other than list, show and delete"
        raise Refusal(f"A macro's name is {rule}.", call.at)
    if not (lines := macro_text.commands_in(body)):
        raise Refusal(f"Put commands after the =, with ; between them. /macro delete {name} deletes a macro.")
    for line in lines:
        if (found := call.context.commands.get(_verb_and_rest(call, line)[0])) and found.alone:
            raise Refusal(f"/{found.name} cannot be part of a macro.", call.at + call.rest.find(line))
    old = call.table.campaign.get(Macro, name).lines
    call.table.campaign.put(Macro(lines), name)
    hides = " It hides the starter." if name in _starters() else ""
    instead = f" It replaces: {'; '.join(old)}" if old else hides
    call.note(f"Kept {counted(len(lines), 'command')} as /macro {macro_text.usage(name, lines)}.{instead}")


def _list(call: Call) -> None:
    own = call.table.campaign.all(Macro)
    about = {name: "; ".join(own[name].lines) for name in sorted(own)}
    about |= {name: f"Starter. {text[0].lstrip('# ')}" for name, text in _starters().items() if name not in own}
    rows = [(macro_text.usage(name, _lines_of(call, name)), text) for name, text in about.items()]
    call.answer(*columns(rows), "/macro NAME runs one, and /macro NAME = COMMAND; COMMAND makes one.")


def _delete(call: Call, name: str) -> None:
    _lines_of(call, name)
    if name not in call.table.campaign.all(Macro):
        raise Refusal(f"{name} is a starter, and stays. /macro {name} = COMMAND puts your own in its place.", call.at)
    call.table.campaign.delete(Macro, name)
    back = " The starter is back." if name in _starters() else ""
    call.note(f"Deleted the macro {name}.{back}")


def _verb_and_rest(call: Call, line: str) -> tuple[str, str]:
    """The verb is a command's main name, or else empty."""
    parsed = parse_line(harmless(line).strip()) if len(line) <= limits.LINE_LENGTH else None
    return (found.name, parsed.rest) if parsed and (found := call.context.commands.get(parsed.verb)) else ("", "")


def _with_arguments(call: Call, line: str, values: dict[str, str]) -> str:
    """No argument turns a command into chat, or the use of a macro into a new definition of it."""
    text, (verb, rest) = macro_text.filled(line, values), _verb_and_rest(call, line)
    if verb == "macro" and _definition(call, _verb_and_rest(call, text)[1]) and not _definition(call, rest):
        raise Refusal(f"That argument would make {line} define a macro.")
    return f"/{text.removeprefix('/')}" if verb and text != line else text


@command(Rights.KEYBOARD, "run FILE", "plays a file of commands as one step: all of it, or none")
def run(call: Call) -> None:
    computer = call.context.computer
    path = computer.locate(call.rest)
    name = PurePath(path).name
    lines = [*islice(script_lines(computer.read(path).split("\n")), limits.SCRIPT_LINES + 1)]
    if not lines:
        raise Refusal(f"There are no commands in {name}.")
    _play(call, name, lines)


def _play(call: Call, source: str, lines: Numbered) -> None:
    context = call.context
    if context.depth >= limits.MACRO_DEPTH:
        raise Refusal(f"Macros and files may be nested {limits.MACRO_DEPTH} deep. Does one run itself?")
    context.lines_run += len(lines)
    if context.lines_run > limits.SCRIPT_LINES:
        raise Refusal(f"That would run more than {limits.SCRIPT_LINES:,} lines in one go.")
    context.depth += 1
    for number, line in lines:
        try:
            call.chat.take_typed(line)
        except _Located:
            raise
        except Refusal as refusal:
            place = f"{source}, line {number}, {harmless(line)[:_QUOTED_LENGTH]}"
            raise _Located(f"{place}: {refusal} None of it was played.", gm_only=refusal.gm_only) from refusal
    context.depth -= 1
