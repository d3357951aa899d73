"""The IRC dealer as a source of the hub's. It keeps a connection up, on a thread of its own."""

import asyncio
import time
from contextlib import suppress
from threading import Thread
from typing import TYPE_CHECKING

from gm_tools.app.requests import Reached
from gm_tools.hosts.irc.settings import HOST, Settings
from gm_tools.hosts.live.source import LOADING_PAUSE_SECONDS, SourcesHub
from gm_tools.hosts.reply import Reply

if TYPE_CHECKING:
    from gm_tools.hosts.irc.visit import Visit

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 2.0, 120.0


class Dealer:
    """After a fault that another try would not mend it stays on, but silent, so that the round and its timers wait."""

    deals_alone = True

    def __init__(self, hub: SourcesHub, settings: Settings, password: str) -> None:
        self._hub, self._settings, self._password = hub, settings, password
        self._visit: Visit | None = None
        self._is_stopped = False
        self._loop = asyncio.new_event_loop()
        self._work = self._loop.create_task(self._stay_connected())
        self._thread = Thread(target=self._run, daemon=True)
        hub.listeners.insert(0, self._pass_on)
        hub.answer_safely(Reached(HOST, 0))
        self._thread.start()

    @property
    def posts_narration(self) -> bool:
        return bool(self._visit and self._visit.is_dealing)

    @property
    def label(self) -> str:
        return f"dealing in {self._settings.channel}" if self.posts_narration else "IRC not connected"

    @property
    def brief(self) -> str:
        return "IRC" if self.posts_narration else "no IRC"

    def reaches(self, table: str) -> bool:
        return self.posts_narration

    def catch_up(self) -> None:
        if self._visit:
            self._visit.catch_up()

    def stop(self) -> None:
        self._is_stopped = True
        self._hub.stop_listening(self._pass_on)
        if self._visit:
            self._visit.stop()
        # The loop is closed if the dealer has given up.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._work.cancel)

    def finish(self) -> None:
        """Each line is carried out as it arrives, and what has not been said yet is kept for the next start."""

    def _pass_on(self, reply: Reply) -> None:
        self.catch_up()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner, suppress(asyncio.CancelledError):
            runner.get_loop().run_until_complete(self._work)

    async def _stay_connected(self) -> None:
        """The GM is told once of each break, however many tries it takes."""
        if self._hub.is_at_prompt:
            await asyncio.sleep(LOADING_PAUSE_SECONDS)
        from gm_tools.hosts.irc.visit import Visit

        host, pause, was_here, is_told = self._settings.host, FIRST_PAUSE_SECONDS, False, False
        while True:
            with self._hub.lock:
                if self._is_stopped:
                    return
                visit = self._visit = Visit(self._hub, self._settings, self._password, is_return=was_here)
            began, ending = time.monotonic(), await visit.run()
            with self._hub.lock:
                if self._is_stopped:
                    return
                visit.stop()
                self._hub.connection_changed()
                if ending.is_final or (ending.may_be_settings and not was_here):
                    self._hub.tell(f"IRC: cannot use {host}, because {ending.why}.")
                    return
                if visit.has_dealt:
                    self._hub.tell(f"IRC: lost {host}, because {ending.why}. Play waits until the dealer is back.")
                elif not is_told:
                    why = f"IRC: cannot reach {self._settings.address}, because {ending.why}."
                    self._hub.tell(f"{why} It is tried again until /irc off.")
            was_here, is_told = was_here or visit.has_dealt, True
            # A server that lets us in only to throw us out is not hammered.
            if time.monotonic() - began > LONGEST_PAUSE_SECONDS:
                pause = FIRST_PAUSE_SECONDS
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
