"""The slash commands that the bot offers."""

import discord
from discord import Interaction, app_commands

from gm_tools import limits
from gm_tools.hosts.discord import wording
from gm_tools.hosts.discord.components import MOST_OPTIONS
from gm_tools.hosts.discord.dealer import Dealer
from gm_tools.hosts.discord.replies import Replies
from gm_tools.hosts.discord.screens import MY_SEAT, PICK_GAME, Command, Press

# Discord itself then stops a line that the table would refuse for its length.
_Words = app_commands.Range[str, 1, limits.LINE_LENGTH]


def command_tree(client: discord.Client, dealer: Dealer, replies: Replies) -> app_commands.CommandTree:
    # An app can also be added to a user's account, which would offer its commands on servers where it cannot post.
    tree = app_commands.CommandTree(
        client,
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )

    async def games(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        choices = (app_commands.Choice(name=title, value=game) for game, (title, _) in dealer.games.items())
        return [choice for choice in choices if typed.casefold() in choice.name.casefold()][:MOST_OPTIONS]

    @tree.command(description="Tell the dealer what you do, in your own words")
    @app_commands.describe(words="Such as: 50 pls, hit me!, three 4s")
    async def tavern(interaction: Interaction, words: _Words) -> None:
        await replies.to_command(interaction, Command(words, is_spoken=True))

    @tree.command(description="Bet on the next round")
    @app_commands.describe(amount="Such as 5 or 2gp 5sp, and what it is on if the game asks for that")
    async def bet(interaction: Interaction, amount: _Words) -> None:
        await replies.to_command(interaction, Command(f"bet {amount}", is_spoken=True, is_command=True))

    @tree.command(description="Pick the game for this channel's table")
    @app_commands.describe(game="Leave it out to choose from a menu")
    @app_commands.autocomplete(game=games)
    async def play(interaction: Interaction, game: str = "") -> None:
        await replies.to_command(interaction, Command(f"play {game}") if game else Press(PICK_GAME))

    @tree.command(description="How the game is played, and what it pays")
    @app_commands.describe(game="Leave it out for the game at this table")
    @app_commands.autocomplete(game=games)
    async def rules(interaction: Interaction, game: str = "") -> None:
        await replies.to_command(interaction, Command(f"rules {game}", is_question=True))

    @tree.command(description="What is in your purse")
    async def balance(interaction: Interaction) -> None:
        line = "ledger" if replies.is_from_the_gm(interaction) else "purse"
        await replies.to_command(interaction, Command(line, is_question=True))

    @tree.command(description="Your secret dice, and all that you can do now")
    async def table(interaction: Interaction) -> None:
        await replies.to_command(interaction, Press(MY_SEAT))

    @tree.command(description="Roll the dice that the table is waiting for")
    async def roll(interaction: Interaction) -> None:
        await replies.to_command(interaction, Command("roll"))

    @tree.command(description="Get up from the table")
    async def leave(interaction: Interaction) -> None:
        await replies.to_command(interaction, Command("leave"))

    @tree.command(name="help", description="How to play here")
    async def help_(interaction: Interaction) -> None:
        text = wording.GMS_HELP if replies.is_from_the_gm(interaction) else wording.HELP
        await interaction.response.send_message(text, ephemeral=True)

    return tree
