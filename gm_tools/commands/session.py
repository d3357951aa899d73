"""An open campaign: each input is one transaction, and its reply is given once that is stored."""

import re
import time
from collections.abc import Callable
from pathlib import Path

from gm_tools.campaign import folder
from gm_tools.campaign.records import Facts, Progress, Rig, Settings
from gm_tools.campaign.store import Campaign
from gm_tools.commands import asking, dispatch
from gm_tools.commands.choices import owed
from gm_tools.commands.outbox import Outbox
from gm_tools.commands.reply import Outcome, Reply
from gm_tools.commands.voice import Voice
from gm_tools.errors import Refusal
from gm_tools.narration import packing
from gm_tools.narration.packing import Part
from gm_tools.narration.spans import Line, plain
from gm_tools.rules.requests import HOUSE, Seat
from gm_tools.table.table import Table
from gm_tools.text import counted, harmless, listed


class Session:
    def __init__(self, path: Path, seed: int | None = None, target: str | None = None) -> None:
        self._seed = seed
        self.outcome = Outcome()
        self._open(path, target)

    def _open(self, path: Path, target: str | None) -> None:
        self.table = Table(Campaign(path), self._seed)
        self.voice = Voice(self.table, target)
        self.outbox = Outbox()
        folder.remember(path)

    def close(self) -> None:
        self.table.campaign.close()

    def run(self, line: str) -> Reply:
        """A line of the GM's. An empty one asks for the next part of the narration."""
        if re.search("[\udc80-\udcff\0]", line):
            return Reply("", Refusal("That line is not UTF-8 text. Save or send it with the encoding UTF-8."))
        line = harmless(line).strip()
        return self.step(line, lambda: dispatch.perform(self, line or "next"))

    def step(self, line: str, action: Callable[[], None], *, by_itself: bool = False) -> Reply:
        """One input, which `line` names in the history. What comes `by_itself` queues behind waiting narration."""
        table, outbox = self.table, self.outbox.copy()
        self.outcome = Outcome()
        try:
            with table.campaign.transaction():
                table.report.begin(table.campaign.counter("revision"))
                if table.dealer.is_broken:
                    table.dealer.call_off("outdated")
                action()
                self._remind(by_itself)
                reply = self._reply(line, by_itself)
                self._save(reply)
            if self.outcome.switch_to:
                self._switch(*self.outcome.switch_to)
        except BaseException as error:
            self.outbox = outbox
            if not isinstance(error, Refusal):
                raise
            return Reply(line, error)
        return reply

    def whispers(self) -> dict[Seat, list[Line]]:
        """What each player alone may read: their secrets in the open round, and answers not yet sent."""
        lines = self.voice.secrets(self.table.dealer.run.beats()) if self.table.dealer.waits() else {}
        return {seat: lines.get(seat, []) + self.outbox.answers.get(seat, []) for seat in lines | self.outbox.answers}

    def unsent_whispers(self) -> list[Seat]:
        return [seat for seat, lines in self.whispers().items() if not self.outbox.was_sent(seat, lines)]

    def _remind(self, by_itself: bool) -> None:
        """What the GM should know once the input has played out."""
        table, report = self.table, self.table.report
        if names := [table.roster.name(seat) for seat in report.newcomers]:
            report.notes.insert(0, f"New {'players' if names[1:] else 'player'}: {listed(names)}.")
        if report.wait_changed:
            table.campaign.count("request")
            if not (table.dealer.in_round and self.whispers()):
                self.outbox.sent.clear()
            if table.dealer.in_round and not (by_itself or self.outcome.rewound):
                table.campaign.update(Progress, since=time.time())
            if dice := next((wait.dice for wait in table.dealer.waits() if wait.who == HOUSE), None):
                report.note(f"The House has {owed(dice)} to roll: /roll, or type what you rolled.")
        rig = table.campaign.get(Rig)
        if table.campaign.mark() and (rigged := [*map(str, rig.faces), *rig.cards]):
            report.note(f"Rigged next: {' '.join(rigged[:30])}{' ...' * bool(rigged[30:])}")

    def _reply(self, line: str, by_itself: bool) -> Reply:
        report, outcome, voice = self.table.report, self.outcome, self.voice
        questions = asking.questions(self.table, voice.target) if report.wait_changed else []
        told = voice.public((*report.beats, *questions))
        parts = [part for scene in packing.scenes(told) for part in packing.parts(scene, voice.target)]
        parts += (packing.macros if voice.target.has_macros else packing.parts)(outcome.card, voice.target)
        lines = [*filter(None, told), *outcome.card]
        reply = Reply(line, None, lines, [text for part in parts for text in part], voice.secrets(report.beats))
        reply.rolls, reply.quit, reply.copied_whisper = report.rolls, outcome.quit, outcome.copied_whisper
        for seat, secret in reply.secrets.items():
            reply.whispers[self.table.roster.name(seat)] = [*self._addressed(seat, secret)]
        self.outbox.hold_answers(voice.secrets(beat for beat in report.beats if not beat.game))
        copy = outcome.copy or self._post(parts, by_itself)
        reply.copy, reply.notes = "\n".join(copy) if copy else None, report.notes
        return reply

    def _addressed(self, seat: Seat, lines: list[Line]) -> Part:
        try:
            return self.voice.whisper(seat, lines)
        except Refusal as refusal:
            self.table.report.note(refusal.message)
            return tuple(map(self.voice.target.render, lines))

    def _post(self, parts: list[Part], by_itself: bool) -> Part | None:
        if not parts:
            return None
        if by_itself:
            return self.outbox.queue(parts)
        if dropped := len(self.outbox.waiting):
            self.table.report.note(f"This replaces {counted(dropped, 'uncopied part')}. /copy round has the round.")
        return self.outbox.replace(parts)

    def _save(self, reply: Reply) -> None:
        campaign, report = self.table.campaign, self.table.report
        if self.outcome.rewound:
            campaign.save_note(self.outcome.rewound)
        elif campaign.mark() or report.rolls:
            told = tuple(plain(line) for line in self.voice.public(report.beats) if line)
            campaign.save_step(Facts(reply.line, told, tuple(report.rolls), tuple(report.moves)))

    def _switch(self, path: Path, settings: Settings | None) -> None:
        before = self.table.campaign
        self._open(path, None if settings else self.voice.target_for_now)
        before.close()
        if settings:
            self.step("/campaign new", lambda: self.table.campaign.put(settings))
