"""The odds of a game, of the round in play or of some dice, and the best choice now."""

import re
import zlib

from msgspec.structs import replace

from gm_tools import analysis
from gm_tools.analysis import evaluator, summary
from gm_tools.analysis.figures import Figure, Odds, Setup
from gm_tools.campaign.records import Round
from gm_tools.commands import loaded_chances, resolver, rule_changes
from gm_tools.commands.effects import SlowNote
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rights import Rights
from gm_tools.engine.deal import Check, Entrant
from gm_tools.engine.game import Game, Kind
from gm_tools.engine.house_rules import Count
from gm_tools.engine.requests import HOUSE, Choose
from gm_tools.errors import Refusal
from gm_tools.kept import kept_answers
from gm_tools.table.checks import frozen_check
from gm_tools.table.table import Table
from gm_tools.table.wording import awaited
from gm_tools.text import columns, counted

_MOST_CHOICES_SHOWN = 8


@command(
    Rights.GM,
    "odds [GAME or EXPR]",
    "chances and edge: /odds GAME players=3 loaded=high, /odds 4d6kh3; in a round, each player's",
)
def odds(call: Call) -> None:
    table = call.table
    if not call.rest and table.dealer.in_round:
        _round_in_play(call)
    elif not call.rest or (call.tokens[0].kind == "key" and table.bets.seating.game):
        _game(call, table.bets.game, call.tokens)
    elif resolver.leading_game(table, call.tokens) or not re.search(r"(?i)\d|\bd[f%c]\b|^(adv|dis)\b", call.rest):
        _game(call, *resolver.game(table, call.tokens))
    else:
        from gm_tools.dice.histogram import describe

        with resolver.pointing_at(call.at):
            call.answer(*describe(call.rest, call.announcer.target_name))


def _game(call: Call, game: Game, tokens: resolver.Tokens) -> None:
    table = call.table
    pairs, others = resolver.pairs(tokens, table.bank.currency)
    if stray := resolver.split(others):
        raise call.misused(f"{stray[0][0].text} is not a rule=value pair or players=N.", stray[0][0].at)
    asked, favours = (
        next((pairs.pop(key) for key in [*pairs] if key.text.casefold() == word), None)
        for word in ("players", "loaded")
    )
    setup = Setup(table.bets.rules(game, rule_changes.with_defaults(table, game, pairs)))
    is_open, fewest = table.bets.seating.game == game.id, 2 if game.has_equal_antes(setup.rules) else 1
    seated = sum(not bet.wager for bet in table.bets.seating.bets or table.bets.seating.last_bets) * is_open
    if asked:
        kind = Count("2", fewest, game.seats[1])
        try:
            setup = replace(setup, players=kind.read(resolver.joined(asked)) or fewest)
        except ValueError:
            raise Refusal(f"players takes {kind.choices}.", asked[0].at) from None
    elif game.entrants and is_open and len(entrants := table.bets.entered()) > 1:
        setup = replace(setup, players=len(entrants), entrants=tuple(_named(table, each) for each in entrants))
    elif seated >= fewest:
        setup = replace(setup, players=min(seated, game.seats[1]))
    setup = replace(setup, check=_check(table, game, setup, is_seated=not asked))
    heading = f"{game.title}, {counted(setup.players, 'player')}" if game.kind is Kind.POT else game.title
    if loaded_chances.answer_before(call, game, setup, heading, favours):
        return
    found = _before(game, setup)
    exactness = summary.exactness([figure.margin for figure in found.figures])
    call.answer(heading, *summary.table_of(game, found), f"{found.basis} {exactness}".strip())
    call.table.report.odds = [*found.figures]


def _before(game: Game, setup: Setup) -> Odds:
    """With a re-skin's names for the wagers."""
    odds = evaluator(game).before(game, setup)
    named = (replace(figure, name=game.called.get(figure.name, figure.name)) for figure in odds.figures)
    return replace(odds, figures=[*named]) if game.called else odds


def _check(table: Table, game: Game, setup: Setup, *, is_seated: bool = True) -> Check:
    """The campaign's check dice, with the skills of those who sit at the game, by their place in the order."""
    seats = [HOUSE, *(loaded_chances.seats_at(table, game, setup) if is_seated else ())]
    check = frozen_check(table.campaign, game.skills(setup.rules), seats[1:]) or Check()
    return replace(check, bonuses=tuple((seats.index(seat), skill, bonus) for seat, skill, bonus in check.bonuses))


def _named(table: Table, entrant: Entrant) -> Entrant:
    return replace(entrant, name=entrant.name or table.roster.name(entrant.owner))


def _round_in_play(call: Call) -> None:
    table, run = call.table, call.table.dealer.run
    found = loaded_chances.now(table) or evaluator(run.game).now(run, table.dealer.progress.faces)
    rows = [("", "wins", "expects")]
    for each in found.players:
        name = table.roster.name(each.who)
        margin = f" ±{table.bank.say(round(each.margin))}" if each.margin else ""
        rows.append((name, summary.percent(each.chance), table.bank.currency.signed(round(each.net)) + margin))
        if stake := run.deal.first_stake(each.who):
            call.table.report.odds.append(Figure(name, 1 + each.net / stake, each.chance, each.margin / stake))
    exactness = summary.exactness([each.margin for each in found.players])
    call.answer(*columns(rows, right_from=1), f"{found.basis} {exactness}".strip())


@command(Rights.GM, "hint", "what each open choice is worth, for your eyes only")
def hint(call: Call) -> None:
    table = call.table
    if not isinstance(table.dealer.run.request, Choose) or table.dealer.awaits_verdict:
        raise Refusal(f"There is nothing to choose: {awaited(table)}.")
    run, wait, say = table.dealer.run, table.dealer.waits()[0], table.bank.say
    found = analysis.hint(run, table.dealer.affordable())
    labels, stake = {option.name: option.label for option in wait.options}, run.deal.first_stake(wait.who)
    rows = [
        (
            " ".join([labels[choice.name], *([say(choice.amount)] if choice.amount else map(str, choice.numbers))]),
            table.bank.currency.signed(round(value)),
            f"{value / stake:+.1%} of the bet",
        )
        for choice, value in sorted(found.values.items(), key=lambda item: -round(item[1], 9))
    ]
    rows = rows[:_MOST_CHOICES_SHOWN]
    heading = f"Best for {table.roster.name(wait.who)} is {rows[0][0]}. Expected net:"
    margin = [f"These are estimates, within ±{say(round(found.margin))}."] if found.margin else []
    call.answer(heading, *columns(rows, right_from=1), *margin)


def edge_note(table: Table, game: Game, players: int) -> SlowNote:
    """Who has the edge at this game."""
    rules, players = table.bets.rules(game), min(players, game.seats[1])
    setup = Setup(rules, players if players > 1 or (players and game.house_plays(rules)) else 2, at_a_glance=True)
    setup = replace(setup, check=_check(table, game, setup))
    tip = "" if table.campaign.get(Round).number else " /odds says more."

    return SlowNote(lambda: _edge_line(game, setup) + tip)


def _edge_line(game: Game, setup: Setup) -> str:
    """A pipe waits for it, so it is worked out only once for each game, its rules and its table."""
    sheet = zlib.crc32(ascii(game.sheet).encode())
    question = ascii((game.id, game.folder, sheet, game.called, setup.rules.texts, setup.players, setup.check))
    with kept_answers("edges") as lines:
        if question not in lines:
            lines[question] = summary.edge_line(game, _before(game, setup), setup.players)
    return str(lines[question])
