"""The Foundry link as a source of the prompt's: an exchange whose tabs come over a WebSocket."""

from websockets.asyncio.server import ServerConnection

from gm_tools.hosts.foundry.exchange import Exchange
from gm_tools.hosts.foundry.pairing import Pairing
from gm_tools.hosts.foundry.protocol import VERSION
from gm_tools.hosts.foundry.server import Server
from gm_tools.hosts.live.source import SourcesHub


class Link(Exchange[ServerConnection]):
    def __init__(self, hub: SourcesHub, pairing: Pairing) -> None:
        self.server = Server(pairing, self)
        super().__init__(hub, self.server.send)

    def mismatched(self, version: int) -> None:
        if version < VERSION:
            self._hub.tell("The module in Foundry is older than gm-tools. Run gm-tools foundry install, then reload.")
        else:
            self._hub.tell("The module in Foundry is newer than gm-tools. Update gm-tools.")

    def stop(self) -> None:
        super().stop()
        self.server.stop()
