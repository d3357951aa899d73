"""Where hosts meet the core, on a computer or in a browser: requests take turns, and each reply is passed round."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

from msgspec.structs import astuple

from gm_tools.app.app import App
from gm_tools.app.requests import Heard, Input, Request, Typed, Woken
from gm_tools.campaign.storage import Storage
from gm_tools.campaign.store import Campaign
from gm_tools.commands import effects
from gm_tools.commands.registry import Computer
from gm_tools.errors import Refusal
from gm_tools.hosts.copier import Copier
from gm_tools.hosts.credentials import NEVER_TYPED, holds_a_secret
from gm_tools.hosts.live.source import THE_GM, Alarm, Sender, Source
from gm_tools.hosts.reply import Reply
from gm_tools.table.report import Effect

# The prompt gets to draw itself before a slow note competes with it.
SLOW_NOTE_SECONDS = 0.03
RETRY_SECONDS = 5.0


class LiveSources(dict[str, Source]):
    """Those that are on, by the command that starts each. Used under the hub's lock."""

    @property
    def posts_narration(self) -> bool:
        """Whether narration reaches the players by itself, so that none is to be copied."""
        return any(source.posts_narration for source in self.values())

    @property
    def hosts(self) -> frozenset[str]:
        """Those that pass narration on, which a followed log and the watched clipboard do not."""
        return frozenset(self.keys() - {"follow", "watch"})

    def cut_off(self) -> frozenset[str]:
        """The tables at which no timer is to run, because their players cannot see them."""
        return frozenset()


class BaseHub(ABC):
    """`lock` is held by whoever reads or changes the table. Each of `listeners` gets every reply that is delivered."""

    lock: AbstractContextManager[object]
    sources: LiveSources

    def __init__(self, seed: int | None, target: str | None) -> None:
        self._seed, self._target = seed, target
        self.listeners: list[Callable[[Reply], None]] = []
        # At a prompt a person reads each reply and passes it on, and a slow note comes as a reply of its own.
        self.is_at_prompt = False
        self._alarm: Alarm | None = None
        self._alarm_time: float | None = None
        self._alarm_fault = ""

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
        storage = self.app.table.campaign.storage
        reply.notes += storage.notes
        storage.notes.clear()
        self.set_alarm()
        return reply

    def answer_safely(self, given: Input, sender: Sender = THE_GM, *, by_itself: bool = False) -> Reply:
        """A fault of our own becomes a refusal."""
        try:
            return self.answer(given, sender, by_itself=by_itself)
        except Exception as fault:
            return fault_reply(given.line if isinstance(given, Typed) else "", fault)

    def deliver_news(self, reply: Reply) -> None:
        """For a reply that nobody is waiting for, which is passed round only if it tells something."""
        if reply.is_news:
            # The main thread meets a closed output too, and ends the program.
            with suppress(OSError):
                self._deliver(reply)

    def tell(self, note: str) -> None:
        with self.lock:
            self.deliver_news(Reply("", notes=[note]))

    def stop_listening(self, listener: Callable[[Reply], None]) -> None:
        if listener in self.listeners:
            self.listeners.remove(listener)

    def connection_changed(self) -> None:
        with self.lock:
            self.deliver_news(self.answer_safely(Woken(), by_itself=True))

    def set_alarm(self, not_before: float = 0) -> None:
        """Wakes the core when it has asked for that, as long as a live source is on."""
        due = self.app.next_wake() if self.sources else None
        if due != self._alarm_time:
            if self._alarm:
                self._alarm.cancel()
            self._alarm, self._alarm_time = None, due
            if due is not None:
                self._alarm = self.after(max(due - time.time(), not_before), lambda: self._wake(due))

    @abstractmethod
    def after(self, seconds: float, action: Callable[[], object]) -> Alarm:
        """Does something later. The action must take the lock itself."""

    @abstractmethod
    def _perform(self, effect: Effect, reply: Reply) -> None:
        """Carries out an effect that is not about copying."""

    @abstractmethod
    def _copy(self, reply: Reply) -> None:
        """Puts a reply's `copy` where the GM can paste it from."""

    def _serve(self, storage: Storage, computer: Computer) -> None:
        self.app = App(Campaign(storage), computer, time.time(), self._seed)
        self.app.announcer.target_for_now = self._target
        self.copier = Copier(self.app)

    def _request(self, given: Input, sender: Sender) -> Request:
        return Request(
            given,
            time.time(),
            sender.user,
            sender.present,
            sender.table,
            self._target,
            is_live=bool(self.sources),
            tells_alone=self.sources.posts_narration,
            deals_alone=any(source.deals_alone for source in self.sources.values()),
            hosts=self.sources.hosts,
            cut_off=self.sources.cut_off(),
            is_private=sender.is_private,
            longest_aloud=sender.longest_aloud,
        )

    def _deliver(self, reply: Reply) -> None:
        if reply.lines and self.sources.posts_narration:
            reply.copy = None
            self.copier.outbox.clear()
        self._copy(reply)
        slow = [effect.work_out for effect in reply.effects if isinstance(effect, effects.SlowNote)][-1:]
        if not self.is_at_prompt:
            reply.notes += (work_out() for work_out in slow)
        for listener in self.listeners:
            listener(reply)
        if slow and self.is_at_prompt:
            self.after(SLOW_NOTE_SECONDS, lambda: self._add_note(slow[0]))

    def _add_note(self, work_out: Callable[[], str]) -> None:
        try:
            reply = Reply("", notes=[work_out()])
        except Exception as fault:
            reply = fault_reply("", fault)
        with self.lock:
            self.deliver_news(reply)

    def _wake(self, due: float) -> None:
        with self.lock:
            # A timer that was already waiting for the lock cannot be cancelled.
            if due == self._alarm_time:
                self._alarm_time = None
                reply = self.answer_safely(Woken(), by_itself=True)
                # A lasting fault, such as a full disk, is told once and not at every try.
                told, self._alarm_fault = self._alarm_fault, reply.refusal.message if reply.refusal else ""
                if not told or told != self._alarm_fault:
                    self.deliver_news(reply)
                self.set_alarm(not_before=RETRY_SECONDS)


def fault_reply(line: str, fault: Exception) -> Reply:
    why = f"gm-tools hit a fault of its own ({type(fault).__name__}: {fault}). Nothing was changed."
    return Reply(line, Refusal(why, gm_only=True))
