"""Starting and stopping the Discord dealer."""

import re

from gm_tools.commands.effects import SwitchHost
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rights import Rights
from gm_tools.errors import Refusal


@command(
    Rights.KEYBOARD,
    "discord [off or token or gm USERNAME]",
    "deals on Discord, and the first time leads you through making a bot",
    alone=True,
)
def discord(call: Call) -> None:
    word, _, name = " ".join(call.rest.casefold().split()).partition(" ")
    if word == "gm" and re.fullmatch(r"(@?[a-z0-9_.]{2,32})?", name):
        call.ask_host(SwitchHost("discord", True, {"gm": name.removeprefix("@")}))
    elif word == "gm":
        raise Refusal("Give the username that is under the display name in Discord's profile, as in /discord gm ann_b.")
    elif word in ("", "on", "off", "token") and not name:
        call.ask_host(SwitchHost("discord", word != "off", {"token": "copied"} if word == "token" else {}))
    else:
        # What was typed may be the token, so it is not repeated.
        raise call.misused("A token is never typed: copy it, and type /discord token with nothing after it.")
