"""What the GM is asked about chat, before it moves money."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from gm_tools.campaign.records import Scratch
from gm_tools.chat.account import quoted
from gm_tools.chat.messages import Message
from gm_tools.chat.pace import Pace
from gm_tools.engine.requests import Seat

# The status line looks for an open question, and need not load the reading of chat for that.
if TYPE_CHECKING:
    from gm_tools.app.listening.chat_pass import ChatPass
    from gm_tools.app.listening.overheard import Offer


class Question(Struct, frozen=True):
    """Reading has stopped before `messages`.

    Either one of `seats` may have said the first, or the unread ones may begin only at one of `later_starts`. With
    neither, the first is in doubt itself: it may be forged, old or a hasty repeat.
    """

    text: str
    messages: Sequence[Message]
    is_paste: bool
    seats: Sequence[Seat] = ()
    later_starts: Sequence[int] = ()


class Unsettled(Scratch, frozen=True):
    """The open question about chat, and for /count, the talk that is on offer and what was skipped last and why."""

    question: Question | None = None
    skipped: Sequence[tuple[Message, str]] = ()
    offers: Sequence["Offer"] = ()


def doubt_about(chat_pass: "ChatPass", message: Message, pace: Pace, pasted_at: float) -> str:
    """What to ask about a message that may be forged, old or hasty. Empty unless it would change the table."""
    word, informed = chat_pass.choice_in(message), pasted_at if message.informed is None else message.informed
    if message.doubt:
        # A stranger's bet changes nothing yet, but /admit would not show the doubt.
        is_telling = chat_pass.is_bet(message) or chat_pass.would_count(message)
        doubt = f"Does {quoted(message)} count? {message.doubt}"
    elif word and pace.is_hasty(message.speaker, word, informed):
        is_telling = chat_pass.would_count(message)
        doubt = f"{quoted(message)} is held: it came before the answer to their last choice was sent."
    else:
        return ""
    return f"{doubt} /count takes it, and /skip goes on without it." if is_telling else ""
