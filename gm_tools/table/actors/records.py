"""What a campaign keeps about actors. What play did can be undone, and what a sheet holds cannot."""

from msgspec import field

from gm_tools.campaign.records import Note, Record, Scratch
from gm_tools.campaign.store import Campaign
from gm_tools.engine.requests import Seat
from gm_tools.table.actors.readings import Change, World, WorldUser


class SheetsInUse(Record, frozen=True):
    """The id of the world whose sheets are the purses, if there is one."""

    world: str = ""


class Takings(Record, frozen=True):
    """The sum of all money that has moved to and from an actor, kept under the actor's id."""

    amount: int = 0


class LastPayer(Record, frozen=True):
    """The actor whose coins a seat last used, kept under the seat. Stakes on the table are that actor's."""

    actor: str = ""


class ActorSheet(Note, frozen=True):
    """An actor as last read, kept under its id. Its coins are worth `held`, which includes `written` of its takings.

    `mark` is the last one seen on it, and `asked` has the changes that may follow that, the latest last.
    `in_doubt` is counted as written, until the GM says otherwise.
    """

    world: str = ""
    name: str = ""
    held: int = 0
    written: int = 0
    in_doubt: int = 0
    mark: str = ""
    number: int = 0
    asked: tuple[Change, ...] = ()
    bonuses: dict[str, int] = field(default_factory=dict)
    passives: dict[str, int] = field(default_factory=dict)


class WorldUsers(Note, frozen=True):
    """Who played which actor when the world was last read."""

    users: tuple[WorldUser, ...] = ()


class Tie(Note, frozen=True):
    """The actor whose sheet is a seat's purse, kept under the seat. It is worked out afresh for each request."""

    actor: str = ""


class LinkedWorld(Scratch, frozen=True):
    """The latest reading, while Foundry is linked to this window."""

    world: World | None = None


class Candidates(Scratch, frozen=True):
    """By account, the seat of each user who has an actor, and for those with no seat what keeps them from one."""

    seats: dict[str, Seat] = field(default_factory=dict)
    obstacles: dict[str, str] = field(default_factory=dict)


def actor_of(campaign: Campaign, seat: Seat) -> str:
    ties = campaign.all(Tie)
    return tie.actor if ties and (tie := ties.get(str(seat))) else ""


def has_changed_actor(campaign: Campaign, seat: Seat) -> bool:
    """Since the seat's money last moved."""
    return campaign.get(LastPayer, str(seat)).actor != actor_of(campaign, seat)


def sheet_of(campaign: Campaign, seat: Seat) -> ActorSheet:
    """An empty one, if the seat has no actor."""
    return campaign.get(ActorSheet, actor_of(campaign, seat))


def unwritten(campaign: Campaign, actor: str) -> int:
    return campaign.get(Takings, actor).amount - campaign.get(ActorSheet, actor).written


def purse_of(campaign: Campaign, actor: str) -> int:
    return max(campaign.get(ActorSheet, actor).held + unwritten(campaign, actor), 0)


def add_takings(campaign: Campaign, actor: str, amount: int) -> None:
    campaign.put(Takings(campaign.get(Takings, actor).amount + amount), actor)


def post_to_actor(campaign: Campaign, seat: Seat, amount: int) -> bool:
    """Whether the seat has an actor, which has then been given this amount."""
    if actor := actor_of(campaign, seat):
        add_takings(campaign, actor, amount)
        campaign.put(LastPayer(actor), str(seat))
    elif campaign.all(LastPayer):
        campaign.delete(LastPayer, str(seat))
    return bool(actor)
