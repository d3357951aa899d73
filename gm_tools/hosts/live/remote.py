"""The way in for the users of a platform, which every host that has users shares."""

import re
from collections.abc import Mapping

from msgspec import Struct

from gm_tools.app.requests import Input, User
from gm_tools.errors import Refusal
from gm_tools.hosts.live.gate import Gate
from gm_tools.hosts.live.source import Sender, SourcesHub
from gm_tools.hosts.reply import Reply
from gm_tools.narration.spans import Line
from gm_tools.table.talk_limit import TooFast

RESTARTED = "The table was restarted before that arrived, so it did not count. Try again."


def asks_for_help(text: str) -> bool:
    """Each dealer has help of its own, as the ways to play differ."""
    return bool(re.fullmatch(r"(?i)[!/]?(help|commands|how (do (i|you|we)|to) (play|join|bet))[ ?!.]*", text))


class Outcome(Struct, frozen=True):
    """`refusal` is what to tell the user, if their input did not count. `notes` are for a GM.

    `aside` is an answer for that user alone, and `reply` is there if the input was more than talk.
    A refusal that `is_of_a_flood` is best left unsaid in a chat, where it would only add to the flood.
    """

    refusal: str = ""
    notes: list[str] = []
    aside: list[Line] = []
    reply: Reply | None = None
    is_of_a_flood: bool = False


class Remote:
    """Used under the hub's lock. A reply that is not a refusal goes to the hub's listeners, the host's among them."""

    def __init__(self, hub: SourcesHub) -> None:
        self._hub = hub
        self.gate = Gate()
        # Whose reply the listeners are being given.
        self.sender: User | None = None

    def take(
        self,
        user: User,
        given: Input,
        present: Mapping[str, User] = {},
        table: str | None = None,
        request: str = "",
        is_private: bool = True,
        longest_aloud: int | None = None,
    ) -> Outcome:
        """`request` is that of the button that was pressed, if one was.

        A player's question that the others have not seen is answered to them alone. See `Request` for the rest.
        """
        try:
            self.gate.check_rate(user)
        except Refusal as refusal:
            return Outcome(refusal.message, is_of_a_flood=True)
        if request and request not in (button.request for button in self._hub.app.view(user, present, table).buttons):
            return Outcome("That button is out of date, so it did nothing.")
        sender = Sender(user, present, table, is_private, 0 if is_private and not user.is_gm else longest_aloud)
        reply = self._hub.answer_safely(given, sender, by_itself=True)
        if reply.refusal:
            is_repeated = isinstance(reply.refusal, TooFast) and reply.refusal.is_repeated
            return Outcome(self._refusal_for(user, reply, reply.refusal), is_of_a_flood=is_repeated)
        self.sender = user
        try:
            self._hub.deliver_news(reply)
        finally:
            self.sender = None
        return Outcome("", reply.notes, reply.aside, reply if reply.is_news or reply.aside else None)

    def _refusal_for(self, user: User, reply: Reply, refusal: Refusal) -> str:
        if user.is_gm or not refusal.gm_only:
            return refusal.message
        self._hub.tell(f"{reply.line} was refused. {refusal.message}")
        return "That cannot be done just now. The GM has been told why."
