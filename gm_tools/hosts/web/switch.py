"""Starts and stops the web pages, and tells the GM their addresses."""

from msgspec import Struct

from gm_tools.app.requests import Reached
from gm_tools.commands.effects import SwitchHost
from gm_tools.errors import Refusal
from gm_tools.hosts.live.sockets import LOOPBACK
from gm_tools.hosts.live.source import Source, SourcesHub
from gm_tools.hosts.storage import host_settings
from gm_tools.hosts.web import lan, qr_codes
from gm_tools.hosts.web.link import Link
from gm_tools.hosts.web.tokens import HOST

DEFAULT_PORT = 30_457
_FILE = "web-address"


class Address(Struct, frozen=True):
    """Kept in the data folder, because a browser gives its token only to the address that it came from."""

    port: int = DEFAULT_PORT
    lan: str = ""


def switch(hub: SourcesHub, asked: SwitchHost, running: Source | None) -> tuple[Source | None, str]:
    if not asked.on:
        return None, "The web pages are off. Everyone keeps their seat for the next time."
    kept, settings = _load(), asked.settings
    link = running if isinstance(running, Link) else None
    now = Address(link.server.sockets.port, link.server.lan) if link else Address(kept.port)
    wanted = Address(
        int(settings.get("port", now.port)), (settings["lan"] or lan.find_address()) if "lan" in settings else now.lan
    )
    if link and now.lan not in ("", wanted.lan):
        raise Refusal(f"The pages are on {now.lan}. To move them to {wanted.lan}, use /web off first.")
    if not link or wanted.port != now.port:
        link = Link(hub, wanted.port)
    try:
        if wanted.lan != link.server.lan:
            link.server.open_to(wanted.lan)
        if wanted != kept:
            host_settings.save(_FILE, wanted, "the pages' address")
        if "new" in settings:
            link.renew_gms_link()
    except Refusal:
        if link is not running:
            link.stop()
        if not running:
            hub.answer_safely(Reached(HOST, None))
        raise
    return link, _gms_link(link) if settings.keys() & {"gm", "new"} else _addresses(link)


def reopen(hub: SourcesHub) -> Source | None:
    """If this computer no longer has the address that the GM chose, it may be on a network of strangers."""
    kept = _load()
    link = Link(hub, kept.port)
    try:
        if kept.lan:
            link.server.open_to(kept.lan)
    except Refusal as refusal:
        hub.tell(f"{refusal} The web pages are on this computer alone, until you use /web lan.")
    else:
        hub.tell(f"The web pages are at {_home(link)} again. /web shows the links, and /web off stops them.")
    return link


def _home(link: Link) -> str:
    return link.server.site.address or f"http://{LOOPBACK}:{link.server.sockets.port}"


def _addresses(link: Link) -> str:
    """Players point their cameras at the QR code, so the GM's link is never beside it."""
    home = _home(link)
    rows = f"Players        {home}\nShared screen  {home}/screen\n"
    if link.server.lan:
        advice = "Players scan this on the same Wi-Fi. /web gm gives your own page."
        return f"{qr_codes.as_text(home)}\n{rows}{advice}"
    own = f"Your own page  {home}/gm#{link.gms_secret}\n"
    return f"{rows}{own}These work on this computer alone. Phones need /web lan."


def _gms_link(link: Link) -> str:
    address = f"{_home(link)}/gm#{link.gms_secret}"
    code = f"{qr_codes.as_text(address)}\n" if link.server.lan else ""
    return f"{code}{address}\nWhoever has this link is the GM. /web new replaces it."


def _load() -> Address:
    return host_settings.load(_FILE, Address) or Address()
