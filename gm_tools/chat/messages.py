"""What is read from a chat, whatever its format."""

from msgspec import Struct

# The speaker of a roll that the game's own client tells as "You".
YOU = "You"


class HeardRoll(Struct, frozen=True):
    """`dice` has each die's sides (BARE_DICE for 0 to 999), and `faces` is empty where the log has only the total.

    `flaw` says why the roll can never count, as the end of a sentence: "it has a modifier".
    """

    dice: tuple[int, ...]
    faces: tuple[int, ...]
    total: int
    flaw: str = ""


class Presence(Struct, frozen=True):
    """On IRC, `nick` has come, has gone, or is `renamed` to another."""

    nick: str
    is_gone: bool = False
    renamed: str = ""


class Origin(Struct, frozen=True):
    """The followed `log` that a message is from, and its `reader`, who has followed it `since` that time."""

    log: str
    reader: int
    since: float


class Message(Struct, frozen=True, gc=False):
    """Speech, a roll, or (with no speaker) any other line. A world or realm follows a speaker's name after an @.

    `stamp` is the time as the log has it, if that is the same in every copy. `latest` is the last moment, in seconds
    since the epoch, that it can stand for, where that can be told.

    `doubt` is a sentence that says why it must not count without the GM's word. In live chat, the speaker can have seen
    no answer that was made after `informed`.

    `channel` is where it was said, in lower case, such as "party" or "tell", or empty if the log does not show.
    If the speaker's name may be only a label on a card, `above` has the names that stand above it, the nearest first.
    """

    speaker: str
    text: str = ""
    roll: HeardRoll | None = None
    stamp: str = ""
    latest: float | None = None
    doubt: str = ""
    informed: float | None = None
    origin: Origin | None = None
    channel: str = ""
    presence: Presence | None = None
    above: tuple[str, ...] = ()
