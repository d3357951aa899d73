"""Keeps the bot connected to Discord until the dealer is stopped. It runs on a thread of its own."""

import asyncio
from contextlib import suppress

import discord

from gm_tools.hosts.discord.dealer import Dealer
from gm_tools.hosts.discord.painter import Painter
from gm_tools.hosts.discord.replies import Replies
from gm_tools.hosts.discord.slash_commands import command_tree

RETRY_SECONDS, LONGEST_RETRY_SECONDS = 2.0, 30.0
# A connection that is back within this time is not worth a word.
LOST_SECONDS = 5.0
LEAVING_SECONDS = 2.0
_AUTHENTICATION_FAILED = 4004


class _Bot(discord.Client):
    """It asks for no privileged intent, and so reads nobody's messages. Nothing that it sends can ping."""

    def __init__(self, dealer: Dealer, news: asyncio.Event) -> None:
        super().__init__(intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none())
        self._dealer, self._news, self._replies = dealer, news, Replies(dealer)
        self._tree = command_tree(self, dealer, self._replies)
        self._painters: dict[int, Painter] = {}
        self.has_connected = False

    async def serve(self, token: str) -> None:
        """Goes on until it is cancelled. discord.py mends a dropped connection, and raises if it cannot."""
        await self.login(token)
        application = self.application
        assert application
        owner = application.team.owner_id if application.team else application.owner.id
        await self._dealer.in_turn(self._dealer.logged_in, application.id, owner or 0)
        await self._tree.sync()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.connect())
            await self._follow_dealer(tasks)

    async def on_connect(self) -> None:
        self.has_connected = True
        await self._dealer.in_turn(self._dealer.connected, self.user.name if self.user else "The bot")

    async def on_resumed(self) -> None:
        await self.on_connect()

    async def on_disconnect(self) -> None:
        await self._dealer.in_turn(self._dealer.disconnected)
        await asyncio.sleep(LOST_SECONDS)
        await self._dealer.in_turn(self._dealer.lost)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self._replies.to_control(interaction)

    async def take_leave(self) -> None:
        await asyncio.gather(*(painter.take_leave() for painter in self._painters.values()))

    async def _follow_dealer(self, tasks: asyncio.TaskGroup) -> None:
        dealer, news = self._dealer, self._news
        while True:
            news.clear()
            for channel in dealer.drafts.keys() - self._painters.keys():
                self._painters[channel] = Painter(self, dealer, channel)
                tasks.create_task(self._painters[channel].run())
            for painter in self._painters.values():
                painter.changed.set()
            if all(painter.is_done for painter in self._painters.values()):
                dealer.is_up_to_date.set()
            while dealer.whispers:
                tasks.create_task(self._replies.whisper(*dealer.whispers.popleft()))
            await news.wait()


async def run(dealer: Dealer, token: str) -> None:
    """Returns when the dealer has been stopped, or its token refused."""
    news, ended, loop = asyncio.Event(), asyncio.Event(), asyncio.get_running_loop()
    staying = asyncio.create_task(_stay_connected(dealer, token, news))
    staying.add_done_callback(lambda _: ended.set())

    def wake() -> None:
        # The loop is closed once the token has been refused.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe((ended if dealer.is_stopped else news).set)

    dealer.wake = wake
    wake()
    await ended.wait()
    staying.cancel()
    # discord.py can miss a cancellation while it connects. Whatever is left is cancelled again as the loop ends.
    await asyncio.wait([staying], timeout=LEAVING_SECONDS)


async def _stay_connected(dealer: Dealer, token: str, news: asyncio.Event) -> None:
    pause = RETRY_SECONDS
    while True:
        async with _Bot(dealer, news) as bot:
            try:
                await bot.serve(token)
            except asyncio.CancelledError:
                await bot.take_leave()
                raise
            except Exception as fault:
                cause = fault.exceptions[0] if isinstance(fault, ExceptionGroup) else fault
                if _is_refusal(cause):
                    await dealer.in_turn(dealer.refused)
                    return
                # If the gateway never opens, discord.py fails in ways of its own.
                if bot.has_connected and not isinstance(cause, discord.DiscordException):
                    await dealer.in_turn(dealer.tell_of_fault, cause)
        await dealer.in_turn(dealer.disconnected)
        await dealer.in_turn(dealer.lost)
        pause = RETRY_SECONDS if bot.has_connected else min(pause * 2, LONGEST_RETRY_SECONDS)
        await asyncio.sleep(pause)


def _is_refusal(fault: BaseException) -> bool:
    is_closed_for_it = isinstance(fault, discord.ConnectionClosed) and fault.code == _AUTHENTICATION_FAILED
    return is_closed_for_it or isinstance(fault, discord.LoginFailure)
