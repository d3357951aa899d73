"""Undo, redo and the history."""

from datetime import datetime

from gm_tools.campaign.history import Step
from gm_tools.campaign.records import StepSummary
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rights import Rights
from gm_tools.engine.requests import POT, Draw, Roll, Seat
from gm_tools.errors import Refusal
from gm_tools.table.bank import OUTSIDE
from gm_tools.table.table import Table
from gm_tools.table.waits import as_others_see
from gm_tools.text import listed

MOST_STEPS = 1_000
_STATES = {"undone": " (undone)", "dropped": " (undone)"}


def _how_many(call: Call, default: int) -> int:
    if call.rest and not (call.rest.isdecimal() and 1 <= int(call.rest) <= MOST_STEPS):
        raise call.misused(f"The number of steps is 1 to {MOST_STEPS:,}.", call.at)
    return int(call.rest or default)


@command(Rights.GM, "undo [N]", "takes back the last input, with all that it set off", alone=True)
@command(Rights.GM, "redo [N]", "brings back what was undone, with the same dice", alone=True)
def undo_or_redo(call: Call) -> None:
    table, word = call.table, call.command.name
    move = table.campaign.undo if word == "undo" else table.campaign.redo
    steps: list[StepSummary] = []
    shown: set[tuple[int, int, Seat]] = set()
    # Steps swap against what is stored, so nothing unsaved may lie on top of it.
    table.campaign.roll_back(0)
    waited = as_others_see(table.dealer.waits())
    # A round that today's rules would replay differently can only be taken whole.
    while len(steps) < _how_many(call, 1) or table.dealer.is_broken:
        if word == "undo":
            shown |= _shown_secrets(table)
        if not (facts := move()):
            break
        steps.append(facts)
    if not steps:
        raise Refusal(f"There is nothing to {word}.")
    if table.dealer.is_broken:
        raise Refusal("That round was played under rules that have changed, and cannot be brought back unfinished.")
    lines = "; ".join(facts.line for facts in steps[:10]) + (" ..." if len(steps) > 10 else "")
    call.note(f"{'Took back' if word == 'undo' else 'Brought back'}: {lines}")
    table.report.rewound = f"/{word}: {lines}"
    # To ask the table again would give away that something was done in secret.
    is_unseen = not any(facts.told for facts in steps) and as_others_see(table.dealer.waits()) == waited
    if not is_unseen:
        table.report.wait_changed = True
    if word == "redo":
        for line in (line for facts in steps for line in call.announcer.retelling.lines_of(facts)):
            call.tell("text", text=line)
        table.report.rolls += (rolled for facts in steps for rolled in facts.rolls)
        if table.dealer.in_round and not is_unseen and any(rolled.secret for rolled in table.report.rolls):
            table.report.tellings += (
                telling
                for telling in table.dealer.run.tellings(table.dealer.run.checkpoint.events)
                if telling.event.to is not None
            )
    elif any(facts.told for facts in steps):
        call.tell("undone")
        _tell_what_was_seen(call, shown)


def _shown_secrets(table: Table) -> set[tuple[int, int, Seat]]:
    """Each secret of the latest round that everyone has seen: the round's number, its place, and its owner."""
    run = table.dealer.latest
    return {(run.number, *secret) for secret, is_shown in run.round.secrets.items() if is_shown} if run else set()


def _tell_what_was_seen(call: Call, shown: set[tuple[int, int, Seat]]) -> None:
    """An undo cannot make the table forget."""
    table = call.table
    if not table.dealer.in_round:
        return
    run = table.dealer.run
    seen = [(run.asked[place], who) for place, who in run.hidden() if (run.number, place, who) in shown]
    if any(isinstance(request, Draw) for request, _ in seen):
        table.campaign.count("exposures")
        call.tell("card-seen")
        call.note("The hidden card is drawn afresh when play goes on. /redo brings the old one back.")
    if seats := [*dict.fromkeys(who for request, who in seen if isinstance(request, Roll))]:
        call.tell("dice-seen", players=seats)
        names = listed(map(table.roster.name, seats))
        call.note(f"The table has seen the dice of {names}. /undo on to before their roll has them rolled afresh.")


@command(Rights.GM, "history [N]", "the last inputs, with every roll, where it came from, and the money moved")
def history(call: Call) -> None:
    steps = call.table.campaign.steps(_how_many(call, 10))
    call.answer(*(line for step in steps for line in _step_lines(call.table, step)), *["Nothing yet."] * (not steps))


def _step_lines(table: Table, step: Step) -> list[str]:
    lines = [f"{datetime.fromtimestamp(step.at):%d %b %H:%M}  {step.summary.line}{_STATES.get(step.state, '')}"]
    for rolled in step.summary.rolls:
        faces = f" [{' '.join(map(str, rolled.faces))}] = {rolled.total}" if rolled.faces else ""
        lines.append(f"    {rolled.who} {rolled.formula}{faces} ({rolled.origin}{', secret' if rolled.secret else ''})")
    places = {POT: "the pot", OUTSIDE: "outside"}
    for move in step.summary.moves:
        source, target = (places.get(seat) or table.roster.name(seat) for seat in (move.source, move.target))
        lines.append(f"    {table.bank.say(move.amount)} from {source} to {target}")
    return lines
