"""Answers commands and clicks. Each is acknowledged before the table is asked, so a busy table is never too late."""

from contextlib import suppress
from datetime import timedelta
from typing import Any, cast

import discord

from gm_tools.errors import Refusal
from gm_tools.hosts.discord import wording
from gm_tools.hosts.discord.components import filled_in, form_of, view_of
from gm_tools.hosts.discord.dealer import Dealer
from gm_tools.hosts.discord.painter import NETWORK_FAULTS
from gm_tools.hosts.discord.screens import HOST, PICK_GAME, Answer, Command, Controls, Press, Visitor, has_form

# An interaction can be answered for 15 minutes.
_ANSWERABLE = timedelta(minutes=14)
_CANNOT_POST = "I cannot post in this channel. Someone who runs the server must give me View Channel and Send Messages."
_GONE = Answer(["The dealer could not answer that. `/table` shows how things stand."])


class Replies:
    """Only an answer to an interaction can be private, so a whisper follows its reader's latest one."""

    def __init__(self, dealer: Dealer) -> None:
        self._dealer = dealer
        self._latest: dict[str, discord.Interaction] = {}

    def is_from_the_gm(self, interaction: discord.Interaction) -> bool:
        return self._dealer.gm.user_of(_visitor(interaction)).is_gm

    async def to_command(self, interaction: discord.Interaction, asked: Command | Press) -> None:
        """If the acknowledgement fails, the user sees an error, and so nothing is carried out."""
        with suppress(*NETWORK_FAULTS):
            if not _can_post(interaction):
                await interaction.response.send_message(_CANNOT_POST, ephemeral=True)
                return
            await interaction.response.defer(ephemeral=True)
            visitor = _visitor(interaction)
            answer = await self._dealer.in_turn(self._dealer.answer, visitor, asked) or _GONE
            account = f"{HOST}:{visitor.id}"
            self._latest = {key: each for key, each in self._latest.items() if _is_answerable(each)}
            is_thinking = interaction.type is discord.InteractionType.application_command
            if answer.lines:
                await self._send(interaction, account, answer, is_thinking=is_thinking)
            elif is_thinking:
                await interaction.delete_original_response()
            self._latest[account] = interaction

    async def to_control(self, interaction: discord.Interaction) -> None:
        """A button, a menu, or a form that has been filled in."""
        data = cast(dict[str, Any], interaction.data)
        (pressed,) = data.get("values") or [data["custom_id"]]
        if interaction.type is discord.InteractionType.modal_submit:
            await self.to_command(interaction, Press(pressed, filled_in(data["components"])))
        elif data["custom_id"] == PICK_GAME:
            await self.to_command(interaction, Command(f"play {pressed}"))
        elif has_form(pressed):
            with suppress(*NETWORK_FAULTS):
                await self._open_form(interaction, pressed)
        else:
            await self.to_command(interaction, Press(pressed))

    async def whisper(self, account: str, answer: Answer) -> None:
        """If it cannot be sent now, an answer waits for its reader's next command, and dice are with their seat."""
        if (latest := self._latest.get(account)) and _is_answerable(latest):
            with suppress(*NETWORK_FAULTS):
                await self._send(latest, account, answer)

    async def _send(
        self, interaction: discord.Interaction, account: str, answer: Answer, *, is_thinking: bool = False
    ) -> None:
        """A slash command `is_thinking` until the message that says so has been edited."""
        texts = wording.messages(answer.lines)
        for number, text in enumerate(texts, 1):
            view = view_of(answer.controls if number == len(texts) else Controls())
            if is_thinking and number == 1:
                await interaction.edit_original_response(content=text, view=view)
            else:
                await interaction.followup.send(text, view=view, ephemeral=True, suppress_embeds=True)
        await self._dealer.in_turn(self._dealer.delivered, account, answer.lines)

    async def _open_form(self, interaction: discord.Interaction, pressed: str) -> None:
        visitor = _visitor(interaction)
        try:
            offer = self._dealer.visits.seats.as_shown(self._dealer.gm.user_of(visitor), visitor.channel, pressed)
        except Refusal as refusal:
            await interaction.response.send_message("\n".join(wording.escaped(refusal.message)), ephemeral=True)
        else:
            await interaction.response.send_modal(form_of(offer))


def _is_answerable(interaction: discord.Interaction) -> bool:
    return discord.utils.utcnow() - interaction.created_at < _ANSWERABLE


def _can_post(interaction: discord.Interaction) -> bool:
    may = interaction.app_permissions
    may_send = may.send_messages_in_threads if isinstance(interaction.channel, discord.Thread) else may.send_messages
    return may.view_channel and may_send


def _visitor(interaction: discord.Interaction) -> Visitor:
    user, channel = interaction.user, getattr(interaction.channel, "name", "")
    return Visitor(
        user.id, user.name, user.display_name, interaction.guild_id or 0, interaction.channel_id or 0, channel
    )
