"""The exchange with the one page that has started this worker."""

from collections.abc import Callable

from gm_tools.hosts.foundry.exchange import Exchange
from gm_tools.hosts.foundry.protocol import Actors, Frame, Notice
from gm_tools.hosts.live.source import SourcesHub
from gm_tools.hosts.reply import Reply
from gm_tools.narration.spans import lines_of

PAGE = "page"


class PageLink(Exchange[str]):
    """There is no prompt to show the GM what nobody asked for, so that goes to the page too."""

    def __init__(self, hub: SourcesHub, send: Callable[[Frame], None]) -> None:
        super().__init__(hub, lambda _, frame: send(frame))

    def refuse(self, user_id: str, why: str) -> None:
        self._update([Notice(user_id, "refusal", lines_of(why))])

    def tell_gms(self, *notes: str) -> None:
        self._update(self._asides([*notes]) if notes else [])

    def _take_reading(self, frame: Actors) -> None:
        self.tell_gms(*self._actor_sheets.read(frame.world))

    def _pass_on(self, reply: Reply) -> None:
        super()._pass_on(reply)
        if not self._remote.sender and (notes := [reply.refusal.message] if reply.refusal else reply.notes):
            self.tell_gms(*notes)
