"""Where this computer's hosts meet the core: requests take turns, effects are done, and each reply is passed round."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import RLock, Timer

from msgspec.structs import astuple

from gm_tools import limits
from gm_tools.app.app import App
from gm_tools.app.requests import Heard, Input, Request, SetUp, Typed, Unattended, Woken
from gm_tools.campaign.store import Campaign
from gm_tools.commands import effects
from gm_tools.errors import Refusal
from gm_tools.hosts.clipboard import Clipboard, read_clipboard
from gm_tools.hosts.computer import ThisComputer
from gm_tools.hosts.copier import Copier
from gm_tools.hosts.credentials import NEVER_TYPED, holds_a_secret
from gm_tools.hosts.files import write_new
from gm_tools.hosts.live.source import THE_GM, Sender
from gm_tools.hosts.reply import Reply
from gm_tools.hosts.sources import Sources
from gm_tools.hosts.storage import choosing, folder
from gm_tools.hosts.storage.campaign_file import CampaignFile
from gm_tools.hosts.timers import after
from gm_tools.table.report import Effect

# The prompt gets to draw itself before a slow note competes with it.
SLOW_NOTE_SECONDS = 0.03
RETRY_SECONDS = 5.0


class Hub:
    """`lock` is held by whoever reads or changes the table. Each of `listeners` gets every reply that is delivered."""

    def __init__(
        self, path: Path, seed: int | None = None, target: str | None = None, clipboard: Clipboard | None = None
    ) -> None:
        self._seed, self._target, self.clipboard = seed, target, clipboard
        self.lock = RLock()
        self.listeners: list[Callable[[Reply], None]] = []
        self.sources = Sources(self)
        # At a prompt a person reads each reply and passes it on, and a slow note comes as a reply of its own.
        self.is_at_prompt = False
        self._alarm: Timer | None = None
        self._alarm_time: float | None = None
        self._open(path)

    def submit(self, given: str | Input, *, by_itself: bool = False) -> Reply:
        """An input of the GM's. A line comes `by_itself` if it was sent along with the one before."""
        with self.lock:
            reply = self.answer_safely(Typed(given) if isinstance(given, str) else given, by_itself=by_itself)
            self._deliver(reply)
            return reply

    def answer(self, given: Input, sender: Sender = THE_GM, *, by_itself: bool = False) -> Reply:
        """Has the core handle a request, and does its effects. The reply is not delivered."""
        app, copier = self.app, self.copier
        if isinstance(given, Typed) and holds_a_secret(given.line):
            return Reply("", Refusal(NEVER_TYPED))
        reply = Reply(*astuple(app.handle(self._request(given, sender))))
        if reply.refusal:
            return reply
        if isinstance(given, Heard):
            copier.outbox.see(message.speaker + message.text for message in given.messages)
        try:
            for effect in reply.effects:
                copier.perform(effect, reply, by_itself=by_itself)
                self._perform(effect, reply)
        except Refusal as refusal:
            reply.refusal = refusal
        # Enter alone first copies what waits. Only then does it go on from a pause.
        if effects.CopyNext() in reply.effects and reply.copy is None and app.table.dealer.is_paused:
            return self.answer(Typed("/step"), sender, by_itself=by_itself)
        copier.take_note(reply)
        if by_itself and not reply.copy:
            reply.copy = copier.outbox.resume()
        if reply.copy:
            app.expect_in_chat(reply.copy)
        reply.notes += self.file.notes
        self.file.notes.clear()
        self.set_alarm()
        return reply

    def answer_safely(self, given: Input, sender: Sender = THE_GM, *, by_itself: bool = False) -> Reply:
        """A fault of our own becomes a refusal."""
        try:
            return self.answer(given, sender, by_itself=by_itself)
        except Exception as fault:
            return _fault(given.line if isinstance(given, Typed) else "", fault)

    def deliver_news(self, reply: Reply) -> None:
        """For a reply that nobody is waiting for, which is passed round only if it tells something."""
        if reply.refusal or reply.lines or reply.secrets or reply.rolls or reply.copy or reply.notes:
            # The main thread meets a closed output too, and ends the program.
            with suppress(OSError):
                self._deliver(reply)

    def tell(self, note: str) -> None:
        with self.lock:
            self.deliver_news(Reply("", notes=[note]))

    def connection_changed(self) -> None:
        with self.lock:
            self.deliver_news(self.answer_safely(Woken(), by_itself=True))

    def take_secret_from_clipboard(self) -> str:
        """What the GM has copied, which is never read as chat."""
        text = read_clipboard()
        self.sources.pass_over(text)
        return "" if self.has_copied(text) else text.strip()

    def has_copied(self, text: str) -> bool:
        return bool(self.clipboard and self.clipboard.has_copied(text))

    def set_alarm(self, not_before: float = 0) -> None:
        """Wakes the core when it has asked for that, as long as a live source is on."""
        due = self.app.next_wake() if self.sources else None
        if due != self._alarm_time:
            if self._alarm:
                self._alarm.cancel()
            self._alarm, self._alarm_time = None, due
            if due is not None:
                self._alarm = after(max(due - time.time(), not_before), lambda: self._wake(due))

    def close(self) -> None:
        with self.lock:
            self.listeners.clear()
            self.sources.stop_all()
            self.set_alarm()
            self.file.close()
        if self.clipboard:
            self.clipboard.close()

    def _request(self, given: Input, sender: Sender) -> Request:
        dealers = [source for source in self.sources.values() if source.deals_alone]
        return Request(
            given,
            time.time(),
            sender.user,
            sender.present,
            sender.table,
            self._target,
            is_live=bool(self.sources),
            tells_alone=self.sources.posts_narration,
            deals_alone=bool(dealers),
            is_cut_off=not all(source.posts_narration for source in dealers),
            is_private=sender.is_private,
        )

    def _open(self, path: Path) -> None:
        file = CampaignFile(path)
        self.app = App(Campaign(file), ThisComputer(self._read_clipboard), time.time(), self._seed)
        self.app.announcer.target_for_now = self._target
        self.file, self.copier = file, Copier(self.app)
        folder.remember(path)

    def _perform(self, effect: Effect, reply: Reply) -> None:
        match effect:
            case effects.WriteFile(path, text, encoding, advice):
                write_new(Path(path), text, encoding)
                reply.notes.append(f"Wrote {path}. {advice}".rstrip())
            case effects.FollowLog() | effects.WatchClipboard() | effects.LinkFoundry() | effects.SwitchHost():
                reply.notes.append(self.sources.switch(effect))
                if not self.sources:
                    self.app.handle(Request(Unattended(), time.time(), target=self._target))
            case effects.ListCampaigns():
                reply.notes.append(choosing.listing(self.file.path))
            case effects.OpenCampaign():
                reply.notes.append(self._switch(effect))
            case effects.BackUp():
                self.file.copy_to(copy := choosing.backup_path(effect, self.file.path))
                reply.notes.append(f"Saved a copy. Open it with /campaign {copy}")
            case effects.UseCampaignsTarget():
                self._target = None

    def _switch(self, asked: effects.OpenCampaign) -> str:
        before, path = self.file, choosing.campaign_path(asked)
        self._open(path)
        before.close()
        if asked.advice:
            self._target = None
        if asked.first_settings:
            self.app.handle(Request(SetUp(asked.first_settings), time.time(), target=self._target))
        return f"{'Started' if asked.first_settings else 'Opened'} the campaign {path.stem}. {asked.advice}".rstrip()

    def _deliver(self, reply: Reply) -> None:
        if reply.lines and self.sources.posts_narration:
            reply.copy = None
            self.copier.outbox.clear()
        if not (self.clipboard and self.clipboard.works):
            # The screen is what the GM copies from, and it has shown everything.
            self.copier.outbox.forget_backlog()
        if reply.copy and self.clipboard:
            self.clipboard.copy(reply.copy)
        slow = [effect.work_out for effect in reply.effects if isinstance(effect, effects.SlowNote)][-1:]
        if not self.is_at_prompt:
            reply.notes += (work_out() for work_out in slow)
        for listener in self.listeners:
            listener(reply)
        if slow and self.is_at_prompt:
            after(SLOW_NOTE_SECONDS, lambda: self._add_note(slow[0]))

    def _add_note(self, work_out: Callable[[], str]) -> None:
        try:
            reply = Reply("", notes=[work_out()])
        except Exception as fault:
            reply = _fault("", fault)
        with self.lock:
            self.deliver_news(reply)

    def _wake(self, due: float) -> None:
        with self.lock:
            # A timer that was already waiting for the lock cannot be cancelled.
            if due == self._alarm_time:
                self._alarm_time = None
                self.deliver_news(self.answer_safely(Woken(), by_itself=True))
                self.set_alarm(not_before=RETRY_SECONDS)

    def _read_clipboard(self) -> str:
        text = read_clipboard()
        if not text.strip():
            raise Refusal("There is no text on the clipboard. Copy the chat first.")
        if len(text) > limits.FILE_BYTES:
            raise Refusal(f"The clipboard holds too much: the limit is {limits.FILE_BYTES // 1_000_000} MB.")
        if self.has_copied(text):
            raise Refusal("The clipboard still holds what gm-tools copied to it. Copy the chat first.")
        self.sources.pass_over(text)
        return text


def _fault(line: str, fault: Exception) -> Reply:
    why = f"gm-tools hit a fault of its own ({type(fault).__name__}: {fault}). Nothing was changed."
    return Reply(line, Refusal(why, gm_only=True))
