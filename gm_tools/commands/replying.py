"""Turns what an input has set off into its reply, and hands the narration to the outbox."""

from typing import TYPE_CHECKING

from gm_tools.campaign.records import Rig
from gm_tools.commands import asking
from gm_tools.commands.choices import owed
from gm_tools.commands.reply import Reply
from gm_tools.errors import Refusal
from gm_tools.narration import packing
from gm_tools.narration.packing import Part
from gm_tools.narration.spans import Line
from gm_tools.rules.requests import HOUSE, PAUSE, Seat
from gm_tools.table.table import Table
from gm_tools.text import counted, listed

if TYPE_CHECKING:
    from gm_tools.commands.session import Session

_RIGGED_SHOWN = 30


def reply_to(session: "Session", line: str, by_itself: bool) -> Reply:
    table, outcome, voice = session.table, session.outcome, session.voice
    report = table.report
    _remind(table)
    questions = asking.questions(table, voice.target) if report.wait_changed else []
    told = voice.public((*report.beats, *questions))
    as_macro, as_lines = (outcome.card, []) if voice.target.has_macros else ([], outcome.card)
    parts = [part for scene in packing.scenes([*told, *as_lines]) for part in packing.parts(scene, voice.target)]
    parts += packing.macros(as_macro, voice.target)
    secrets = voice.secrets(report.beats)
    session.outbox.hold_answers(voice.secrets(beat for beat in report.beats if not beat.game))
    copy = outcome.copy or _post(session, parts, by_itself)
    return Reply(
        line,
        lines=[*filter(None, told), *outcome.card],
        public=[text for part in parts for text in part],
        secrets=secrets,
        whispers={table.roster.name(seat): [*_addressed(session, seat, lines)] for seat, lines in secrets.items()},
        notes=report.notes,
        rolls=report.rolls,
        copy="\n".join(copy) if copy else None,
        copied_whisper=outcome.copied_whisper,
        chat_bet=outcome.chat_bet,
        rewound=bool(outcome.rewound),
        odds=outcome.odds,
        afterword=outcome.afterword,
        quit=outcome.quit,
    )


def scenes_of(reply: Reply, table: Table) -> list[list[Line]]:
    """The narration of the latest reply, cut where the clipboard's is."""
    lines: list[Line | None] = [*reply.lines]
    for place, beat in enumerate(beat for beat in table.report.beats if beat.event.to is None):
        if beat.event is PAUSE:
            lines.insert(place, None)
    return packing.scenes(lines)


def _remind(table: Table) -> None:
    """What the GM should know once the input has played out."""
    report, rig = table.report, table.campaign.get(Rig)
    if names := [table.roster.name(seat) for seat in report.newcomers]:
        report.notes.insert(0, f"New {'players' if names[1:] else 'player'}: {listed(names)}.")
    for wait in [wait for wait in table.dealer.waits() if wait.who == HOUSE and report.wait_changed][:1]:
        seat = wait.throw and wait.throw.on_behalf_of
        whose = f" for {table.roster.name(seat)}" if seat else ""
        report.note(f"The House has {owed(wait.dice)} to roll{whose}. Roll in chat, or use /roll, or type the faces.")
    if table.campaign.mark() and (rigged := [*map(str, rig.faces), *rig.cards]):
        report.note(f"Rigged next: {' '.join(rigged[:_RIGGED_SHOWN])}{' ...' * bool(rigged[_RIGGED_SHOWN:])}")


def _addressed(session: "Session", seat: Seat, lines: list[Line]) -> Part:
    try:
        return session.voice.whisper(seat, lines)
    except Refusal as refusal:
        session.table.report.note(refusal.message)
        return tuple(map(session.voice.target.render, lines))


def _post(session: "Session", parts: list[Part], by_itself: bool) -> Part | None:
    if not parts:
        return None
    if by_itself:
        return session.outbox.queue(parts)
    if dropped := len(session.outbox.waiting):
        session.table.report.note(f"This replaces {counted(dropped, 'uncopied part')}. /copy round has the round.")
    return session.outbox.replace(parts)
