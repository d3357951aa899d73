"""Starting and stopping the dealer in an IRC channel."""

import re

from gm_tools.commands.effects import SwitchHost
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rights import Rights
from gm_tools.errors import Refusal

_NICK = r"[A-Za-z\[\]\\`_^{|}][\w\[\]\\`^{|}-]{0,29}"
_ACCOUNT = r"[\w\[\]\\`^{|}.@/-]{1,64}"
# What each setting looks like, and how to say so.
_SETTINGS = {
    "nick": (_NICK, "A nick is up to 30 letters and digits, and begins with a letter."),
    "account": (_ACCOUNT, "Give the dealer's account on the network, as in account=Dealer."),
    "gm": (_ACCOUNT, "Give your own account on the network, as in gm=Alice."),
    "pace": (r"\d(\.\d+)?", "The pace is the seconds between lines, from 0 to 9."),
}
_SERVER = re.compile(r"(?P<host>([\w-]{1,63}\.)*[\w-]{1,63}|\[[0-9a-f:]+\])([:/]\+?(?P<port>\d{1,5}))?", re.ASCII)
_CHANNEL = re.compile(r"[#&][^,:]{1,49}")


@command(
    Rights.KEYBOARD,
    "irc [SERVER #CHANNEL [nick=NAME] or off]",
    "deals in an IRC channel; it also takes account=NAME, password, gm=ACCOUNT, pace=SECONDS and plain",
    alone=True,
)
def irc(call: Call) -> None:
    """No refusal repeats a word of the line, since it might be a password."""
    words = re.sub(r"\s*=\s*", "=", call.rest).split()
    if (word := call.rest.casefold()) in ("", "on", "off", "password", "forget"):
        call.ask_host(SwitchHost("irc", word not in ("off", "forget"), {word: "yes"}))
        return
    server = _SERVER.fullmatch(words[0].lower())
    if not server or not 0 < int(server["port"] or 1) <= 65_535:
        raise call.misused("A server looks like irc.example.org, or irc.example.org:6697 with its port.", call.at)
    if not (words[1:] and _CHANNEL.fullmatch(words[1])):
        raise call.misused("The channel comes after the server, and looks like #tavern.")
    settings = {"host": server["host"].strip("[]"), "port": server["port"] or "", "channel": words[1]}
    call.ask_host(SwitchHost("irc", True, settings | dict(map(_setting, words[2:]))))


def _setting(word: str) -> tuple[str, str]:
    if word.casefold() in ("plain", "password"):
        return word.casefold(), "yes"
    name, _, value = word.partition("=")
    if name.casefold() not in _SETTINGS:
        raise Refusal(
            "After the channel, /irc takes nick=NAME, account=NAME, password, gm=ACCOUNT, pace=SECONDS and plain."
        )
    pattern, advice = _SETTINGS[name.casefold()]
    if not re.fullmatch(pattern, value):
        raise Refusal(advice)
    return name.casefold(), value
