"""Puts each user's view together."""

from functools import lru_cache
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from gm_tools.app import said, timed_deal, turn_timer
from gm_tools.app.views import betting, character, gm_part, turns
from gm_tools.app.views.shapes import Button, Phase, View
from gm_tools.app.views.sitters import onlooker, sitters
from gm_tools.campaign.records import Round
from gm_tools.commands.catalogue import commands_of
from gm_tools.commands.choices import choice_commands
from gm_tools.commands.grammar import FACES
from gm_tools.commands.rights import Rights
from gm_tools.engine.game import Game
from gm_tools.engine.house_rules import Count
from gm_tools.engine.requests import Seat
from gm_tools.engine.run import Run
from gm_tools.narration.board import Place, middle, places
from gm_tools.narration.card import rules_card
from gm_tools.narration.spans import Line
from gm_tools.narration.throw_marks import ThrowMarks
from gm_tools.table import luck
from gm_tools.table.announcer import Announcer
from gm_tools.table.own_games import games_at_tables, nearest_first
from gm_tools.table.table import Table
from gm_tools.table.wording import state_of_play
from gm_tools.text import listed

_TRACK = "length"


class Views:
    """Every user's view between one request and the next. What they have in common is worked out only once."""

    def __init__(self, table: Table, announcer: Announcer) -> None:
        self._table, self._announcer = table, announcer
        self._common: dict[str, _Common] = {}
        self._built: dict[tuple[str, Seat | None, bool], View] = {}

    def of(self, seat: Seat | None, now: float, *, is_gm: bool) -> View:
        """At the campaign's current table."""
        key = self._table.campaign.table, seat, is_gm
        if key not in self._built:
            self._built[key] = self._build(seat, is_gm)
        due = deadline(self._table)
        return replace(self._built[key], seconds_left=max(ceil(due - now), 0) if due else None)

    def _build(self, seat: Seat | None, is_gm: bool) -> View:
        table, announcer, name = self._table, self._announcer, self._table.campaign.table
        if name not in self._common:
            self._common[name] = _Common(_public(table, announcer), announcer.open_secrets())
        common, request = self._common[name], f"{name}-{table.campaign.counter('request')}"
        buttons, extras = _buttons(table, announcer, seat, request, is_gm)
        view = replace(common.view, seat=seat, buttons=buttons, extras=extras)
        if is_gm:
            asked = [*gm_part.cheating_requests(table, request)]
            return replace(
                view,
                status=" ".join((view.status, *(asking.text for asking in asked))),
                buttons=[*buttons, *(answer for asking in asked for answer in asking.answers)],
                verbs=_verbs(table, Rights.GM),
                gm=gm_part.gm_part(table, request),
            )
        if not seat:
            return view
        if not any(sitter.seat == seat for sitter in view.sitters):
            view = replace(view, sitters=[*view.sitters, onlooker(table, seat)])
        has_secret_dice = any(die.is_secret for place in view.places if place.seat == seat for die in place.dice)
        if has_secret_dice and (run := _drawn_round(table)):
            view = replace(view, places=_places(table, announcer, run, seat))
        return replace(view, secrets=common.secrets.get(seat, []) + announcer.advice(seat))


class _Common(Struct, frozen=True):
    """`view` is that of someone with no seat and no buttons."""

    view: View
    secrets: dict[Seat, list[Line]]


def _public(table: Table, announcer: Announcer) -> View:
    campaign, run = table.campaign, _drawn_round(table)
    phase: Phase = "play" if table.dealer.in_round else "over" if run else "bets"
    pot = table.dealer.pot if table.dealer.in_round else table.bank.pot
    return View(
        seat=None,
        table=campaign.table,
        title=table.bets.game.title if table.bets.seating.game else "",
        phase=phase if table.bets.seating.game else "closed",
        round=campaign.get(Round).number,
        status=status_of(table),
        pot=table.bank.say(pot) if pot else "",
        middle=middle(run, announcer.narrator()) if run else "",
        finish=_finish(run) if run else None,
        seconds_left=None,
        sitters=[*sitters(table, announcer, run)],
        places=_places(table, announcer, run, None) if run else [],
        narration=[*campaign.get(said.Recent, campaign.table).lines],
        rules=_rules(table, announcer),
        secrets=[],
        buttons=[],
        extras=[],
        verbs=_verbs(table, Rights.PLAYER),
        gm=None,
    )


def _places(table: Table, announcer: Announcer, run: Run, seat: Seat | None) -> list[Place]:
    return [*places(run, announcer.narrator(), seat, ThrowMarks(run, luck.rerolled(table.campaign)))]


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
    return _verbs_at(tuple(nearest_first(table.campaign)), tuple(games_at_tables(table.campaign)), rights)


@lru_cache(maxsize=16)
def _verbs_at(games: tuple[Game, ...], on_tables: tuple[Game, ...], rights: Rights) -> list[str]:
    allowed = (name for name, found in commands_of(games).items() if found.for_players or rights > Rights.PLAYER)
    choices = (word for game in on_tables for word in choice_commands(game))
    return [name for name in dict.fromkeys((*allowed, *choices)) if name.isalpha() and len(name) > 1 and name != FACES]


def status_of(table: Table) -> str:
    if not table.bets.seating.game:
        return "No table is open."
    if table.dealer.waits():
        return state_of_play(table)
    names = dict.fromkeys(table.roster.name(bet.who) for bet in table.bets.seating.bets)
    return f"Bets are open for {table.bets.game.title}." + (f" In so far: {listed(names)}." if names else "")
