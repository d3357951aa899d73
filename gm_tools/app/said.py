"""What has been said, kept until every host that posts by itself has passed it on."""

from collections.abc import Iterable

from msgspec.structs import replace

from gm_tools.app import changes
from gm_tools.campaign.records import Note
from gm_tools.campaign.store import Campaign
from gm_tools.engine.requests import Seat
from gm_tools.narration.spans import Line

MOST_KEPT, RECENT_LINES = 200, 12
# A host that has been away for longer than this is given only the latest round at each table.
FRESH_SECONDS = 3_600
Dice = tuple[tuple[int, int, bool], ...]


class Said(Note, frozen=True):
    """Some narration, kept under its number, for everyone or only `to` one seat.

    `rolls` are the open dice that the program rolled for it. `goes_on` marks a later scene of the same narration,
    which a host should hold back for a moment. `pauses_ahead` counts the round's pauses from the end of this scene on.
    See `changes.Change` for `about`, `step` and `undone`.
    """

    at: float = 0.0
    table: str = ""
    round: int = 0
    title: str = ""
    lines: tuple[Line, ...] = ()
    rolls: tuple[Dice, ...] = ()
    to: Seat | None = None
    goes_on: bool = False
    about: str = ""
    step: str = ""
    undone: tuple[str, ...] = ()
    pauses_ahead: int = 0


class Recent(Note, frozen=True):
    """The latest public narration at the table under whose name this is kept, from the deal of that round on."""

    round: int = 0
    lines: tuple[Line, ...] = ()


class HostsPlace(Note, frozen=True):
    """The number of the last thing said that a host has passed on, kept under the host's name."""

    number: int = 0


def keep(campaign: Campaign, entries: Iterable[Said]) -> None:
    """With no such host, as at a plain prompt, there is nobody to keep it for."""
    if campaign.all(HostsPlace):
        change = changes.since_last_asked(campaign)
        for entry in entries:
            number, about = campaign.count("said"), change.about.get(entry.table, "")
            campaign.put(replace(entry, about=about, step=change.step, undone=change.undone), str(number))
            campaign.delete(Said, str(number - MOST_KEPT))


def keep_recent(campaign: Campaign, round: int, lines: list[Line], *, afresh: bool) -> None:
    """For the views of the current table."""
    if lines and campaign.all(HostsPlace):
        before = campaign.get(Recent, campaign.table)
        earlier = () if afresh or before.round != round else before.lines
        campaign.put(Recent(round, (*earlier, *lines)[-RECENT_LINES:]), campaign.table)


def reach(campaign: Campaign, host: str, number: int | None) -> None:
    places = campaign.all(HostsPlace)
    if number is None:
        campaign.delete(HostsPlace, host)
    else:
        before = places[host].number if host in places else campaign.counter("said")
        campaign.put(HostsPlace(max(before, min(number, campaign.counter("said")))), host)
    passed = min((place.number for place in campaign.all(HostsPlace).values()), default=campaign.counter("said"))
    for key in [key for key in campaign.all(Said) if int(key) <= passed]:
        campaign.delete(Said, key)


def keep_places(campaign: Campaign, hosts: Iterable[str]) -> None:
    """A host that is on can lose its place, to another window that switches it off or to a backup that is restored."""
    for host in hosts:
        if host not in campaign.all(HostsPlace):
            reach(campaign, host, 0)


def has_gone_out(campaign: Campaign, number: int) -> bool:
    """Whether some host has passed on what was said under this number, or there is none to do so."""
    return max((place.number for place in campaign.all(HostsPlace).values()), default=number) >= number


def waiting_for(campaign: Campaign, host: str, now: float) -> dict[int, Said]:
    """What this host has yet to pass on, by number."""
    place = campaign.get(HostsPlace, host).number
    entries = sorted((int(key), entry) for key, entry in campaign.all(Said).items() if int(key) > place)
    latest = {entry.table: entry.round for _, entry in entries}
    return {n: entry for n, entry in entries if entry.at > now - FRESH_SECONDS or entry.round == latest[entry.table]}
