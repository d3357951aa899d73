"""Commands that only look: the table, the games and their rules."""

from gm_tools.commands import resolver, rule_changes
from gm_tools.commands.entrants import describe
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rights import Rights
from gm_tools.errors import Refusal
from gm_tools.narration.board import board_lines
from gm_tools.narration.card import rules_card
from gm_tools.narration.spans import plain
from gm_tools.narration.themes import Theme, built_in
from gm_tools.table.extra_stakes import riding
from gm_tools.table.wording import state_of_play
from gm_tools.text import columns

_TERSE = Theme("terse")
SHOWN = ("table", "games", "stats", "mystats", "toprich", "toppoor", "ledger")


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
        rows = [(game.title, built_in(game, "card")["pitch"]) for game in call.table.games.values()]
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
