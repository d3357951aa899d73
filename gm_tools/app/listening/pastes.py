"""Lines a paste up with the chat that has been read, to find where its unread part begins."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from gm_tools.app.listening.chat_pass import ChatPass
from gm_tools.app.listening.questions import Question
from gm_tools.chat import memory, overlap, slips
from gm_tools.chat.account import quoted
from gm_tools.chat.cues import Cues
from gm_tools.chat.messages import Message
from gm_tools.table.table import Table

PASSED_OVER = "No earlier paste had that, but it is above chat that was read. /count counts it."
LOOKED_BACK = 50


def is_too_early(cues: Cues, chat_pass: ChatPass, messages: Sequence[Message], place: int) -> bool:
    """A bet may be placed during the round before, but a bare number from then was about that round."""
    return cues.is_too_early(
        place, chat_pass.is_bet(messages[place]) and not chat_pass.meaning(messages[place]).is_slight
    )


class Paste:
    """`is_action` tells whether a message is a roll or may be a command."""

    def __init__(self, table: Table, messages: Sequence[Message], is_action: Callable[[Message], bool]) -> None:
        self._table, self.messages, self._is_action = table, messages, is_action

    def has_actions_of(self, question: Question) -> bool:
        marks = map(memory.mark, self.messages)
        return all(memory.mark(message) in marks for message in question.messages if self._is_action(message))

    def line_up(self, chat_pass: ChatPass, is_narration: Callable[[Message], bool]) -> list[int]:
        """The places at which the unread part may begin, the likeliest first. The GM is told of any slip in copying."""
        campaign, messages = self._table.campaign, self.messages
        heard, pasted = memory.heard(campaign), [(memory.mark(one), self._is_action(one)) for one in messages]

        def rarity_at(place: int) -> float:
            return overlap.rarity(messages[place], pasted[place][1] or is_narration(messages[place]))

        starts = overlap.first_unread(heard, pasted, rarity_at)
        if len(messages) not in starts and slips.may_be_old_dice(heard, memory.last_read(campaign), messages):
            starts.append(len(messages))
        if cut := slips.cut_short(heard, messages, [mark for mark, _ in pasted]):
            self._mind_cut(chat_pass, *cut)
        if len(heard) < memory.HEARD_KEPT:
            self._point_out_unread(chat_pass, min(starts), {mark for mark, _ in heard})
        return starts

    def question_about(self, chat_pass: ChatPass, starts: Sequence[int]) -> Question | None:
        """What to ask, if the table would differ by which of `starts` is the right one."""
        if (place := next(self._telling(chat_pass, range(min(starts), max(starts))), None)) is None:
            return None
        start = max(other for other in starts if other <= place)
        doubt = f"{quoted(self.messages[place])} may have been read before."
        text = f"{doubt} /count takes it as new, and /skip goes on without it."
        later = [other - start for other in starts if other > start]
        return Question(text, self.messages[start:], is_paste=True, later_starts=later)

    def _mind_cut(self, chat_pass: ChatPass, place: int, half: Message) -> None:
        """While bets are open, a whole bet takes the place of its half. Anything else has to be taken back."""
        whole = self.messages[place]
        if chat_pass.is_bet(whole) and not self._table.dealer.in_round and self._table.bets.seating.bets:
            return
        self._table.report.note(
            f"The last copy ended in the middle of {quoted(whole)}, which counted as {quoted(half)}."
            " To mend that, use /undo until that is taken back, and paste this again."
        )
        doubted = replace(whole, doubt="Its first half has counted already.")
        self.messages = [*self.messages[:place], doubted, *self.messages[place + 1 :]]

    def _point_out_unread(self, chat_pass: ChatPass, end: int, known: set[int]) -> None:
        """An earlier copy may have begun a line too low."""
        places = (p for p in range(max(end - LOOKED_BACK, 0), end) if memory.mark(self.messages[p]) not in known)
        for place in self._telling(chat_pass, places):
            chat_pass.account.skip(self.messages[place], PASSED_OVER)

    def _telling(self, chat_pass: ChatPass, places: Iterable[int]) -> Iterator[int]:
        """The places of the messages that would change the table if they were read now."""
        if actions := [place for place in places if self._is_action(self.messages[place])]:
            cues = Cues(self._table.campaign, self.messages)
            timely = (place for place in actions if not is_too_early(cues, chat_pass, self.messages, place))
            yield from (place for place in timely if chat_pass.would_count(self.messages[place]))
