"""Decides what goes to the clipboard after each request: narration, a part that waits, or a whisper."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_tools.app.app import App
from gm_tools.app.standing import all_secrets
from gm_tools.commands import effects
from gm_tools.engine.requests import Seat
from gm_tools.errors import Refusal
from gm_tools.hosts.clipboard import is_on_windows
from gm_tools.hosts.outbox import Outbox, Paste
from gm_tools.hosts.reply import Reply
from gm_tools.narration import packing
from gm_tools.narration.spans import Line
from gm_tools.table.report import Effect
from gm_tools.text import counted, listed


class Copier:
    """`outbox` has what is on the clipboard, and what waits for it."""

    def __init__(self, app: App) -> None:
        self._app, self.outbox = app, Outbox()

    def perform(self, effect: Effect, reply: Reply, *, by_itself: bool) -> None:
        """A request that came `by_itself` is no sign that the GM has pasted."""
        outbox, target = self.outbox, self._app.announcer.target
        match effect:
            case effects.CopyNarration():
                reply.copy = outbox.post(self._pastes(effect, by_itself))
                reply.can_wait = effect.can_wait and by_itself and outbox.is_echoed and not outbox.waiting
            case effects.DropUndone(done):
                outbox.drop(lambda paste: paste.step not in done)
            case effects.DropBets():
                outbox.drop(lambda paste: paste.only_bets)
            case effects.DropStrandedWhispers():
                self._drop_stranded(reply)
            case effects.CopyNext():
                reply.copy = outbox.next()
                if reply.copy is None:
                    reply.notes.append("No more narration is waiting. /copy copies the last part again.")
            case effects.CopyAgain(latest):
                if not outbox.last:
                    raise Refusal("Nothing has been copied yet. /copy round copies the latest round.")
                reply.copy = (outbox.skip_to_latest() if latest else None) or outbox.again()
            case effects.CopyRound(parts, number):
                pastes = [Paste(part, target, opens=not place, round=number) for place, part in enumerate(parts)]
                reply.copy = outbox.retell(pastes, number)
            case effects.CopyWhisper(None):
                self._copy_next_whisper(reply)
            case effects.CopyWhisper(int(seat)):
                self._copy_whisper(seat, reply)

    def take_note(self, reply: Reply) -> None:
        """Keeps the reply's private answers. A secret that is over may come again, and is then a new whisper."""
        kept = all_secrets(self._app.table, self._app.announcer) if reply.answers else {}
        for seat, lines in reply.answers.items():
            # The campaign has some of them, and forgets those on an undo. Said again, they are owed again.
            self.outbox.sent -= self._entries(seat, lines)
            if others := [line for line in lines if line not in kept.get(seat, ())]:
                self.outbox.hold_answers({seat: others})
        if self.outbox.sent:
            self.outbox.sent &= {
                entry for seat, lines in self._whispers().items() for entry in self._entries(seat, lines)
            }

    def mark_sent(self, seat: Seat, lines: Sequence[Line]) -> None:
        self.outbox.sent |= self._entries(seat, lines)

    def mark_delivered(self, seat: Seat, lines: Sequence[Line]) -> None:
        """A host has taken these secrets, and every answer, to the player."""
        self.mark_sent(seat, lines)
        self.outbox.answers.pop(seat, None)

    def unsent_whispers(self) -> list[Seat]:
        whispers, outbox = self._whispers(), self.outbox
        return [s for s, lines in whispers.items() if s in outbox.answers or not self._entries(s, lines) <= outbox.sent]

    def _entries(self, seat: Seat, lines: Sequence[Line]) -> set[tuple[str, Line]]:
        """A whisper that went to a name which has since been mended is still owed."""
        name = self._app.announcer.addressee(seat)
        return {(name, line) for line in lines}

    def _whispers(self) -> dict[Seat, list[Line]]:
        """What each player alone may read: their secrets, and answers not yet sent."""
        secrets, answers = all_secrets(self._app.table, self._app.announcer), self.outbox.answers
        return {seat: secrets.get(seat, []) + answers.get(seat, []) for seat in secrets | answers}

    def _pastes(self, told: effects.CopyNarration, by_itself: bool) -> list[Paste]:
        target = self._app.announcer.target
        # On Windows the game's macro editor takes only the first line of a paste whose lines end in LF alone.
        line_end = "\r\n" if is_on_windows() else "\n"
        pastes = [Paste(part, target, round=told.round, only_bets=told.only_bets) for part in told.parts]
        if pastes:
            pastes[-1] = replace(pastes[-1], question=told.question)
        pastes += (Paste(part, line_end=line_end) for part in told.macros)
        return [replace(paste, opens=not at, step=told.step, by_itself=by_itself) for at, paste in enumerate(pastes)]

    def _drop_stranded(self, reply: Reply) -> None:
        announcer, names = self._app.announcer, []
        for seat in self.unsent_whispers():
            try:
                announcer.target.whisper_prefix(announcer.addressee(seat))
            except Refusal:
                self.mark_delivered(seat, self._whispers()[seat])
                names.append(self._app.table.roster.name(seat))
        if names:
            reply.notes.append(f"The whispers to {listed(names)} could not be addressed, and wait no longer.")

    def _copy_next_whisper(self, reply: Reply) -> None:
        """A player who cannot be addressed does not hold up the others."""
        refusals = []
        for seat in self.unsent_whispers():
            try:
                self._copy_whisper(seat, reply)
                return
            except Refusal as refusal:
                refusals.append(refusal)
        if refusals:
            raise refusals[0]
        reply.notes.append("No whisper is waiting. /copy NAME copies one again.")

    def _copy_whisper(self, seat: Seat, reply: Reply) -> None:
        announcer, name = self._app.announcer, self._app.table.roster.name(seat)
        if not (lines := self._whispers().get(seat)):
            raise Refusal(f"There is no whisper for {name}.")
        reply.copy, left = self.outbox.whisper(
            seat, packing.whisper(lines, announcer.addressee(seat), announcer.target)
        )
        reply.copied_whisper = name
        if left:
            reply.notes.append(f"That whisper has {counted(left, 'more message')}. /copy {name} copies the next.")
        else:
            self.mark_sent(seat, lines)
