"""Keeps a live table moving: after a while and a warning, the awaited player is played safe."""

from msgspec.structs import replace

from gm_tools.app import said
from gm_tools.app.requests import Request
from gm_tools.campaign.records import Round, Scratch
from gm_tools.campaign.store import Campaign
from gm_tools.engine.actions import safe_choice
from gm_tools.engine.requests import HOUSE, Seat
from gm_tools.table import absence, awaited_dice, pacing
from gm_tools.table.table import Table
from gm_tools.text import counted

# With no GM at hand: a turn, unless /set turn says otherwise, and what would be the GM's own roll or go-ahead.
USUAL_SECONDS, HOUSE_SECONDS = 60, 2
AWAY_SECONDS, WARNING_SECONDS = 10, 15


class TurnClock(Scratch, frozen=True):
    """The turn that is running at the table under whose name this is kept. `warning` is 0 once it has been given.

    `question` is the number of what was said as the turn began, and `due` is 0 until a host has passed that on.
    It is not stored, so that after a restart everyone has their whole time again.
    """

    turn: tuple[object, ...] = ()
    question: int = 0
    due: float = 0.0
    warning: float = 0.0


def next_due(campaign: Campaign) -> float | None:
    return min((clock.warning or clock.due for clock in campaign.all(TurnClock).values() if clock.due), default=None)


def act_if_due(table: Table, request: Request) -> None:
    """At one table, to which the step belongs."""
    campaign, now = table.campaign, request.now
    for name, clock in campaign.all(TurnClock).items():
        if 0 < (clock.warning or clock.due) <= now and name not in request.cut_off:
            campaign.table = name
            # Another window may have moved the round on.
            if clock.turn[:2] != _place(table):
                campaign.delete(TurnClock, name)
            elif clock.warning:
                campaign.put(replace(clock, due=now + clock.due - clock.warning, warning=0.0), name)
                left = counted(round(clock.due - clock.warning), "second")
                table.report.tell("hurry", players=tuple(_awaited(table)), time=left)
            else:
                _play_for_them(table)
            return


def update(table: Table, request: Request) -> None:
    """Starts a clock for each new turn, and stops those that have no turn to time. What was said is kept by now."""
    campaign = table.campaign
    for name in {*campaign.all(TurnClock), *(campaign.tables() if request.is_live else ())}:
        with campaign.at(name):
            seconds = _seconds(table, request) if request.is_live and name not in request.cut_off else 0
            if not seconds or table.report.rewound:
                campaign.delete(TurnClock, name)
                continue
            if (clock := campaign.get(TurnClock, name)).turn != (turn := (*_place(table), seconds)):
                campaign.put(clock := TurnClock(turn, campaign.counter("said")), name)
            # A host that paces its lines may be behind, and nobody is timed on a question that they have not seen.
            if not clock.due and (not request.deals_alone or said.has_gone_out(campaign, clock.question)):
                due, is_warned = request.now + seconds, _awaited(table) != [HOUSE]
                warning = due - min(WARNING_SECONDS, seconds / 2) if is_warned else 0.0
                campaign.put(replace(clock, due=due, warning=warning), name)


def _place(table: Table) -> tuple[int, int]:
    answers = len(table.dealer.run.answers) if table.dealer.in_round else -1
    return table.campaign.get(Round).number, answers


def _awaited(table: Table) -> list[Seat]:
    return [*dict.fromkeys(wait.who for wait in table.dealer.waits())]


def _seconds(table: Table, request: Request) -> int:
    """The time for the present turn, or 0 if it may take as long as it likes."""
    if not table.dealer.in_round or table.dealer.awaits_verdict:
        return 0
    chosen = table.settings.turn or str(USUAL_SECONDS if request.deals_alone else 0)
    seconds, players = int(chosen) if chosen.isdecimal() else 0, [who for who in _awaited(table) if who != HOUSE]
    if not players:
        return HOUSE_SECONDS if request.deals_alone else seconds
    if all(absence.is_away(table, who) for who in players):
        return min(seconds or AWAY_SECONDS, AWAY_SECONDS)
    return seconds


def _play_for_them(table: Table) -> None:
    dealer, place = table.dealer, _place(table)
    if players := [who for who in _awaited(table) if who != HOUSE]:
        table.report.tell("time-up", players=tuple(players))
    for who in players:
        absence.count_miss(table, who)
    if dealer.is_paused:
        pacing.go_on(table.campaign, dealer.run)
    elif options := dealer.waits()[0].options:
        dealer.answer(safe_choice(options))
    else:
        while _place(table) == place:
            awaited_dice.supply(table, wait := dealer.waits()[0], wait.dice, None)
    table.play_on()
