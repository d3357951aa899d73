"""Deals by itself a while after the first bet from live chat, as the house rule `wait` says."""

from collections.abc import Mapping

from msgspec.structs import replace

from gm_tools.app.requests import Request
from gm_tools.campaign.records import Note, Round
from gm_tools.campaign.store import Campaign
from gm_tools.commands import dispatch
from gm_tools.commands.registry import Context
from gm_tools.errors import Refusal
from gm_tools.table import absence, dealing
from gm_tools.table.table import Table
from gm_tools.text import counted

# For `wait=auto`, at a table that has to run without its GM.
USUAL_SECONDS = 10
# A stake that waits for other players keeps everyone from another game, or from a smaller ante.
LONE_BET_SECONDS = 180


class Countdown(Note, frozen=True):
    """Chat has bet at the table under whose name this is kept, with this game and rules, after that round.

    `due` is when the deal comes, and 0 while it cannot. After an undo it `is_held` until the next command.
    While players are lacking and no GM is at hand, `lapse` is when the stakes go back.
    """

    game: str = ""
    rules: Mapping[str, str] = {}
    after_round: int = 0
    due: float = 0.0
    is_held: bool = False
    lapse: float = 0.0


def next_due(campaign: Campaign) -> float | None:
    return min(filter(None, (each.due or each.lapse for each in campaign.all(Countdown).values())), default=None)


def drop_all(campaign: Campaign) -> None:
    for name in [*campaign.all(Countdown)]:
        campaign.delete(Countdown, name)


def act_if_due(context: Context, request: Request) -> bool:
    """At one table, to which the step belongs. If another's deal is due too, the next wake comes at once."""
    campaign = context.table.campaign
    for name, countdown in campaign.all(Countdown).items():
        if 0 < (countdown.due or countdown.lapse) <= context.now and name not in request.cut_off:
            campaign.table = name
            try:
                if countdown.lapse:
                    context.table.report.tell("nobody-joined", countdown.game)
                dispatch.perform(context, "deal" if countdown.due else "unbet all")
            except Refusal as refusal:
                campaign.delete(Countdown, name)
                context.table.report.note(f"The timed deal could not be made. {refusal}")
            return True
    return False


def update(table: Table, request: Request, *, is_command: bool) -> None:
    """Starts, holds or drops each table's countdown, as the request has left that table."""
    campaign, started = table.campaign, table.report.chat_bets if request.is_live else ()
    for name in {*campaign.all(Countdown), *started}:
        with dispatch.at_table(table, name):
            seating, number = table.bets.seating, campaign.get(Round).number
            countdown = campaign.get(Countdown, name)
            if name in started:
                countdown = replace(countdown, game=seating.game, rules=seating.rules, after_round=number)
            # A deal that has been made is remembered for one round, because /undo may bring its bets back.
            is_dealt = number == countdown.after_round + 1
            is_pending = number == countdown.after_round and bool(seating.bets)
            if (countdown.game, countdown.rules) != (seating.game, seating.rules) or not (is_dealt or is_pending):
                campaign.delete(Countdown, name)
            elif seconds := _seconds(table, request):
                is_held = bool(table.report.rewound) or (countdown.is_held and not is_command)
                runs = is_pending and not (is_held or table.dealer.in_round or name in request.cut_off)
                lapse = 0.0
                if runs and dealing.lacks_players(table):
                    runs, lapse = False, _lapse(table, request, countdown.lapse)
                    # A bet that was placed during the last round finds itself alone only now.
                    if name in started or (lapse and not countdown.lapse):
                        table.report.tell("needs-players", seating.game)
                if runs and not countdown.due:
                    table.report.tell("deal-soon", seating.game, time=counted(seconds, "second"))
                due = countdown.due or request.now + seconds if runs else 0.0
                campaign.put(replace(countdown, due=due, is_held=is_held, lapse=lapse), name)
            else:
                campaign.delete(Countdown, name)


def _lapse(table: Table, request: Request, before: float) -> float:
    if not request.deals_alone:
        return 0.0
    have_gone = all(absence.is_away(table, bet.who) for bet in table.bets.seating.bets)
    lapse = request.now + (USUAL_SECONDS if have_gone else LONE_BET_SECONDS)
    return min(before or lapse, lapse)


def _seconds(table: Table, request: Request) -> int:
    if (seconds := table.bets.rules(table.bets.game)["wait"]) is not None:
        return int(seconds)
    # With no live chat here, the countdown is that of another window's dealer.
    return USUAL_SECONDS if request.deals_alone or table.settings.admits_all or not request.is_live else 0
