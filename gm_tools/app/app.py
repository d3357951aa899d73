"""An open campaign. Each request is one transaction, and its result is given once that is stored."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from gm_tools.app import accounts, said, turn_timer
from gm_tools.app import requests as inputs
from gm_tools.app.requests import Request, Result, User
from gm_tools.app.standing import Board, Standing, board_of, standing_of
from gm_tools.app.views import View
from gm_tools.campaign.store import Campaign
from gm_tools.commands.registry import Computer
from gm_tools.errors import Refusal
from gm_tools.narration import packing
from gm_tools.table import reactions, tells, whereabouts
from gm_tools.table.actors import books
from gm_tools.table.announcer import Announcer
from gm_tools.table.table import Table
from gm_tools.table.talk_limit import TooFast
from gm_tools.text import harmless

if TYPE_CHECKING:
    from gm_tools.app.handler import RequestHandler
    from gm_tools.app.views.building import Views

_LONGEST_NAMED = 100
_NOT_TEXT = re.compile("[\udc80-\udcff\0]")
_NAMES: dict[type, str] = {
    inputs.Pasted: "pasted chat",
    inputs.Copied: "copied chat",
    inputs.Heard: "chat",
    inputs.Woken: "the timer",
    inputs.Renamed: "a change of name",
    inputs.Knocked: "a request for a seat",
    inputs.TableWanted: "a table for a channel",
    inputs.SetUp: "/campaign new",
}


class App:
    """`handle` is the only way to change anything. The other methods only look, from the GM's table."""

    def __init__(self, campaign: Campaign, computer: Computer, now: float, seed: int | None = None) -> None:
        self.table, self._computer = Table(campaign, seed, now, (reactions.react, tells.show)), computer
        self.announcer = Announcer(self.table, computer.read)
        self._latest = now
        self._views: Views | None = None
        campaign.table = whereabouts.gms_table(campaign)

    @cached_property
    def _handler(self) -> "RequestHandler":
        # Imported late, so that the prompt need not wait for it.
        from gm_tools.app.handler import RequestHandler

        return RequestHandler(self.table, self.announcer, self._computer)

    def handle(self, request: Request) -> Result:
        campaign, line, self._latest = self.table.campaign, _name_of(request), request.now
        self._views = None
        if isinstance(request.input, inputs.Typed) and _NOT_TEXT.search(request.input.line):
            return Result("", Refusal("That line is not UTF-8 text. Save or send it with the encoding UTF-8."))
        try:
            with campaign.transaction():
                result = self._handler.carry_out(request, line)
        except Refusal as refusal:
            self.announcer.target_for_now = request.target
            return Result(line, self._within_talk_limit(request, refusal))
        finally:
            campaign.table = whereabouts.gms_table(campaign)
        self.expect_in_chat(*result.public)
        return result

    def expect_in_chat(self, *messages: str) -> None:
        """These are our own words, should they turn up in a chat that is read."""
        self._handler.chat_memory.own_narration.add((*messages, *packing.spoken(messages)))

    def view(self, user: User, present: Mapping[str, User], channel: str | None = None, now: float = 0) -> View:
        """All that this user may see and do. Time left is counted from `now`, or else from the latest request."""
        from gm_tools.app.views.building import Views

        self._views = self._views or Views(self.table, self.announcer)
        seat = None if user.is_gm else accounts.seat_of(self.table, user, present)
        with self.table.campaign.at(whereabouts.table_of(self.table, seat, channel)):
            return self._views.of(seat, now or self._latest, is_gm=user.is_gm)

    def standing(self) -> Standing:
        """How things stand, for the GM at the keyboard."""
        return standing_of(self.table)

    def board(self) -> Board | None:
        """The round in play, if there is one."""
        return board_of(self.table, self.announcer)

    def waiting_for(self, host: str, now: float) -> dict[int, said.Said]:
        """What has been said that this host has yet to pass on."""
        return said.waiting_for(self.table.campaign, host, now)

    def actor_sheets_are_behind(self) -> bool:
        """Whether anything is due to a character sheet."""
        return books.is_behind(self.table.campaign)

    def next_wake(self) -> float | None:
        """When a live host should send `Woken`."""
        from gm_tools.app import timed_deal

        campaign = self.table.campaign
        return min(filter(None, (timed_deal.next_due(campaign), turn_timer.next_due(campaign))), default=None)

    def _within_talk_limit(self, request: Request, refusal: Refusal) -> Refusal:
        """A refusal that is said in a chat is talk too."""
        user, limit = request.user, self.table.talk_limit
        if not (isinstance(request.input, inputs.Spoken) and user and not user.is_gm):
            return refusal
        if not isinstance(refusal, TooFast) and limit.spend(user.account, request.now):
            return refusal
        return TooFast(is_repeated=not limit.is_first_warning(user.account))


def _name_of(request: Request) -> str:
    """What the history calls it."""
    who = harmless(request.user.name) if request.user else ""
    match request.input:
        case inputs.Typed(line) | inputs.Spoken(line):
            return f"{who}: {harmless(line).strip()[:_LONGEST_NAMED]}" if who else harmless(line).strip()
        case inputs.Thrown(roll):
            return f"{who} rolls {' '.join(map(str, roll.faces))}"
    return _NAMES.get(type(request.input), "")
