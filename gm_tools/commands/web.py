"""Serving the table as web pages, and taking a page's seat away."""

from contextlib import suppress
from ipaddress import IPv4Address

from gm_tools.commands import ports, resolver
from gm_tools.commands.effects import SwitchHost
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rights import Rights
from gm_tools.errors import Refusal
from gm_tools.table import door


@command(
    Rights.KEYBOARD,
    "web [lan or gm or new or off] [PORT]",
    "serves the table as web pages, on this computer or with lan to phones too; gm gives the link to your own",
    alone=True,
)
def web(call: Call) -> None:
    words = call.rest.casefold().split()
    settings: dict[str, str] = {}
    for word in words:
        if word in ("lan", "gm", "new"):
            settings.setdefault(word, "")
        elif ports.is_port(word):
            settings["port"] = word
        elif "lan" in words and _is_a_computer(word):
            settings["lan"] = word
        elif words not in (["on"], ["off"]):
            raise call.misused(f"{ports.RANGE}, and lan can be followed by this computer's address.", call.at)
    call.ask_host(SwitchHost("web", words != ["off"], settings))


def _is_a_computer(word: str) -> bool:
    with suppress(ValueError):
        address = IPv4Address(word)
        return not (address.is_unspecified or address.is_loopback or address.is_multicast)
    return False


@command(Rights.GM, "unseat NAME", "takes a player's seat from the web page that has it")
def unseat(call: Call) -> None:
    table = call.table
    if not call.tokens:
        raise call.misused("Whose page?")
    seat = resolver.known_player(table, call.tokens)
    if seat not in door.holders(table).values():
        raise Refusal(f"No page has {table.roster.name(seat)}'s seat.", call.at)
    door.take_away(table, seat)
    call.note(f"No page plays {table.roster.name(seat)} now. Their money and bets stay as they are.")
