"""What a host can ask of the core, and what it gets back."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from gm_tools.analysis.figures import Figure
from gm_tools.campaign.records import Note, Rolled, Settings
from gm_tools.chat.messages import HeardRoll, Message
from gm_tools.engine.requests import Seat
from gm_tools.errors import Refusal
from gm_tools.narration.spans import Line
from gm_tools.table.actors.readings import World
from gm_tools.table.report import Effect


class User(Struct, frozen=True):
    """Somebody whom a platform vouches for. `account` is the platform's name and their id there: `foundry:abc`.

    One who `is_invited` was given their place and their name by the GM. Anyone else may have chosen any name.
    `other_selves` are the accounts that may be the same person's, where a new account costs nothing.
    """

    account: str
    name: str
    character: str = ""
    is_gm: bool = False
    is_invited: bool = True
    other_selves: tuple[str, ...] = ()


class Typed(Struct, frozen=True):
    """One line: a command or, from the GM, a message of chat."""

    line: str


class Spoken(Struct, frozen=True):
    """A line that a user has said in a chat, which may be only talk. A refusal is for them to hear."""

    text: str


class Renamed(Struct, frozen=True):
    """The user went by this account until now."""

    old_account: str


class Away(Struct, frozen=True):
    """The user has left their platform, or has come back."""

    is_away: bool


class Knocked(Struct, frozen=True):
    """The user asks to play under this name, which may be a new one. With none, they stop asking."""

    name: str


class Pasted(Struct, frozen=True):
    """Chat that the GM has pasted."""

    text: str


class Copied(Struct, frozen=True):
    """Whatever has turned up on the clipboard. What is not chat at this table gets no answer and leaves no trace."""

    text: str


class Heard(Struct, frozen=True):
    """New messages in a chat that is followed."""

    messages: Sequence[Message]


class Thrown(Struct, frozen=True):
    """Dice that a user has rolled with their platform's own. They are passed over unless that user's are awaited."""

    roll: HeardRoll


class Woken(Struct, frozen=True):
    """The time that `App.next_wake` gave has come, or a host has lost or regained its connection."""


class Unattended(Struct, frozen=True):
    """No chat is followed any longer, so nothing is to happen by itself."""


class Reached(Struct, frozen=True):
    """A host has passed on what was said, up to this number. A host starts with 0, and goes with None."""

    host: str
    number: int | None


class Noted(Struct, frozen=True):
    """A host keeps a note of its own in the campaign, or with None drops it."""

    kind: type[Note]
    key: str
    note: Note | None


class TableWanted(Struct, frozen=True):
    """A host has a channel for this table, which is made if it is new."""

    name: str


class ActorSheetsRead(Struct, frozen=True):
    """The actors in Foundry, or None once it is not linked. A host that `may_write` is given the changes to make."""

    world: World | None
    may_write: bool = False


class SetUp(Struct, frozen=True):
    """The first settings of a new campaign."""

    settings: Settings


_FromAPerson = Typed | Spoken | Renamed | Away | Knocked | Pasted | Copied | Heard | Thrown
_FromAHost = Woken | Unattended | Reached | Noted | TableWanted | ActorSheetsRead | SetUp
Input = _FromAPerson | _FromAHost


class Request(Struct, frozen=True):
    """`now` is in seconds since the epoch. `user` is None for the GM at the keyboard.

    `present` has the users of that platform, by account, and `table` is that of the user's channel or page. `target`
    replaces the campaign's. `is_live` says that chat arrives by itself, so that a bet can start the timed deal.
    `tells_alone` says that a host is showing each of its users a view of their own. `deals_alone` says that a host
    runs the table with no GM at hand, and `cut_off` names the tables whose players it cannot reach just now. Unless a
    user's input `is_private`, the others have seen it. If it is only a question, an answer of more than `longest_aloud`
    characters is the result's `aside`. `hosts` names those that are on in this window and pass narration on.
    """

    input: Input
    now: float
    user: User | None = None
    present: Mapping[str, User] = {}
    table: str | None = None
    target: str | None = None
    is_live: bool = False
    tells_alone: bool = False
    deals_alone: bool = False
    cut_off: frozenset[str] = frozenset()
    is_private: bool = True
    longest_aloud: int | None = None
    hosts: frozenset[str] = frozenset()


class Result(Struct):
    """What came of a request, which `line` names. If it was refused, nothing has changed.

    `lines` is the public narration, and `public` the same as messages for the target. Likewise `secrets` and
    `whispers`. `answers` are those of the secrets that answer a player's own question. `notes` are for the GM.
    `aside` is for the user who asked, who may have no seat. It is not kept, and no other host hears of it.
    `reworded` has other words for some of the notes. See `Report.note`.
    """

    line: str
    refusal: Refusal | None = None
    lines: list[Line] = []
    public: list[str] = []
    secrets: dict[Seat, list[Line]] = {}
    whispers: dict[str, list[str]] = {}
    answers: dict[Seat, list[Line]] = {}
    notes: list[str] = []
    rolls: list[Rolled] = []
    odds: list[Figure] = []
    effects: list[Effect] = []
    aside: list[Line] = []
    reworded: dict[str, str] = {}

    @property
    def ok(self) -> bool:
        return self.refusal is None

    @property
    def notes_beside_buttons(self) -> list[str]:
        """For a GM who has the table's view before them."""
        return [*filter(None, (self.reworded.get(note, note) for note in self.notes))]
