"""The hub on a computer, which has files, a clipboard and threads."""

import time
from collections.abc import Callable
from pathlib import Path
from threading import RLock, Timer

from gm_tools import limits
from gm_tools.app.requests import Reached, Request, SetUp, Unattended
from gm_tools.commands import effects
from gm_tools.errors import Refusal
from gm_tools.hosts.base_hub import BaseHub
from gm_tools.hosts.clipboard import Clipboard, read_clipboard
from gm_tools.hosts.computer import ThisComputer
from gm_tools.hosts.files import write_new
from gm_tools.hosts.loose_ends import LooseEnds
from gm_tools.hosts.reply import Reply
from gm_tools.hosts.sources import Sources
from gm_tools.hosts.storage import choosing, folder
from gm_tools.hosts.storage.campaign_file import CampaignFile
from gm_tools.hosts.timers import after
from gm_tools.table.report import Effect


class Hub(BaseHub):
    sources: Sources

    def __init__(
        self, path: Path, seed: int | None = None, target: str | None = None, clipboard: Clipboard | None = None
    ) -> None:
        super().__init__(seed, target)
        self.clipboard, self.lock = clipboard, RLock()
        self.sources = Sources(self)
        self._open(path)

    def after(self, seconds: float, action: Callable[[], object]) -> Timer:
        return after(seconds, action)

    def take_secret_from_clipboard(self) -> str:
        """What the GM has copied, which is never read as chat."""
        text = read_clipboard()
        self.sources.pass_over(text)
        return "" if self.has_copied(text) else text.strip()

    def has_copied(self, text: str) -> bool:
        return bool(self.clipboard and self.clipboard.has_copied(text))

    def deliver_news(self, reply: Reply) -> None:
        super().deliver_news(reply)
        # A log that only shows our narration pasted is no news, but leaves less to paste.
        if not reply.is_news:
            self._keep_loose_ends()

    def follow_again(self) -> None:
        """Sees to the log that was being followed when gm-tools last stopped, once the loose ends are taken up."""
        bookmark, self.loose_ends.bookmark = self.loose_ends.bookmark, None
        if bookmark and "follow" not in self.sources:
            self.tell(self.sources.follow_again(bookmark))

    def close(self) -> None:
        with self.lock:
            self.listeners.clear()
            self.is_at_prompt = False
            self.sources.stop_all()
            self.set_alarm()
            self.file.close()
        if self.clipboard:
            self.clipboard.close()

    def _open(self, path: Path) -> None:
        file = CampaignFile(path)
        self._serve(file, ThisComputer(self._read_clipboard))
        self.file, self.loose_ends = file, LooseEnds(path, self.app.table, self.copier.outbox)
        folder.remember(path)

    def _perform(self, effect: Effect, reply: Reply) -> None:
        match effect:
            case effects.WriteFile(path, text, encoding, advice):
                write_new(Path(path), text, encoding)
                reply.notes.append(f"Wrote {path}. {advice}".rstrip())
            case effects.FollowLog() | effects.WatchClipboard() | effects.SwitchHost():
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
        before, app_before, path = self.file, self.app, choosing.campaign_path(asked)
        self._open(path)
        # The bots come along, so the campaign that is left must not start them when it is next opened.
        for host in self.sources.bots.running if self.file.path != before.path else ():
            app_before.handle(Request(Reached(host, None), time.time()))
        before.close()
        if asked.advice:
            self._target = None
        if asked.first_settings:
            self.app.handle(Request(SetUp(asked.first_settings), time.time(), target=self._target))
        return f"{'Started' if asked.first_settings else 'Opened'} the campaign {path.stem}. {asked.advice}".rstrip()

    def _copy(self, reply: Reply) -> None:
        if not (self.clipboard and self.clipboard.works):
            # The screen is what the GM copies from, and it has shown everything.
            self.copier.outbox.forget_backlog()
        if reply.copy and self.clipboard:
            self.clipboard.copy(reply.copy)
        self._keep_loose_ends()

    def _keep_loose_ends(self) -> None:
        if self.is_at_prompt:
            self.loose_ends.keep(self.sources.bookmark, is_watching="watch" in self.sources)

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
