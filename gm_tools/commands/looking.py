"""Commands that only look: the table, the games, their rules, and help."""

from itertools import groupby

from gm_tools.commands import resolver, rule_changes
from gm_tools.commands.entrants import describe
from gm_tools.commands.headings import HEADINGS
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rights import Rights
from gm_tools.engine.requests import Event
from gm_tools.errors import Refusal
from gm_tools.narration.board import board_lines
from gm_tools.narration.card import rules_card
from gm_tools.narration.spans import plain
from gm_tools.narration.themes import Theme, built_in
from gm_tools.table.extra_stakes import riding
from gm_tools.table.wording import state_of_play
from gm_tools.text import columns, did_you_mean

_TERSE = Theme("terse")
SHOWN = ("table", "games", "stats", "mystats", "toprich", "toppoor", "ledger")
_IN_FOUNDRY = (
    "Use the buttons, or type /bet 5 and then your choice, such as /call or /raise 2.",
    "To check, type /tavern check. To have your dice rolled, type /tavern roll.",
    "There are also /leave, /table, /rules, /games, /purse, /mystats, /stats, /toprich and /toppoor.",
    "Your character can /reroll with luck, /cheat FACE, read someone with /insight NAME, and /accuse NAME.",
    "When you are not playing, /bet 2 on NAME backs a friend. /bet THING stakes a thing of yours.",
    "For loans there are /lend NAME AMOUNT and /repay NAME.",
    "For a skill check, type /tavern roll SKILL.",
)


@command(Rights.PLAYER, "table", "the table as it stands", also=("status",))
def show_table(call: Call) -> None:
    table, seating = call.table, call.table.bets.seating
    if not seating.game:
        call.answer("No table is open.")
        return
    game, announcer = table.bets.game, call.announcer
    if table.dealer.in_round:
        lines = [f"{game.title}:", *board_lines(table.dealer.run, announcer.narrator(_TERSE)), state_of_play(table)]
    else:
        lines = [f"The game is {game.title}."]
    if side_bets := riding(table.campaign):
        lines.append(plain(announcer.narrator(_TERSE).line(game.id, "side-bets", {"bets": side_bets})))
    if seating.bets:
        lines.append(plain(announcer.narrator(_TERSE).line(game.id, "next-bets", {"bets": seating.bets})))
    if game.entrants and not table.dealer.in_round:
        lines += (describe(call, entrant) for entrant in table.bets.entered())
    if not table.dealer.in_round and not seating.bets:
        lines.append("Bets are open.")
    call.answer(*lines)


@command(Rights.PLAYER, "games", "lists the games")
def games(call: Call) -> None:
    if call.aloud:
        call.answer("The games here are " + ", ".join(game.title for game in call.table.games.values()) + ".")
    else:
        rows = [(game.id, game.title, built_in(game, "card")["pitch"]) for game in call.table.games.values()]
        call.answer(*columns(rows))


@command(Rights.PLAYER, "rules [GAME]", "a rules card for the players, from the rules in force")
def rules(call: Call) -> None:
    table = call.table
    game, rest = resolver.game(table, call.tokens) if call.tokens else (table.bets.game, ())
    if rest:
        raise call.misused(f"{rest[0].text} is more than the game's name.", rest[0].at)
    frozen = table.dealer.in_round and table.dealer.run.game.id == game.id
    shown, in_force = (table.dealer.run.game, table.dealer.run.deal.rules) if frozen else (game, table.bets.rules(game))
    table.report.card += rules_card(shown, in_force, call.announcer.narrator())
    if call.speaker is None:
        call.note(f"For the next deal, /house {game.id} sets: {rule_changes.spelled(table, game, changed_only=False)}.")


@command(Rights.GM, "show COMMAND", "gives the answer to /table, /games, /ledger or a statistic as narration, to paste")
def show(call: Call) -> None:
    verb, _, rest = call.rest.lstrip("/").partition(" ")
    if verb.casefold() not in SHOWN:
        raise Refusal(f"/show takes one of: {', '.join(SHOWN)}.", call.at)
    shown = call.context.commands[verb.casefold()]
    shown.handler(Call(call.context, shown, shown.name, rest, call.at + len(call.rest) - len(rest), aloud=True))


@command(Rights.PLAYER, "help [COMMAND]", "lists the commands, or explains one", also=("?",))
def help_(call: Call) -> None:
    known = {name: found for name, found in call.context.commands.items() if found.for_players or call.speaker is None}
    if name := call.rest.lstrip("/").casefold():
        if name not in known:
            fix = did_you_mean(f"/{name}", (f"/{name}" for name in known), "/rules GAME explains a game.")
            raise Refusal(f"There is no command /{name}. {fix}", call.at)
        also = "".join(f" Also /{other}." for other in known[name].also)
        call.answer(known[name].usage, f"  {known[name].summary[0].upper()}{known[name].summary[1:]}.{also}")
    elif call.speaker is not None and not call.message and call.context.rights < Rights.KEYBOARD:
        for line in _IN_FOUNDRY:
            call.table.report.add(Event("text", {"text": line}, to=call.speaker))
    elif call.speaker is not None:
        call.answer(
            "To play, say bet AMOUNT, then the choice that you are offered, or roll the dice that you are asked for.",
            "You can also say leave, table, rules, games, purse, mystats, stats, toprich and toppoor.",
            "With a ! in front, there are !reroll if you have luck, !accuse NAME and !roll SKILL.",
            "There are also !bet 2 on NAME to back a friend, !bet THING, !lend NAME AMOUNT and !repay NAME.",
            "To cheat or to use insight, whisper to the GM.",
        )
    else:
        grouped = groupby((c for name, c in known.items() if name == c.name), key=lambda c: HEADINGS[c.module])
        rows = [(group, " ".join(found.name for found in members)) for group, members in grouped]
        call.answer(
            "A whole round: /play GAME Mira, Bram 5gp, then each choice as it is asked for.",
            *columns(rows),
            "The slash is optional. /help COMMAND says more.",
        )
