"""The buttons for what a character can do besides the game's own moves."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from gm_tools.app.views.fields import amount_field, dice_field, number_field, players_field, quoted
from gm_tools.app.views.shapes import Button, Field
from gm_tools.engine.game import Kind
from gm_tools.engine.requests import HOUSE, Seat, faces_of, owner_of
from gm_tools.engine.run import Run
from gm_tools.errors import Refusal
from gm_tools.table import accusations, insight, luck, past
from gm_tools.table.latest_throw import Lying, latest_throw
from gm_tools.table.table import Table

_MOST_FACES = 20


def urgent(table: Table, seat: Seat, request: str) -> Iterator[Button]:
    """A false reading brings the same button as a true one, or the button would give it away."""
    if not (run := _changeable(table)):
        return
    if (left := luck.rerolls_left(table.campaign, seat)) and _open_to_change(table, seat):
        yield Button(f"Reroll ({left} left)", "reroll", request, group="character")
    for other in _others(run, seat):
        if accusations.suspects(table, seat, other) and accusations.may_accuse(table, seat, other):
            name = table.roster.name(other)
            yield Button(f"Accuse {name}", f"accuse {quoted(name)}", request, group="character")


def extras(table: Table, seat: Seat) -> Iterator[Button]:
    run = _changeable(table)
    lying = _open_to_change(table, seat)
    if lying[1:] and luck.rerolls_left(table.campaign, seat):
        yield Button("Reroll some", "reroll {}", "", (dice_field("dice", lying),), "character", "uses your luck")
    if table.bets.seating.game and (rule := table.bets.conduct("cheating")) != "off":
        yield from _cheats(table, run, seat, lying, "if the GM allows it" if rule == "ask" else "someone may notice")
    if run:
        if readable := [other for other in _others(run, seat) if insight.may_read(table, seat, other)]:
            field, note = players_field(table, "whom", readable), "how good is their hand, and do they cheat?"
            yield Button("Read someone", "insight {}", "", (field,), "character", note)
        if accusable := [other for other in _others(run, seat) if accusations.may_accuse(table, seat, other)]:
            note = "you pay if it does not stick" if table.bets.conduct("slander") == "on" else ""
            yield Button(
                "Accuse someone", "accuse {}", "", (players_field(table, "whom", accusable),), "character", note
            )
    if not table.is_playing_anywhere(seat):
        yield from _loans(table, seat)


def _cheats(table: Table, run: Run | None, seat: Seat, lying: list[Lying], note: str) -> Iterator[Button]:
    if not table.dealer.in_round or (run and seat in run.round.still_in):
        own = latest_throw(run, table.dealer.progress.faces, seat) if run else []
        yield Button("Palm a die or card", "cheat {}", "", (_face_field("what it shows", own),), "character", note)
    if lying:
        fields = dice_field("which", lying, "one"), _face_field("into", lying)
        pairs = product(*(dict.fromkeys(pick.value for pick in field.picks) for field in fields))
        allowed = tuple((old, new) for old, new in pairs if old != new)
        yield Button("Turn one over", "cheat {} to {}", "", fields, "character", note, allowed)


def _face_field(label: str, like: list[Lying]) -> Field:
    """To tap, if the seat's dice are small ones of one kind, and otherwise to type."""
    dice = {each.die for each in like}
    if len(dice) == 1 and (die := dice.pop()) and len(faces_of(die)) <= _MOST_FACES:
        return number_field(label, faces_of(die), die)
    return Field(f"{label}, such as 6 or AS", "text")


def _loans(table: Table, seat: Seat) -> Iterator[Button]:
    means = table.bank.means(seat, by_gm=False)
    for debt in table.debts.all():
        if debt.debtor == seat and (most := min(debt.amount, debt.amount if means is None else means)):
            name, note = table.roster.name(debt.creditor), f"you owe {table.bank.say(debt.amount)}"
            field = amount_field(table, "amount", 0, most)
            yield Button(f"Repay {name}", f"repay {quoted(name)} {{}}", "", (field,), "dealings", note)
    others = [player.id for player in table.roster.players() if player.id != seat]
    if others and means != 0 and table.settings.allows("lending"):
        fields = players_field(table, "to whom", others), amount_field(table, "amount", 0, means)
        yield Button("Lend", "lend {} {}", "", fields, "dealings")


def _changeable(table: Table) -> Run | None:
    return table.dealer.latest if table.dealer.may_change else None


def _others(run: Run, seat: Seat) -> list[Seat]:
    house = () if run.game.kind is Kind.POT else (HOUSE,)
    return [other for other in dict.fromkeys((*map(owner_of, run.round.order), *house)) if other != seat]


def changeable_throw(table: Table, seat: Seat) -> list[Lying]:
    """The seat's latest throw, if the GM could still reroll it."""
    if (run := _changeable(table)) and (lying := latest_throw(run, table.dealer.progress.faces, seat)):
        with suppress(Refusal):
            past.check_changeable(table, lying[0])
            return lying
    return []


def _open_to_change(table: Table, seat: Seat) -> list[Lying]:
    """The seat's latest throw, if the player may still reroll or turn it."""
    lying = changeable_throw(table, seat)
    return [] if lying and past.has_another_person_chosen(table, lying[0].place, seat) else lying
