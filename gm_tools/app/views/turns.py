"""The buttons for what a round in play is waiting for."""

import re
from collections.abc import Iterator

from gm_tools.app.views.fields import amount_field, number_field, players_field, quoted
from gm_tools.app.views.shapes import Button, Field, Pick
from gm_tools.engine.actions import Option
from gm_tools.engine.board import EMPTY_HANDED
from gm_tools.engine.requests import Seat
from gm_tools.table.table import Table
from gm_tools.table.waits import Wait
from gm_tools.table.wording import owed


def for_waits(table: Table, seat: Seat | None, request: str, is_gm: bool) -> Iterator[Button]:
    dealer = table.dealer
    if dealer.is_paused:
        if is_gm:
            yield from (Button("Go on", "step", request), Button("Run to the end", "step all", request))
        return
    if dealer.awaits_verdict:
        yield from _for_a_verdict(table, request) if is_gm else ()
        return
    for wait in [wait for wait in dealer.waits() if is_gm or wait.who == seat][:1]:
        request = f"{request}-{wait.place}-{len(wait.dice)}"
        if wait.dice:
            whose = f" for {table.roster.name(wait.who)}" if is_gm else ""
            yield Button(f"Roll {owed(wait.dice)}{whose}", "roll", request)
        else:
            options = dealer.choice_wait(by_gm=is_gm).options
            yield from (_for_option(table, wait, option, request) for option in options)


def _for_a_verdict(table: Table, request: str) -> Iterator[Button]:
    still_in = table.dealer.run.round.still_in
    for who in still_in:
        yield Button(f"{table.roster.name(who)} wins", f"winner {quoted(table.roster.name(who))}", request)
    yield Button("Share the pot", "winner {}", request, (players_field(table, "winners", still_in, "several"),))


def _for_option(table: Table, wait: Wait, option: Option, request: str) -> Button:
    action, say, label = option.action, table.bank.say, option.label.capitalize()
    # What follows a colon or a semicolon is about typing it.
    note = re.split("[:;]", action.summary)[0]
    if action.takes_faces:
        return Button(label, f"{option.name} {{}}", request, (_own_dice(table, wait),), note=note)
    if option.numbers:
        die = next((pick.sides for pick in _own_dice(table, wait).picks), None)
        asked_for = zip(action.numbers, zip(*option.numbers, strict=True), strict=True)
        fields = tuple(number_field(name, numbers, die if name == "face" else None) for name, numbers in asked_for)
        allowed = tuple(tuple(map(str, numbers)) for numbers in option.numbers)
        return Button(label, option.name + " {}" * len(fields), request, fields, note=note, allowed=allowed)
    if action.amount == "required":
        asked = f"up to {say(option.most)}" if option.most else "amount"
        # The smallest coin is a raise that nobody wants offered.
        least = option.least if option.least and (option.least > 1 or option.least == option.most) else 0
        field = amount_field(table, asked, least, option.most)
        return Button(label, f"{option.name} {{}}", request, (field,), note=note)
    cost = option.most or option.cost
    return Button(f"{label} ({say(cost)})" if cost else label, option.name, request, note=note)


def _own_dice(table: Table, wait: Wait) -> Field:
    held = table.dealer.run.round.board.get(wait.hand or wait.who, EMPTY_HANDED)
    sides = held.sides or (None,) * len(held.faces)
    picks = (Pick(str(face), str(face), die) for die, face in zip(sides, held.faces, strict=False))
    return Field("which dice", "dice", tuple(picks))
