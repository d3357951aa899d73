"""Opening and closing a table, and starting and stopping its rounds."""

import re

from gm_tools.campaign.records import MAIN, Progress, Seating
from gm_tools.commands import resolver, rule_changes
from gm_tools.commands.bet_clauses import place_bets
from gm_tools.commands.chances import edge_note
from gm_tools.commands.dispatch import where_they_play
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rights import Rights
from gm_tools.commands.wager_names import typed
from gm_tools.engine.game import Game
from gm_tools.engine.requests import Seat
from gm_tools.errors import Refusal
from gm_tools.narration.themes import built_in
from gm_tools.table import dealing, whereabouts
from gm_tools.text import listed


@command(
    Rights.GM,
    "play GAME [rule=value ...] [BETS]",
    "opens a table; with bets, it deals too: /play GAME Mira, Bram 5",
    for_open_tables=True,
)
def play(call: Call) -> None:
    table = call.table
    game, rest = resolver.game(table, call.tokens)
    if call.speaker is not None:
        _check_players_pick(call, game, rest)
    pairs, bets = resolver.pairs(rest, table.bank.currency)
    texts = rule_changes.with_defaults(table, game, pairs)
    reopened = game.id == table.bets.seating.game
    is_news = not reopened or texts != table.bets.seating.rules
    if not reopened or table.dealer.in_round:
        _clear(call)
    table.campaign.update(Seating, game=game.id, rules=texts)
    table.bets.follow_runners()
    if changed := rule_changes.spelled(table, game, changed_only=True):
        call.note(f"House rules: {changed}.")
    if not reopened and (aside := built_in(game, "card").get("aside")):
        call.note(aside)
    placed = place_bets(call, bets) if resolver.split(bets) else []
    regulars = table.bets.regulars
    if is_news:
        players = sum(not bet.wager for bet in placed) if placed else len(regulars)
        call.ask_host(edge_note(table, game, players))
    if placed:
        dealing.deal(table)
    else:
        call.tell("open", title=game.title)
        if call.context.is_live:
            call.note("The players can place their own bets now. /deal starts the round.")
        else:
            call.note(f"Take bets like this, then /deal: /bet {example_bets(call, game)}")
        if regulars and not game.wagers:
            call.note(f"/bet all AMOUNT seats {listed(map(table.roster.name, regulars))}.")


def _check_players_pick(call: Call, game: Game, rest: resolver.Tokens) -> None:
    bets = call.table.bets
    if rest:
        raise Refusal("Name only the game. House rules are the GM's, and everyone places their own bet.", rest[0].at)
    if game.is_judged:
        raise Refusal(f"{game.title} needs the GM to name the winner, so only the GM can open it.")
    if game.id == bets.seating.game:
        raise Refusal(f"The game is {game.title} already.")
    if call.table.dealer.in_round or any(bet.who != call.speaker for bet in bets.seating.bets):
        raise Refusal("There are stakes on the table. Pick another game once this round is over.")


def example_bets(call: Call, game: Game) -> str:
    rules, coin = call.table.bets.rules(game), call.table.bank.currency.main.value

    def within_limits(found: re.Match[str]) -> str:
        amount = int(found[0]) * coin
        return "min" if amount < (rules["min"] or 0) else "max" if amount > (rules["max"] or amount) else found[0]

    example = re.sub(r"(?<=[A-Z][a-z]{3} )\d+", within_limits, built_in(game, "card")["example"])
    if (wagers := game.wagers_under(rules)) == game.wagers:
        return example
    return f"{' '.join(example.split()[:2])} {typed(wagers[0])}"


def hand_back_bets(call: Call) -> None:
    table = call.table
    table.dealer.check_between_rounds()
    if returned := table.bets.hand_back(lambda _: True):
        call.note(f"Bets handed back to {listed(dict.fromkeys(table.roster.name(bet.who) for bet in returned))}.")


def _clear(call: Call) -> None:
    hand_back_bets(call)
    call.table.campaign.update(Seating, game="", rules={}, applicants=())


@command(Rights.GM, "deal", "starts the round", also=("start", "go"))
def deal(call: Call) -> None:
    dealing.deal(call.table)


@command(
    Rights.PLAYER, "leave NAME", "a player walks off: they fold where there is betting, and are otherwise played safely"
)
def leave(call: Call) -> None:
    table, seat = call.table, own_seat(call)
    with where_they_play(table, seat):
        is_regular = any(bet.who == seat for bet in table.bets.seating.last_bets)
        playing = table.dealer.is_playing(seat) and seat not in table.dealer.progress.left
        if not (table.bets.hand_back(lambda bet: bet.who == seat) or playing or is_regular):
            raise Refusal(f"{table.roster.name(seat)} is not at the table.")
        table.bets.forget_last_bets(seat)
        call.tell("leaves", who=seat)
        if playing:
            table.campaign.update(Progress, left=(*table.dealer.progress.left, seat))


def own_seat(call: Call) -> Seat:
    """The player whom the GM names, or the one who is speaking."""
    if call.speaker is None:
        if not call.tokens:
            raise call.misused("Who?")
        return resolver.known_player(call.table, call.tokens)
    if call.tokens and call.table.roster.matches(resolver.joined(call.tokens)) != [call.speaker]:
        raise Refusal(f"You can only use /{call.command.name} for yourself.", call.at)
    return call.speaker


@command(Rights.GM, "abort", "calls the round off, and puts every coin back")
def abort(call: Call) -> None:
    if call.table.dealer.in_round:
        call.table.dealer.call_off("aborted")
    elif call.table.bets.hand_back(lambda _: True):
        call.tell("aborted")
        call.table.dealer.clear_rig()
    elif not call.table.dealer.clear_rig():
        raise Refusal("There is no round or bet to call off. /undo takes back a finished round.")


@command(Rights.GM, "close", "closes the game and hands back any bets; an extra table is removed")
def close(call: Call) -> None:
    table, name = call.table, call.table.campaign.table
    if name == MAIN or table.bets.seating.game:
        title = table.bets.game.title
        _clear(call)
        call.tell("close")
        call.note(f"{title} is closed.")
    table.dealer.clear_rig()
    if name != MAIN:
        table.campaign.remove_table()
        whereabouts.move_gm(table.campaign, MAIN)
        call.note(f"The table {name} is removed, and you are at {MAIN}.")
