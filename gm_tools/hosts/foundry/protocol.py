"""What the module and gm-tools send each other, as JSON. docs/developers/foundry-link.md says when."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from gm_tools.app.views import View
from gm_tools.narration.spans import Line
from gm_tools.table.actors.readings import Change, World

VERSION = 2
LARGEST_FRAME = 200_000
WRONG_CODE, WRONG_VERSION, TOO_MANY = 4001, 4002, 4003

Id = Annotated[str, Meta(min_length=1, max_length=100)]
_Numbers = Annotated[tuple[Annotated[int, Meta(ge=0, le=10**9)], ...], Meta(max_length=100)]


class Frame(Struct, frozen=True, tag_field="type", tag=str.lower, rename="camel"):
    pass


class User(Struct, frozen=True, rename="camel"):
    id: Id
    name: str
    character: str = ""
    is_gm: bool = False
    is_active: bool = True


class Hello(Frame, frozen=True):
    code: str
    version: int


class Users(Frame, frozen=True):
    users: Annotated[tuple[User, ...], Meta(max_length=1_000)]


class Thrown(Struct, frozen=True):
    """A roll of Foundry's own. It is `plain` if it is nothing but dice added together. A private one has no faces.

    A `commented` one has a flavor or a label, as `/r 1d20 # perception` has.
    """

    dice: _Numbers
    faces: _Numbers
    plain: bool
    private: bool = False
    commented: bool = False


class Input(Frame, frozen=True):
    """`user` is the id that Foundry's server vouches for. `request` is that of the button that was clicked."""

    id: Id
    link: str
    user: Id
    line: str = ""
    request: str = ""
    roll: Thrown | None = None


class Posted(Frame, frozen=True):
    """The tab has passed on every update up to the one that had this `said`."""

    said: int


class Actors(Frame, frozen=True):
    world: World


FromTab = Users | Input | Posted | Actors


class Shown(Struct, frozen=True):
    """All that one user is shown outside the chat. `users` has the user who plays each seat, for the portraits."""

    link: str
    view: View
    users: dict[int, str]


class Notice(Struct, frozen=True):
    """For one user, once. A note answers a GM, and an aside tells a GM of what a player did."""

    user: str
    kind: Literal["refusal", "whisper", "note", "aside"]
    lines: list[Line]


class Post(Struct, frozen=True):
    """Narration for the chat. Posts with the same `card` share one, and a post without has its own.

    `undone` names the `step` of earlier posts that no longer hold. Each roll is a list of dice: their sides, their
    face, and whether they count.
    """

    id: str
    card: str
    title: str
    lines: list[Line]
    rolls: list[tuple[tuple[int, int, bool], ...]]
    step: str
    undone: tuple[str, ...]


class Welcome(Frame, frozen=True):
    """Sent again when a tab comes to `lead`. Only the leading tab gets updates."""

    link: str
    lead: bool


class Writes(Frame, frozen=True):
    """The changes to make to character sheets. Those in `watch` are to be read even if they are nobody's."""

    changes: tuple[Change, ...]
    watch: tuple[str, ...]


class Update(Frame, frozen=True):
    """`shown` has only the users for whom it has changed. After one that `is_last`, the link closes."""

    shown: dict[str, Shown]
    posts: list[Post]
    notices: list[Notice]
    said: int
    is_last: bool
