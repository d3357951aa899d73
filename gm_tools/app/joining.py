"""What is shown of the door: to a user who has yet to be let in, and to the GM who keeps it."""

from msgspec import Struct
from msgspec.structs import replace

from gm_tools.app.views.fields import players_field, quoted
from gm_tools.app.views.shapes import Asking, Button, View
from gm_tools.spelling import revealed
from gm_tools.table import door
from gm_tools.table.table import Table

MOST_CHARACTERS = 40


class Doorstep(Struct, frozen=True):
    """The characters who are `free`, and those `taken` by a page. `waits_as` is what the GM knows this user by."""

    free: list[str]
    taken: list[str]
    waits_as: str


def doorstep(table: Table, account: str) -> Doorstep | None:
    """None once the user has been let in."""
    if door.is_let_in(table, account):
        return None
    people = [player for player in table.roster.players() if not player.style]
    latest = sorted(people, key=lambda player: player.played_tonight)[-MOST_CHARACTERS:]
    held = {*door.holders(table).values()}
    free = sorted(player.name for player in latest if player.id not in held)
    taken = sorted(player.name for player in latest if player.id in held)
    return Doorstep(free, taken, door.label_of(table, account))


def with_door(table: Table, view: View) -> View:
    """A GM's view, with those who wait and a way to take a seat away."""
    if not view.gm:
        return view
    asking = [Asking(door.request(table, label), _answers(label)) for label in door.waiting(table)]
    extras = [*view.extras]
    if seats := [*dict.fromkeys(filter(None, (door.seat_of(table, account) for account in door.holders(table))))]:
        field = players_field(table, "player", seats)
        extras.append(Button("Take a seat away", "unseat {}", "", (field,), "people", "their page must ask again"))
    return replace(view, extras=extras, gm=replace(view.gm, requests=[*asking, *view.gm.requests]))


def _answers(label: str) -> list[Button]:
    name = quoted(revealed(label))
    return [Button("Let in", f"admit {name}"), Button("Turn away", f"admit none {name}")]
