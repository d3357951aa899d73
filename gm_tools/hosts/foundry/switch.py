"""Opens and closes the link to the Foundry module, and keeps its pairing code and port."""

from msgspec.structs import replace

from gm_tools.commands.effects import SwitchHost
from gm_tools.errors import Refusal
from gm_tools.hosts.foundry import pairing
from gm_tools.hosts.foundry.link import Link
from gm_tools.hosts.foundry.pairing import Pairing
from gm_tools.hosts.live.source import Source, SourcesHub

_CLOSED = "The link to Foundry is closed."


def switch(hub: SourcesHub, asked: SwitchHost, running: Source | None) -> tuple[Source | None, str]:
    kept, settings = pairing.load(), asked.settings
    if not asked.on:
        return None, _remember_closed(kept)
    wanted = Pairing(pairing.new_code() if "new" in settings else kept.code, int(settings.get("port", kept.port)), True)
    link = running if isinstance(running, Link) and running.server.pairing.port == wanted.port else Link(hub, wanted)
    try:
        if wanted != kept:
            pairing.save(wanted)
    except Refusal:
        if link is not running:
            link.stop()
        raise
    link.server.use(wanted)
    return link, f"The link is open. The first time, type this in Foundry's chat:\n  {wanted.chat_line}"


def reopen(hub: SourcesHub) -> Source | None:
    link = Link(hub, pairing.load())
    hub.tell("The link to Foundry is open again. /foundry off closes it.")
    return link


def _remember_closed(kept: Pairing) -> str:
    """Gives what to tell the GM. The link closes even if that cannot be remembered for the next start."""
    try:
        if kept.is_on:
            pairing.save(replace(kept, is_on=False))
    except Refusal as refusal:
        return f"{_CLOSED} {refusal.message} It will open again at the next start."
    return _CLOSED
