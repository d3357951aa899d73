"""Buttons, menus and forms, within Discord's limits on them. What is pressed is handled by its id, in `replies`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import discord
from discord import ui

from gm_tools.app.views.shapes import Button, Field
from gm_tools.app.views.shared import SharedButton
from gm_tools.hosts.discord.screens import MY_SEAT, PICK_GAME, Controls, id_of
from gm_tools.text import listed

MOST_OPTIONS = 25
_MOST_BUTTONS, _MOST_MENUS, _IN_A_ROW = 15, 3, 5
_LABEL, _FORM_LABEL, _TEXT, _FIELD = 80, 45, 100, 300


def view_of(controls: Controls) -> ui.View:
    """Of the five rows, three are for moves. The others have the user's seat and the games, or else the extras."""
    view = ui.View(timeout=None)
    offers = [*{id_of(offer): offer for offer in controls.moves}.values()]
    for item in _buttons(offers) if len(offers) <= _MOST_BUTTONS else _menus(offers):
        view.add_item(item)
    if controls.seat:
        view.add_item(ui.Button(label=controls.seat, emoji="👀", custom_id=MY_SEAT))
    if games := [_option(title, game, pitch) for game, (title, pitch) in controls.games.items()]:
        view.add_item(ui.Select(custom_id=PICK_GAME, placeholder="Pick a game", options=games[:MOST_OPTIONS], row=4))
    for item in _extras(controls.extras):
        view.add_item(item)
    # discord.py keeps hold of a view that is not stopped, to hand it the clicks.
    view.stop()
    return view


def form_of(offer: SharedButton) -> ui.Modal:
    button = offer.button
    form = ui.Modal(title=_label(button.label, _FORM_LABEL), custom_id=id_of(offer))
    for place, field in enumerate(button.fields):
        label = _label(field.label, _FORM_LABEL)
        note = _cut(button.note, _TEXT) if button.note and not place else None
        form.add_item(ui.Label(text=label, description=note, component=_input(field, f"{place}:{field.kind}")))
    form.stop()
    return form


def filled_in(labels: Sequence[Mapping[str, Any]]) -> tuple[str, ...]:
    """The value of each field of a form that has come back."""
    found = []
    for field in (label["component"] for label in labels):
        between = ", " if field["custom_id"].endswith(":several") else " "
        picked = (value.partition(":")[2] for value in field.get("values", ()))
        found.append(field.get("value") or between.join(picked))
    return tuple(found)


def _input(field: Field, key: str) -> ui.Item[ui.View]:
    if field.kind in ("number", "one", "dice", "several") and 0 < len(field.picks) <= MOST_OPTIONS:
        # Two dice may show the same face, and a menu's values must differ.
        options = [_option(pick.label, f"{place}:{pick.value}") for place, pick in enumerate(field.picks)]
        most = len(options) if field.kind in ("dice", "several") else 1
        return ui.Select(custom_id=key, options=options, max_values=most)
    examples = _cut(f"Such as {listed((pick.label for pick in field.picks[:3]), 'or')}", _TEXT)
    return ui.TextInput(custom_id=key, placeholder=examples if field.picks else None, max_length=_FIELD)


def _buttons(offers: Sequence[SharedButton]) -> Iterator[ui.Item[ui.View]]:
    for offer in offers:
        yield ui.Button(label=_caption(offer.button), custom_id=id_of(offer), style=discord.ButtonStyle.primary)


def _extras(offers: Sequence[SharedButton]) -> Iterator[ui.Item[ui.View]]:
    """Grey buttons where they fit, since nobody opens a menu to see what a game allows."""
    if len(offers) > 2 * _IN_A_ROW:
        yield ui.Select(custom_id="extras", placeholder="More", options=_options(offers)[:MOST_OPTIONS], row=4)
        return
    for place, offer in enumerate(offers):
        yield ui.Button(label=_caption(offer.button), custom_id=id_of(offer), row=3 + place // _IN_A_ROW)


def _caption(button: Button) -> str:
    """A button has no room for a note, so it says itself what a wager pays, and that a move is cheating."""
    label = f"Cheat: {button.label.lower()}" if button.line.startswith("cheat ") else button.label
    pays = f" ({button.note})" if button.group == "bet" and button.note else ""
    return _label(label + pays + ("…" if button.fields else ""), _LABEL)


def _menus(offers: Sequence[SharedButton]) -> Iterator[ui.Item[ui.View]]:
    options = _options(offers)
    for start in range(0, len(options), MOST_OPTIONS)[:_MOST_MENUS]:
        some = options[start : start + MOST_OPTIONS]
        yield ui.Select(custom_id=f"moves:{start}", placeholder=f"{some[0].label}, and more", options=some)


def _options(offers: Sequence[SharedButton]) -> list[discord.SelectOption]:
    buttons = {id_of(offer): offer.button for offer in offers}
    return [_option(button.label, key, button.note) for key, button in buttons.items()]


def _option(label: str, value: str, note: str = "") -> discord.SelectOption:
    return discord.SelectOption(label=_label(label, _TEXT), value=value, description=_cut(note, _TEXT) or None)


def _label(text: str, length: int) -> str:
    return _cut(text[:1].upper() + text[1:], length)


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
