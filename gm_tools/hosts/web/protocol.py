"""What a page and the server send each other, as JSON."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from gm_tools.app.joining import Doorstep
from gm_tools.app.views import View
from gm_tools.narration.spans import Line

LARGEST_FRAME = 8_000
# Why a page is closed. One that has been REPLACED by newer pages of its user does not come back by itself.
WRONG_LINK, TOO_MANY, REPLACED, NOT_UNDERSTOOD = 4001, 4003, 4004, 4005

Role = Literal["player", "gm", "screen"]
_Short = Annotated[str, Meta(max_length=100)]


class Frame(Struct, frozen=True, tag_field="type", tag=str.lower):
    pass


class Hello(Frame, frozen=True):
    """A page's first frame. `token` is a player's own, if they have one yet, or the secret of the GM's link."""

    role: Role
    token: _Short = ""
    table: _Short = ""


class Knock(Frame, frozen=True):
    """Asks to play under this name, or with none stops asking."""

    name: _Short


class Input(Frame, frozen=True):
    """`link` is that of the view, and `request` that of the button, so that neither counts once it is out of date."""

    id: _Short
    link: _Short
    line: str
    request: _Short = ""


class Choose(Frame, frozen=True):
    """The table to look at."""

    table: _Short


class Ping(Frame, frozen=True):
    """Is sent back. A page cannot see the WebSocket's own pings, and must find out if it has been cut off."""


class Welcome(Frame, frozen=True):
    """`token` is a new one, for a player who came without. `version` is that of gm-tools."""

    version: str
    token: str


class Door(Frame, frozen=True):
    """All that a page is sent until it has been let in. `link` is new for each start and each campaign."""

    link: str
    doorstep: Doorstep


class Shown(Frame, frozen=True):
    """`tables` are those to choose among, and `address` is where phones can join, if they can."""

    link: str
    view: View
    tables: list[str]
    address: str


class Notice(Frame, frozen=True):
    """A whisper has a `number`, because it is sent again to a page that comes back."""

    kind: Literal["refusal", "whisper", "note"]
    lines: list[Line]
    number: int = 0


class Done(Frame, frozen=True):
    """The input with this id has been dealt with, and its view has been sent."""

    id: str


Asked = Knock | Input | Choose
