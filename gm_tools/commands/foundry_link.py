"""Opening and closing the link to the Foundry module."""

from gm_tools.commands import ports
from gm_tools.commands.effects import SwitchHost
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rights import Rights


@command(
    Rights.KEYBOARD,
    "foundry [off or new or PORT]",
    "opens the link to the Foundry module, and gives the pairing code",
    alone=True,
)
def foundry(call: Call) -> None:
    word = call.rest.casefold()
    if not (ports.is_port(word) or word in ("", "on", "off", "new")):
        raise call.misused(f"{ports.RANGE}. To install the module, run gm-tools foundry install.", call.at)
    settings = {"port": word} if ports.is_port(word) else {word: "yes"}
    call.ask_host(SwitchHost("foundry", word != "off", settings))
