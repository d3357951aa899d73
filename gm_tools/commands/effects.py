"""What the core asks of the computer that it runs on. A host does each of these after the commit."""

from collections.abc import Callable, Mapping

from gm_tools.campaign.records import Settings
from gm_tools.engine.requests import Seat
from gm_tools.narration.packing import Part
from gm_tools.table.report import Effect


class CopyNarration(Effect, frozen=True):
    """New narration for the clipboard. `macros` go to a game's macro editor.

    `step` is its place in the history, and `round` the number of the round that it moved on, if any. `only_bets`
    marks what the deal will tell again. `question` is the text at its end that asks players for a move, and it
    `can_wait` if the round goes on with the House's dice and asks nothing of anybody else.
    """

    parts: list[Part]
    macros: list[Part]
    step: int
    round: int
    only_bets: bool
    question: str = ""
    can_wait: bool = False


class DropUndone(Effect, frozen=True):
    """Narration that has not been pasted must not be, unless it is of one of these steps."""

    steps_done: frozenset[int]


class DropBets(Effect, frozen=True):
    """A deal has told the bets again."""


class DropStrandedWhispers(Effect, frozen=True):
    """The night is over for whispers that cannot be addressed."""


class CopyNext(Effect, frozen=True):
    """The next part that waits."""


class CopyAgain(Effect, frozen=True):
    """The part that was copied last or, with `latest`, the latest narration."""

    latest: bool


class CopyRound(Effect, frozen=True):
    """The whole of a round so far."""

    parts: list[Part]
    round: int


class CopyWhisper(Effect, frozen=True):
    """This player's whisper or, for None, the next that has not been copied."""

    seat: Seat | None


class WriteFile(Effect, frozen=True):
    """A new file. `advice` is told once it has been written."""

    path: str
    text: str
    encoding: str = "utf-8"
    advice: str = ""


class FollowLog(Effect, frozen=True):
    """Reads each new line of this log, or of none. If `channels` are named, speech in any other is left out."""

    path: str | None
    channels: tuple[str, ...] = ()


class WatchClipboard(Effect, frozen=True):
    """Starts or stops reading chat whenever some is copied."""

    on: bool


class SwitchHost(Effect, frozen=True):
    """Starts or stops the host that has this name, with the settings that its command was given."""

    host: str
    on: bool
    settings: Mapping[str, str] = {}


class ListCampaigns(Effect, frozen=True):
    """Tells the GM which campaigns there are."""


class OpenCampaign(Effect, frozen=True):
    """Switches to a campaign or, given its `first_settings`, starts it. `at` is where the line names it."""

    name: str
    at: int
    first_settings: Settings | None = None
    advice: str = ""


class BackUp(Effect, frozen=True):
    """Saves a copy of the campaign, under a dated name if no path is given."""

    path: str | None
    at: int


class UseCampaignsTarget(Effect, frozen=True):
    """A target that was given for this sitting alone no longer holds."""


class SlowNote(Effect, frozen=True):
    """One more note for the GM, which may take too long to wait for. It needs nothing of the table."""

    work_out: Callable[[], str]


class Quit(Effect, frozen=True):
    """Ends the program."""
