"""Help, which has only what its reader can use at this table and from where they are."""

from collections.abc import Iterator
from itertools import groupby

from gm_tools.commands.headings import HEADINGS
from gm_tools.commands.registry import Call, Command, command
from gm_tools.commands.rights import Rights
from gm_tools.engine.requests import Event
from gm_tools.errors import Refusal
from gm_tools.table.table import Table
from gm_tools.text import columns, did_you_mean, listed


@command(Rights.PLAYER, "help [COMMAND]", "lists the commands, or explains one", also=("?",))
def help_(call: Call) -> None:
    if name := call.rest.lstrip("/").casefold():
        _explain(call, name)
    elif call.speaker is None:
        call.answer(*_for_a_gm(call))
    elif call.message or call.context.rights is Rights.KEYBOARD:
        call.answer(*_in_a_chat(call.table))
    else:
        for line in _in_foundry(call.table):
            call.table.report.add(Event("text", {"text": line}, to=call.speaker))


def _can_use(call: Call, found: Command) -> bool:
    if call.speaker is not None:
        return found.is_open_to_players(call.table)
    return found.rights < Rights.KEYBOARD or call.context.computer.serves(found.name, call.context.rights)


def _explain(call: Call, name: str) -> None:
    known = {word: found for word, found in call.context.commands.items() if _can_use(call, found)}
    if name in known:
        also = "".join(f" Also /{other}." for other in known[name].also)
        call.answer(known[name].usage, f"  {known[name].summary[0].upper()}{known[name].summary[1:]}.{also}")
    elif found := call.context.commands.get(name):
        where = "works at the gm-tools prompt only" if call.speaker is None else "is for the GM only"
        raise Refusal(f"/{found.name} {where}.", call.at)
    else:
        fix = did_you_mean(f"/{name}", (f"/{word}" for word in known), "/rules GAME explains a game.")
        raise Refusal(f"There is no command /{name}. {fix}", call.at)


def _for_a_gm(call: Call) -> Iterator[str]:
    usable = (found for name, found in call.context.commands.items() if name == found.name and _can_use(call, found))
    grouped = groupby(usable, key=lambda found: HEADINGS[found.module])
    yield "A whole round: /play GAME Mira, Bram 5gp, then each choice as it is asked for."
    yield from columns([(group, " ".join(found.name for found in members)) for group, members in grouped])
    yield ("The slash is optional. " if call.context.rights is Rights.KEYBOARD else "") + "/help COMMAND says more."


def _in_a_chat(table: Table) -> Iterator[str]:
    yield "To play, say bet AMOUNT, then the choice that you are offered, or roll the dice that you are asked for."
    yield "You can also say leave, table, rules, games, purse, mystats, stats, toprich and toppoor."
    yield "With a ! in front, there are !reroll if you have luck, !accuse NAME and !roll SKILL."
    yield _dealings(table, "!")
    yield f"To {'cheat or to ' if _may_cheat(table) else ''}use insight, whisper to the GM."


def _in_foundry(table: Table) -> Iterator[str]:
    yield "Use the buttons, or type /bet 5 and then your choice, such as /call or /raise 2."
    yield "To check, type /tavern check. To have your dice rolled, type /tavern roll."
    yield "There are also /leave, /table, /rules, /games, /purse, /mystats, /stats, /toprich and /toppoor."
    cheat = "/cheat FACE, " if _may_cheat(table) else ""
    yield f"Your character can /reroll with luck, {cheat}read someone with /insight NAME, and /accuse NAME."
    yield _dealings(table, "/")
    yield "For a skill check, type /tavern roll SKILL."


def _may_cheat(table: Table) -> bool:
    return table.bets.conduct("cheating") != "off"


def _dealings(table: Table, mark: str) -> str:
    """`mark` is what a command begins with there."""
    settings = table.settings
    ways = {
        f"pick the game with {mark}play GAME": settings.admits_all,
        f"back a friend with {mark}bet 2 on NAME": settings.allows("sidebets"),
        f"stake a thing of yours with {mark}bet THING": True,
        f"{mark}lend NAME AMOUNT": settings.allows("lending"),
        f"{mark}repay NAME": True,
    }
    return f"When you are not playing, you can {listed((way for way, is_open in ways.items() if is_open), 'or')}."
