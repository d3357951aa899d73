"""Puts one user's view together."""

from math import ceil

from gm_tools.app import said, timed_deal, turn_timer
from gm_tools.app.views import betting, character, gm_part, turns
from gm_tools.app.views.shapes import Button, Phase, View
from gm_tools.app.views.sitters import sitters
from gm_tools.campaign.records import Round
from gm_tools.commands.catalogue import commands
from gm_tools.commands.choices import choice_commands
from gm_tools.commands.grammar import FACES
from gm_tools.commands.rights import Rights
from gm_tools.engine.house_rules import Count
from gm_tools.engine.requests import Seat
from gm_tools.engine.run import Run
from gm_tools.narration.board import middle, places
from gm_tools.narration.card import rules_card
from gm_tools.narration.spans import Line
from gm_tools.table.announcer import Announcer
from gm_tools.table.own_games import games_at_tables
from gm_tools.table.table import Table
from gm_tools.table.wording import state_of_play
from gm_tools.text import listed

_TRACK = "length"


def view_of(table: Table, announcer: Announcer, seat: Seat | None, now: float, *, is_gm: bool) -> View:
    campaign, run, narrator = table.campaign, _drawn_round(table), announcer.narrator()
    request = f"{campaign.table}-{campaign.counter('request')}"
    phase: Phase = "play" if table.dealer.in_round else "over" if run else "bets"
    buttons, extras = _buttons(table, announcer, seat, request, is_gm)
    gm, status = gm_part.gm_part(table, request) if is_gm else None, status_of(table)
    for asking in gm_part.cheating_requests(table, request) if is_gm else ():
        status += f" {asking.text}"
        buttons += asking.answers
    pot = table.dealer.pot if table.dealer.in_round else table.bank.pot
    return View(
        seat=seat,
        table=campaign.table,
        title=table.bets.game.title if table.bets.seating.game else "",
        phase=phase if table.bets.seating.game else "closed",
        round=campaign.get(Round).number,
        status=status,
        pot=table.bank.say(pot) if pot else "",
        middle=middle(run, narrator) if run else "",
        finish=_finish(run) if run else None,
        seconds_left=max(ceil(due - now), 0) if (due := deadline(table)) else None,
        sitters=[*sitters(table, announcer, run, seat)],
        places=[*places(run, narrator, seat)] if run else [],
        narration=[*campaign.get(said.Recent, campaign.table).lines],
        rules=_rules(table, announcer),
        secrets=announcer.open_secrets().get(seat, []) + announcer.advice(seat) if seat else [],
        buttons=buttons,
        extras=extras,
        verbs=_verbs(table, Rights.GM if is_gm else Rights.PLAYER),
        gm=gm,
    )


def _drawn_round(table: Table) -> Run | None:
    """A round that has ended stays on the table until the next deal, or until another game is opened."""
    is_shown = table.dealer.may_change and table.campaign.get(Round).game == table.bets.seating.game
    return table.dealer.latest if is_shown else None


def _finish(run: Run) -> int | None:
    """Runners have a track to be drawn on if their game has a house rule for its length."""
    has_track = run.game.has_runners and isinstance(run.game.rule_kinds.get(_TRACK), Count)
    return run.deal.rules[_TRACK] if has_track else None


def _buttons(
    table: Table, announcer: Announcer, seat: Seat | None, request: str, is_gm: bool
) -> tuple[list[Button], list[Button]]:
    is_betting = bool(table.bets.seating.game) and not table.dealer.in_round
    buttons = [*turns.for_waits(table, seat, request, is_gm)]
    if is_gm:
        buttons += betting.for_the_gm(table, request) if is_betting else ()
        return buttons, [*gm_part.tools(table, announcer)]
    buttons += betting.for_a_player(table, announcer, seat, request) if is_betting else ()
    if not seat:
        return buttons, []
    extras = [*character.extras(table, seat), *(betting.side_stakes(table, seat) if is_betting else ())]
    return [*buttons, *character.urgent(table, seat, request)], extras


def _rules(table: Table, announcer: Announcer) -> list[Line]:
    if table.dealer.in_round:
        return rules_card(table.dealer.run.game, table.dealer.run.deal.rules, announcer.narrator())
    game = table.bets.game if table.bets.seating.game else None
    return rules_card(game, table.bets.rules(game), announcer.narrator()) if game else []


def deadline(table: Table) -> float:
    """When the turn runs out or the deal comes, or else 0."""
    campaign, name = table.campaign, table.campaign.table
    return campaign.get(turn_timer.TurnClock, name).due or campaign.get(timed_deal.Countdown, name).due


def _verbs(table: Table, rights: Rights) -> list[str]:
    """A GM's include those of the keyboard, so that the refusal can say where they work."""
    known = commands(table)
    allowed = (name for name, found in known.items() if found.for_players or rights > Rights.PLAYER)
    choices = (word for game in games_at_tables(table.campaign) for word in choice_commands(game))
    return [name for name in dict.fromkeys((*allowed, *choices)) if name.isalpha() and len(name) > 1 and name != FACES]


def status_of(table: Table) -> str:
    if not table.bets.seating.game:
        return "No table is open."
    if table.dealer.waits():
        return state_of_play(table)
    names = dict.fromkeys(table.roster.name(bet.who) for bet in table.bets.seating.bets)
    return f"Bets are open for {table.bets.game.title}." + (f" In so far: {listed(names)}." if names else "")
