"""The settings of a table that runs by itself: turn timers, and who gets a seat."""

import re

from gm_tools.campaign.records import Settings
from gm_tools.commands import resolver
from gm_tools.commands.registry import Call
from gm_tools.commands.rule_changes import DEFAULT
from gm_tools.errors import Refusal
from gm_tools.table.table import Table
from gm_tools.text import counted, listed

CHOICES = {
    "turn": ("60", "off", DEFAULT),
    "admit": ("ask", "all"),
    "welcome": (DEFAULT,),
    "lending": ("on", "off", DEFAULT),
    "sidebets": ("on", "off", DEFAULT),
}
LONGEST_TURN = 3_600


def change(call: Call, name: str, value: str, at: int) -> None:
    table = call.table
    if value not in CHOICES[name]:
        value = _number(table, name, value, at)
    table.campaign.update(Settings, **{name: "" if value in (DEFAULT, "ask") else value})
    call.note(f"{name.capitalize()}: {_described(table)[name]}.")
    if name == "admit" and value == "all":
        call.note("Players may now pick the game. Cheating, lending and side bets are off unless you turn them on.")


def rows(table: Table) -> list[tuple[str, str]]:
    """For the list of settings, without those that matter only at an open table."""
    settings = table.settings
    shown = (name for name in CHOICES if name in ("turn", "admit") or settings.admits_all or getattr(settings, name))
    return [(name, _described(table)[name]) for name in shown]


def _number(table: Table, name: str, value: str, at: int) -> str:
    if name == "welcome" and value:
        with resolver.pointing_at(at):
            return str(table.bank.currency.read(value))
    if name == "welcome":
        raise Refusal("Give the purse that a newcomer gets under /set admit all: /set welcome 100.", at)
    if name != "turn":
        raise Refusal(f"The setting {name} can be {listed(CHOICES[name], 'or')}.", at)
    found = re.fullmatch(r"(\d{1,4}) ?(?:s|secs?|seconds?|(m|mins?|minutes?))?", value)
    if not (found and 1 <= (seconds := int(found[1]) * (60 if found[2] else 1)) <= LONGEST_TURN):
        raise Refusal(f"Give the seconds for a turn, from 1 to {LONGEST_TURN:,}, or off: /set turn 60.", at)
    return str(seconds)


def _described(table: Table) -> dict[str, str]:
    settings, purse = table.settings, table.bank.say(table.bank.welcome_purse)
    usual_turn = "no limit" if settings.turn else "a minute on IRC and Discord, and otherwise no limit"
    return {
        "turn": counted(int(settings.turn), "second") if settings.turn.isdecimal() else usual_turn,
        "admit": f"all, each with {purse}" if settings.admits_all else "ask, so newcomers wait for /admit",
        "welcome": purse,
        **{switch: "on" if settings.allows(switch) else "off" for switch in ("lending", "sidebets")},
    }
