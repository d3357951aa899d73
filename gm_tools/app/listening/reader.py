"""The GM's side of chat: tells a typed line of it from a command, reads pastes, and takes the GM's answers."""

import re
from collections.abc import Sequence

from gm_tools import limits
from gm_tools.app.listening.actions import seats_named
from gm_tools.app.listening.listener import Listener
from gm_tools.app.listening.overheard import Offer, moment_for
from gm_tools.app.listening.questions import Unsettled
from gm_tools.chat.messages import Message
from gm_tools.commands.dispatch import command_for, perform
from gm_tools.commands.grammar import parse_line
from gm_tools.commands.rights import Rights
from gm_tools.engine.requests import Seat
from gm_tools.errors import Refusal
from gm_tools.text import harmless

_CHAT_MARKS = re.compile(r"[:>|]|[^ -~]|^\w+!|[.!)]$")
# A name in chat may have signs in it that the grammar does not expect, as in `Export [INN]: hello`.
_NAME_AND_COLON = re.compile(r":( |$)|^\w+:")
_NAME_FIRST = re.compile(r"(\w+): ")
_WORD_AND_STOP = re.compile(r"^(/?[^\W\d]+)[.!]+$")


class Reader(Listener):
    """The ways in which the GM hands chat over: typed, pasted, or as an answer to a question."""

    def take_typed(self, line: str) -> None:
        """A line that can be read as chat is chat, whatever its first word. Any other is the GM's command."""
        context, table, text = self._context, self._table, harmless(line).strip()
        message, is_like_a_command, lacks_slash = None, False, False
        # Foundry's module takes off the slash that the GM typed there.
        had_a_slash = context.rights < Rights.KEYBOARD and not context.depth
        if text and not text.startswith("/") and len(text) <= limits.LINE_LENGTH:
            # A known player's line need not be looked for among the choices of every game.
            is_players = not had_a_slash and (named := _NAME_FIRST.match(text)) and table.roster.matches(named[1])
            parsed = None if is_players else parse_line(text)
            found = command_for(table, context.commands, parsed) if parsed else None
            is_like_a_command = bool(found)
            if found and found.needs_mark and not found.for_players:
                if had_a_slash:
                    perform(context, text)
                    return
                lacks_slash = True
            # Most commands can be told at a glance, which spares them the chat grammar.
            if not is_like_a_command or _CHAT_MARKS.search(line.strip()):
                message = _as_chat(line, text, context.now)
        is_unclear = message and is_like_a_command and not (message.roll or table.roster.matches(message.speaker))
        if message is None and lacks_slash:
            raise Refusal(f"That could be talk. If it is your own command, start it with a slash: /{text}", 0)
        if message is None or (is_unclear and had_a_slash):
            perform(context, _WORD_AND_STOP.sub(r"\1", text) or "/next")
            return
        self.read_typed(message)
        if not table.report.notes:
            table.report.note("That is talk, not a roll or a command.")
        if is_unclear:
            table.report.note(f"It reads as a line of chat. If it is your own command, start it with a slash: /{text}")

    def read_text(self, text: str) -> None:
        """A stretch of chat, some of which may have been read before."""
        from gm_tools.chat.formats import read_chat

        messages = read_chat(text, self._context.now)
        if not any(message.speaker or message.roll or message.presence for message in messages):
            raise Refusal("There is no chat in that. Copy whole lines, with the names of those who spoke or rolled.")
        self.read_paste(messages)
        if not self._table.report.notes:
            self._table.report.note("Nobody rolled or gave a command in that chat.")

    def count(self, named: Sequence[Seat], at: int) -> None:
        if not self.question and self._offers:
            self._accept(named, at)
            return
        if not (self.question or self.skipped):
            raise Refusal("No chat is waiting to be counted.")
        seats = self.question.seats if self.question else ()
        if (meant := named or seats) and not (len(meant) == 1 and meant[0] in seats):
            raise Refusal(self.question.text if self.question else "Use /count alone here.", at)
        self.answer(True, meant[0] if meant else None)

    def skip(self) -> None:
        if self.question:
            self.answer(False)
        elif self._offers:
            self._table.campaign.update(Unsettled, offers=())
            self._table.report.note("That stays talk.")
        else:
            raise Refusal("No question about chat is open.")

    @property
    def _offers(self) -> list[Offer]:
        """The talk that the GM can still count as moves."""
        offers = self._table.campaign.get(Unsettled).offers
        return [offer for offer in offers if offer.moment == moment_for(self._table, offer.message.speaker)]

    def _accept(self, named: Sequence[Seat], at: int) -> None:
        """The GM's word that the talk on offer, or that of one player, means what was guessed."""
        offers = self._offers
        meant = [offer for offer in offers if not named or named[0] in seats_named(self._table, offer.message.speaker)]
        if not meant:
            raise Refusal("Nothing that they said is waiting to be counted.", at)
        self._table.campaign.update(Unsettled, offers=[offer for offer in offers if offer not in meant])
        with self._pass() as chat_pass:
            for offer in meant:
                chat_pass.accept(offer)
                self._take(chat_pass, offer.message, chat_pass.seats_of(offer.message))


def _as_chat(line: str, text: str, now: float) -> Message | None:
    from gm_tools.chat.formats import read_line

    return read_line(line, now) or (Message("", text) if _NAME_AND_COLON.search(text) else None)
