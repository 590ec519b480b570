"""/asl smoke."""

import discord
from discord import app_commands

from bot.rules.asl.sight_conditions import MarkSmoke, SmokeChange
from bot.rules.requests import read_request
from cogs.asl.group import ASL
from cogs.glue.base import UmpireCog
from cogs.glue.options import options_for


class SmokeCommands(UmpireCog):
    @ASL.command(description="Place, disperse or remove smoke")
    @app_commands.describe(hex="Hexes", change="What happened (smoke)")
    async def smoke(
        self,
        interaction: discord.Interaction,
        hex: str | None = None,  # noqa: A002 (the name of the option)
        change: SmokeChange | None = None,
    ) -> None:
        await self.act(interaction, read_request(MarkSmoke, options_for(MarkSmoke, interaction)))
