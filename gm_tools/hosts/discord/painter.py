"""Keeps one channel's messages looking like their drafts."""

import asyncio
from contextlib import suppress
from datetime import timedelta

import aiohttp
import discord
from msgspec.structs import replace

from gm_tools.hosts.discord import wording
from gm_tools.hosts.discord.components import view_of
from gm_tools.hosts.discord.dealer import Dealer
from gm_tools.hosts.discord.screens import Controls, Draft

# Whatever happens during this pause after an edit makes one edit. discord.py keeps to the limits that Discord sends.
EDIT_SECONDS = 1.0
RETRY_SECONDS = 5.0
# A dead network may only go silent. This is shorter than a turn's warning, so the timer stops before the turn is lost.
PATIENCE_SECONDS = 10.0
# Discord bans a bot that is refused too often.
FORBIDDEN_SECONDS = 30.0
# Discord allows few edits to a message that is over an hour old, so such a one is replaced.
OLDEST_EDITED = timedelta(minutes=55)
NETWORK_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
_UNKNOWN_MESSAGE = 10_008


class Painter:
    """`changed` is set when there may be new drafts."""

    def __init__(self, client: discord.Client, dealer: Dealer, channel: int) -> None:
        self._dealer, self._channel = dealer, client.get_partial_messageable(channel)
        self._on_screen: Draft | None = None
        self._last_posted = ""
        self.changed = asyncio.Event()

    @property
    def _due(self) -> Draft | None:
        """The oldest page that does not look as it should."""
        draft = next(iter(self._dealer.drafts.get(self._channel.id, ())), None)
        return None if draft == self._on_screen else draft

    @property
    def is_done(self) -> bool:
        return self._due is None

    async def run(self) -> None:
        dealer, channel = self._dealer, self._channel.id
        while not dealer.is_stopped:
            self.changed.clear()
            if (draft := self._due) is None:
                await self.changed.wait()
                continue
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    message = await self._paint(draft)
                await dealer.in_turn(dealer.shown, channel, draft, message)
            except discord.NotFound:
                await dealer.in_turn(dealer.channel_has_gone, channel)
            except discord.Forbidden:
                await dealer.in_turn(dealer.cannot_post, channel, "It needs View Channel and Send Messages there")
                await asyncio.sleep(FORBIDDEN_SECONDS)
            except NETWORK_FAULTS as fault:
                is_refused = isinstance(fault, discord.HTTPException) and 400 <= fault.status < 500
                await dealer.in_turn(dealer.cannot_post, channel, f"Discord says: {fault}" if is_refused else "")
                await asyncio.sleep(RETRY_SECONDS)
            # A round's result and the next round's message follow each other at once.
            if not draft.is_final:
                await asyncio.sleep(EDIT_SECONDS)

    async def take_leave(self) -> None:
        """Takes the buttons off, since nobody will answer them."""
        for draft in self._dealer.drafts.get(self._channel.id, ()):
            if draft.message or draft.key == self._last_posted:
                with suppress(*NETWORK_FAULTS):
                    # If its id has not come back yet, the nonce finds it.
                    message = self._channel.get_partial_message(draft.message or (await self._post(draft)).id)
                    text = draft.text if draft.is_final else wording.with_farewell(draft.text)
                    await message.edit(content=text, view=view_of(Controls()))

    async def _post(self, draft: Draft) -> discord.Message:
        self._last_posted = draft.key
        return await self._channel.send(draft.text, view=view_of(draft.controls), nonce=draft.key, suppress_embeds=True)

    async def _paint(self, draft: Draft) -> int:
        """Gives the id of the message, or 0 if it has gone."""
        view = view_of(draft.controls)
        if not draft.message:
            posted = await self._post(draft)
            # After a kill, the nonce may bring back the message as it was first posted.
            if posted.content == draft.text:
                self._on_screen = replace(draft, message=posted.id)
            elif draft.is_final:
                await posted.edit(content=draft.text, view=view)
            return posted.id
        message = self._channel.get_partial_message(draft.message)
        try:
            if not draft.is_final and discord.utils.utcnow() - message.created_at > OLDEST_EDITED:
                await message.delete()
                return 0
            await message.edit(content=draft.text, view=view)
        except discord.NotFound as missing:
            if missing.code != _UNKNOWN_MESSAGE:
                raise
            await self._dealer.in_turn(
                self._dealer.tell, "The round's message on Discord was deleted. It is posted again."
            )
            return 0
        self._on_screen = draft
        return draft.message
