"""/game, which writes, checks, keeps and drops the GM's own rule sheets."""

import re
from pathlib import PurePath
from typing import TYPE_CHECKING

from gm_tools import limits
from gm_tools.campaign.records import HouseRules, OwnSheet, Seating
from gm_tools.commands import resolver
from gm_tools.commands.choices import SHARED_WORDS, choice_commands
from gm_tools.commands.dispatch import at_table
from gm_tools.commands.effects import WriteFile
from gm_tools.commands.grammar import tokenize
from gm_tools.commands.registry import Call, command, declared_words
from gm_tools.commands.rights import Rights
from gm_tools.commands.seating import example_bets
from gm_tools.engine.game import Game
from gm_tools.errors import Refusal
from gm_tools.games.shelf import Shelf
from gm_tools.table.own_games import read_game
from gm_tools.table.table import Table
from gm_tools.text import columns, did_you_mean, listed, squeezed

if TYPE_CHECKING:
    from gm_tools.analysis.sheet_check.findings import Findings

ENDING = ".game"
PARTS = {
    "new": "writes a sheet to edit",
    "check": "plays a sheet many times, and reports",
    "add": "keeps a sheet in the campaign",
    "remove": "drops one of your games",
}
# /house, /odds and theme files have uses of their own for these.
_NO_NAMES = re.compile(r"all|table|base|\d*d\d+")
_NEW = re.compile(r'(?i)(?P<name>"[^"]+"|.+)\s+(?P<how>from|like)\s+(?P<game>[^"]+|"[^"]+")')


@command(
    Rights.GM,
    "game [new NAME [from GAME], check FILE, add FILE or remove NAME]",
    "your own games: writes a sheet to edit, checks it, keeps it in the campaign or drops it; alone, lists them",
)
def game(call: Call) -> None:
    part, _, rest = call.rest.partition(" ")
    part, rest = part.casefold(), rest.strip()
    if not part:
        _list(call)
    elif part not in PARTS:
        raise call.misused(f"/game cannot {part}. {did_you_mean(part, PARTS)}".rstrip(), call.at)
    elif not rest:
        raise call.misused("Which file?" if part in ("check", "add") else "What is the game called?")
    elif part == "remove":
        _remove(call, rest)
    elif call.context.rights < Rights.KEYBOARD:
        raise Refusal(f"/game {part} works at the gm-tools prompt only.", call.at)
    else:
        {"new": _new, "check": _check, "add": _add}[part](call, rest)


def _list(call: Call) -> None:
    rows = []
    for game_id, sheet in sorted(call.table.campaign.all(OwnSheet).items()):
        try:
            rows.append((game_id, read_game(sheet.text).title))
        except Refusal as refusal:
            fix = f"/game new NAME from {game_id} writes it out to mend."
            rows.append((game_id, f"cannot be read. {refusal.message.splitlines()[0]} {fix}"))
    call.answer(*columns(rows) if rows else ["You have no games of your own yet. /game new NAME writes one to edit."])


def _new(call: Call, rest: str) -> None:
    from gm_tools.commands import game_starters

    table, asked = call.table, _NEW.fullmatch(rest)
    path = call.context.computer.locate(asked["name"] if asked else rest, ENDING)
    title, advice = PurePath(path).stem, ""
    title = title.capitalize() if title.islower() else title
    if asked and asked["game"] in table.campaign.all(OwnSheet).keys() - table.games.own.keys():
        text = table.campaign.get(OwnSheet, asked["game"]).text
    else:
        text = game_starters.starter(title)
        if asked:
            text, advice = _modelled(call, asked, title)
        if (made := read_game(text)).title != title:
            why = "Leave out stars, braces and quotation marks."
            raise Refusal(f"{title} cannot be a game's title. {why}", call.at + len(call.rest) - len(rest))
        _check_names(table, made)
    call.context.computer.check_new(path)
    call.ask_host(WriteFile(path, text, advice=f"{advice}Edit it in any text editor, then use /game add {path}"))


def _modelled(call: Call, asked: re.Match[str], title: str) -> tuple[str, str]:
    """A copy or a re-skin, and a word about it."""
    from gm_tools.commands import game_starters

    at = call.at + len(call.rest) - len(asked["game"])
    try:
        model, extra = resolver.game(call.table, tokenize(asked["game"], at))
    except Refusal as refusal:
        raise Refusal(f'{refusal.message} If "{asked["how"]}" is part of the title, put that in quotes.', at) from None
    if extra:
        raise call.misused(f"{extra[0].text} is more than the game's name.", extra[0].at)
    is_own = model.id in call.table.games.own
    if is_own or (model.sheet and asked["how"].casefold() == "from"):
        other_way = f"For new words and the same rules, use /game new NAME like {model.id} instead. "
        return game_starters.copy_of(model, title), "" if is_own else other_way
    return game_starters.reskin_of(model, title), f"It has the rules of {model.title}, and takes words of your own. "


def _read(call: Call, typed: str) -> Game:
    """The ending may be left out."""
    computer = call.context.computer
    path = computer.locate(typed)
    found = read_game(computer.read(path if PurePath(path).suffix else computer.locate(typed, ENDING)))
    for word in sorted(choice_commands(found).keys() & declared_words() - SHARED_WORDS):
        raise Refusal(f'A choice cannot be called "{word}", because /{word} is a command. Give it another word.')
    return found


def _check_names(table: Table, new: Game) -> None:
    built_in = Shelf()
    for name in (new.title, *new.also, new.id):
        other = built_in.by_name.get(squeezed(name))
        if other and new.id not in table.games.own.keys() & built_in.keys():
            raise Refusal(f"{name} is a name of the built-in game {built_in.title(other)}. Give yours another.")
        if (other := table.games.by_name.get(squeezed(name), new.id)) != new.id:
            raise Refusal(f"{name} is a name of your game {table.games.title(other)}. Give this one another.")
        if _NO_NAMES.fullmatch(squeezed(name)):
            raise Refusal(f"{name} means something else in commands, so a game needs another name.")


def _check(call: Call, typed: str) -> None:
    found = _read(call, typed)
    if found.base:
        call.answer(f"{found.title} is sound. It has the rules of {found.base.title}, and so its odds.")
    else:
        call.answer(f"{found.title} has no faults.", *_tried_out(found, quick=False).lines)


def _tried_out(found: Game, *, quick: bool) -> "Findings":
    from gm_tools.analysis.sheet_check.findings import report

    findings = report(found, quick=quick)
    if findings.faults:
        raise Refusal("\n".join((f"{found.title} cannot be played as it is.", *findings.faults)))
    return findings


def _add(call: Call, typed: str) -> None:
    table, new = call.table, _read(call, typed)
    _check_names(table, new)
    kept = table.campaign.all(OwnSheet)
    if table.campaign.get(OwnSheet, new.id).text == new.sheet:
        call.note(f"{new.title} is in the campaign already, just as it is written there.")
        return
    if new.id not in kept and len(kept) >= limits.OWN_GAMES:
        raise Refusal(f"A campaign keeps at most {limits.OWN_GAMES} games of your own. /game remove NAME drops one.")
    warnings = [] if new.base else _tried_out(new, quick=True).warnings
    done = "Replaced" if new.id in kept else "Added"
    later = _clear_tables(call, new.id, new)
    table.campaign.put(OwnSheet(new.sheet), new.id)
    call.note(f"{done} {new.title}.{later} Try /play {new.id} {example_bets(call, new)}")
    for warning in warnings:
        call.note(f"Warning: {warning}")


def _remove(call: Call, name: str) -> None:
    table, kept = call.table, call.table.campaign.all(OwnSheet)
    game_id = next((each for each in kept if squeezed(each) == squeezed(name)), None)
    game_id = game_id or table.games.by_name.get(squeezed(name), "")
    if game_id not in kept:
        cause = f"{table.games.title(game_id)} is built in" if game_id else f"You have no game called {name}"
        raise Refusal(f"{cause}. " + (f"Yours are {listed(sorted(kept))}." if kept else "You have added none."))
    title, later = table.games.title(game_id), _clear_tables(call, game_id, None)
    table.campaign.delete(OwnSheet, game_id)
    table.campaign.delete(HouseRules, game_id)
    call.note(f"Removed {title}.{later} /undo brings it back.")


def _clear_tables(call: Call, game_id: str, new: Game | None) -> str:
    """Hands back the bets that were made on the old rules. Gives a sentence if a round of the game is in play."""
    table, later = call.table, ""
    for name in table.campaign.tables():
        with at_table(table, name):
            if table.campaign.get(Seating).game != game_id:
                continue
            if returned := table.bets.hand_back(lambda _: True):
                names = dict.fromkeys(table.roster.name(bet.who) for bet in returned)
                call.note(f"Bets handed back to {listed(names)}.")
            if table.dealer.in_round:
                later = " The round in play keeps the rules that it was dealt with."
            elif new is None:
                table.campaign.update(Seating, game="", rules={}, applicants=())
    return later
