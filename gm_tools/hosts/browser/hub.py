"""The hub in a browser, where a file that is written is a download, and what needs a computer is refused."""

import time
from collections.abc import Callable
from contextlib import nullcontext

from msgspec.structs import replace

from gm_tools import limits
from gm_tools.app.requests import Input, Typed
from gm_tools.commands import effects
from gm_tools.commands.catalogue import Commands
from gm_tools.commands.dispatch import command_for
from gm_tools.commands.grammar import parse_line
from gm_tools.commands.registry import Command
from gm_tools.commands.rights import Rights
from gm_tools.errors import Refusal
from gm_tools.hosts.base_hub import BaseHub, LiveSources
from gm_tools.hosts.browser.clock import Clock, Waiting
from gm_tools.hosts.browser.computer import WITH_FILES, NoComputer
from gm_tools.hosts.browser.database import Database
from gm_tools.hosts.live.source import THE_GM, Sender
from gm_tools.hosts.reply import Reply
from gm_tools.table.report import Effect
from gm_tools.text import harmless

_REASONS = {
    name: reason
    for reason, names in {
        "needs a computer's clipboard": ("paste", "watch", "copy", "next", "whispers"),
        "reads a file on a computer": ("read", "follow", "run"),
        "needs a network connection that a browser cannot make": ("irc", "discord", "web"),
        "links the prompt to this module": ("foundry",),
        "chooses among a computer's files, and a world has one campaign, behind its Campaign button": ("campaign",),
        "closes the prompt": ("quit",),
    }.items()
    for name in names
}


class BrowserHub(BaseHub):
    """`downloads` has each file that is to be handed to the GM, with its name."""

    def __init__(self, database: Database, seed: int | None, target: str | None) -> None:
        super().__init__(seed, target)
        self.lock, self.sources = nullcontext(), LiveSources()
        self.database, self.computer, self.clock = database, NoComputer(), Clock()
        self.downloads: list[tuple[str, bytes]] = []
        self._serve(database, self.computer)

    def answer(self, given: Input, sender: Sender = THE_GM, *, by_itself: bool = False) -> Reply:
        if isinstance(given, Typed) and (not sender.user or sender.user.is_gm) and (found := self._command_in(given)):
            if found.name in WITH_FILES:
                given, sender = Typed(f"/{given.line.strip().lstrip('/')}"), THE_GM
            elif found.rights is Rights.KEYBOARD:
                reason = _REASONS.get(found.name, "needs a computer")
                return Reply(given.line, Refusal(f"/{found.name} {reason}, so it works at the gm-tools prompt only."))
        return super().answer(given, sender, by_itself=by_itself)

    def deliver_apart_from_notes(self, reply: Reply) -> None:
        """For a caller who shows the notes, which the listeners then need not."""
        self._deliver(passed := replace(reply, notes=[]))
        reply.notes += passed.notes

    def after(self, seconds: float, action: Callable[[], object]) -> Waiting:
        return self.clock.after(seconds, action)

    def take_secret_from_clipboard(self) -> str:
        return self.computer.read_clipboard()

    def has_copied(self, text: str) -> bool:
        return False

    def _command_in(self, given: Typed) -> Command | None:
        try:
            parsed = parse_line(harmless(given.line).strip()[: limits.LINE_LENGTH])
            return command_for(self.app.table, Commands(self.app.table), parsed) if parsed else None
        except Refusal:
            # The core will refuse it in the same words.
            return None

    def _perform(self, effect: Effect, reply: Reply) -> None:
        match effect:
            case effects.WriteFile(name, text, encoding):
                self._download(name, text.encode(encoding), reply)
            case effects.BackUp(name):
                self._download(name or f"tavern-{time.strftime('%Y-%m-%d')}.db", self.database.as_file(), reply)
            case effects.UseCampaignsTarget():
                self._target = None

    def _download(self, name: str, content: bytes, reply: Reply) -> None:
        self.downloads.append((name, content))
        reply.notes.append(f"{name} is among the downloads of the browser that runs the tavern.")

    def _copy(self, reply: Reply) -> None:
        self.copier.outbox.clear()
