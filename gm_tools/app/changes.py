"""What a request has changed at the tables, for a host that keeps a round's narration together and marks an undo."""

import secrets
from zlib import crc32

from msgspec import Struct, field, json

from gm_tools.campaign.records import Answer, Note, Progress, Round, Seating
from gm_tools.campaign.store import Campaign

_STEPS_WATCHED = 100


class LastSeen(Note, frozen=True):
    """The steps that were done, and a checksum of each table's play and bets. `mark` tells campaigns apart."""

    mark: str = ""
    done: tuple[int, ...] = ()
    tables: dict[str, tuple[int, int]] = field(default_factory=dict)


class Change(Struct, frozen=True):
    """`about` names, by table, the round whose play or bets have changed.

    `step` names the step that was made or brought back, and `undone` those that were taken back.
    """

    about: dict[str, str]
    step: str
    undone: tuple[str, ...]


def since_last_asked(campaign: Campaign) -> Change:
    """To be called once in each request, after its step is saved."""
    before, done = campaign.get(LastSeen), campaign.done_steps(_STEPS_WATCHED)
    mark = before.mark or secrets.token_hex(4)
    # A step that has only grown too old to be watched is still done.
    gone = set(before.done) - done
    undone = gone and gone - campaign.done_steps(2 * _STEPS_WATCHED)
    tables, about = {}, {}
    for name in campaign.tables():
        with campaign.at(name):
            play, bets = tables[name] = _checksums(campaign)
            old_play, old_bets = before.tables.get(name, (play, 0))
            number, is_open = campaign.get(Round).number, campaign.get(Progress).open
            if play != old_play and (is_open or not undone):
                about[name] = f"{mark} {name} {number} {campaign.get(Round).game}"
            elif (play, bets) != (old_play, old_bets):
                about[name] = f"{mark} {name} {number + 1} {campaign.get(Seating).game}"
    if (now := LastSeen(mark, tuple(sorted(done)), tables)) != before:
        campaign.put(now)
    step = max(done.difference(before.done), default=0)
    return Change(about, f"{mark}-{step}" if step else "", tuple(f"{mark}-{each}" for each in sorted(undone)))


def _checksums(campaign: Campaign) -> tuple[int, int]:
    progress = campaign.get(Progress)
    play = campaign.get(Round).number, len(campaign.all(Answer)), progress.open, progress.faces, progress.received
    return crc32(json.encode(play)), crc32(json.encode(campaign.get(Seating)))
