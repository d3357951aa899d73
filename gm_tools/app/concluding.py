"""Ends a request: puts what it set off into words, stores it as a step, and makes its result."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from gm_tools.app import said
from gm_tools.app.listening.listener import Listener
from gm_tools.app.requests import Result
from gm_tools.campaign.records import Cue, Round, StepSummary
from gm_tools.chat import memory
from gm_tools.commands.effects import CopyNarration, DropBets, DropUndone
from gm_tools.commands.registry import Context
from gm_tools.engine.requests import HOUSE, Seat, tell
from gm_tools.errors import Refusal
from gm_tools.narration import packing
from gm_tools.narration.packing import Part
from gm_tools.narration.spans import Line, plain
from gm_tools.table import asking, dealing, whereabouts
from gm_tools.table.pacing import Pace
from gm_tools.table.report import Telling
from gm_tools.table.table import Table
from gm_tools.table.wording import owed
from gm_tools.text import listed

MOST_ANIMATED_DICE = 40
_RIGGED_SHOWN = 30
_STEPS_CHECKED = 100
# The game that is open at each table, and the number of its latest round.
Rounds = dict[str, tuple[str, int]]


class _TablesShare(Struct):
    """One table's narration. `told` leaves out the questions, which are asked afresh after a redo.

    `pauses` says how many lines come before each pause.
    """

    table: str
    scenes: list[list[Line]]
    told: list[Line]
    parts: list[Part]
    question: str
    pauses: list[int]


def rounds_at(table: Table) -> Rounds:
    found = {}
    for name in table.campaign.tables():
        with table.campaign.at(name):
            found[name] = table.bets.seating.game, table.campaign.get(Round).number
    return found


def conclude(context: Context, listener: Listener, line: str, before: Rounds, longest_aloud: int | None) -> Result:
    table, announcer, report = context.table, context.announcer, context.table.report
    campaign, target = table.campaign, announcer.target
    new_rounds = {name for name, now in rounds_at(table).items() if before.get(name, ("", 0)) != now}
    if names := [table.roster.name(seat) for seat in report.newcomers]:
        report.notes.insert(0, f"New {'players' if names[1:] else 'player'}: {listed(names)}.")
    announcer.count_lines()
    shares = [*_narrate(context)]
    if aside := _aside(table, shares, longest_aloud):
        shares, report.card = [], []
    _point_out_unequal_antes(table)
    _remind_of_rig(table)
    for name in report.tables_moved | new_rounds:
        with campaign.at(name):
            first_part = next((share.parts[0] for share in shares if share.table == name and share.parts), ())
            _mark_time(context, listener, first_part, name in new_rounds)
    whereabouts.remember_players(table)
    step = _save(context, line, [line for share in shares for line in share.told])
    secrets = announcer.secrets(report.tellings)
    answers = announcer.secrets(telling for telling in report.tellings if not telling.game) if secrets else {}
    said.keep(campaign, _to_keep(context, shares, answers))

    parts = [part for share in shares for part in share.parts]
    macros = packing.macros(report.card, target) if target.has_macros else []
    if report.rewound:
        report.effects.append(DropUndone(campaign.done_steps(_STEPS_CHECKED)))
    elif new_rounds:
        report.effects.append(DropBets())
    if parts or macros:
        moved = campaign.get(Round).number if report.wait_changed else 0
        only_bets = bool(report.chat_bets) and not (report.tables_moved or report.rolls or report.card)
        is_only_table = len(before) == 1
        question = shares[-1].question if is_only_table else ""
        can_wait = is_only_table and bool(moved) and _awaits_only_the_house(table)
        report.effects.append(
            CopyNarration(parts, macros, step, moved, only_bets and is_only_table, question, can_wait)
        )
    return Result(
        line,
        lines=target.localised([line for share in shares for scene in share.scenes for line in scene]),
        public=[message for part in (*parts, *macros) for message in part],
        secrets=secrets,
        whispers={table.roster.name(seat): [*_addressed(context, seat, lines)] for seat, lines in secrets.items()},
        answers=answers,
        notes=report.notes,
        rolls=report.rolls,
        odds=report.odds,
        effects=report.effects,
        aside=target.localised(aside),
        reworded=dict(report.reworded),
    )


def _awaits_only_the_house(table: Table) -> bool:
    return {(wait.who, bool(wait.dice)) for wait in table.dealer.waits()} == {(HOUSE, True)}


def _aside(table: Table, shares: list[_TablesShare], longest_aloud: int | None) -> list[Line]:
    """The whole narration, if it only answers a question and is too long for everyone to hear."""
    report = table.report
    if longest_aloud is None or table.campaign.mark() > report.seated_at or report.rolls or report.rewound:
        return []
    lines = [line for share in shares for scene in share.scenes for line in scene]
    return lines if sum(len(plain(line)) for line in lines) > longest_aloud else []


def _narrate(context: Context) -> Iterator[_TablesShare]:
    table, announcer, report = context.table, context.announcer, context.table.report
    here, target = table.campaign.table, announcer.target
    by_table: dict[str, list[Telling]] = {}
    for telling in report.tellings:
        by_table.setdefault(telling.table or here, []).append(telling)
    for name in dict.fromkeys((*by_table, *sorted(report.tables_moved), *([here] if report.card else []))):
        with table.campaign.at(name):
            told = announcer.public(by_table.get(name, ()))
            asked = []
            if report.wait_changed and table.dealer.in_round:
                asked = announcer.public(asking.questions(table, announcer.tells_alone))
                _remind_of_rolls(context)
            lines = [*told, *asked]
        if lines and table.campaign.tables()[1:]:
            lines[:0] = announcer.public([Telling("", tell("at-table", name=name), 0)])
        card = report.card if name == here else []
        scenes = packing.scenes([*lines, *card])
        pasted = packing.scenes(lines) if target.has_macros and card else scenes
        parts = [part for scene in pasted for part in packing.parts(target.localised(scene), target)]
        question = target.between_lines.join(map(target.render, target.localised(filter(None, asked))))
        yield _TablesShare(name, scenes, [*filter(None, told)], parts, question, packing.pauses(lines))


def _remind_of_rolls(context: Context) -> None:
    """Tells the GM of awaited dice that no player will be asked for, and of a round's first pause."""
    table, target = context.table, context.announcer.target
    if table.dealer.is_paused:
        if not table.campaign.get(Pace).passed:
            table.report.note("Paused. Enter or /step goes on to the next pause, and /step all to the end.")
        return
    if table.dealer.awaits_verdict:
        table.report.note("When it is decided, type /winner NAME, or several names to share the pot.")
        return
    waits = table.dealer.waits()
    if wait := next((wait for wait in waits if wait.who == HOUSE), None):
        whose = f" for {table.roster.name(wait.throw.who)}" if wait.throw and wait.throw.by_house else ""
        if table.dealer.run.game.has_runners and wait.throw and wait.throw.who != HOUSE:
            whose = context.announcer.plain(" for {who}", **table.dealer.run.round.about(wait.throw.who))
        ways = "Roll in chat, or use /roll, or type the faces."
        table.report.note(f"The House has {owed(wait.dice)} to roll{whose}. {ways}")
    if wait := next((wait for wait in waits if wait.who != HOUSE and not target.can_roll(wait.dice)), None):
        whose = f"{table.roster.name(wait.who)}'s {owed(wait.dice)}"
        table.report.note(f"The dice of this chat stop at {target.largest_die}, so type /roll to roll {whose}.")


def _point_out_unequal_antes(table: Table) -> None:
    """Once for all the bets of a paste, since a later one may have put an earlier one right."""
    for name in dict.fromkeys(table.report.chat_bets):
        with table.campaign.at(name):
            if why := dealing.unequal_antes(table):
                table.report.note(why)


def _remind_of_rig(table: Table) -> None:
    for key, rig in sorted(table.chance.rigs.items()) if table.campaign.mark() else ():
        rigged, whose = [*map(str, rig.faces), *rig.cards], f" for {table.roster.name(int(key))}" if key else ""
        more = " ..." if rigged[_RIGGED_SHOWN:] else ""
        table.report.note(f"Rigged next{whose}: {' '.join(rigged[:_RIGGED_SHOWN])}{more}")


def _mark_time(context: Context, listener: Listener, first_part: Part, is_new_round: bool) -> None:
    """Notes when the current table began to wait, so that what was said or clicked earlier does not count."""
    campaign, report = context.table.campaign, context.table.report
    campaign.count("request")
    if report.rewound:
        listener.skipped = ()
    if report.is_from_chat:
        return
    listener.drop_question()
    if not report.rewound:
        cue = Cue(context.now, "".join(packing.spoken(first_part[:1])[:1]))
        campaign.put(cue, "wait")
        if is_new_round:
            campaign.put(cue, "bets")


def _save(context: Context, line: str, told: list[Line]) -> int:
    """The step that the request has made, or 0."""
    campaign, report, step = context.table.campaign, context.table.report, 0
    if report.rewound:
        campaign.save_note(report.rewound, context.now)
    elif campaign.mark() or report.rolls:
        named = f"{line} ({report.counted})" if report.counted else line
        summary = StepSummary(named, context.announcer.retelling.keep(told), tuple(report.rolls), tuple(report.moves))
        step = campaign.save_step(summary, context.now)
    if report.heard:
        memory.remember(campaign, report.heard, step)
    return step


def _to_keep(context: Context, shares: list[_TablesShare], answers: dict[Seat, list[Line]]) -> Iterator[said.Said]:
    """A round that is over comes a scene at a time. While someone is awaited, nothing is held back."""
    table, rolls = context.table, _animated(context.table)
    for seat, lines in answers.items():
        yield said.Said(context.now, table.campaign.table, lines=tuple(lines), to=seat)
    for share in shares:
        with table.campaign.at(share.table):
            title, number = table.bets.game.title if table.bets.seating.game else "", table.campaign.get(Round).number
            said.keep_recent(table.campaign, number, share.told, afresh=bool(table.report.rewound))
            scenes = [[line for scene in share.scenes for line in scene]] if table.dealer.in_round else share.scenes
        told = 0
        for scene in filter(None, scenes):
            entry = said.Said(context.now, share.table, number, title, tuple(scene), rolls, goes_on=told > 0)
            rolls, told = (), told + len(scene)
            yield replace(entry, pauses_ahead=sum(pause >= told for pause in share.pauses))


def _animated(table: Table) -> tuple[said.Dice, ...]:
    rolls, room = [], MOST_ANIMATED_DICE
    for rolled in table.report.rolls:
        is_ours = rolled.origin not in ("chat", "typed")
        if is_ours and not rolled.secret and rolled.dice and (room := room - len(rolled.dice)) >= 0:
            rolls.append(rolled.dice)
    return tuple(rolls)


def _addressed(context: Context, seat: Seat, lines: list[Line]) -> Part:
    target = context.announcer.target
    try:
        return packing.whisper(lines, context.announcer.addressee(seat), target)
    except Refusal as refusal:
        context.table.report.note(refusal.message)
        return tuple(map(target.render, lines))
