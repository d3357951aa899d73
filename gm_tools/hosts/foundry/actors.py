"""Hands the leading tab's readings of actors to the core, and the core's changes to that tab."""

from gm_tools.app.requests import ActorSheetsRead
from gm_tools.hosts.foundry.protocol import Writes
from gm_tools.hosts.live.source import SourcesHub
from gm_tools.table.actors.readings import World, WriteActorSheets


class ActorSheets:
    """Used under the hub's lock. The same frame is not sent twice until there has been a new reading."""

    def __init__(self, hub: SourcesHub) -> None:
        self._hub = hub
        self._world: World | None = None
        self._sent: Writes | None = None

    def read(self, world: World | None) -> list[str]:
        """Gives the notes for the GM. None says that no tab is reading any longer."""
        if not (world or self._world):
            return []
        self._world, self._sent = world, None
        reply = self._hub.answer_safely(ActorSheetsRead(world))
        return [reply.refusal.message] if reply.refusal else reply.notes

    def read_again(self) -> None:
        """For a campaign that has just been opened."""
        self.read(self._world)

    def next_writes(self) -> Writes | None:
        if not self._world or (self._sent and not self._hub.app.actor_sheets_are_behind()):
            return None
        for effect in self._hub.answer_safely(ActorSheetsRead(self._world, may_write=True)).effects:
            if isinstance(effect, WriteActorSheets) and (writes := Writes(effect.changes, effect.watch)) != self._sent:
                self._sent = writes
                return writes
        return None
