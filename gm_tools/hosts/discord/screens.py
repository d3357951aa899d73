"""What the table's thread hands to Discord's: the messages that each channel should have, and private answers."""

from collections.abc import Mapping
from zlib import crc32

from msgspec import Struct

from gm_tools.app.views.shared import SharedButton

HOST = "discord"
# The ids of the controls that are no move in a game.
MY_SEAT, PICK_GAME = "seat", "game"
# The title and the pitch of each game, by its id.
Games = Mapping[str, tuple[str, str]]


def id_of(offer: SharedButton) -> str:
    """It is the same after a restart, and another once the table waits for something else."""
    kind = "form" if offer.button.fields else "move"
    return f"{kind}:{crc32(f'{offer.button.request} {offer.button.line}'.encode())}"


def has_form(button_id: str) -> bool:
    return button_id.startswith("form:")


class Controls(Struct, frozen=True):
    """What is under a message. `seat` labels the button that shows one's own seat. `extras` go in a menu."""

    moves: tuple[SharedButton, ...] = ()
    seat: str = ""
    games: Games = {}
    extras: tuple[SharedButton, ...] = ()


class Draft(Struct, frozen=True):
    """A page as it should look now. It shows the page's first `lines` lines. One that `is_final` will not change."""

    key: str
    message: int
    text: str
    controls: Controls
    lines: int
    is_final: bool


class Answer(Struct, frozen=True):
    """Lines of markdown for one user's eyes, and their own buttons."""

    lines: list[str] = []
    controls: Controls = Controls()


class Visitor(Struct, frozen=True):
    """Who has used a command or a button, and where."""

    id: int
    username: str
    name: str
    server: int
    channel: int
    channel_name: str


class Command(Struct, frozen=True):
    """A line for the table. One that `is_spoken` has the user's own words in it, and one that `is_command` is
    tried as it stands first. A question is answered in private.
    """

    line: str
    is_spoken: bool = False
    is_command: bool = False
    is_question: bool = False


class Press(Struct, frozen=True):
    """A button, with what was written in its form."""

    id: str
    fields: tuple[str, ...] = ()
